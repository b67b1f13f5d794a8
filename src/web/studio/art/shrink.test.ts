import { expect, it } from 'vitest';
import { artOf } from '../../../png/sprite-module.ts';
import { shrunk, usualShrinking } from './shrink.ts';

const SHIP = ['..#..', '.###.', '#####', '#.#.#'];

function pictureOf(width, height, isLit) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++)
    if (isLit(at % width, Math.floor(at / width))) data.fill(255, at * 4, at * 4 + 4);
  return { width, height, data };
}

it.each([7, 10, 32, 100])('gives back art that was saved %i times its size', (times) => {
  const picture = pictureOf(5 * times, 4 * times, (x, y) => SHIP[Math.floor(y / times)][Math.floor(x / times)] === '#');
  expect(usualShrinking(picture)).toBe(times);
  expect(artOf(shrunk(picture, times))).toBe(SHIP.join('\n'));
});

it.each([
  ['a small sprite of squares', 16, 16, (x) => x < 8, 1],
  ['a sheet of frames', 256, 128, (x, y) => (x + y) % 3 === 0, 1],
  ['a plain block, which keeps 4 pixels a side', 40, 40, () => true, 10],
  ['a painting, which then fits the screen', 1152, 648, (x, y) => x > y, 11],
])('shrinks %s as is usual', (_, width, height, isLit, times) => {
  expect(usualShrinking(pictureOf(width, height, isLit))).toBe(times);
});

it('keeps a line one pixel thin, and drops a speck', () => {
  const picture = pictureOf(40, 25, (x, y) => x === 13 || (x === 35 && y === 5));
  expect(artOf(shrunk(picture, 10))).toBe('.#..\n.#..\n....');
});
