import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isLit } from '../../kit/index.ts';
import { ButtonQueue } from '../../runtime/button-queue.ts';
import { frameToText, isPixelLit } from '../../runtime/frame.ts';
import { inputFrom, NO_INPUT } from '../../runtime/input-frame.ts';
import { Session } from '../../runtime/session.ts';
import { TOP_SPEED } from './arcade.ts';
import dino from './game.ts';
import { Kind } from './track.ts';

const MODES = ['arcade', 'classic'];
const DAY_AND_NIGHT = 512 * 6;

function open(mode, setup = {}, save = {}) {
  const saves = [];
  const games = [{ definition: dino, options: { mode }, save }];
  return Object.assign(new Session({ games, seed: 1, ...setup }, (_, data) => saves.push(data)), { saves });
}

function give(session, controls) {
  session.tick(inputFrom(controls));
  session.tick();
  return session;
}
const press = (session, button) => give(session, { buttons: [button] });

function waitFor(session, scene) {
  const start = session.ticks;
  while (session.game.scene !== scene && session.ticks < start + 5000) session.tick();
  expect(session.game.scene).toBe(scene);
  return session.ticks - start;
}

function playBot(session, ticks, onTick = () => {}) {
  while (session.ticks < ticks && session.context.outcome === 'playing') {
    session.tick(session.botInput());
    onTick();
  }
  return session;
}

/** Whether every pixel of a sprite that falls on the screen is lit. */
function shows(session, sprite, left, top) {
  const frame = session.draw();
  const rows = Array.from({ length: frame.height }, (_, y) => y);
  return rows.every((y) =>
    [...Array(128).keys()].every((x) => !isLit(sprite, x - left, y - top) || isPixelLit(frame, x, y)),
  );
}

describe('flow', () => {
  it('defaults to Arcade on 64 rows, and has only Classic on 32', () => {
    expect(new Session({ games: [{ definition: dino }] }).game.isArcade).toBe(true);
    expect(press(open('arcade'), 'down').game.isArcade).toBe(false);
    expect(new Session({ games: [{ definition: dino }], rows: 32 }).setup.games[0].options.mode).toBe('classic');
    expect(() => open('arcade', { rows: 32 })).toThrow('The mode arcade of dino needs a screen of 64 rows');
  });

  it.each(MODES)('starts, jumps, retries and goes back by tilt alone in %s, and a tilt skips no crash', (mode) => {
    const session = give(open(mode), { tiltX: 300 });
    expect(session.game[mode].isJumping).toBe(false);
    expect(give(session, { tiltY: -300 }).game[mode].isJumping).toBe(true);
    waitFor(session, 'crash');
    for (let wobble = 0; wobble < 30; wobble++) give(session, { tiltX: 300 });
    expect(session.game.scene).toBe('crash');
    waitFor(session, 'result');
    expect(give(session, { tiltX: 300 }).context.outcome).toBe('playing');
    waitFor(session, 'result');
    expect(give(session, { tiltX: -300 }).game.scene).toBe('title');
  });

  it.each([
    ['arcade', 'bestArcade'],
    ['classic', 'bestClassic'],
  ])('keeps a best for %s, also when End cuts the run short', (mode, field) => {
    const session = press(open(mode), 'right');
    waitFor(session, 'result');
    const { score } = session.context;
    expect(score).toBeGreaterThan(0);
    expect(session.saves.at(-1)[field]).toEqual([score]);
    expect(session.announcement()).toBe(`GAME OVER. Total score: ${score}. New best!`);

    playBot(press(session, 'a'), session.ticks + 2000);
    const longer = session.context.score;
    session.tick(inputFrom({ buttons: ['end'] }));
    expect([session.machine.hasExited, session.game.best]).toEqual([true, longer]);
    expect(session.game.bestArcade * session.game.bestClassic).toBe(0);
  });

  it('sounds a jump and a crash', () => {
    const session = press(open('classic', { rows: 32 }), 'left');
    expect(session.context.sound.hertz).toBe(0);
    expect(press(session, 'a').context.sound.hertz).toBeGreaterThan(0);
    waitFor(session, 'crash');
    expect(session.context.sound.hertz).toBeGreaterThan(0);
  });
});

describe('Classic', () => {
  it('blinks GAME OVER three times, then scrolls a character every 200 ms', () => {
    const session = press(open('classic', { rows: 32 }), 'a');
    waitFor(session, 'crash');
    let shown = '';
    for (; session.game.scene === 'crash'; session.tick())
      shown += Number(isPixelLit(session.draw(), 122, 20) && isPixelLit(session.draw(), 90, 11));
    expect(shown).toBe(('1'.repeat(30) + '0'.repeat(30)).repeat(3));

    const line = () => frameToText(session.draw()).split('\n').slice(22);
    for (let step = 0; step < 80; step++) {
      const before = line();
      for (let tick = 0; tick < 12; tick++) session.tick();
      expect(line().map((row) => row.slice(0, -6))).toEqual(before.map((row) => row.slice(6)));
    }
  });

  it.each(['a', 'b', 'up', 'down', 'left', 'right'])('lets %s skip the blinking and then retry', (button) => {
    const session = press(open('classic', { rows: 32 }), button);
    waitFor(session, 'crash');
    expect(press(session, button).game.scene).toBe('result');
    expect(press(session, button).game.scene).toBe('play');
  });

  it('keeps the feet of a dino at the top edge, and the rest of an obstacle at the left edge', () => {
    const session = press(open('classic', { rows: 32 }), 'left');
    const rules = session.game.classic;
    rules.place(Kind.Rock, -1);
    for (let frame = 0; frame < 12; frame++) {
      rules.frame(true, false);
      const rock = rules.track.obstacles.find((obstacle) => obstacle.isActive && obstacle.x < 0);
      expect(shows(session, rules.pose, 15, rules.y)).toBe(true);
      expect(shows(session, rules.track.spriteOf(rock), rock.x, 22)).toBe(true);
    }
    expect(rules.y).toBeLessThan(-15);
  });

  it('shows the 32-row picture in rows 16 to 47 of a 64-row screen', () => {
    const [tall, short] = [64, 32].map((rows) => press(open('classic', { rows }), 'a'));
    const blank = Array(16).fill('.'.repeat(128));
    while (short.game.scene !== 'result') {
      expect(frameToText(tall.draw())).toBe([...blank, frameToText(short.draw()), ...blank].join('\n'));
      for (const session of [tall, short]) for (let tick = 0; tick < 5; tick++) session.tick();
    }
  });

  it('has a bot that reaches top speed', () => {
    for (const seed of [0, 1, 2]) expect(playBot(open('classic', { seed }), 3000).game.classic.delay).toBe(1497);
  });
});

describe('Arcade', () => {
  it('leaves its handicapped bot alive after 36,000 ticks, at the capped speed', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 2 ** 32 - 1 }), (seed) => {
        const { context, game } = playBot(open('arcade', { seed }), 36_000);
        expect([context.outcome, game.arcade.speed]).toEqual(['playing', TOP_SPEED]);
      }),
      { seed: 4, numRuns: 12, examples: [[0]] },
    );
  });

  it('changes at most 220 screen bytes a tick on average at top speed, by night too', () => {
    const session = playBot(open('arcade'), 8000);
    const shown = session.draw().pixels.slice();
    let changed = 0;
    let nightTicks = 0;
    playBot(session, 8000 + DAY_AND_NIGHT, () => {
      const { pixels, inverted } = session.draw();
      changed += pixels.filter((byte, index) => byte !== shown[index]).length;
      nightTicks += Number(inverted);
      shown.set(pixels);
    });
    expect([session.ticks, session.game.arcade.speed]).toEqual([8000 + DAY_AND_NIGHT, TOP_SPEED]);
    expect(changed / DAY_AND_NIGHT).toBeLessThanOrEqual(220);
    expect(nightTicks).toBe(DAY_AND_NIGHT / 4);
  });

  it.each([
    ['up', 4, 0],
    ['a', 4, 0],
    ['right', 18, 0],
    ['b', 18, 0],
    ['down', 40, 48],
  ])('turns a tap of %s without a release into one whole move', (button, top, duckTicks) => {
    const session = press(open('arcade'), 'a');
    const queue = new ButtonQueue();
    queue.tap(button, session.tapTicks(button));
    const { arcade } = session.game;
    const ticks = Array.from({ length: 70 }, () => {
      session.tick({ ...NO_INPUT, ...queue.next() });
      return { y: arcade.y, isDucking: arcade.isDucking };
    });
    expect(Math.min(...ticks.map((tick) => tick.y))).toBe(top);
    expect(ticks.filter((tick) => tick.isDucking)).toHaveLength(duckTicks);
    expect(arcade.y).toBe(40);
  });
});

describe.each(MODES)('a best run in %s', (mode) => {
  it('is saved while it lasts, and is still a new best at its end', () => {
    const session = open(mode);
    playBot(session, 1000);
    const saved = Math.max(...Object.values(session.saves.at(-1)).flat());
    expect(session.game.scene).toBe('play');
    expect(saved).toBe(session.game.score);
    waitFor(session, 'crash');
    expect([session.game.isNewBest, session.game.best]).toEqual([true, session.game.score]);
  });
});

it.each(['a', 'right'])('names %s on its title, and starts with it', (button) => {
  const session = open('arcade');
  expect(session.announcement()).toContain('A/Right: start');
  expect(press(session, button).game.scene).toBe('play');
});

it.each(MODES)('makes no jump of the A that ends a pause in %s', (mode) => {
  const session = press(press(open(mode), 'right'), 'pause');
  for (let tick = 0; tick < 5; tick++) session.tick(inputFrom({ buttons: ['a'] }));
  session.tick();
  expect([session.machine.paused, session.game[mode].isJumping]).toEqual([false, false]);
  expect(press(session, 'a').game[mode].isJumping).toBe(true);
});
