import { describe, expect, it } from 'vitest';
import { nudge, runUntil, tap, wait } from '../../../test/support/play.ts';
import { FONT } from '../../kit/font.ts';
import { frameToText } from '../../runtime/frame.ts';
import { Session } from '../../runtime/session.ts';
import definition from './game.ts';
import { WORDS } from './words.ts';

const open = (options = {}, seed = 1, save = {}, onSave = undefined) =>
  new Session({ games: [{ definition, options, save }], seed }, onSave);
const isOver = (session) => () => session.context.outcome !== 'playing';

function picture(session, x, y, width, height) {
  const rows = frameToText(session.draw()).split('\n');
  return rows.slice(y, y + height).map((row) => row.slice(x, x + width));
}

it('starts five long with its head at (7, 5), inside a solid wall from y = 16', () => {
  const session = open();
  tap(session, 'a');
  expect(picture(session, 8, 36, 24, 4)).toEqual([
    '....###################.',
    '....#..##..##..##..##.##',
    '....#..##..##..##..#####',
    '....###################.',
  ]);
  expect(picture(session, 0, 15, 5, 6)).toEqual(['.....', '#####', '#####', '#####', '#####', '####.']);
  expect(picture(session, 123, 59, 5, 5)).toEqual(['.####', '#####', '#####', '#####', '#####']);
});

it.each([
  ['slow', 14],
  ['normal', 9],
  ['fast', 6],
])('at %s speed takes a step in %i ticks', (speed, ticks) => {
  const session = open({ speed });
  tap(session, 'a');
  runUntil(session, () => session.game.snake.headX === 7);
  expect(runUntil(session, () => session.game.snake.headX === 10)).toBe(3 * ticks);
});

it('can be set up, started, steered and restarted by tilt alone', () => {
  const session = open();
  nudge(session, 0, 300);
  nudge(session, 300, 0);
  expect(session.announcement()).toBe('Fast speed');
  nudge(session, 0, -300);
  nudge(session, 300, 0);
  nudge(session, 0, -300);
  runUntil(session, isOver(session));
  expect(session.game.snake).toMatchObject({ headX: 6, headY: 0 });

  nudge(session, 300, 0);
  expect(session.game.phase).toBe('ending');
  runUntil(session, () => session.game.phase === 'result');
  nudge(session, 300, 0);
  expect(session.context).toMatchObject({ outcome: 'playing', inPlay: true, score: 0 });
});

it('stands still while paused', () => {
  const session = open();
  tap(session, 'right', 'pause');
  wait(session, 600);
  expect(session.game.snake.headX).toBe(6);
  tap(session, 'pause');
  runUntil(session, isOver(session));
  expect(session.game.snake.headX).toBe(29);
});

it('goes with End from play to the score, then to the title, then out', () => {
  const session = open();
  runUntil(session, () => session.context.score === 2, 'bot');
  tap(session, 'end');
  expect(session.context.outcome).toBe('lost');
  expect(session.announcement()).toBe('GAME OVER, Score 2, New best!');
  tap(session, 'end', 'left');
  expect([session.game.phase, session.machine.hasExited]).toEqual(['title', false]);
  tap(session, 'end');
  expect(session.machine.hasExited).toBe(true);
});

it('keeps a best score for each speed and kind of edge, from the meal that beats it', () => {
  const saves = [];
  const session = open({ speed: 'fast', wrap: true }, 1, { best: [9, 9, 9, 9, 9, 2] }, (_, save) => saves.push(save));
  expect(session.game.best).toBe(2);
  runUntil(session, () => session.context.score === 3, 'bot');
  expect(saves).toEqual([{ best: [9, 9, 9, 9, 9, 3], courses: [0, 0, 0] }]);
});

it('has a glyph for every character of its text', () => {
  const text = Object.values(WORDS).flatMap(Object.values).flat().join('');
  expect([...text].filter((character) => !FONT.has(character))).toEqual([]);
});

describe('the bot', () => {
  it.each([
    [0, {}],
    [1, { speed: 'slow' }],
    [2, { speed: 'fast', wrap: true }],
    [77, { wrap: true }],
    [0xffffffff, { speed: 'fast' }],
  ])('wins with 295 on seed %i with %o', (seed, options) => {
    const session = open(options, seed);
    expect(runUntil(session, isOver(session), 'bot')).toBeLessThan(400_000);
    expect(session.context).toMatchObject({ outcome: 'won', score: 295 });
  });
});
