import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packId, wallRows } from '../formats/level.ts';
import { dailyLevel, generateLevels } from './generator.ts';
import { solve } from './solver.ts';
import { DIFFICULTIES, STYLES } from './styles.ts';

describe('the generator', () => {
  it.each(STYLES.flatMap((style) => DIFFICULTIES.map((difficulty) => [style, difficulty])))(
    'makes %s, %s, winnable, roomy and far longer than a straight roll',
    (style, difficulty) => {
      fc.assert(
        fc.property(fc.integer({ min: 0, max: 0xffffffff }), (seed) => {
          const [level] = generateLevels({ seed, style, difficulty });
          const { isWinnable, gap, route } = solve(level);
          expect(isWinnable).toBe(true);
          expect(gap.pixels).toBeGreaterThanOrEqual(8);
          expect(route.length).toBeGreaterThan(150);
          expect(wallRows(level).filter((row) => /#\.{1,3}#/.test(row))).toEqual([]);
        }),
        { seed: 1, numRuns: 15 },
      );
    },
  );

  it('gives the same pack for a seed, and other levels for other seeds', () => {
    expect(generateLevels({ seed: 7, count: 5 })).toEqual(generateLevels({ seed: 7, count: 5 }));
    const ids = Array.from({ length: 40 }, (_, seed) => packId(generateLevels({ seed })));
    expect(new Set(ids).size).toBe(40);
  });

  it('repeats no level in a pack of the style with the fewest layouts', () => {
    const pack = generateLevels({ seed: 1, count: 40, style: 'slalom', difficulty: 'easy' });
    expect(new Set(pack.map((level) => packId([level]))).size).toBe(40);
  });

  it('takes a pack through every style, from easy to hard', () => {
    const names = generateLevels({ seed: 1, count: 6 }).map(({ name }) => name.toLowerCase().split(', '));
    expect(new Set(names.map(([style]) => style))).toEqual(new Set(STYLES));
    expect(names.map(([, difficulty]) => difficulty)).toEqual(['easy', 'easy', 'medium', 'medium', 'hard', 'hard']);
  });

  it('has one level a day', () => {
    const morning = dailyLevel(new Date(2025, 0, 31, 0, 1));
    expect(morning.name).toBe('2025-01-31');
    expect(dailyLevel(new Date(2025, 0, 31, 23, 59))).toEqual(morning);
    expect(dailyLevel(new Date(2025, 1, 1)).walls).not.toEqual(morning.walls);
  });
});
