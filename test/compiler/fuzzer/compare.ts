// Runs random programs as a checked run does and as compiled, many in one file, and says where they differ.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { Checks } from '../../../src/compiler/checked/checks.ts';
import { faultIn } from '../../../src/compiler/checked/faults.ts';
import { instrument } from '../../../src/compiler/checked/instrument.ts';
import { roundToFloat32 } from '../../../src/compiler/float32/rewrite.ts';
import { Float32 } from '../../../src/compiler/float32/runtime.ts';
import { CompileError } from '../../../src/compiler/index.ts';
import { call, evaluate } from '../../../src/compiler/low/build.ts';
import { Program } from '../../../src/compiler/program.ts';
import { Simulator } from '../../../src/compiler/simulator/index.ts';
import { type Call, runCompiled, type Target, TYPE_IMPORT, translate } from '../differential.ts';
import { type Family, type Sample, sourceOf } from './sample.ts';

/** What became of one program. */
export interface Outcome {
  /** How many calls were compared. None if the checked run faulted them all, or the compiler rightly refused it. */
  readonly compared: number;
  readonly difference?: { readonly where: Target | 'compiler' | 'simulator'; readonly what: string };
}

interface Expected {
  readonly call: Call;
  readonly result: number;
}

const SPARE_BYTES = 8000;
/** What the compiler may rightly say of a random program. */
const FAIR_REFUSALS = /mixes a `u32`|never fits|divides by zero|always outside/;

/** A program's line is its index plus one. */
const fileOf = (family: Family, lines: readonly string[]) => [...lines, TYPE_IMPORT, family.prelude].join('\n');

/** Gives a function that starts the file afresh. That gives one that makes a call, or `undefined` on a fault. */
function loadChecked(text: string) {
  const entry = join(tmpdir(), 'snippet.ts');
  const program = new Program(entry, { [entry]: text });
  const table = { files: [], sites: [] };
  const rewritten = roundToFloat32(instrument(program.checker, program.source(entry), table));
  const load = new Function('module', 'require', transformSync(rewritten, { loader: 'ts', format: 'cjs' }).code);
  return () => {
    const module = { exports: {} };
    const [checks, float32] = [new Checks(table), new Float32()];
    load(module, () => ({ checks, float32 }));
    let result: number | undefined;
    const update = (name, ...operands) => {
      const value = module.exports[name](...operands);
      // A read past the end that is handed back as a number would be a fault in a caller's arithmetic.
      result = value === undefined ? undefined : value + 0;
    };
    const game = float32.watch(checks.watch({ create: () => ({ update }) })).create();
    return (each: Call) => {
      try {
        game.update(...each);
        return result;
      } catch (error) {
        if (!faultIn(error)) throw error;
        return undefined;
      }
    };
  };
}

/** A call that faults may have changed something, so its program starts again without it. */
function expectedOf(family: Family, samples: readonly Sample[]): Expected[][] {
  const start = loadChecked(fileOf(family, samples.map(sourceOf)));
  const left = samples.map(({ calls }, index) => calls.map((operands): Call => [`run_${index}`, ...operands]));
  const expected: Expected[][] = [];
  while (left.some((_, index) => !expected[index])) {
    const run = start();
    for (const [index, calls] of left.entries()) {
      if (expected[index]) continue;
      const made: Expected[] = [];
      const faulted = calls.findIndex(
        (each) => made[made.push({ call: each, result: run(each) }) - 1].result === undefined,
      );
      if (faulted < 0) expected[index] = made;
      else calls.splice(faulted, 1);
    }
  }
  return expected;
}

/** It collects before each allocation, so that a missing root shows at once. Elsewhere the heap grows only when full. */
function simulatorOf({ program, settings }): Simulator {
  const [take, collect] = ['take', 'collect'].map((name) => program.procedures.find((each) => each.name === name));
  const body = take?.body;
  if (take) take.body = [evaluate(call(collect)), ...body];
  const simulator = new Simulator(program, { settings, checksRanges: true, mostRounds: 30_000_000 });
  if (take) take.body = body;
  return simulator;
}

function differenceIn(expected: readonly Expected[], run: (each: Call) => number): string | undefined {
  for (const { call: each, result } of expected) {
    const got = run(each);
    if (got !== result) return `run(${each.slice(1)}) gives ${got}, and JavaScript ${result}`;
  }
}

function simulate(translation, expected: readonly Expected[][]): (string | undefined)[] {
  let simulator: Simulator;
  return expected.map((calls) => {
    simulator ??= simulatorOf(translation);
    try {
      return differenceIn(calls, ([name, ...operands]) => simulator.call(name, ...operands));
    } catch (error) {
      simulator = undefined;
      return error.message;
    }
  });
}

/** Throws for what it cannot lay at one program's door. */
function compareTogether(family: Family, samples: readonly Sample[], targets: readonly Target[]): Outcome[] {
  const expected = expectedOf(family, samples);
  const differences: Outcome['difference'][] = [];
  const compileRest = () => {
    try {
      const lines = samples.map((sample, index) => (expected[index].length > 0 ? sourceOf(sample, index) : ''));
      return translate(fileOf(family, lines), SPARE_BYTES);
    } catch (error) {
      const refusals = error instanceof CompileError ? error.diagnostics : [];
      if (!refusals.some(({ line }) => expected[line - 1]?.length > 0)) throw error;
      for (const { line, problem } of refusals.filter((each) => each.line <= samples.length)) {
        expected[line - 1] = [];
        if (!FAIR_REFUSALS.test(problem)) differences[line - 1] = { where: 'compiler', what: problem };
      }
      return compileRest();
    }
  };
  const translation = compileRest();
  const note = (where, found: (string | undefined)[]) => {
    for (const [index, what] of found.entries()) if (what) differences[index] ??= { where, what };
  };
  note('simulator', simulate(translation, expected));
  const rest = expected.map((calls, index) => (differences[index] ? [] : calls));
  const calls = rest.flat().map((each) => each.call);
  for (const target of calls.length > 0 ? targets : []) {
    const results = runCompiled(translation, calls, target).values();
    note(
      target,
      rest.map((each) => {
        const own = each.map(() => results.next().value).values();
        return differenceIn(each, () => own.next().value);
      }),
    );
  }
  return expected.map(({ length }, index) => ({ compared: length, difference: differences[index] }));
}

/** Every program runs on the simulator, and on `targets` too. */
export function compare(family: Family, samples: readonly Sample[], targets: readonly Target[] = []): Outcome[] {
  try {
    return compareTogether(family, samples, targets);
  } catch (error) {
    if (samples.length === 1)
      return [{ compared: 0, difference: { where: 'compiler', what: error.stack.split('\n').slice(0, 4).join('\n') } }];
    const half = samples.length >> 1;
    return [samples.slice(0, half), samples.slice(half)].flatMap((some) => compare(family, some, targets));
  }
}
