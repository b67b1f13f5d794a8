import fc from 'fast-check';
import { COLUMNS, cleanName, type Level, ROWS } from '../../src/games/maze/formats/level.ts';

export type Block = readonly [column: number, row: number, width: number, height: number];

/** A level whose walls are rectangles of cells. */
export function levelWith(blocks: readonly Block[], ball = [10, 10], hole = [110, 50]): Level {
  const walls = new Uint8Array(COLUMNS * ROWS);
  for (const [left, top, width, height] of blocks) {
    for (let row = top; row < Math.min(top + height, ROWS); row++) {
      walls.fill(1, row * COLUMNS + left, row * COLUMNS + Math.min(left + width, COLUMNS));
    }
  }
  return { name: '', walls, ball: { x: ball[0], y: ball[1] }, hole: { x: hole[0], y: hole[1] } };
}

export function unnamed(pack: readonly Level[]): Level[] {
  return pack.map((level) => ({ ...level, name: '' }));
}

const pixel = fc.tuple(fc.nat(127), fc.nat(63));
const length = fc.integer({ min: 1, max: 32 });
const block = fc.oneof(
  fc.tuple(fc.nat(63), fc.nat(31), fc.constant(1), length),
  fc.tuple(fc.nat(63), fc.nat(31), length, fc.constant(1)),
);
const name = fc.string({ unit: 'binary', maxLength: 20 }).map(cleanName);

/** Any level that can be stored. About half of them can be won. */
export const anyLevel = fc
  .tuple(fc.array(block, { maxLength: 30, size: 'max' }), pixel, pixel, name)
  .map(([blocks, ball, hole, name]) => ({ ...levelWith(blocks, ball, hole), name }));
