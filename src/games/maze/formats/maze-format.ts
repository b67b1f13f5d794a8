// The .maze format: a header line, then for each level a `level` line, `ball X Y`, `hole X Y` and 32 rows of # and dots.
import { UserError } from '../../../kit/user-error.ts';
import {
  COLUMNS,
  checkFileSize,
  checkLevelCount,
  cleanName,
  errorAt,
  excerpt,
  type Level,
  MAX_NAME_LENGTH,
  onField,
  type Pack,
  type Point,
  ROWS,
  readWallRow,
  wallRows,
  wrongRowCount,
} from './level.ts';

const VERSION = 1;
const HEADER = /^oledcade\s+maze\s+(\d+)$/i;
const HEADER_ANYWHERE = /^[^\S\r\n]*oledcade[^\S\r\n]+maze[^\S\r\n]+\d+[^\S\r\n]*$/im;
const COMMENT = /^(;|\/\/)/;
const HASH_COMMENT = /^#+\s*\p{L}{2}/u;
const LEVEL = /^level(?:[\s:](.*))?$/is;
const POSITION = /^(ball|hole)\b(.*)/is;
const TWO_NUMBERS = /^[\s:=(]+(-?\d+)[\s,]+(-?\d+)[\s)]*(?:$|;|\/\/)/;
const WALL_ROW = new RegExp(`^[#.]{${COLUMNS}}$`);

/** A level whose lines are still being read. */
interface Draft {
  readonly number: number;
  readonly line: number;
  readonly name: string;
  readonly walls: Uint8Array;
  rows: number;
  ball?: Point;
  hole?: Point;
}

/** Text editors end lines in three ways. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Whether a text has the line that opens a .maze file. */
export function hasMazeHeader(text: string): boolean {
  return HEADER_ANYWHERE.test(text);
}

export function readMaze(text: string): Level[] {
  checkFileSize(text.length);
  const lines = splitLines(text).map((line) => line.trim());
  const levels: Level[] = [];
  let draft: Draft | undefined;
  for (let index = findHeader(lines); index < lines.length; index++) {
    const content = lines[index];
    if (content === '' || COMMENT.test(content) || readHeader(content)) continue;
    const opening = LEVEL.exec(content);
    if (opening) {
      if (draft) levels.push(finish(draft));
      checkLevelCount(levels.length + 1);
      draft = begin(levels.length + 1, index + 1, opening[1] ?? '');
    } else if (draft) {
      readLine(draft, content, index + 1);
    } else {
      throw errorAt(1, index + 1, {
        en: `a level begins with the word "level", not ${excerpt(content)}.`,
        ru: `уровень начинается со слова "level", а не ${excerpt(content)}.`,
      });
    }
  }
  if (draft) levels.push(finish(draft));
  checkLevelCount(levels.length);
  return levels;
}

export function writeMaze(pack: Pack): string {
  return joinMazeLevels(pack.map(writeMazeLevel));
}

/** One level's part of a file. */
export function writeMazeLevel(level: Level): string {
  const { name, ball, hole } = level;
  const opening = `level ${cleanName(name)}`.trim();
  return [opening, `ball ${ball.x} ${ball.y}`, `hole ${hole.x} ${hole.y}`, ...wallRows(level)].join('\n');
}

export function joinMazeLevels(parts: readonly string[]): string {
  return `oledcade maze ${VERSION}\n\n${parts.join('\n\n')}\n`;
}

/** A title may stand above the header, but a level there would be lost. */
function findHeader(lines: readonly string[]): number {
  const header = lines.findIndex((line) => HEADER.test(line));
  const wanted = `"oledcade maze ${VERSION}"`;
  if (header < 0)
    throw new UserError({
      en: `A .maze file begins with the line ${wanted}, and this one lacks it.`,
      ru: `В начале файла .maze нет строки ${wanted}.`,
    });
  const firstRow = lines.slice(0, header).findIndex((line) => WALL_ROW.test(line) && line.includes('.'));
  if (firstRow >= 0)
    throw errorAt(1, firstRow + 1, {
      en: `walls stand above the line ${wanted}, which must come first.`,
      ru: `стены стоят выше строки ${wanted}, а она нужна первой.`,
    });
  return header;
}

/** A header may come again, so that files joined end to end make a pack. */
function readHeader(content: string): boolean {
  const header = HEADER.exec(content);
  if (!header) return false;
  const version = Number(header[1]);
  if (version === VERSION) return true;
  const origin = version > VERSION ? ', from a newer oledcade' : '';
  throw new UserError({
    en: `This .maze file is version ${version}${origin}; this one reads version ${VERSION}.`,
    ru: `Это файл .maze версии ${version}, а этот oledcade читает версию ${VERSION}.`,
  });
}

function begin(number: number, line: number, text: string): Draft {
  if (text.includes('\ufffd'))
    throw errorAt(number, line, {
      en: 'the name is not UTF-8 text. Save the file as UTF-8.',
      ru: 'название не в UTF-8. Сохраните файл в UTF-8.',
    });
  const name = cleanName(text);
  if (name.length > MAX_NAME_LENGTH) {
    throw errorAt(number, line, {
      en: `the name has ${name.length} characters, and the limit is ${MAX_NAME_LENGTH}.`,
      ru: `знаков в названии: ${name.length}, а предел — ${MAX_NAME_LENGTH}.`,
    });
  }
  return { number, line, name, walls: new Uint8Array(COLUMNS * ROWS), rows: 0 };
}

function readLine(draft: Draft, content: string, line: number): void {
  const position = POSITION.exec(content);
  if (position) {
    const what = position[1].toLowerCase() as 'ball' | 'hole';
    const numbers = TWO_NUMBERS.exec(position[2]);
    if (!numbers)
      throw errorAt(draft.number, line, {
        en: `write "${what} X Y" in whole pixels, not ${excerpt(content)}.`,
        ru: `нужно "${what} X Y" в целых пикселях, а не ${excerpt(content)}.`,
      });
    if (draft[what])
      throw errorAt(draft.number, line, {
        en: `this is a second ${what}. Is a "level" line missing?`,
        ru: `это вторая строка "${what}". Не пропущена ли строка "level"?`,
      });
    draft[what] = onField(what, { x: Number(numbers[1]), y: Number(numbers[2]) }, draft.number, line);
  } else if ((!/^[#.]/.test(content) || HASH_COMMENT.test(content)) && content.length !== COLUMNS) {
    throw errorAt(draft.number, line, {
      en: `${excerpt(content)} is not "level", "ball", "hole" or a row of # and dots. A comment begins with a semicolon.`,
      ru: `${excerpt(content)} — не "level", "ball", "hole" и не ряд из # и точек. Комментарий начинается с ";".`,
    });
  } else if (draft.rows === ROWS) {
    throw errorAt(draft.number, line, { en: `there are more than ${ROWS} rows.`, ru: `рядов больше, чем ${ROWS}.` });
  } else {
    readWallRow(draft.walls, draft.rows++, content, draft.number, line);
  }
}

function finish({ number, line, name, walls, rows, ball, hole }: Draft): Level {
  if (rows !== ROWS) throw errorAt(number, line, wrongRowCount(rows));
  if (!ball || !hole)
    throw errorAt(number, line, {
      en: `the line "${ball ? 'hole' : 'ball'} X Y" is missing.`,
      ru: `нет строки "${ball ? 'hole' : 'ball'} X Y".`,
    });
  return { name, walls, ball, hole };
}
