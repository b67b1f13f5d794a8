// A few seeds of each kind. `npm run fuzz` goes on for as long as it is asked to.
import { expect, test } from 'vitest';
import { runAsC, runInNode } from './differential.ts';
import { compare } from './fuzzer/compare.ts';
import { ORDINARY } from './fuzzer/ordinary.ts';
import { sourceOf } from './fuzzer/sample.ts';
import { shrunkSample } from './fuzzer/shrink.ts';
import { WHOLE_NUMBERS } from './fuzzer/whole-numbers.ts';
import { ObjectProgram } from './random-objects.ts';

test.for([
  ['whole numbers', 1, WHOLE_NUMBERS, ['pc', 'avr', 'builtIn']],
  ['ordinary TypeScript', 1, ORDINARY, ['pc', 'avr', 'builtIn']],
  ['ordinary TypeScript', 21, ORDINARY, ['pc']],
  ['ordinary TypeScript', 41, ORDINARY, []],
] as const)('random programs of %s from seed %i give what a checked run does', ([, first, family, targets]) => {
  const samples = Array.from({ length: family.batchSize }, (_, index) => family.sample(first + index));
  const outcomes = compare(family, samples, targets);
  const wrong = outcomes.flatMap(({ difference }, index) =>
    difference ? [{ ...difference, text: sourceOf(samples[index], 0) }] : [],
  );
  expect(wrong).toEqual([]);
  expect(outcomes.filter(({ compared }) => compared > 0).length).toBeGreaterThan(samples.length / 2);
});

test('a call that faults is dropped with what it changed, and a difference is found', () => {
  const calls = [[1], [0], [2]];
  const faulting = 'let n§ = 0; export function run§(a: u8) { n§++; return n§ + (7 % a); }';
  // A host keeps a whole number past 2²⁴ where a board has a float.
  const differing = 'export function run§(a: u8) { const x = a > 1 ? 16777217 : 0.5; return Math.floor(x); }';
  const samples = [faulting, differing].map((text) => ({ text, calls }));
  expect(compare(ORDINARY, samples)).toEqual([
    { compared: 2 },
    { compared: 3, difference: { where: 'simulator', what: 'run(2) gives 16777216, and JavaScript 16777217' } },
  ]);
});

test('the lowest whole number divided by -1 is a fault', () => {
  const text = 'export function run§(a: number) { return Math.min(7, Math.floor(a / -1)); }';
  expect(compare(WHOLE_NUMBERS, [{ text, calls: [[-(2 ** 31)], [5]] }])).toEqual([{ compared: 1 }]);
});

test('a program is cut down to what shows its fault', () => {
  const large = ORDINARY.sample(1);
  const small = shrunkSample(large, (samples) => samples.map(({ text }) => text.includes('.reverse()')));
  expect(small.text).toContain('.reverse()');
  expect(small.text.match(/«/g).length).toBeLessThan(large.text.match(/«/g).length / 5);
});

test.for([1, 2])('random games of seed %i do the same with their objects, also after a relaunch', (seed) => {
  const program = new ObjectProgram(seed);
  const calls = program.calls();
  const expected = runInNode(program.text('node'), calls);
  expect(new Set(expected).size).toBeGreaterThan(20);
  expect(runAsC(program.text('c'), calls)).toMatchObject({
    simulated: expected,
    pc: expected,
    avr: expected,
    builtIn: expected,
  });
});
