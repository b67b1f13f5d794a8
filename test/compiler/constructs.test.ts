import { beforeAll, describe, expect, test } from 'vitest';
import { CONSTRUCTS, SHARED } from './constructs.ts';
import { runAsC, runInNode, TYPE_IMPORT } from './differential.ts';
import { GROUPS, HELPERS } from './language.ts';

const SAMPLES = [-100, -37, -2, -1, 0, 1, 6, 64, 100];
const pairs = SAMPLES.flatMap((a, row) => SAMPLES.filter((_, column) => (row + column) % 3 === 0).map((b) => [a, b]));
const groups = [
  ['whole numbers and the snapshot', SHARED, CONSTRUCTS] as const,
  ...Object.entries(GROUPS).map(([name, { shared, bodies }]) => [name, HELPERS + shared, bodies] as const),
];

describe.for(groups)('%s: C gives what JavaScript gives, with a 32-bit and a 16-bit int', ([, shared, bodies]) => {
  const names = Object.keys(bodies);
  const functions = names.map(
    (name, index) => `export function case${index}(a: Int<-100, 100>, b: Int<-100, 100>) { ${bodies[name]} }`,
  );
  const program = [TYPE_IMPORT, shared, ...functions].join('\n');
  const calls = names.flatMap((_, index) => pairs.map((pair) => [`case${index}`, ...pair] as const));

  let inNode: number[];
  let inC: ReturnType<typeof runAsC>;
  beforeAll(() => {
    inNode = runInNode(program, calls);
    inC = runAsC(program, calls);
  });

  test.for(names)('%s', (name) => {
    const mine = (results: number[]) => results.filter((_, index) => calls[index][0] === `case${names.indexOf(name)}`);
    expect(mine(inNode)).toHaveLength(pairs.length);
    for (const results of [inC.simulated, inC.pc, inC.avr, inC.builtIn]) expect(mine(results)).toEqual(mine(inNode));
  });
});
