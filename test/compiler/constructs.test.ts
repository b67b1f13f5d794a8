import { beforeAll, expect, test } from 'vitest';
import { CONSTRUCTS, SHARED } from './constructs.ts';
import { runAsC, runInNode, TYPE_IMPORT } from './differential.ts';

const SAMPLES = [-100, -37, -2, -1, 0, 1, 6, 64, 100];
const names = Object.keys(CONSTRUCTS);
const functions = names.map(
  (name, index) => `export function case${index}(a: Int<-100, 100>, b: Int<-100, 100>) { ${CONSTRUCTS[name]} }`,
);
const program = [TYPE_IMPORT, SHARED, ...functions].join('\n');
const pairs = SAMPLES.flatMap((a, row) => SAMPLES.filter((_, column) => (row + column) % 3 === 0).map((b) => [a, b]));
const calls = names.flatMap((_, index) => pairs.map((pair) => [`case${index}`, ...pair] as const));

let inNode: number[];
let inC: { pc: number[]; avr: number[] };
beforeAll(() => {
  inNode = runInNode(program, calls);
  inC = runAsC(program, calls);
});

test.for(names)('%s: C gives what JavaScript gives, with a 32-bit and a 16-bit int', (name) => {
  const mine = (results: number[]) => results.filter((_, index) => calls[index][0] === `case${names.indexOf(name)}`);
  expect(mine(inNode)).toHaveLength(pairs.length);
  expect(mine(inC.pc)).toEqual(mine(inNode));
  expect(mine(inC.avr)).toEqual(mine(inNode));
});
