import { getSystemErrorMap } from 'node:util';
import { faultIn } from '../compiler/checked/faults.ts';
import { formatDiagnostic } from '../compiler/diagnostics.ts';
import { printable, UserError } from '../runtime/errors.ts';

/** One line for what the user can mend. Anything else is a bug, in oledcade or in a game, and keeps its stack trace. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const fault = faultIn(error);
  if (fault) return formatDiagnostic(fault);
  // A game that was loaded from a path has its own copy of the class.
  if (error.name === 'UserError') return error.message;
  const reason = systemReason(error);
  if (reason === undefined) return error.stack ?? error.message;
  const { path } = error as NodeJS.ErrnoException;
  return printable(path === undefined ? error.message : `${path}: ${reason}.`);
}

/** The system's words for its error, such as "permission denied". Other errors have none. */
export function systemReason(error: unknown): string | undefined {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'this is a folder, not a file';
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

/** Does some work on a file, and puts the file's name before whatever is wrong with it. */
export function namingFile<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const reason = error instanceof UserError ? error.message : systemReason(error)?.concat('.');
    throw reason === undefined ? error : new UserError(`${printable(path)}: ${reason}`);
  }
}
