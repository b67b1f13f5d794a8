import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TileMap } from './tile-map.ts';

test('findEmpty counts through the cells that `get` calls empty', () => {
  const side = fc.integer({ min: 1, max: 5 });
  const tiles = fc.array(fc.constantFrom(0, 0, 1, 15), { minLength: 25, maxLength: 25 });
  fc.assert(
    fc.property(side, side, tiles, (columns, rows, cells) => {
      const map = new TileMap(columns, rows, []);
      const all = Array.from({ length: columns * rows }, (_, cell) => cell);
      for (const cell of all) map.set(cell % columns, Math.floor(cell / columns), cells[cell]);
      const expected = [...all.filter((cell) => cells[cell] === 0), all.length, all.length];
      expect(expected.map((_, skipped) => map.findEmpty(skipped))).toEqual(expected);
    }),
    { seed: 1 },
  );
});
