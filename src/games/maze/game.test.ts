import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel, levelWith, unnamed } from '../../../test/support/levels.ts';
import { keysToWin } from '../../../test/support/maze-keys.ts';
import { nudge, runUntil, tap, wait } from '../../../test/support/play.ts';
import { FONT } from '../../kit/font.ts';
import { frameToText } from '../../runtime/frame.ts';
import { inputFrom } from '../../runtime/input-frame.ts';
import { saveName } from '../../runtime/save-data.ts';
import { Session } from '../../runtime/session.ts';
import { BUILT_IN_LEVELS } from './built-in.ts';
import { generateLevels } from './design/generator.ts';
import { solve } from './design/solver.ts';
import { readJson } from './formats/json-format.ts';
import { wallRows } from './formats/level.ts';
import { readMaze, writeMaze } from './formats/maze-format.ts';
import maze from './game.ts';
import { TEXT } from './text.ts';

const MODES = ['classic', 'marble'];
const GENERATED = generateLevels({ seed: 1, count: 200 });

function open({ pack, save, seed, language, ...options } = {}) {
  const definition = pack ? maze.levels.load(writeMaze(pack)) : maze;
  const saves = [];
  const session = new Session({ games: [{ definition, options, save }], seed, language }, (_, data) =>
    saves.push(data),
  );
  const { game } = session;
  const reach = (scene, player) => runUntil(session, () => game.scene === scene, player);
  const hold = (controls, ticks) => {
    for (let tick = 0; tick < ticks; tick++) session.tick(inputFrom(controls));
  };
  return { session, game, saves, reach, hold, ball: () => [game.roll.x.position, game.roll.y.position] };
}

/** The bot's score, and how many times it crashed on the way. */
function botResult(setup) {
  const { session, game } = open(setup);
  runUntil(session, () => session.context.outcome === 'won' || game.crashes > 0, 'bot');
  return { score: session.context.score, crashes: game.crashes };
}

describe('the built-in levels', () => {
  it('are the .maze files (after changing one, run scripts/embed-levels.ts)', () => {
    const files = [1, 2, 3, 4, 5].map((level) =>
      readFileSync(new URL(`levels/${level}.maze`, import.meta.url), 'utf8'),
    );
    expect(BUILT_IN_LEVELS).toEqual(files.flatMap(readMaze));
  });

  it("are the original's", () => {
    expect(unnamed(BUILT_IN_LEVELS)).toEqual(
      readJson(readFileSync('test/fixtures/reference/maze-levels.json', 'utf8')),
    );
  });

  it.each([1, 2, 3, 4, 5])('show the frame, walls, ball and hole of level %i and nothing else', (level) => {
    const { session, reach } = open({ level });
    reach('play');
    const { ball, hole } = BUILT_IN_LEVELS[level - 1];
    const walls = wallRows(BUILT_IN_LEVELS[level - 1]);
    const offset = (centre, x, y) => [Math.abs(x - centre.x), Math.abs(y - centre.y)].sort((a, b) => a - b).join();
    const isLit = (x, y) =>
      x % 127 === 0 ||
      y % 63 === 0 ||
      walls[y >> 1][x >> 1] === '#' ||
      ['0,0', '0,1', '0,2', '1,1', '1,2'].includes(offset(ball, x, y)) ||
      ['0,3', '1,3', '2,2'].includes(offset(hole, x, y));
    const rows = Array.from({ length: 64 }, (_, y) =>
      Array.from({ length: 128 }, (_, x) => (isLit(x, y) ? '#' : '.')).join(''),
    );
    expect(frameToText(session.draw())).toBe(rows.join('\n'));
  });
});

describe('the flow', () => {
  it('reaches level 1 within six seconds with no input, whatever is saved', () => {
    const { game, reach } = open({ save: { classicReached: [3] } });
    expect(reach('play')).toBeLessThan(360);
    expect(game.level).toBe(0);
  });

  it('offers the levels reached in each mode, by tilt alone, and then waits', () => {
    const save = { classicReached: [2], marbleReached: [5] };
    const { session, game } = open({ save });
    const choices = [300, -300, -300, -300, -300, 300].map((tiltY) => {
      nudge(session, 0, tiltY);
      return `${game.roll.mode} ${game.level + 1}`;
    });
    expect(choices).toEqual(['marble 5', 'classic 1', 'classic 2', 'classic 3', 'marble 1', 'classic 3']);
    wait(session, 600);
    expect(game.scene).toBe('title');
    nudge(session, 300, 0);
    expect(session.announcement()).toBe('Level 3.');
  });

  it('lets a press skip a card, but not a tilt', () => {
    const { session, game, reach } = open();
    reach('intro');
    nudge(session, 900, 0);
    expect(game.scene).toBe('intro');
    tap(session, 'right');
    expect([game.scene, game.roll.x.position]).toEqual(['play', 6]);
  });

  it('bursts for half a second and starts again, any number of times', () => {
    const { session, game, reach, hold, ball } = open();
    reach('play');
    hold({ tiltX: -300 }, 4);
    expect(session.announcement()).toBe('Crash 1.');
    expect(reach('play')).toBe(30);
    expect(ball()).toEqual([6, 7]);
    hold({ tiltX: -300 }, 20_000);
    expect([game.crashes, session.context.outcome]).toEqual([255, 'playing']);
  });

  it.each(MODES)('saves progress and the better time in %s', (mode) => {
    const { game, saves, reach } = open({ mode, save: { [`${mode}Times`]: [9999, 10] } });
    reach('result', 'bot');
    const { time, isNewBest } = game;
    reach('intro');
    reach('result', 'bot');
    expect([isNewBest, game.isNewBest]).toEqual([true, false]);
    expect(saves.at(-1)).toMatchObject({ [`${mode}Reached`]: [2], [`${mode}Times`]: [time, 10, 0, 0, 0] });
  });

  it('shows the victory after the last level, and then the title', () => {
    const { session, reach } = open({ level: 5, language: 'ru' });
    reach('victory', 'bot');
    expect([session.context.outcome, session.announcement()]).toEqual(['won', 'Победа! Пройдено уровней: 1.']);
    expect(reach('title')).toBeLessThan(300);
  });

  it('goes to the title on End, and leaves on a second', () => {
    const { session, game, reach } = open();
    reach('play');
    tap(session, 'end');
    expect([game.scene, session.machine.hasExited]).toEqual(['title', false]);
    tap(session, 'end');
    expect(session.machine.hasExited).toBe(true);
  });

  it('has a glyph for all its text', () => {
    const characters = [...Object.values(TEXT).flatMap(Object.values).join('')];
    expect(characters.filter((character) => !FONT.has(character))).toEqual([]);
  });
});

describe('keys', () => {
  it.each(MODES)('move a %s ball one pixel for a press of up to ten ticks', (mode) => {
    for (let ticks = 1; ticks <= 10; ticks++) {
      const { session, reach, hold, ball } = open({ mode });
      reach('play');
      hold({ buttons: ['down'] }, ticks);
      wait(session, 60);
      expect(ball()).toEqual([6, 8]);
    }
  });

  it.each(MODES)('cross an empty field within three seconds when held in %s', (mode) => {
    const { game, reach, hold } = open({ mode, pack: [levelWith([], [5, 30], [120, 30])] });
    reach('play');
    hold({ buttons: ['right'] }, 180);
    expect(game.levelsWon).toBe(1);
  });

  it.each([
    ['classic', 0],
    ['classic', 1],
    ['classic', 7],
    ['marble', 14],
  ])('win level 5 in %s by taps %i ticks apart', (mode, pause) => {
    const { session, reach } = open({ mode, level: 5 });
    reach('play');
    expect(session.tapTicks('up')).toBe(1);
    for (const key of keysToWin(BUILT_IN_LEVELS[4])) {
      tap(session, key);
      wait(session, pause);
    }
    expect(session.context.outcome).toBe('won');
  });
});

describe.each(MODES)('the bot in %s', (mode) => {
  it.each([0, 1, 0xffffffff])('wins all five levels on seed %i', (seed) => {
    expect(botResult({ mode, seed })).toEqual({ score: 5, crashes: 0 });
  });

  it('wins 200 generated levels', () => {
    expect(botResult({ mode, pack: GENERATED })).toEqual({ score: 200, crashes: 0 });
  });

  it('wins whatever the solver says can be won', () => {
    const cornerToCorner = levelWith([
      [20, 0, 1, 15],
      [23, 17, 1, 15],
    ]);
    const pack = [cornerToCorner, ...fc.sample(anyLevel, { seed: 2, numRuns: 150 })].filter(
      (level) => solve(level).isWinnable,
    );
    expect(pack.length).toBeGreaterThan(30);
    expect(botResult({ mode, pack })).toEqual({ score: pack.length, crashes: 0 });
  });

  it('starts from a title that is waiting', () => {
    const { session, reach } = open({ mode });
    tap(session, 'up');
    expect(reach('play', 'bot')).toBeLessThan(100);
  });
});

describe('a pack', () => {
  const pack = generateLevels({ seed: 3, count: 2 });
  const nameOf = (levels) => saveName(maze.levels.load(writeMaze(levels)));

  it('has a save of its own, which follows its levels and not their names', () => {
    expect(nameOf(pack)).toMatch(/^maze\.[0-9a-f]{16}$/);
    expect(nameOf(unnamed(pack))).toBe(nameOf(pack));
    expect(nameOf(pack.toReversed())).not.toBe(nameOf(pack));
    expect(saveName(maze.levels.load(writeMaze(pack)).levels.load(''))).toBe('maze');
  });

  it('limits the level option', () => {
    expect(() => open({ pack, level: 3 })).toThrow('from 1 to 2');
  });

  it('saves progress past the last level that has a best time', () => {
    const { saves, reach } = open({ pack: Array(300).fill(pack[0]), level: 257 });
    reach('result', 'bot');
    expect(saves.at(-1)).toMatchObject({ classicReached: [257], classicTimes: Array(99).fill(0) });
  });
});

describe('the title of other levels', () => {
  const titleOf = (...names) => {
    const pack = names.map((name) => ({ ...GENERATED[0], name }));
    return frameToText(open({ pack }).session.draw());
  };

  it('names a single level, as the daily one by its date', () =>
    expect(new Set(['', '2026-12-25', '2026-12-26'].map((name) => titleOf(name))).size).toBe(3));

  it.each([[['A name too long to fit']], [['迷路']], [['One', 'Two']]])('has a plain line for %j', (names) =>
    expect(titleOf(...names)).toBe(titleOf('')),
  );
});
