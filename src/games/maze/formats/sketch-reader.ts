// Reads the braces of a sketch strictly, once sketch-format.ts has found them among the rest of a text.
import type { UserError } from '../../../kit/user-error.ts';
import {
  COLUMNS,
  checkLevelCount,
  errorAt,
  excerpt,
  isOnField,
  type Level,
  onField,
  type Point,
  ROWS,
} from './level.ts';
import { integerValue, type Tokens } from './sketch-tokens.ts';

export const NUMBERS = COLUMNS + 4;
/** Braces that hold more than this are not counted to their end. */
const MOST_COUNTED = 10_000;
/** Longer than any octal number of 32 bits. C would read it as octal or decimal, and draw other walls than were meant. */
const BINARY_WITHOUT_PREFIX = /^(?=0*1)[01]{16,}[ul]*$/i;

export class SketchReader {
  /** `index` is that of an opening brace. */
  constructor(
    private readonly tokens: Tokens,
    private index: number,
  ) {}

  array(): Level[] {
    const { tokens } = this;
    const levels: Level[] = [];
    this.index++;
    while (!this.skip('}')) {
      const number = levels.length + 1;
      if (!tokens.is(this.index, '{')) throw this.unexpected(number, 'a level in braces or "}"');
      levels.push(this.level(number));
      this.skip(',');
    }
    checkLevelCount(levels.length);
    const closing = this.index - 1;
    this.skip(',');
    if (tokens.is(this.index, '{') && integerValue(tokens.text(this.index + 1)) !== undefined) {
      throw errorAt(levels.length, tokens.line(closing), 'a "}" too many ends the array here, and more levels follow.');
    }
    return levels;
  }

  level(number: number): Level {
    checkLevelCount(number);
    const opening = this.index++;
    const values: number[] = [];
    while (values.length <= MOST_COUNTED && !this.skip('}')) {
      values.push(this.integer(number, values.length < COLUMNS));
      if (!this.skip(',') && !this.tokens.is(this.index, '}')) throw this.unexpected(number, 'a comma or "}"');
    }
    if (values.length !== NUMBERS) {
      const count = values.length > MOST_COUNTED ? `over ${MOST_COUNTED}` : values.length;
      const parts = `${COLUMNS} columns, then ball x, ball y, hole x and hole y`;
      throw errorAt(number, this.tokens.line(opening), `there are ${count} numbers, not ${NUMBERS}: ${parts}.`);
    }
    const walls = new Uint8Array(COLUMNS * ROWS);
    for (let row = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++) walls[row * COLUMNS + column] = (values[column] >>> row) & 1;
    }
    const position = (what: 'ball' | 'hole', at: number): Point => {
      const point = { x: values[at], y: values[at + 1] };
      // Numbers and commas take turns after the brace.
      return isOnField(point) ? point : onField(what, point, number, this.tokens.line(opening + 1 + at * 2));
    };
    return { name: '', walls, ball: position('ball', COLUMNS), hole: position('hole', COLUMNS + 2) };
  }

  private integer(level: number, isColumn: boolean): number {
    const text = this.tokens.text(this.index);
    const value = integerValue(text);
    const fail = (fault: string): UserError =>
      errorAt(level, this.tokens.line(this.index), `the number ${excerpt(text)} ${fault}`);
    if (BINARY_WITHOUT_PREFIX.test(text)) throw fail('looks binary. Write 0b before it.');
    if (value === undefined && /^0\d+[ul]*$/i.test(text)) {
      throw fail('begins with 0, which in C means octal, but has an 8 or a 9. Drop the leading zeros.');
    }
    if (value === undefined || (isColumn && value < 0)) throw this.unexpected(level, 'a number');
    if (value > 0xffffffff) throw fail('is over 32 bits.');
    this.index++;
    return value;
  }

  private skip(sign: string): boolean {
    const isThere = this.tokens.is(this.index, sign);
    if (isThere) this.index++;
    return isThere;
  }

  private unexpected(level: number, wanted: string): UserError {
    const text = this.tokens.text(this.index);
    const fault = text
      ? `expected ${wanted}, not ${excerpt(text)}.`
      : `the text ends where ${wanted} should come. Is it cut short?`;
    return errorAt(level, this.tokens.line(this.index), fault);
  }
}
