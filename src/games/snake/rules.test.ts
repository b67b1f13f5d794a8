import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Input } from '../../kit/input.ts';
import { Random } from '../../kit/random.ts';
import { inputFrom } from '../../runtime/input-frame.ts';
import { HEADINGS, Snake } from './rules.ts';

const [RIGHT, DOWN, LEFT, UP] = [0, 1, 2, 3];
/** Puts food on the first free cell. */
const FIRST = { below: () => 0 };

function snakeOf(length, columns = 20, rows = 10) {
  const snake = new Snake(columns, rows);
  snake.reset(length - 1, rows >> 1, RIGHT, length, FIRST);
  return snake;
}

function walk(snake, ...headings) {
  return headings.map((heading) => {
    snake.turn(heading);
    return snake.step(FIRST);
  });
}

function headingsOfSteps(snake, count) {
  return Array.from({ length: count }, () => snake.step(FIRST) && snake.heading);
}

function feedAhead(snake) {
  Object.assign(snake, { foodX: snake.headX + 1, foodY: snake.headY });
}

describe('meals', () => {
  it('count on arrival', () => {
    const snake = snakeOf(5);
    feedAhead(snake);
    expect(snake.step(FIRST)).toBe('ate');
    expect(snake).toMatchObject({ length: 6, score: 1, tailX: 0 });
  });

  it('do not vanish when the next lies straight ahead, and go on past length 101', () => {
    const snake = snakeOf(3, 200, 1);
    expect(walk(snake, ...Array(150).fill(RIGHT))).toEqual(Array(150).fill('ate'));
    expect(snake).toMatchObject({ length: 153, score: 150, tailX: 0 });
  });

  it('end in a win when no cell is free', () => {
    expect(walk(snakeOf(3, 5, 1), RIGHT, RIGHT)).toEqual(['ate', 'full']);
  });

  it('fall on each free cell for exactly one value of one random number', () => {
    const snake = new Snake(6, 4);
    const cells = new Set();
    const draws = [];
    for (let value = 0; value < 21; value++) {
      snake.reset(3, 2, RIGHT, 3, { below: (count) => draws.push(count) && value });
      expect(snake.map.get(snake.foodX, snake.foodY)).toBe(0);
      cells.add(`${snake.foodX},${snake.foodY}`);
    }
    expect(cells.size).toBe(21);
    expect(draws).toEqual(Array(21).fill(21));
  });
});

describe('turns', () => {
  it.each([
    ['two quick ones take a step each', [UP, LEFT], [UP, LEFT, LEFT]],
    ['a third is dropped', [UP, LEFT, DOWN], [UP, LEFT, LEFT]],
    ['a reversal is ignored, even as the first key', [LEFT], [RIGHT, RIGHT, RIGHT]],
    ['a repeat takes no place in the queue', [RIGHT, UP, UP, RIGHT], [UP, RIGHT, RIGHT]],
    ['one opposite to a queued turn is ignored', [UP, DOWN], [UP, UP, UP]],
  ])('%s', (_, turns, steps) => {
    const snake = snakeOf(5);
    for (const heading of turns) snake.turn(heading);
    expect(headingsOfSteps(snake, 3)).toEqual(steps);
  });

  it.each([
    ['up', UP],
    ['down', DOWN],
  ])('%s and left in the same tick make a U-turn', (button, heading) => {
    const snake = snakeOf(5);
    const input = new Input();
    input.feed(inputFrom({ buttons: [button, 'left'] }).buttons, 0, 0, 0);
    snake.steer(input);
    expect(headingsOfSteps(snake, 2)).toEqual([heading, LEFT]);
  });
});

describe('collisions', () => {
  it('spare the cell that the tail is leaving', () => {
    expect(walk(snakeOf(4), UP, LEFT, DOWN, RIGHT, UP)).toEqual(Array(5).fill('moved'));
    expect(walk(snakeOf(6), UP, LEFT, LEFT, DOWN, RIGHT)).toEqual(Array(5).fill('moved'));
  });

  it('kill the shortest snake that can reach its body', () => {
    expect(walk(snakeOf(5), UP, LEFT, DOWN)).toEqual(['moved', 'moved', 'self']);
  });
});

it('agrees with a plain list of cells on any field and any keys', () => {
  const size = fc.integer({ min: 3, max: 7 });
  const keys = fc.array(fc.array(fc.nat(3), { maxLength: 4 }), { minLength: 30, maxLength: 200 });
  const seen = new Set();
  const property = fc.property(size, size, fc.boolean(), fc.nat(), keys, (columns, rows, wraps, seed, steps) => {
    const random = new Random();
    random.seed(seed);
    const snake = Object.assign(new Snake(columns, rows), { wraps });
    snake.reset(2, 1, RIGHT, 3, random);
    const body = ['0,1', '1,1', '2,1'];
    const queue = [];
    let [x, y, heading] = [2, 1, RIGHT];
    for (const turns of steps) {
      for (const turn of turns) {
        snake.turn(turn);
        if (queue.length < 2 && turn % 2 !== (queue.at(-1) ?? heading) % 2) queue.push(turn);
      }
      heading = queue.shift() ?? heading;
      x += HEADINGS[heading].x;
      y += HEADINGS[heading].y;
      if (wraps) [x, y] = [(x + columns) % columns, (y + rows) % rows];
      const food = `${snake.foodX},${snake.foodY}`;
      expect(body).not.toContain(food);
      let result = food === `${x},${y}` ? 'ate' : 'moved';
      if (result === 'moved') body.shift();
      if (x < 0 || y < 0 || x >= columns || y >= rows) result = 'wall';
      if (body.includes(`${x},${y}`)) result = 'self';
      if (body.push(`${x},${y}`) === columns * rows && result === 'ate') result = 'full';

      expect(snake.step(random)).toBe(result);
      seen.add(result);
      if (result !== 'moved' && result !== 'ate') return;
      const cells = Array.from({ length: columns * rows }, (_, cell) => [cell % columns, Math.trunc(cell / columns)]);
      expect(
        cells
          .filter((cell) => snake.map.get(...cell) !== 0)
          .map(String)
          .sort(),
      ).toEqual([...body].sort());
      expect(snake).toMatchObject({ headX: x, headY: y, length: body.length, score: body.length - 3 });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect([...seen]).toEqual(expect.arrayContaining(['moved', 'ate', 'wall', 'self']));
});
