// Where the rows of a picture or a map stand in the code, however they are quoted, and the changes that give new rows.
import { rowsOf } from '../../../../kit/sprite.ts';
import { notInRawString, scattered } from './refusals.ts';
import { decode, encode, type Quote, quoteOf } from './strings.ts';
import type { Change, Node, Source, Span } from './syntax.ts';
import type { Text } from './values.ts';

export interface Row extends Span {
  /** Past its closing quote or bracket, if it has one of its own. */
  readonly end: number;
}

export interface Rows {
  readonly source: Source;
  readonly spans: readonly Row[];
  /** What a row that is added stands between. */
  readonly before: string;
  readonly after: string;
}

export interface TextRows extends Rows {
  readonly lines: readonly string[];
  readonly quotes: readonly Quote[];
}

export function rowsIn({ source, strings, text, joint }: Text): TextRows {
  const found = strings.flatMap((string) => linesIn(source, string));
  const lines = found.map(({ line }) => line);
  const quotes = found.map(({ string }) => quoteOf(source, string));
  const last = found.at(-1);
  if (!last || lines.join('\n') !== rowsOf(text).join('\n')) throw scattered();
  const quote = source.text[last.string.from];
  const isRowAString = new Set(found.map(({ string }) => string.from)).size === found.length;
  const gap = source.gapBefore(last.string.from);
  const common = { source, lines, quotes };
  if (joint === '\n' && isRowAString && !quotes.includes('raw')) {
    const spans = found.map(({ from, to, string }) => ({ from, to, end: string.to }));
    return { ...common, spans, before: `,${gap}${quote}`, after: quote };
  }
  // Taking rows away takes the quotes between them too, which must then pair up.
  if (strings.length > 1 && !isEvenlyQuoted(source, strings)) throw scattered();
  const spans = found.map(({ from, to }) => ({ from, to, end: to }));
  if (strings.length > 1 && joint === undefined) {
    const plusGap = source.gapBefore(last.string.prevSibling?.from ?? 0);
    return { ...common, spans, before: `\\n${quote}${plusGap}+${gap}${quote}`, after: '' };
  }
  const isOnOneLine = quotes[0] !== 'raw' && (quote !== '`' || /^[^\n]*\\n[^\n]*$/.test(source.textOf(last.string)));
  const ownLine = source.gapBefore(last.from);
  const lineBreak = ownLine === ' ' ? `\n${source.indentAt(last.from)}${indentUnit(source)}` : ownLine;
  return { ...common, spans, before: isOnOneLine ? '\\n' : lineBreak, after: '' };
}

/** Whether all have one kind of quote, and only + or commas stand between them. */
export function isEvenlyQuoted(source: Source, strings: readonly Node[]): boolean {
  const quote = source.text[strings[0].from];
  const gaps = strings.slice(1).map(({ from }, index) => source.text.slice(strings[index].to, from));
  const isPlain = (gap: string): boolean => /^[\s+,]*$/.test(gap.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''));
  return strings.every((string) => quoteOf(source, string) === quote) && gaps.every(isPlain);
}

function linesIn(source: Source, string: Node): (Span & { line: string; string: Node })[] {
  const { text, offsetOf } = decode(source, string);
  return [...text.matchAll(/\S(?:[^\n]*\S)?/g)].map(({ 0: line, index }) => ({
    line,
    string,
    from: offsetOf(index),
    to: offsetOf(index + line.length),
  }));
}

/** One step of the file's indentation. */
export function indentUnit({ text }: Source): string {
  return /[{[(`]\n(\t| {2,4})(?=\S)/.exec(text)?.[1] ?? '  ';
}

/** Rows that stay as they were are not touched, whatever escapes they are written with. */
export function writeLines(rows: TextRows, lines: readonly string[]): Change[] {
  const written = lines.map((line, index) => {
    if (line === rows.lines[index]) return rows.source.textOf(rows.spans[index]);
    const encoded = encode(line, rows.quotes[Math.min(index, rows.quotes.length - 1)]);
    if (encoded === undefined) throw notInRawString();
    return encoded;
  });
  return writeRows(rows, written);
}

export function writeRows({ source, spans, before, after }: Rows, written: readonly string[]): Change[] {
  const kept = spans.slice(0, written.length);
  const added = written.slice(spans.length).map((row) => before + row + after);
  const tail = { from: kept[kept.length - 1].end, to: spans[spans.length - 1].end };
  return [
    ...kept.flatMap((span, index) => source.replace(span, written[index])),
    ...source.replace(tail, added.join('')),
  ];
}
