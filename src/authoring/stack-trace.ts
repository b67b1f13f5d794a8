// From a stack trace to the author's line. It loads nothing heavy, because every `play` needs it.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { faultIn } from '../compiler/checked/faults.ts';
import { CompileError, type Diagnostic, type Message } from '../compiler/diagnostics.ts';
import { MESSAGES } from '../compiler/messages.ts';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { printable, UserError } from '../runtime/errors.ts';

export type Place = Omit<Diagnostic, keyof Message>;

/** A file and a line, counted from 1. */
type Frame = readonly [file: string, line: number];

const OWN_SOURCE = join(PACKAGE_ROOT, 'src') + sep;
const KIT_SOURCE = join(OWN_SOURCE, 'kit') + sep;

/** Runs set-up code, and points at the innermost line of the author's when it throws. */
export function locatingFailure<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw new UserError(printable(`The set-up code threw ${String(error)}.`));
    throw faultIn(error) ? error : atAuthorsLine(error, MESSAGES.setUpFailed(error.message.split('\n')[0]));
  }
}

/** The kit's refusal of a call is about that call, whenever it is made. Any other error passes as it is. */
export function atRefusedCall(error: unknown): unknown {
  if (!(error instanceof Error) || error.name !== 'Error' || faultIn(error)) return error;
  const isRefusal = framesOf(error)[0]?.[0].startsWith(KIT_SOURCE);
  return isRefusal ? atAuthorsLine(error, { problem: error.message, fix: '' }) : error;
}

/** For a bundle that ran elsewhere, under a `name`. Its `map` names files from the working directory. */
export function placeInBundle(
  stack: string,
  { name, map }: { readonly name: string; readonly map: string },
  textOf: (file: string) => string | undefined = readText,
): Place | undefined {
  const frames = [...stack.matchAll(/([\w-]+\.js):(\d+):(\d+)/g)].filter(([, script]) => script === name);
  if (frames.length === 0) return undefined;
  const sourceMap = new SourceMap(JSON.parse(map));
  const mapped = frames.flatMap(([, , row, column]): Frame[] => {
    const found = sourceMap.findEntry(Number(row) - 1, Number(column) - 1);
    if (!('originalSource' in found)) return [];
    return [[resolve(decodeURIComponent(found.originalSource)), found.originalLine + 1]];
  });
  return authorsPlace(mapped, textOf);
}

function atAuthorsLine(error: Error, message: Message): Error {
  const place = authorsPlace(framesOf(error), readText);
  return place ? new CompileError([{ ...message, ...place }]) : error;
}

/** The frames in TypeScript, to which Node has mapped those of a loaded game. */
function framesOf({ stack = '' }: Error): Frame[] {
  return [...stack.matchAll(/^\s+at (?:.*? \()?(.+\.m?ts):(\d+):\d+\)?$/gim)].map(([, place, line]) => [
    place.startsWith('file:') ? fileURLToPath(place) : place,
    Number(line),
  ]);
}

/** Instrumenting moves no line, but it moves columns, so the whole line is marked. */
function authorsPlace(frames: readonly Frame[], textOf: (file: string) => string | undefined): Place | undefined {
  for (const [file, line] of frames) {
    const lineText = file.startsWith(OWN_SOURCE) ? undefined : textOf(file)?.split(/\r?\n/)[line - 1];
    if (lineText === undefined) continue;
    return { file, line, column: lineText.search(/\S/) + 1, length: lineText.trim().length, lineText };
  }
  return undefined;
}

function readText(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}
