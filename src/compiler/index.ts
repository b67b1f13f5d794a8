// Translates portable TypeScript to C, in stages:
//
//   program.ts     finds, parses and type-checks the files
//   set-up.ts      runs them in Node; what they build is the snapshot
//   lower/         turns each function that is reached into a small language
//   analysis/      finds every value's range or objects, and so the constants and the dead code
//   ownership.ts   holds games to the rules on state, and glyphs.ts trims the font
//   emit/          lays the objects out in flash and RAM, and writes the C
import { UserError } from '../runtime/errors.ts';
import { Analysis } from './analysis/analysis.ts';
import { followRoutine } from './analysis/flow.ts';
import { CompileError, type Diagnostic } from './diagnostics.ts';
import { type Compilation, emitUnit } from './emit/unit.ts';
import { trimFont } from './glyphs.ts';
import type { Routine } from './ir.ts';
import { Routines } from './lower/routines.ts';
import { Ownership } from './ownership.ts';
import { Program, type VirtualFiles } from './program.ts';
import { SetUp } from './set-up.ts';

export { CompileError, type Diagnostic, formatDiagnostic } from './diagnostics.ts';
export type { Compilation };

export interface CompileRequest {
  /** The absolute path of the module whose exported functions C can call. */
  readonly entry: string;
  /** Texts that stand in for files, by absolute path. */
  readonly files?: VirtualFiles;
}

/** Throws a CompileError for a program that is outside the subset. */
export function compile(request: CompileRequest): Compilation {
  try {
    return runStages(request);
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes('call stack'))) throw error;
    throw new UserError('This program nests expressions, calls or arrays hundreds deep. Split the deepest into steps.');
  }
}

function runStages({ entry, files = {} }: CompileRequest): Compilation {
  const program = new Program(entry, files);
  const source = program.source(entry);
  if (!source) throw new UserError(`Cannot read ${entry}.`);
  program.checkTypes((each) => each !== source || !(entry in files));

  const setUp = new SetUp(program);
  const routines = new Routines(program, setUp);
  const roots = Object.values(setUp.run(source)).flatMap((value) => {
    const node = setUp.sourceOf(value);
    return node ? [routines.routineOf(node)] : [];
  });
  const ownership = new Ownership(setUp, source);
  const survey = analyse(routines, roots);
  stopOn([...routines.diagnostics, ...survey.diagnostics, ...ownership.check(survey), ...trimFont(program, survey)]);
  return emitUnit(analyse(routines, roots), ownership, roots);
}

function analyse(routines: Routines, roots: readonly Routine[]): Analysis {
  const analysis = new Analysis(routines, followRoutine);
  analysis.run(roots);
  return analysis;
}

function stopOn(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) throw new CompileError(diagnostics);
}
