// FUZZ_ROUNDS and FUZZ_SEED make it run longer, or on other programs.
import { expect, test } from 'vitest';
import { CompileError } from '../../src/compiler/index.ts';
import { type Call, loadInNode, runAsC, runInNode, TYPE_IMPORT, translate } from './differential.ts';
import { ObjectProgram } from './random-objects.ts';
import { GUARDS, guarded, PRELUDE, ProgramMaker, unguarded } from './random-program.ts';

const FUNCTIONS = 60;
const CALLS_EACH = 14;
const firstSeed = Number(process.env.FUZZ_SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.FUZZ_ROUNDS ?? 3) }, (_, round) => firstSeed + round);

/** What the compiler may rightly say of a random function. */
const FAIR_REFUSALS = /mixes a `u32`|may be above|never fits|divides by zero|does not fit in 32/;

const programOf = (functions) => [...functions.map(({ text }) => text), TYPE_IMPORT, PRELUDE].join('\n');

function accepted(functions) {
  try {
    translate(unguarded(programOf(functions)));
    return functions;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    for (const { problem, line } of error.diagnostics)
      expect(problem, functions[line - 1]?.text).toMatch(FAIR_REFUSALS);
    return accepted(functions.filter((_, index) => !error.diagnostics.some(({ line }) => line === index + 1)));
  }
}

test.for(seeds)('random programs of seed %i give the same results in JavaScript and in C', (seed) => {
  const maker = new ProgramMaker(seed);
  const functions = accepted(
    Array.from({ length: FUNCTIONS }, (_, index) => ({ name: `f${index}`, ...maker.function(`f${index}`) })),
  );
  const inNode = loadInNode(guarded(programOf(functions)) + GUARDS);
  const cases = functions.flatMap(({ name, types, text }) =>
    Array.from({ length: CALLS_EACH }, (): Call => [name, ...types.map((type) => maker.argument(type))]).flatMap(
      (call) => {
        try {
          return [{ call, text: unguarded(text), result: inNode[name](...call.slice(1)) + 0 }];
        } catch (error) {
          if (error.message === 'promise') return [];
          throw error;
        }
      },
    ),
  );
  expect(cases.length).toBeGreaterThan(FUNCTIONS * 2);

  // Random programs are full of things that a C compiler warns of, such as `x < x`.
  const { pc, avr, builtIn } = runAsC(
    unguarded(programOf(functions)),
    cases.map(({ call }) => call),
    ['-w'],
  );
  const wrong = cases
    .map((each, index) => ({ ...each, pc: pc[index], avr: avr[index], builtIn: builtIn[index] }))
    .find((each) => [each.pc, each.avr, each.builtIn].some((result) => result !== each.result));
  expect(wrong).toBeUndefined();
});

test.for(seeds)('random games of seed %i do the same with their objects, also after a relaunch', (seed) => {
  const program = new ObjectProgram(seed);
  const calls = program.calls();
  const expected = runInNode(program.text('node'), calls);
  expect(new Set(expected).size).toBeGreaterThan(20);
  expect(runAsC(program.text('c'), calls)).toMatchObject({ pc: expected, avr: expected, builtIn: expected });
});
