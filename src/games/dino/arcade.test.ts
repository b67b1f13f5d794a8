import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { collides } from '../../kit/index.ts';
import { Random } from '../../kit/random.ts';
import {
  ARCADE_X,
  ArcadeRules,
  FIRST_SPEED,
  HAZARDS,
  HEAD_FLIGHT,
  HIGH_FLIGHT,
  SHORTEST_GAP,
  SPEED_STEP,
  TOP_SPEED,
} from './arcade.ts';
import { ArcadeBot, randomSlips } from './arcade-bot.ts';
import { HORIZON, Kind } from './track.ts';

const SPEEDS = Array.from(
  { length: (TOP_SPEED - FIRST_SPEED) / SPEED_STEP + 1 },
  (_, step) => FIRST_SPEED + step * SPEED_STEP,
);
const moveOf = (buttons) => (buttons.includes('up') ? 'high' : buttons.includes('down') ? 'duck' : 'run');
const touches = ({ track, pose, y }) =>
  track.obstacles.some((obstacle) => collides(pose, ARCADE_X, y, track.spriteOf(obstacle), obstacle.x, obstacle.y));

function jumpHeights(moveAt) {
  const rules = new ArcadeRules();
  const heights = [];
  do {
    rules.step(moveAt(heights.length));
    heights.push(40 - rules.y);
  } while (rules.isJumping);
  return heights;
}

function survives(hazard, move) {
  const rules = new ArcadeRules();
  rules.track.add(hazard.kind, HORIZON, hazard.y);
  for (let tick = 0; tick < 110; tick++) rules.step(move);
  return !rules.hasCrashed;
}

describe('Arcade', () => {
  it('jumps higher the longer the key is held', () => {
    const peaks = [1, 6, 12, 20].map((held) => Math.max(...jumpHeights((tick) => (tick < held ? 'high' : 'run'))));
    expect(peaks).toEqual([22, 29, 34, 36]);
    expect(Math.max(...jumpHeights(() => 'short'))).toBe(22);
  });

  it('dives when ducking in the air', () => {
    expect(jumpHeights((tick) => (tick < 20 ? 'high' : 'duck')).length).toBeLessThan(
      jumpHeights(() => 'high').length - 5,
    );
  });

  it('has pterosaurs to run under, to duck under and to jump over', () => {
    const passed = (move) => HAZARDS.filter((hazard) => survives(hazard, move)).map((hazard) => hazard.y);
    expect(passed('run')).toEqual([HIGH_FLIGHT]);
    expect(passed('duck')).toEqual([HEAD_FLIGHT, HIGH_FLIGHT]);
  });

  it('stays in view, and crashes only where pixels meet', () => {
    const move = fc.tuple(fc.constantFrom('run', 'high', 'short', 'duck'), fc.integer({ min: 1, max: 30 }));
    let crashes = 0;
    fc.assert(
      fc.property(fc.nat(), fc.array(move, { minLength: 40 }), (seed, moves) => {
        const rules = new ArcadeRules();
        const random = new Random();
        random.seed(seed);
        for (const step of moves.flatMap(([name, ticks]) => Array(ticks).fill(name))) {
          rules.tick(step, random);
          if (rules.y < 0 || rules.y + rules.pose.height > 60 || rules.velocity < -128) return false;
          if (!rules.hasCrashed) continue;
          if (!touches(rules)) return false;
          crashes++;
          rules.restart();
        }
        return true;
      }),
      { seed: 3 },
    );
    expect(crashes).toBeGreaterThan(100);
  });

  it('forgives a graze', () => {
    const rules = new ArcadeRules();
    rules.track.add(Kind.Pterosaur, HORIZON, 29);
    let grazes = 0;
    for (let tick = 0; tick < 110; tick++) {
      rules.step('run');
      if (touches(rules)) grazes++;
    }
    expect(grazes).toBeGreaterThan(0);
    expect(rules.hasCrashed).toBe(false);
  });

  it('is fair for every two obstacles at the shortest gap, at every speed, with the worst slips', () => {
    const faults = [];
    for (const speed of SPEEDS) {
      for (const first of HAZARDS) {
        for (const second of HAZARDS) {
          // Each bit makes one of the four presses and releases as early or as late as it can be.
          for (let signs = 0; signs < 16; signs++) {
            let slips = 0;
            const rules = Object.assign(new ArcadeRules(), { speed });
            const bot = new ArcadeBot(rules, () => ((signs >> slips++) & 1 ? 3 : -3));
            for (let tick = 0; tick < SHORTEST_GAP + 105; tick++) {
              rules.step(moveOf(bot.next()));
              if (tick === 0) rules.track.add(first.kind, HORIZON, first.y);
              if (tick === SHORTEST_GAP) rules.track.add(second.kind, HORIZON, second.y);
            }
            if (rules.hasCrashed) faults.push({ speed, first, second, signs });
          }
        }
      }
    }
    expect(faults).toEqual([]);
  });

  it('handicaps its bot: blind for 15 ticks, and up to 3 ticks early or late', () => {
    const rules = new ArcadeRules();
    const bot = new ArcadeBot(rules, () => -3);
    bot.next();
    rules.track.add(Kind.Cactus, 50, 44);
    expect(Array.from({ length: 30 }, () => bot.next().length).indexOf(1)).toBe(15);
    expect(new Set(Array.from({ length: 200 }, randomSlips(1)))).toEqual(new Set([-3, -2, -1, 0, 1, 2, 3]));
  });
});
