import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel, levelWith, unnamed } from '../../../../test/support/levels.ts';
import { BUILT_IN_LEVELS } from '../built-in.ts';
import { writeMaze } from './maze-format.ts';
import { readPicture, writePicture } from './png-format.ts';

const LEVEL = levelWith(
  [
    [0, 0, 1, 32],
    [30, 0, 1, 20],
  ],
  [10, 12],
  [110, 50],
);

/** Two copies of LEVEL, with the second painted over where `colorAt` gives a colour. */
function painted(colorAt) {
  const picture = writePicture([LEVEL, LEVEL]);
  for (let pixel = 0; pixel < 128 * 64; pixel++) {
    const offset = (128 * 64 + pixel) * 4;
    picture.data.set(colorAt(pixel % 128, pixel >> 7, picture.data.slice(offset, offset + 3).join()) ?? [], offset);
  }
  return picture;
}

function resized({ width, height, data }, factor) {
  const pixels = new Uint32Array(data.buffer);
  const wide = width * factor;
  const sourceOf = (index) =>
    Math.floor(Math.floor(index / wide) / factor) * width + Math.floor((index % wide) / factor);
  const copy = Uint32Array.from({ length: wide * height * factor }, (_, index) => pixels[sourceOf(index)]);
  return { width: wide, height: height * factor, data: new Uint8Array(copy.buffer) };
}

const expectLevels = (picture, pack) => expect(writeMaze(readPicture(picture))).toBe(writeMaze(unnamed(pack)));

describe('a picture', () => {
  it('keeps the built-in levels and arbitrary ones, even with a marker on a wall', () => {
    expectLevels(writePicture(BUILT_IN_LEVELS), BUILT_IN_LEVELS);
    const level = anyLevel.filter(({ ball, hole }) => ball.x !== hole.x || ball.y !== hole.y);
    const pack = fc.array(level, { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(pack, (pack) => void expectLevels(writePicture(pack), pack)),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([2, 3])('keeps every position when enlarged %i times', (factor) => {
    expectLevels(resized(writePicture(BUILT_IN_LEVELS), factor), BUILT_IN_LEVELS);
  });

  it.each([1, 2, 3, 4])('is read at %i times 64x32', (factor) => {
    expectLevels(resized(resized(writePicture([LEVEL, LEVEL]), 0.5), factor), [LEVEL, LEVEL]);
  });

  it.each([
    ['the frame', (x, y) => (x % 127 === 0 || y % 63 === 0 ? [255, 255, 255] : undefined)],
    ['black walls on white', (_x, _y, color) => ({ '0,0,0': [255, 255, 255], '255,255,255': [0, 0, 0] })[color]],
    ['black walls on nothing', (_x, _y, color) => ({ '0,0,0': [0, 0, 0, 0], '255,255,255': [0, 0, 0] })[color]],
    ['a clear floor', (_x, _y, color) => (color === '0,0,0' ? [255, 255, 255, 0] : undefined)],
    [
      "a paint program's colours",
      (_x, _y, color) => ({ '255,0,0': [237, 28, 36], '0,255,0': [34, 177, 76], '0,0,0': [20, 20, 30] })[color],
    ],
  ])('may have %s', (_, colorAt) => {
    expectLevels(painted(colorAt), [LEVEL, LEVEL]);
  });

  it.each([
    [10, 12, [0, 0, 0], 'Level 2: there is no red pixel for the ball.'],
    [11, 12, [255, 0, 0], 'Level 2: there is more than one red pixel: a second is at (11, 76).'],
    [120, 60, [0, 255, 0], 'Level 2: there is more than one green pixel: a second is at (120, 124).'],
    [10, 12, [255, 160, 160], 'Level 2: there is no red pixel for the ball.'],
    [21, 21, [0, 0, 255], 'Level 2: the colour #0000ff at (21, 85) is not clearly black, white, red or green.'],
    [21, 21, [127, 127, 127], 'Level 2: the colour #7f7f7f at (21, 85)'],
    [21, 21, [255, 255, 255], 'Level 2: the 2x2 cell at (20, 84) is part wall and part floor.'],
  ])('is refused for a wrong pixel at (%i, %i)', (wrongX, wrongY, color, message) => {
    expect(() => readPicture(painted((x, y) => (x === wrongX && y === wrongY ? color : undefined)))).toThrow(message);
  });

  it.each([
    [100, 50],
    [128, 96],
    [0, 0],
  ])('is refused at %ix%i', (width, height) => {
    expect(() => readPicture({ width, height, data: new Uint8Array(width * height * 4) })).toThrow('multiple of 64x32');
  });

  it('may be black on white with the hole beside a wall', () => {
    const level = { ...LEVEL, hole: { x: 63, y: 12 } };
    const picture = writePicture([level]);
    const pixels = new Uint32Array(picture.data.buffer);
    const [white, black] = [pixels[0], pixels[2]];
    pixels.set(pixels.map((pixel) => ({ [white]: black, [black]: white })[pixel] ?? pixel));
    expectLevels(picture, [level]);
  });

  it('keeps a tunnel through solid wall, and is not written when it would read back inverted', () => {
    const solid = [
      [0, 0, 64, 4],
      [0, 8, 64, 24],
    ];
    const tunnel = levelWith(solid, [10, 12], [110, 12]);
    expectLevels(writePicture([tunnel]), [tunnel]);
    expect(() => writePicture([levelWith(solid, [10, 40], [110, 40])])).toThrow('black on white');
  });

  it('cannot hold a ball on the hole', () => {
    expect(() => writePicture([levelWith([], [9, 9], [9, 9])])).toThrow('same pixel');
  });
});
