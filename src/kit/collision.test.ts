import fc from 'fast-check';
import { expect, it } from 'vitest';
import { collides, isLit, spriteFrom } from './index.ts';

const placed = fc.record({
  width: fc.integer({ min: 1, max: 20 }),
  height: fc.integer({ min: 1, max: 20 }),
  left: fc.integer({ min: -8, max: 8 }),
  top: fc.integer({ min: -8, max: 8 }),
  step: fc.integer({ min: 2, max: 13 }),
});

function build({ width, height, left, top, step }) {
  const lit = new Set();
  const shape = spriteFrom(width, height, (x, y) => {
    if ((x * 5 + y * 3) % step !== 0) return 'o';
    lit.add(`${left + x},${top + y}`);
    return '#';
  });
  return { shape, lit };
}

it('finds a collision exactly when two sprites share a lit pixel', () =>
  fc.assert(
    fc.property(placed, placed, (first, second) => {
      const [a, b] = [build(first), build(second)];
      const shares = [...a.lit].some((pixel) => b.lit.has(pixel));
      expect(collides(a.shape, first.left, first.top, b.shape, second.left, second.top)).toBe(shares);
      expect(isLit(a.shape, second.left, second.top)).toBe(
        a.lit.has(`${first.left + second.left},${first.top + second.top}`),
      );
    }),
    { seed: 1, numRuns: 1000 },
  ));
