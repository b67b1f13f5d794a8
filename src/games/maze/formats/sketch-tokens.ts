// Cuts C, and any prose round it, into words and signs. Comments and quoted strings are left out.

const SPACE = 0;
const WORD = 1;
const SIGN = 2;
const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/\s/.test(character)) return SPACE;
  return /\w/.test(character) ? WORD : SIGN;
});
/** Web pages indent with these. A no-break space in an 8-bit encoding arrives as U+FFFD. */
const WIDE_SPACES = new Set([0xa0, 0x2002, 0x2003, 0x2009, 0x200b, 0x2028, 0x202f, 0x3000, 0xfeff, 0xfffd]);
const QUOTED = /"[^"\r\n]{0,200}"/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** In prose, a web address or a path such as "src/*.ino" opens no comment. */
const NO_COMMENT = /(?<=https?:)\/\/|(?<=[a-z])\/\*\.[a-z]/iy;

/** Only the places of tokens are kept, since a sketch with bitmaps has millions. */
export class Tokens {
  length = 0;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;
  private readonly lastCommentEnd: number;

  constructor(private readonly source: string) {
    this.starts = new Uint32Array(source.length);
    this.ends = new Uint32Array(source.length);
    this.lastCommentEnd = source.lastIndexOf('*/');
    for (let start = this.skipBlank(0); start < source.length; ) {
      const end = this.endOfToken(start);
      this.starts[this.length] = start;
      this.ends[this.length++] = end;
      start = this.skipBlank(end);
    }
  }

  /** Empty before the first token and after the last. */
  text(index: number): string {
    return index >= 0 && index < this.length ? this.source.slice(this.starts[index], this.ends[index]) : '';
  }

  /** Whether a token begins with one of these characters. */
  is(index: number, signs: string): boolean {
    return index >= 0 && index < this.length && signs.includes(this.source[this.starts[index]]);
  }

  /** Counts from the top each time, so it is for messages only. */
  line(index: number): number {
    const { source } = this;
    const end = this.starts[Math.min(index, this.length - 1)];
    let line = 1;
    for (let at = 0; at < end; at++) {
      if (source[at] === '\n' || (source[at] === '\r' && source[at + 1] !== '\n')) line++;
    }
    return line;
  }

  private kindAt(at: number): number {
    if (at >= this.source.length) return SPACE;
    const code = this.source.charCodeAt(at);
    if (code < ASCII_KINDS.length) return ASCII_KINDS[code];
    return WIDE_SPACES.has(code) ? SPACE : WORD;
  }

  /** An apostrophe or a point stays inside a word or a number, and a minus belongs to what follows. */
  private endOfToken(start: number): number {
    const { source } = this;
    let end = source[start] === '-' ? start + 1 : start;
    if (this.kindAt(end) !== WORD) return start + 1;
    while (this.kindAt(end) === WORD || source[end] === "'" || source[end] === '.') end++;
    return end;
  }

  private skipBlank(start: number): number {
    for (let at = start; at < this.source.length; ) {
      const next = this.kindAt(at) === SPACE ? at + 1 : this.endOfAside(at);
      if (next === at) return at;
      at = next;
    }
    return this.source.length;
  }

  /** The end of the comment or the string that begins here, or the same place when none does. */
  private endOfAside(at: number): number {
    const { source } = this;
    if (source[at] === '"') return this.endOfMatch(QUOTED, at);
    if (source[at] !== '/') return at;
    const isLine = source[at + 1] === '/';
    const isBlock = source[at + 1] === '*' && at + 2 <= this.lastCommentEnd;
    if (!isLine && !isBlock) return at;
    const afterProse = this.endOfMatch(NO_COMMENT, at);
    if (afterProse > at) return afterProse;
    return isLine ? this.endOfMatch(REST_OF_LINE, at) : source.indexOf('*/', at + 2) + 2;
  }

  private endOfMatch(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.source) ? pattern.lastIndex : at;
  }
}

const INTEGER = /^(?:0?b([01]+)|0x([0-9a-f]+)|(0[0-7]*)|(-?[1-9]\d*))(?:ul{0,2}|l{1,2}u?)?$/i;

/** The value of a C integer as a board would read it, so 010 is 8. Arduino's B0101 counts too. */
export function integerValue(text: string): number | undefined {
  const match = INTEGER.exec(text.includes("'") ? text.replaceAll("'", '') : text);
  if (!match) return undefined;
  const [, binary, hex, octal, decimal] = match;
  if (binary) return Number.parseInt(binary, 2);
  if (hex) return Number.parseInt(hex, 16);
  return octal ? Number.parseInt(octal, 8) : Number(decimal);
}
