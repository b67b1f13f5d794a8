import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../kit/random.ts';
import { ClassicRules, Generators } from './classic.ts';
import { Kind } from './track.ts';

const idle = (rules, frames) => {
  for (let frame = 0; frame < frames; frame++) rules.frame(false, false);
  return rules;
};

function firstObstacles(seed) {
  const generators = new Generators();
  generators.seed(seed);
  return Array.from({ length: 16 }, () => [generators.nextOffset(), generators.nextKind()]);
}

describe('Classic', () => {
  it('never sinks underground, and jumps for 36 + 9 * factor frames and one to land', () => {
    fc.assert(
      fc.property(fc.nat(4500), (pressFrame) => {
        const rules = idle(new ClassicRules(), pressFrame);
        let frames = 0;
        let factor = 0;
        do {
          factor = rules.speedFactor;
          rules.frame(frames++ === 0, false);
          expect(rules.y).toBeLessThanOrEqual(12);
        } while (rules.isJumping);
        expect([frames, rules.y]).toEqual([36 + 9 * factor + 1, 12]);
      }),
      { seed: 1 },
    );
  });

  it('lets every obstacle slide off the left edge, however dense the course', () => {
    fc.assert(
      fc.property(fc.nat(2 ** 31), (seed) => {
        const rules = new ClassicRules();
        rules.generators.seed(seed);
        const faults = [];
        for (let frame = 0; frame < 3000; frame++) {
          const before = rules.track.obstacles.map((obstacle) => [obstacle.x, rules.track.spriteOf(obstacle).width]);
          rules.frame(false, true);
          before.forEach(([x, width], slot) => {
            if (x > -width && rules.track.obstacles[slot].x !== x - 1) faults.push(frame);
          });
        }
        expect(faults).toEqual([]);
      }),
      { seed: 2, numRuns: 20 },
    );
  });

  it('gives each frame its delay and 2 ms', () => {
    const rules = new ClassicRules();
    const frame = rules.frame.bind(rules);
    let time = 0;
    rules.frame = () => {
      frame(false, false);
      time += rules.delay + 2000;
    };
    for (let tick = 0; tick < 3600; tick++) rules.tick(false, new Random());
    expect(time / 1e6).toBeCloseTo(60, 1);
    expect(rules.delay).toBe(1497);
  });

  it('flaps every 10 frames and changes legs every 4', () => {
    const rules = new ClassicRules();
    rules.place(Kind.Pterosaur, 160);
    const looks = Array.from({ length: 41 }, () => {
      const look = { wings: rules.track.spriteOf(rules.track.obstacles[0]), legs: rules.pose };
      rules.frame(false, false);
      return look;
    });
    const changes = (part) =>
      looks.flatMap((look, frame) => (frame && look[part] !== looks[frame - 1][part] ? frame : []));
    expect(changes('wings')).toEqual([10, 20, 30, 40]);
    expect(changes('legs')).toEqual([4, 8, 12, 16, 20, 24, 28, 32, 36, 40]);
  });

  it('resets speed and score on a retry, but not the generators', () => {
    const rules = new ClassicRules();
    rules.frame(false, true);
    idle(rules, 1000).restart();
    rules.frame(false, true);
    const made = rules.track.obstacles.filter((obstacle) => obstacle.isActive).map((obstacle) => obstacle.x);
    expect([made, rules.delay, rules.score]).toEqual([[149], 9000, 1]);
  });

  it('varies even the first obstacles with small seeds', () => {
    const courses = Array.from({ length: 32 }, (_, seed) => firstObstacles(seed));
    for (const place of [0, 1, 2]) expect(new Set(courses.map((course) => course[place][1])).size).toBe(4);
  });

  it.each([0xace1, 0xbeef])('does not stick on seed %i, which is a first state', (seed) => {
    for (const column of [0, 1])
      expect(new Set(firstObstacles(seed).map((row) => row[column])).size).toBeGreaterThan(1);
  });

  it('varies the course with the seed', () => {
    const seeds = [0, 1, 2, 0xace1, 0xbeef, 0x10000, 0x80000000, 0xffffffff];
    expect(new Set(seeds.map((seed) => String(firstObstacles(seed)))).size).toBe(seeds.length);
    expect(firstObstacles(0)[0]).toEqual([7, Kind.Rock]);
  });
});
