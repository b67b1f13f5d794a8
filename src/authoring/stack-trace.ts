// Puts what a game threw at the author's line. It loads nothing heavy, because every `play` needs it.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { faultIn } from '../compiler/checked/faults.ts';
import { CompileError, type Message } from '../compiler/diagnostics.ts';
import { MESSAGES } from '../compiler/messages.ts';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { type Place, placeInStack, type TracedSources } from '../compiler/stack-trace.ts';
import { printable, UserError } from '../runtime/errors.ts';

type TextOf = (file: string) => string | undefined;

const OWN_SOURCE = join(PACKAGE_ROOT, 'src') + sep;

/** Node has mapped the frames of a loaded game to its TypeScript. */
const LOADED: TracedSources = {
  authorsFile(name) {
    const file = name.startsWith('file:') ? fileURLToPath(name) : name;
    return isAbsolute(file) && /\.m?ts$/i.test(file) ? authorsFile(file, readText) : undefined;
  },
};

/** Runs set-up code, and points at the innermost line of the author's when it throws. */
export function locatingFailure<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw new UserError(printable(`The set-up code threw ${String(error)}.`));
    throw faultIn(error) ? error : atAuthorsLine(error, MESSAGES.setUpFailed(error.message.split('\n')[0]));
  }
}

/** What a game threw in play, or the kit threw at it, with its line. An error that no game had a part in passes as it is. */
export function atThrowingLine(error: unknown): unknown {
  if (!(error instanceof Error) || error.name === 'UserError' || faultIn(error)) return error;
  const problem = (error.name === 'Error' ? error.message : String(error)).split('\n')[0];
  return atAuthorsLine(error, { problem, fix: 'This stopped the game while it ran.' });
}

/** For a bundle that ran elsewhere, under a `name`. Its `map` names files from the working directory. */
export function placeInBundle(
  stack: string,
  { name, map }: { readonly name: string; readonly map: string },
  textOf: TextOf = readText,
): Place | undefined {
  return placeInStack(stack, {
    mapOf: (script) => (script.endsWith(name) ? map : undefined),
    authorsFile: (source) =>
      source.includes('://') ? undefined : authorsFile(resolve(decodeURIComponent(source)), textOf),
  });
}

function atAuthorsLine(error: Error, message: Message): Error {
  const place = placeInStack(error.stack ?? '', LOADED);
  return place ? new CompileError([{ ...message, ...place }]) : error;
}

function authorsFile(file: string, textOf: TextOf): { file: string; text: string } | undefined {
  const text = file.startsWith(OWN_SOURCE) || file.split(sep).includes('node_modules') ? undefined : textOf(file);
  return text === undefined ? undefined : { file, text };
}

function readText(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}
