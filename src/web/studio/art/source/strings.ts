// Between a string as it is written and the text that it stands for.
import type { Node, Source } from './syntax.ts';

export interface Decoded {
  readonly text: string;
  /** Where in the file a UTF-16 unit of the text begins. The text's length gives its end. */
  offsetOf(index: number): number;
}

/** How a string is written: its quote, or `raw` after String.raw. */
export type Quote = "'" | '"' | '`' | 'raw';

const UNIT = /\\(?:x[\da-f]{2}|u[\da-f]{4}|u\{(?:10|[\da-f])?[\da-f]{1,4}\}|.)|./gis;
const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', v: '\v', f: '\f', b: '\b', 0: '\0' };

export function quoteOf(source: Source, string: Node): Quote {
  return string.parent?.name === 'TaggedTemplateExpression' ? 'raw' : (source.text[string.from] as Quote);
}

export function decode(source: Source, string: Node): Decoded {
  const start = string.from + 1;
  const written = source.text.slice(start, string.to - 1);
  if (!written.includes('\\') || quoteOf(source, string) === 'raw')
    return { text: written, offsetOf: (index) => start + index };
  const offsets: number[] = [];
  const text = written.replace(UNIT, (unit, index: number) => {
    const meant = unit.length === 1 ? unit : unescaped(unit.slice(1));
    for (let count = 0; count < meant.length; count++) offsets.push(start + index);
    return meant;
  });
  offsets.push(string.to - 1);
  return { text, offsetOf: (index) => offsets[index] };
}

function unescaped(code: string): string {
  if (code.length > 1) return String.fromCodePoint(Number.parseInt(code.replace(/[xu{}]/gi, ''), 16));
  return code === '\n' ? '' : (CONTROLS[code] ?? code);
}

/** One line of text as it is written between these quotes. It is undefined when String.raw cannot hold it. */
export function encode(line: string, quote: Quote): string | undefined {
  if (quote === 'raw') return /`|\$\{|\\$/.test(line) ? undefined : line;
  return line.replace(quote === '`' ? /[\\`]|\$(?=\{)/g : new RegExp(`[\\\\${quote}]`, 'g'), '\\$&');
}

/** A string that is still being typed has no end. */
export function isClosed(source: Source, string: Node): boolean {
  const written = source.textOf(string);
  return written.length > 1 && written.at(-1) === written[0] && !string.lastChild?.type.isError;
}
