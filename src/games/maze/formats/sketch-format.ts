// The array of the original Arduino sketch. A level is 64 numbers, one a column, whose bit n is the cell in row n; then
// ball x, ball y, hole x and hole y. It may come in a whole sketch, in the text of a web page, or as bare braces.
import { UserError } from '../../../kit/user-error.ts';
import { COLUMNS, checkFileSize, errorAt, type Level, type Pack, packId, ROWS } from './level.ts';
import { NUMBERS, SketchReader } from './sketch-reader.ts';
import { integerValue, Tokens } from './sketch-tokens.ts';

/** Braces with fewer numbers than this are an example in prose or another array, unless there is nothing else. */
const LEAST_NUMBERS = 16;
const NUMBER_STARTS = '0123456789Bb';
const IN_FLASH = String.raw`(progmem|__attribute__\(\(_*progmem_*\)\))?`;
const DECLARATION = new RegExp(String.raw`(tablearray\[[^\]]*\]\[[^\]]*\]|\]\[${NUMBERS}\])${IN_FLASH}=?$`, 'i');
const LONGEST_DECLARATION = 16;
/** How many declarations are searched for the best message, when there is no level. */
const MOST_DECLARATIONS = 1000;
/** Bitmaps, fonts and tunes have these types, which cannot hold a column. */
const NARROW_TYPE = /^(u?int(8|16)_t|byte|char|short|word)$/;

export function readSketch(text: string): Level[] {
  checkFileSize(text.length);
  const tokens = new Tokens(text);
  const lists = longLists(tokens);
  const arrays = lists.filter((opening) => isDeclared(tokens, opening));
  if (arrays.length > 0) return readOnlyArray(tokens, arrays);
  const levels = readBareLevels(tokens, new Set(lists));
  return levels.length > 0 ? levels : readFirstBraces(tokens);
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

/** The opening braces, of levels and of arrays of them, after which many numbers soon come. */
function longLists(tokens: Tokens): number[] {
  const openings: number[] = [];
  let array = -1;
  let list = -1;
  let count = 0;
  for (let index = 0; index < tokens.length; index++) {
    if (tokens.is(index, ';=]')) {
      array = -1;
      list = -1;
    } else if (tokens.is(index, '{')) {
      if (array < 0) array = index;
      list = index;
      count = 0;
    } else if (tokens.is(index, '}')) {
      list = -1;
    } else if (list >= 0 && count < LEAST_NUMBERS && isListed(tokens, index) && ++count === LEAST_NUMBERS) {
      if (isNarrow(tokens, array)) continue;
      if (array !== list && array > (openings.at(-1) ?? -1) && isDeclared(tokens, array)) openings.push(array);
      openings.push(list);
    }
  }
  return openings;
}

/** Whether a token is a number after a comma. */
function isListed(tokens: Tokens, index: number): boolean {
  return tokens.is(index - 1, ',') && tokens.is(index, NUMBER_STARTS);
}

function endsDeclaration(tokens: Tokens, index: number): boolean {
  return tokens.is(index, '=]') || (tokens.is(index, 'Pp') && /^progmem$/i.test(tokens.text(index)));
}

/** The words and signs before a brace, back to the end of the statement before. */
function declarationOf(tokens: Tokens, opening: number): string[] {
  if (!endsDeclaration(tokens, opening - 1)) return [];
  let start = opening;
  while (start > Math.max(opening - LONGEST_DECLARATION, 0) && !tokens.is(start - 1, ';{}')) start--;
  return Array.from({ length: opening - start }, (_, offset) => tokens.text(start + offset));
}

function isDeclared(tokens: Tokens, opening: number): boolean {
  return DECLARATION.test(declarationOf(tokens, opening).join(''));
}

/** The type stands just before the name, or before PROGMEM or const there. */
function isNarrow(tokens: Tokens, opening: number): boolean {
  const words = declarationOf(tokens, opening).filter((word) => !/^(progmem|const)$/i.test(word));
  const name = words.findLastIndex((word, index) => word !== ']' && words[index + 1] === '[');
  return NARROW_TYPE.test(words[name - 1] ?? '');
}

/** A page may show its sketch twice. Two arrays that differ leave us no way to choose. */
function readOnlyArray(tokens: Tokens, [first, ...others]: readonly number[]): Level[] {
  const levels = new SketchReader(tokens, first).array();
  const id = others.length > 0 && packId(levels);
  const rival = others.find((opening) => packId(new SketchReader(tokens, opening).array()) !== id);
  if (rival === undefined) return levels;
  const [one, other] = [tokens.line(first), tokens.line(rival)];
  throw new UserError({
    en: `There are two different arrays of levels, at lines ${one} and ${other}. Keep one of them.`,
    ru: `Здесь два разных массива уровней, в строках ${one} и ${other}. Оставьте один.`,
  });
}

/** Without a declaration, a level is a long list of numbers in braces, and what is listed with one must be a level too. */
function readBareLevels(tokens: Tokens, lists: ReadonlySet<number>): Level[] {
  const levels: Level[] = [];
  if (lists.size === 0) return levels;
  const isLevelAfter = (closing: number): boolean => tokens.is(closing + 1, ',') && lists.has(closing + 2);
  let opening = -1;
  let lastClosing = Number.NaN;
  let count = 0;
  for (let index = 0; index < tokens.length; index++) {
    if (isListed(tokens, index)) count++;
    if (!tokens.is(index, '{};')) continue;
    const number = levels.length + 1;
    if (tokens.is(index, '{')) {
      opening = index;
      if (lists.has(index) || (index === lastClosing + 2 && tokens.is(index - 1, ','))) {
        levels.push(new SketchReader(tokens, index).level(number));
        while (!tokens.is(index, '}')) index++;
        lastClosing = index;
        opening = -1;
      }
    } else if (tokens.is(index, '}')) {
      if (opening >= 0 && isLevelAfter(index)) new SketchReader(tokens, opening).level(number);
      if (opening < 0 && (count >= LEAST_NUMBERS || (count > 0 && isLevelAfter(index)))) {
        throw errorAt(number, tokens.line(index), {
          en: 'numbers end here, but their "{" is missing. Is the start cut off?',
          ru: 'здесь кончаются числа, перед которыми нет "{". Не обрезано ли начало?',
        });
      }
      opening = -1;
    }
    count = 0;
  }
  return levels;
}

/** With no long list anywhere, the likeliest braces show what is wrong. */
function readFirstBraces(tokens: Tokens): Level[] {
  let numbers: number | undefined;
  let declarations = 0;
  for (let index = 0; index < tokens.length && declarations < MOST_DECLARATIONS; index++) {
    if (!tokens.is(index, '{')) continue;
    if (endsDeclaration(tokens, index - 1)) {
      if (isDeclared(tokens, index)) return new SketchReader(tokens, index).array();
      declarations++;
    }
    if (numbers === undefined && tokens.is(index + 1, NUMBER_STARTS)) {
      if (integerValue(tokens.text(index + 1)) !== undefined && !isNarrow(tokens, index)) numbers = index;
    }
  }
  if (numbers !== undefined) return [new SketchReader(tokens, numbers).level(1)];
  throw new UserError({
    en: 'No level was found. Expected a .maze file that begins "oledcade maze 1", JSON, a PNG, or a sketch with tableArray.',
    ru: 'Уровни не найдены. Нужен файл .maze со строкой "oledcade maze 1" в начале, JSON, PNG или скетч с tableArray.',
  });
}
