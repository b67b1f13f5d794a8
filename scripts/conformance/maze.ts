// Replays maze.json on the game's own rules, with the levels of the maze-levels.json beside it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Course, courseOf, type Verdict } from '../../src/games/maze/course.ts';
import { Roll } from '../../src/games/maze/rules.ts';
import { readJson } from '../../src/levels/json-format.ts';
import type { ConformanceCase } from './case.ts';

interface Trace {
  readonly name: string;
  readonly quirks: readonly string[];
  readonly level: number;
  readonly tilts: readonly { tilt: readonly [number, number]; steps: number }[];
  readonly positions: readonly (readonly [number, number])[];
  readonly outcome: 'win' | 'crash' | 'none';
  readonly outcomeStep: number | null;
}

const TICKS_PER_STEP = 6;

export function mazeCases(directory: string): ConformanceCase[] {
  const file = join(directory, 'maze.json');
  if (!existsSync(file)) return [];
  const { cases } = JSON.parse(readFileSync(file, 'utf8')) as { cases: Trace[] };
  const courses = readJson(readFileSync(join(directory, 'maze-levels.json'), 'utf8')).map(courseOf);
  return cases.map((trace) => ({ name: trace.name, quirks: trace.quirks, check: () => check(trace, courses) }));
}

function check(trace: Trace, courses: readonly Course[]): void {
  const course = courses[trace.level - 1];
  assert(course, `maze-levels.json has no level ${trace.level}`);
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
    const [ours, theirs] = [`${roll.x.position},${roll.y.position}`, String(trace.positions[step - 1])];
    assert(ours === theirs, `after step ${step} the ball is at ${ours}, not ${theirs}`);
  }
  const ours = verdict === 'rolling' ? 'none' : `${verdict} on step ${step}`;
  const theirs = trace.outcome === 'none' ? 'none' : `${trace.outcome} on step ${trace.outcomeStep}`;
  assert(ours === theirs, `the outcome is ${ours}, not ${theirs}`);
  if (verdict === 'rolling')
    assert(step === trace.positions.length, `${step} steps ran, not ${trace.positions.length}`);
}
