import { expect, test } from 'vitest';
import consoleSnake from '../games/console-snake/game.ts';
import { defineGame, saveFields } from '../kit/index.ts';
import { play } from './index.ts';

const SAVE = saveFields({ start: { keep: 'latest' } });

class Dot {
  x = 0;
  presses = 0;
  start(context) {
    this.x = context.save.get(SAVE.start);
  }
  update(input, context) {
    if (input.held('right')) this.x++;
    if (input.pressed('a')) context.score = ++this.presses;
    if (this.x === 9) context.win();
  }
  draw(screen) {
    screen.pixel(this.x, 1);
  }
}

const dot = defineGame({
  id: 'dot',
  title: 'Dot',
  save: SAVE,
  create: () => new Dot(),
  bot: () => () => ({ buttons: ['right'] }),
});

test('buttons, tilt and the save reach the game', () => {
  const run = play(dot, { save: { start: [1] } });
  run.tick(2, { tiltX: 500 }).hold(['right', 'b'], 3).tick(4).press('a', 'a');
  expect([run.game.x, run.score, run.ticks, run.outcome]).toEqual([6, 2, 11, 'playing']);
});

test('the bot stops at a win', () => {
  expect(play(dot).bot(100)).toMatchObject({ ticks: 9, outcome: 'won' });
});

test('a picture is compared where it is placed, and ? matches either', () => {
  const run = play(dot).hold('right', 2);
  expect(run.picture({ x: 1, width: 3, height: 2 })).toBe('...\n.#.');
  expect(run.expectPicture('\r\n  ??.\r\n  ?#.\r\n', { x: 1 })).toBe(run);
  expect(() => run.expectPicture('...\n#..', { x: 1 })).toThrow(
    'After 2 ticks the screen differs, first at (1, 1).\nExpected:\n  ...\n  #..  <\nShown:\n  ...\n  .#.  <',
  );
});

test("a text game's picture is its characters", () => {
  expect(play(consoleSnake).tick().picture()).toMatch(/[a-z]{4}/i);
});

test.each([
  [(run) => run.expectPicture(' \n ?? '), 'would match any screen'],
  [(run) => run.expectPicture('..\n.'), 'Row 2 of this picture is 1 wide'],
  [(run) => run.expectPicture('.x'), 'has "x"'],
  [(run) => run.expectPicture('..', { x: 127 }), '2x1 at (127, 0) is not a part of the 128x64 screen'],
  [(run) => run.picture({ y: -1 }), 'is not a part'],
  [(run) => run.press('space'), 'There is no button "space"'],
  [(run) => run.tick(0.5), 'whole and not negative'],
])('a mistaken test is refused: %s', (mistake, message) => {
  expect(() => mistake(play(dot))).toThrow(message);
});
