// The array of the original Arduino sketch. A level is 64 numbers, one a column, whose bit n is the cell in row n; then
// ball x, ball y, hole x and hole y. It may come in a whole sketch, in the text of a web page, or as bare braces.
import { UserError } from '../kit/user-error.ts';
import {
  COLUMNS,
  checkFileSize,
  checkLevelCount,
  errorAt,
  excerpt,
  type Level,
  onField,
  type Pack,
  ROWS,
} from './level.ts';
import { integerValue, type Token, tokenize } from './sketch-tokens.ts';

const NUMBERS = COLUMNS + 4;
/** Braces with fewer numbers than this are an example in prose or another array, unless there is nothing else. */
const LEAST_NUMBERS = 16;
const DECLARATION = new RegExp(`(tablearray\\[[^\\]]*\\]\\[[^\\]]*\\]|\\]\\[${NUMBERS}\\])(progmem)?=?$`, 'i');
const LONGEST_DECLARATION = 16;

export function readSketch(text: string): Level[] {
  checkFileSize(text.length);
  const tokens = tokenize(text);
  const openings = tokens.flatMap((token, index) => (token.text === '{' ? [index] : []));
  const declared = openings.filter((index) => isDeclared(tokens, index));
  const filled = declared.filter((index) => numbersAfter(tokens, index, ';') >= LEAST_NUMBERS);
  if (filled.length > 0) return readOnlyArray(tokens, filled);

  const levels = readBareLevels(tokens, openings);
  if (levels.length > 0) return levels;
  if (declared.length > 0) return readOnlyArray(tokens, declared);
  const short = openings.find((index) => integerValue(tokens[index + 1]?.text ?? '') !== undefined);
  if (short !== undefined) return [new Reader(tokens, short).level(1)];
  throw new UserError(
    'No level was found. Expected a .maze file that begins "oledcade maze 1", JSON, a PNG, or a sketch with tableArray.',
  );
}

/** Names are left out, so nothing that a user typed becomes C. */
export function writeSketch(pack: Pack): string {
  const levels = pack.map(({ walls, ball, hole }, index) => {
    const columns = Array.from({ length: COLUMNS }, (_, column) => {
      const bits = Array.from({ length: ROWS }, (_, row) => walls[row * COLUMNS + column]);
      return `    0b${bits.reverse().join('')},`;
    });
    return [`  { // Level ${index + 1}`, ...columns, `    ${ball.x}, ${ball.y}, ${hole.x}, ${hole.y}`, '  },'].join(
      '\n',
    );
  });
  return `// A level is ${COLUMNS} columns from the left, with the top cell in the lowest bit; then ball x, ball y, hole x, hole y.
const uint16_t quantityLevel = ${pack.length};
const uint32_t tableArray[quantityLevel][${NUMBERS}] PROGMEM = {
${levels.join('\n')}
};
`;
}

function isDeclared(tokens: readonly Token[], opening: number): boolean {
  if (!/^(=|]|progmem)$/i.test(tokens[opening - 1]?.text ?? '')) return false;
  const before = tokens.slice(Math.max(opening - LONGEST_DECLARATION, 0), opening);
  return DECLARATION.test(before.map((token) => token.text).join(''));
}

/** How many numbers come, comma after comma, soon after a brace and before any of the signs in `ends`. */
function numbersAfter(tokens: readonly Token[], opening: number, ends: string): number {
  let count = 0;
  for (let index = opening + 1; index < Math.min(opening + 4 * NUMBERS, tokens.length); index++) {
    const { text } = tokens[index];
    if (ends.includes(text)) break;
    if (tokens[index - 1].text === ',' && integerValue(text) !== undefined) count++;
  }
  return count;
}

/** A page may show its sketch twice. Two arrays that differ leave us no way to choose. */
function readOnlyArray(tokens: readonly Token[], openings: readonly number[]): Level[] {
  const [first, ...others] = openings;
  const levels = new Reader(tokens, first).array();
  const written = others.length > 0 ? writeSketch(levels) : '';
  const rival = others.find((opening) => writeSketch(new Reader(tokens, opening).array()) !== written);
  if (rival === undefined) return levels;
  const lines = `${tokens[first].line} and ${tokens[rival].line}`;
  throw new UserError(`There are two different arrays of levels, at lines ${lines}. Keep one of them.`);
}

/** Without a declaration, a level is a long list of numbers in braces, or any braces in one list with such a level. */
function readBareLevels(tokens: readonly Token[], openings: readonly number[]): Level[] {
  const isLevel = openings.map((opening) => numbersAfter(tokens, opening, '{};') >= LEAST_NUMBERS);
  const followsBraces = (index: number): boolean =>
    tokens[openings[index] - 1]?.text === ',' && tokens[openings[index] - 2]?.text === '}';
  for (let index = 1; index < openings.length; index++) isLevel[index] ||= isLevel[index - 1] && followsBraces(index);
  for (let index = openings.length - 1; index > 0; index--)
    isLevel[index - 1] ||= isLevel[index] && followsBraces(index);
  return openings
    .filter((_, index) => isLevel[index])
    .map((opening, index) => new Reader(tokens, opening).level(index + 1));
}

/** Reads strictly from an opening brace to its closing one. */
class Reader {
  constructor(
    private readonly tokens: readonly Token[],
    private index: number,
  ) {}

  array(): Level[] {
    const levels: Level[] = [];
    this.index++;
    while (!this.skip('}')) {
      const number = levels.length + 1;
      if (this.tokens[this.index]?.text !== '{') throw this.unexpected(number, 'a level in braces or "}"');
      levels.push(this.level(number));
      this.skip(',');
    }
    checkLevelCount(levels.length);
    return levels;
  }

  level(number: number): Level {
    checkLevelCount(number);
    const { line } = this.tokens[this.index++];
    const values: number[] = [];
    const lines: number[] = [];
    while (!this.skip('}')) {
      values.push(this.integer(number, values.length < COLUMNS));
      lines.push(this.tokens[this.index++].line);
      if (!this.skip(',') && this.tokens[this.index]?.text !== '}') throw this.unexpected(number, 'a comma or "}"');
    }
    if (values.length !== NUMBERS) {
      const parts = `${COLUMNS} columns, then ball x, ball y, hole x and hole y`;
      throw errorAt(number, line, `there are ${values.length} numbers, not ${NUMBERS}: ${parts}.`);
    }
    const walls = new Uint8Array(COLUMNS * ROWS).map((_, cell) => (values[cell % COLUMNS] >>> (cell / COLUMNS)) & 1);
    const [ball, hole] = (['ball', 'hole'] as const).map((what, order) => {
      const at = COLUMNS + order * 2;
      return onField(what, { x: values[at], y: values[at + 1] }, number, lines[at]);
    });
    return { name: '', walls, ball, hole };
  }

  private integer(level: number, isColumn: boolean): number {
    const token = this.tokens[this.index];
    const value = token && integerValue(token.text);
    if (value === undefined || (isColumn && value < 0)) throw this.unexpected(level, 'a number');
    if (value > 0xffffffff) throw errorAt(level, token.line, `the number ${excerpt(token.text)} is over 32 bits.`);
    return value;
  }

  private skip(text: string): boolean {
    const isThere = this.tokens[this.index]?.text === text;
    if (isThere) this.index++;
    return isThere;
  }

  private unexpected(level: number, wanted: string): UserError {
    const token = this.tokens[this.index];
    if (token) return errorAt(level, token.line, `expected ${wanted}, not ${excerpt(token.text)}.`);
    return errorAt(level, this.tokens.at(-1)?.line, `the text ends where ${wanted} should come. Is it cut short?`);
  }
}
