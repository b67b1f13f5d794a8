// Replays maze.json on the game's own rules, with the levels of the maze-levels.json beside it or else its own.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readPackFile } from '../../src/files/level-file.ts';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { type Course, courseOf, type Verdict } from '../../src/games/maze/course.ts';
import { Roll } from '../../src/games/maze/rules.ts';
import { type ConformanceCase, expectSame, readTraces } from './case.ts';

const PAIR = z.tuple([z.number(), z.number()]);
const TRACE = z.object({
  name: z.string(),
  quirks: z.array(z.string()),
  level: z.int(),
  tilts: z.array(z.object({ tilt: PAIR, steps: z.int() })),
  positions: z.array(PAIR),
  outcome: z.string(),
  outcomeStep: z.nullable(z.int()),
});

const TICKS_PER_STEP = 6;

export function mazeCases(directory: string): ConformanceCase[] {
  const traces = readTraces(directory, 'maze.json', z.object({ cases: z.array(TRACE) }));
  if (!traces) return [];
  const levelsPath = join(directory, 'maze-levels.json');
  const courses = (existsSync(levelsPath) ? readPackFile(levelsPath) : BUILT_IN_LEVELS).map(courseOf);
  return traces.cases.map((trace) => ({
    name: `maze: ${trace.name}`,
    quirks: trace.quirks,
    check: () => check(trace, courses[trace.level - 1]),
  }));
}

function check(trace: z.infer<typeof TRACE>, course: Course | undefined): void {
  if (!course) throw new Error(`there is no level ${trace.level}`);
  const roll = new Roll('classic');
  roll.begin(course);
  let verdict: Verdict = 'rolling';
  let step = 0;
  for (const [x, y] of trace.tilts.flatMap(({ tilt, steps }) => Array.from({ length: steps }, () => tilt))) {
    step++;
    for (let tick = 0; tick < TICKS_PER_STEP && verdict === 'rolling'; tick++) {
      // A trace counts y upwards.
      verdict = roll.tick(course, Math.trunc(x * 100), -Math.trunc(y * 100));
    }
    if (verdict !== 'rolling') break;
    expectSame(`the ball after step ${step}`, [roll.x.position, roll.y.position], trace.positions[step - 1]);
  }
  expectSame('the outcome', verdict === 'rolling' ? 'none' : verdict, trace.outcome);
  expectSame("the outcome's step", verdict === 'rolling' ? null : step, trace.outcomeStep);
  expectSame('the number of steps', step, trace.positions.length);
}
