import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel, levelWith } from '../../../../test/support/levels.ts';
import { BUILT_IN_LEVELS } from '../built-in.ts';
import { courseOf } from '../course.ts';
import { Roll } from '../rules.ts';
import { describeSolution, provePack, solve } from './solver.ts';

/** A wall down column 30 with a door of some cells from row 20. */
const doorOf = (cells) =>
  levelWith([
    [30, 0, 1, 20],
    [30, 20 + cells, 1, 32],
  ]);

/** The fewest ticks to a win, by trying every full tilt from every place on the game's own Roll. */
function ticksByTrial(level) {
  const [course, roll] = [courseOf(level), new Roll('classic')];
  roll.begin(course);
  if (roll.tick(course, 0, 0) === 'crash') return undefined;
  const ticks = new Map([[level.ball.y * 128 + level.ball.x, 0]]);
  for (const [pixel, count] of ticks) {
    for (let tilt = 0; tilt < 9; tilt++) {
      roll.x.place(pixel % 128);
      roll.y.place(pixel >> 7);
      const verdict = roll.tick(course, ((tilt % 3) - 1) * 981, (Math.floor(tilt / 3) - 1) * 981);
      const next = roll.y.position * 128 + roll.x.position;
      if (verdict === 'win') return count + 1;
      if (verdict === 'rolling' && !ticks.has(next)) ticks.set(next, count + 1);
    }
  }
  return undefined;
}

describe('the solver', () => {
  it('finds the tightest gap of each built-in level', () => {
    expect(BUILT_IN_LEVELS.map((level) => solve(level).gap.pixels)).toEqual([11, 10, 12, 8, 6]);
  });

  it('agrees with trial and error on the real rules', () => {
    fc.assert(
      fc.property(anyLevel, (level) => {
        const solution = solve(level);
        expect(solution.isWinnable ? Math.round(solution.parSeconds * 60) : undefined).toBe(ticksByTrial(level));
        if (solution.problem?.reason === 'narrow-gap') expect(solution.problem.pixels).toBeLessThan(5);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('gives a straight route where one is quickest', () => {
    const { route, parSeconds } = solve(levelWith([], [10, 30], [71, 30]));
    expect(route).toEqual(Array.from({ length: 61 }, (_, index) => ({ x: 10 + index, y: 30 })));
    expect(parSeconds).toBe(1);
  });

  it.each([1, 2, 3, 4, 8])('measures and places a door of %i cells', (cells) => {
    const solution = solve(doorOf(cells));
    const { pixels, at } = solution.gap ?? solution.problem;
    expect([solution.isWinnable, pixels, at.y]).toEqual([cells >= 3, cells * 2, 40 + cells]);
    expect(Math.abs(at.x - 61)).toBeLessThanOrEqual(1);
  });

  it('measures the widest way, and not a narrow short cut or the wall beside the ball', () => {
    expect(
      solve(
        levelWith(
          [
            [30, 0, 1, 3],
            [30, 6, 1, 14],
            [30, 27, 1, 5],
          ],
          [3, 3],
          [124, 3],
        ),
      ).gap.pixels,
    ).toBe(14);
  });

  it('marks where the ball can go', () => {
    const { reachable } = solve(doorOf(0));
    expect(reachable.filter(Boolean).length).toBe(55 * 58);
  });

  it.each([
    [levelWith([[6, 6, 1, 1]]), 'the ball starts in a wall or the frame at (10, 10)'],
    [levelWith([], [2, 30]), 'the ball starts in a wall or the frame at (2, 30)'],
    [levelWith([[55, 25, 1, 1]]), 'the hole at (110, 50) is out of reach, in or too near a wall or the frame'],
    [levelWith([], [10, 10], [0, 0]), 'the hole at (0, 0) is out of reach'],
    [doorOf(0), 'the hole is out of reach behind walls; the ball gets no nearer than (57, 50)'],
    [doorOf(2), 'is 4 px, narrower than the 5 px ball'],
  ])('says why and where a level cannot be won (%#)', (level, message) => {
    expect(describeSolution(solve(level))).toContain(message);
    expect(describeSolution(solve(level), 'ru')).toMatch(/^пройти нельзя: .*\(\d+, \d+\)/);
    expect(() => provePack([doorOf(3), level])).toThrow(/^Level 2: cannot be won/);
  });
});
