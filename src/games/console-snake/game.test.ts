import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runUntil, tap, wait } from '../../../test/support/play.ts';
import { COLORS } from '../../kit/text-screen.ts';
import { frameToText } from '../../runtime/frame.ts';
import { Session } from '../../runtime/session.ts';
import definition from './game.ts';
import { resultLines, startLines } from './view.ts';

const open = (options = {}, seed = 1, language = 'en') =>
  new Session({ games: [{ definition, options }], seed, language });
const isOver = (session) => () => session.context.outcome !== 'playing';
const text = (session) => frameToText(session.draw());

/** In the original's coordinates, where the wall begins at (2, 2). */
function cell(session, x, y) {
  const { field } = session.draw().screen;
  const index = (y - 1) * field.columns + x - 2;
  return `${COLORS[field.colors[index]]} ${String.fromCharCode(field.characters[index])}`;
}

it('draws the standard game in its colours, within 80x24', () => {
  const session = open();
  tap(session, 'a');
  const { field, panels } = session.draw().screen;
  expect([field.columns, field.rows]).toEqual([60, 24]);
  expect(panels.map(({ columns }) => columns)).toEqual([18, 18]);
  expect([cell(session, 2, 2), cell(session, 61, 24)]).toEqual(['lightCyan #', 'lightCyan #']);
  expect([19, 20, 21, 22].map((x) => cell(session, x, 20))).toEqual(['black  ', 'green o', 'green o', 'white O']);
  const { foodX, foodY } = session.game.snake;
  expect(cell(session, foodX + 3, foodY + 3)).toBe('red @');
  expect(cell(session, 25, 1)).toBe('lightGreen C');
});

it.each([
  [0, 100],
  [7, 93],
  [75, 25],
  [90, 25],
])('after %i fruit takes %i ms a step, and loses no time between ticks', (score, milliseconds) => {
  const session = open({ wrap: true });
  tap(session, 'a');
  const { snake } = session.game;
  let steps = 0;
  Object.assign(snake, { score, step: () => ++steps && 'moved' });
  wait(session, 600);
  expect(steps).toBe(Math.floor(10_000 / milliseconds));
});

it('shows a loss until a key is pressed, and restarts with directions alone', () => {
  const session = open();
  tap(session, 'right');
  runUntil(session, isOver(session));
  tap(session, 'up');
  wait(session, 1000);
  expect(text(session)).toContain('You hit the wall.');
  tap(session, 'down');
  expect(text(session)).toContain('to start');
  tap(session, 'right');
  expect(session.context).toMatchObject({ outcome: 'playing', inPlay: true });
});

it('pauses, says so, and leaves on End', () => {
  const session = open();
  tap(session, 'a', 'pause');
  wait(session, 600);
  expect(text(session)).toContain('PAUSE');
  expect(cell(session, 22, 20)).toBe('white O');
  tap(session, 'end');
  expect(session.machine.hasExited).toBe(true);
});

it('starts other fields at the centre, and a random start anywhere', () => {
  const place = (options, seed) => {
    const session = open(options, seed);
    tap(session, 'a');
    const { headX, headY, heading } = session.game.snake;
    return [headX, headY, heading];
  };
  expect(place({ width: 20, height: 21 }, 1)).toEqual([10, 10, 0]);
  const places = Array.from({ length: 40 }, (_, seed) => place({ start: 'random' }, seed + 1));
  expect(new Set(places.map(String)).size).toBeGreaterThan(35);
  expect(new Set(places.map(([, , heading]) => heading)).size).toBe(4);
});

it.each(['en', 'ru'])('shows every word of its messages on the smallest field in %s', (language) => {
  const session = open({ width: 5, height: 5 }, 1, language);
  const missing = (lines) => lines.flatMap(([line]) => line.split(' ')).filter((word) => !text(session).includes(word));
  expect(missing(startLines(session.game))).toEqual([]);
  runUntil(session, () => session.context.score === 1, 'bot');
  runUntil(session, isOver(session));
  expect(missing(resultLines(session.game))).toEqual([]);
});

it('keeps the best of a custom game apart from the standard one', () => {
  const saves = [];
  const session = new Session({ games: [{ definition, options: { fruit: 1 } }] }, (_, save) => saves.push(save));
  runUntil(session, isOver(session), 'bot');
  expect(saves).toEqual([{ best: [0, 0, 1, 0] }]);
});

describe('the bot', () => {
  const edgesAndStart = { wrap: fc.boolean(), start: fc.constantFrom('fixed', 'random') };
  const play = (options, seed) => {
    const session = open(options, seed);
    runUntil(session, isOver(session), 'bot');
    return [session.context.outcome, session.context.score];
  };

  it.each([58, 20, 21])('wins with 75 on a field %i wide', (width) => {
    const property = fc.property(fc.record(edgesAndStart), fc.nat(), (options, seed) => {
      expect(play({ ...options, width }, seed)).toEqual(['won', 75]);
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('fills any small field, even one with two odd sides', () => {
    const side = fc.integer({ min: 5, max: 9 });
    const property = fc.property(
      fc.record({ ...edgesAndStart, width: side, height: side }),
      fc.nat(),
      (options, seed) => {
        expect(play({ ...options, fruit: 9999 }, seed)).toEqual(['won', options.width * options.height - 3]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it.each([
  [5, 5, 0],
  [58, 5, 0],
  [20, 21, 86],
])('shows the wall of a %ix%i field whole or not at all on the start screen', (width, height, bricks) => {
  const session = open({ width, height });
  expect(text(session).split('#').length - 1).toBe(bricks);
});
