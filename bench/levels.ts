import { BUILT_IN_LEVELS } from '../src/games/maze/built-in.ts';
import { generateLevels } from '../src/games/maze/design/generator.ts';
import { provePack, solve } from '../src/games/maze/design/solver.ts';
import { COLUMNS, type Level, ROWS } from '../src/games/maze/formats/level.ts';
import { writeMaze } from '../src/games/maze/formats/maze-format.ts';
import { readLevels } from '../src/games/maze/formats/text-formats.ts';
import type { Row } from './row.ts';

const REPEATS = 5;

/** The search has the most to visit when there are no walls. */
const EMPTY_FIELD: Level = {
  name: '',
  walls: new Uint8Array(COLUMNS * ROWS),
  ball: { x: 3, y: 3 },
  hole: { x: 124, y: 60 },
};

/** The median of a few runs. */
function milliseconds(work: () => void): number {
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[REPEATS >> 1];
}

export function measure(): Row[] {
  const start = performance.now();
  const hundred = generateLevels({ seed: 1, count: 100 });
  const generating = (performance.now() - start) / hundred.length;
  const solving = [...BUILT_IN_LEVELS, EMPTY_FIELD, ...hundred].map((level) => milliseconds(() => solve(level)));
  const [short, long] = [1, 10].map((copies) => {
    const text = writeMaze(Array.from({ length: copies }, () => hundred).flat());
    return milliseconds(() => provePack(readLevels(text)));
  });
  return [
    { name: 'solving a level, mean', value: solving.reduce((sum, time) => sum + time) / solving.length, unit: 'ms' },
    { name: 'solving a level, slowest', value: Math.max(...solving), unit: 'ms', atMost: 10 },
    { name: 'generating a level, mean', value: generating, unit: 'ms' },
    { name: 'checking 100 levels', value: short, unit: 'ms' },
    { name: 'checking 1,000 levels', value: long, unit: 'ms' },
    { name: '1,000 levels against 100', value: long / short, unit: 'times', atMost: 13 },
  ];
}
