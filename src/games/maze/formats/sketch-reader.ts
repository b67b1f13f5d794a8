// Reads the braces of a sketch strictly, once sketch-format.ts has found them among the rest of a text.
import type { Phrase, UserError } from '../../../kit/user-error.ts';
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
      if (!tokens.is(this.index, '{'))
        throw this.unexpected(number, { en: 'a level in braces or "}"', ru: 'уровень в фигурных скобках или "}"' });
      levels.push(this.level(number));
      this.skip(',');
    }
    checkLevelCount(levels.length);
    const closing = this.index - 1;
    this.skip(',');
    if (tokens.is(this.index, '{') && integerValue(tokens.text(this.index + 1)) !== undefined) {
      throw errorAt(levels.length, tokens.line(closing), {
        en: 'a "}" too many ends the array here, and more levels follow.',
        ru: 'лишняя "}" закрывает здесь массив, а дальше есть ещё уровни.',
      });
    }
    return levels;
  }

  level(number: number): Level {
    checkLevelCount(number);
    const opening = this.index++;
    const values: number[] = [];
    while (values.length <= MOST_COUNTED && !this.skip('}')) {
      values.push(this.integer(number, values.length < COLUMNS));
      if (!this.skip(',') && !this.tokens.is(this.index, '}'))
        throw this.unexpected(number, { en: 'a comma or "}"', ru: 'запятую или "}"' });
    }
    if (values.length !== NUMBERS) {
      const count = Math.min(values.length, MOST_COUNTED);
      const isOver = values.length > count;
      throw errorAt(number, this.tokens.line(opening), {
        en: `there are ${isOver ? 'over ' : ''}${count} numbers, not ${NUMBERS}: ${COLUMNS} columns, then ball x, ball y, hole x and hole y.`,
        ru: `чисел: ${isOver ? 'больше ' : ''}${count}, а нужно ${NUMBERS}: ${COLUMNS} столбца, затем x и y шарика, x и y лунки.`,
      });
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
    const fail = ({ en, ru }: Phrase): UserError =>
      errorAt(level, this.tokens.line(this.index), {
        en: `the number ${excerpt(text)} ${en}`,
        ru: `число ${excerpt(text)} ${ru}`,
      });
    if (BINARY_WITHOUT_PREFIX.test(text))
      throw fail({ en: 'looks binary. Write 0b before it.', ru: 'похоже на двоичное. Напишите перед ним 0b.' });
    if (value === undefined && /^0\d+[ul]*$/i.test(text)) {
      throw fail({
        en: 'begins with 0, which in C means octal, but has an 8 or a 9. Drop the leading zeros.',
        ru: 'начинается с 0, то есть в C оно восьмеричное, но в нём есть 8 или 9. Уберите нули в начале.',
      });
    }
    if (value === undefined || (isColumn && value < 0)) throw this.unexpected(level, { en: 'a number', ru: 'число' });
    if (value > 0xffffffff) throw fail({ en: 'is over 32 bits.', ru: 'не помещается в 32 бита.' });
    this.index++;
    return value;
  }

  private skip(sign: string): boolean {
    const isThere = this.tokens.is(this.index, sign);
    if (isThere) this.index++;
    return isThere;
  }

  private unexpected(level: number, { en, ru }: Phrase): UserError {
    const text = this.tokens.text(this.index);
    const fault = text
      ? { en: `expected ${en}, not ${excerpt(text)}.`, ru: `здесь нужно поставить ${ru}, а не ${excerpt(text)}.` }
      : {
          en: `the text ends where ${en} should come. Is it cut short?`,
          ru: `текст кончается там, где нужно поставить ${ru}. Не обрезан ли он?`,
        };
    return errorAt(level, this.tokens.line(this.index), fault);
  }
}
