import type ts from 'typescript';
import { isAbsolute, relative } from '#path';
import { printable, UserError } from '../runtime/errors.ts';

/** What is wrong, and how to write it instead. */
export interface Message {
  readonly problem: string;
  readonly fix: string;
}

/** A message about a place in a source file. Lines and columns count from 1. */
export interface Diagnostic extends Message {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** How many characters of the line to underline. */
  readonly length: number;
  readonly lineText: string;
}

const MOST_SHOWN = 20;
const WIDE_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/u;

export class CompileError extends UserError {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const sorted = inSourceOrder(diagnostics);
    const causes = new Map<string, Diagnostic[]>();
    for (const each of sorted)
      causes.set(each.problem + each.fix, [...(causes.get(each.problem + each.fix) ?? []), each]);
    const shown = [...causes.values()].slice(0, MOST_SHOWN).map(formatCause);
    if (causes.size > MOST_SHOWN) shown.push(`…and ${causes.size - MOST_SHOWN} more.`);
    super(shown.join('\n\n'));
    this.diagnostics = sorted;
  }
}

/** The first place in full, and then the others that have the same cause. */
function formatCause([first, ...others]: readonly Diagnostic[]): string {
  const places = others.slice(0, MOST_SHOWN).map(({ file, line, column }) => `${nearbyPath(file)}:${line}:${column}`);
  const rest = others.length > MOST_SHOWN ? ` and ${others.length - MOST_SHOWN} more` : '';
  return [
    formatDiagnostic(first),
    ...(others.length > 0 ? [printable(`  Also at ${places.join(', ')}${rest}.`)] : []),
  ].join('\n');
}

export function diagnosticAt(node: ts.Node, message: Message): Diagnostic {
  return diagnosticIn(node.getSourceFile(), node.getStart(), node.getWidth(), message);
}

export function diagnosticIn(source: ts.SourceFile, start: number, width: number, message: Message): Diagnostic {
  const { line, character } = source.getLineAndCharacterOfPosition(start);
  const lineText = source.text.slice(start - character, source.getLineEndOfPosition(start));
  const length = Math.max(1, Math.min(width, lineText.length - character));
  return { ...message, file: source.fileName, line: line + 1, column: character + 1, length, lineText };
}

/** Sorted by file and line, each message once. */
export function inSourceOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(diagnostics.map((each) => [`${each.file}:${each.line}:${each.column}:${each.problem}`, each]));
  return [...unique.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column);
}

/** The place and the problem, the line with carets under the spot, and the fix. */
export function formatDiagnostic({ file, line, column, length, lineText, problem, fix }: Diagnostic): string {
  const text = lineText.replaceAll('\t', ' ');
  const indent = cellsOf(text.slice(0, column - 1));
  const carets = '^'.repeat(Math.max(1, cellsOf(text.slice(column - 1, column - 1 + length))));
  const lines = [`${nearbyPath(file)}:${line}:${column}: ${problem}`, `  ${text}`, `  ${' '.repeat(indent)}${carets}`];
  return (fix ? [...lines, `  ${fix}`] : lines).map(printable).join('\n');
}

/** From the working directory, for a file that lies under it. */
export function nearbyPath(file: string): string {
  const nearby = relative('.', file);
  return nearby.startsWith('..') || isAbsolute(nearby) ? file : nearby;
}

function cellsOf(text: string): number {
  return [...text.replace(/\p{M}/gu, '')].reduce((cells, each) => cells + (WIDE_CHARACTER.test(each) ? 2 : 1), 0);
}
