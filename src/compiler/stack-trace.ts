// From a stack trace to the author's line. It uses no Node API.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Diagnostic, Message } from './diagnostics.ts';

export type Place = Omit<Diagnostic, keyof Message>;

export interface TracedSources {
  /** The source map of a script, by its name or address in the trace. A frame without one stands for itself. */
  mapOf?(script: string): string | undefined;
  /** The author's file that a frame or a map names. It is undefined for any other, such as the kit's. */
  authorsFile(name: string): { readonly file: string; readonly text: string } | undefined;
}

/** V8 writes `at name (script:1:2)` or `at script:1:2`, and Firefox and Safari `name@script:1:2`. */
const FRAME = /^(?:\s+at (?:async )?(?:[^(\n/\\]*\()?|[^@\s]*@)(.+):(\d+):(\d+)\)?$/gm;

/** The innermost line of the author's. Rewriting moves no line, but it moves columns, so the whole line is marked. */
export function placeInStack(stack: string, sources: TracedSources): Place | undefined {
  for (const [, script, row, column] of stack.matchAll(FRAME)) {
    const map = sources.mapOf?.(script);
    const frame = { source: script, line: Number(row), column: Number(column) - 1 };
    const { source, line } = map === undefined ? frame : originalPositionFor(new TraceMap(map), frame);
    const found = source === null ? undefined : sources.authorsFile(source);
    const lineText = line === null ? undefined : found?.text.split(/\r?\n/)[line - 1];
    if (!found || line === null || lineText === undefined) continue;
    return placeOfLine(found.file, line, lineText);
  }
  return undefined;
}

export function placeOfLine(file: string, line: number, lineText: string): Place {
  return { file, line, column: lineText.search(/\S/) + 1, length: lineText.trim().length, lineText };
}
