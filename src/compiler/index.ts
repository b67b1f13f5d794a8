// Translates TypeScript for a board, in stages:
//
//   program.ts   finds, parses and type-checks the files
//   set-up/      runs them; what they build is the snapshot
//   lower/       turns each function that is reached into a small language
//   analysis/    finds every value's range or objects, and so what each call and operator means
//   liveness/    prunes what no effect depends on
//   layout/      decides where each object lives and how each value is kept
//   generate/    writes the low IR, from which c/ prints C and avr/ makes machine code
import type ts from 'typescript';
import { UserError } from '../runtime/errors.ts';
import { Analysis, Restart } from './analysis/analysis.ts';
import type { Frame } from './analysis/frame.ts';
import { flagged, TRUE } from './analysis/values.ts';
import { CompileError, type Diagnostic } from './diagnostics.ts';
import { writeBody } from './generate/procedure.ts';
import { Unit } from './generate/unit.ts';
import { changesInDraw, sharedBuffers } from './layout/changes.ts';
import { Homes } from './layout/homes.ts';
import { Layout } from './layout/layout.ts';
import { Survey } from './layout/survey.ts';
import { Limits } from './limits.ts';
import { Liveness } from './liveness/liveness.ts';
import { Routines } from './lower/routines.ts';
import { LIBRARY_FILES, Program, type VirtualFiles } from './program.ts';
import { type Compilation, report } from './report.ts';
import { SetUp } from './set-up/set-up.ts';

export { CompileError, type Diagnostic, formatDiagnostic } from './diagnostics.ts';
export type { Compilation };

export interface CompileRequest {
  /** The absolute path of the module whose exported functions C can call. */
  readonly entry: string;
  /** Texts that stand in for files, by absolute path. */
  readonly files?: VirtualFiles;
}

/** The library's functions that written code calls, in a program that has a heap or recursion. */
const FOR_HEAP = ['heap.take', 'heap.mark', 'heap.reset'];
const FOR_RECURSION = ['native.overflow'];

/** Throws a CompileError for a program that no board can take. */
export function compile(request: CompileRequest): Compilation {
  try {
    return runStages(request);
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes('call stack'))) throw error;
    throw new UserError('This program nests expressions, calls or arrays hundreds deep. Split the deepest into steps.');
  }
}

function runStages({ entry, files = {} }: CompileRequest): Compilation {
  const program = new Program(entry, files, Object.values(LIBRARY_FILES));
  const source = program.source(entry);
  if (!source) throw new UserError(`Cannot read ${entry}.`);
  program.checkTypes((each) => each !== source || !(entry in files));

  const setUp = new SetUp(program);
  const { analysis, exported } = analyse(program, setUp, source);
  const runtime = new Map<string, Frame>();
  const { survey, homes } = settle(analysis, exported, runtime);
  const { liveness } = survey;
  const layout = new Layout(analysis, survey, homes);
  const changes = [...changesInDraw(liveness, homes.owners, setUp.reflection), ...sharedBuffers(liveness, analysis)];
  stopOn([...liveness.diagnostics, ...layout.diagnostics, ...changes, ...analysis.fonts.diagnostics(program)]);
  stopOn(analysis.hiddenRefusals(liveness.reached));
  const unit = new Unit(layout, exported, runtime);
  return report(unit, unit.write(writeBody));
}

function analyse(program: Program, setUp: SetUp, source: ts.SourceFile): { analysis: Analysis; exported: Frame[] } {
  const functions = exportedFunctions(setUp, source);
  const routines = new Routines({ checker: program.checker, limits: new Limits(program.checker), setUp });
  for (let dictionaries: ReadonlySet<unknown> = new Set(); ; ) {
    try {
      const analysis = new Analysis(routines, dictionaries);
      const exported = functions.map((value) => analysis.enter(value));
      analysis.settle();
      return { analysis, exported };
    } catch (error) {
      if (!(error instanceof Restart)) throw error;
      dictionaries = error.dictionaries;
    }
  }
}

/** The entry's own come first, and then the rest by name, since hosts differ in how they order those of an `export *`. */
function exportedFunctions(setUp: SetUp, source: ts.SourceFile): unknown[] {
  const exported = Object.entries(setUp.run(source)).filter(([, value]) => setUp.reflection.codeOf(value));
  const isOwn = ([, value]: [string, unknown]): boolean => setUp.reflection.codeOf(value)?.getSourceFile() === source;
  const others = exported.filter((each) => !isOwn(each)).sort(([a], [b]) => (a < b ? -1 : 1));
  return [...exported.filter(isOwn), ...others].map(([, value]) => value);
}

/** The font, the heap and the screen that reports a failure each come in once the rest has shown a need for them. */
function settle(
  analysis: Analysis,
  exported: readonly Frame[],
  runtime: Map<string, Frame>,
): { survey: Survey; homes: Homes } {
  for (;;) {
    do analysis.settle();
    while (analysis.fonts.trim());
    const survey = new Survey(new Liveness([...exported, ...runtime.values()]));
    const homes = new Homes(analysis, survey);
    const needed = [
      ...(homes.usesHeap ? FOR_HEAP : []),
      ...(survey.liveness.recursiveCalls.size > 0 ? FOR_RECURSION : []),
    ];
    if (needed.every((name) => runtime.has(name))) return { survey, homes };
    if (homes.usesHeap) analysis.usesHeap.add(flagged(TRUE));
    for (const name of needed) runtime.set(name, analysis.enter(analysis.setUp.library(name)));
  }
}

function stopOn(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) throw new CompileError(diagnostics);
}
