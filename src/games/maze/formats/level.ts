// What every format, the solver, the generator and the editor share: a level as plain data, and its limits.
import { type Phrase, UserError } from '../../../kit/user-error.ts';

export const COLUMNS = 64;
export const ROWS = 32;
/** A cell is 2x2 pixels. */
export const CELL = 2;
export const WIDTH = COLUMNS * CELL;
export const HEIGHT = ROWS * CELL;

export const MAX_LEVELS = 2000;
export const MAX_NAME_LENGTH = 60;
/** For a file in any format. */
export const MAX_FILE_BYTES = 8 * 2 ** 20;

/** A place in pixels, from the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Level {
  /** Empty when the level has none. */
  readonly name: string;
  /** 1 for a wall and 0 for floor. The cell at a column and a row is at `row * COLUMNS + column`. */
  readonly walls: Uint8Array;
  /** The centre of the ball at the start. */
  readonly ball: Point;
  /** The centre of the hole. */
  readonly hole: Point;
}

export type Pack = readonly Level[];

export const MARKERS_IN_RUSSIAN = { ball: 'шарик', hole: 'лунка' };

/** An error that names a level and, in a text, a line. Both count from 1. */
export function errorAt(level: number, line: number | undefined, { en, ru }: Phrase): UserError {
  return new UserError({
    en: `Level ${level}${line === undefined ? '' : `, line ${line}`}: ${en}`,
    ru: `Уровень ${level}${line === undefined ? '' : `, строка ${line}`}: ${ru}`,
  });
}

/** Refuses a file by its size, so that it need not be read. */
export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new UserError({
      en: `This file is too large for levels: the limit is ${MAX_FILE_BYTES / 2 ** 20} MB.`,
      ru: `Файл слишком велик: предел — ${MAX_FILE_BYTES / 2 ** 20} МБ.`,
    });
  }
}

export function checkLevelCount(count: number): void {
  if (count === 0) throw new UserError({ en: 'There is no level here.', ru: 'Здесь нет уровней.' });
  if (count > MAX_LEVELS)
    throw new UserError({
      en: `There are too many levels: a pack holds at most ${MAX_LEVELS}.`,
      ru: `Слишком много уровней: предел — ${MAX_LEVELS}.`,
    });
}

export function isOnField({ x, y }: Point): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
}

/** Returns the position when it is a pixel of the field. */
export function onField(what: 'ball' | 'hole', { x, y }: Point, level: number, line?: number): Point {
  if (isOnField({ x, y })) return { x: Math.abs(x), y: Math.abs(y) };
  throw errorAt(level, line, {
    en: `the ${what} at (${x}, ${y}) is off the field: x is a whole number from 0 to ${WIDTH - 1}, and y from 0 to ${HEIGHT - 1}.`,
    ru: `${MARKERS_IN_RUSSIAN[what]} в (${x}, ${y}) вне поля: x — целое число от 0 до ${WIDTH - 1}, y — от 0 до ${HEIGHT - 1}.`,
  });
}

/** Text on one line, with a space for whatever a terminal would obey or that would reorder the text round it. */
export function cleanName(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffd]/gu, ' ').trim();
}

/** Quotes the start of a user's text for a message. */
export function excerpt(text: string): string {
  return `"${cleanName(text.slice(0, 30))}${text.length > 30 ? '…' : ''}"`;
}

/** A level's walls as rows of `#` and `.`, top row first. */
export function wallRows({ walls }: Level): string[] {
  const rows: string[] = [];
  for (let start = 0; start < walls.length; start += COLUMNS) {
    let row = '';
    for (let column = 0; column < COLUMNS; column++) row += walls[start + column] ? '#' : '.';
    rows.push(row);
  }
  return rows;
}

export function wrongRowCount(rows: number): Phrase {
  return { en: `there are ${rows} rows, not ${ROWS}.`, ru: `рядов: ${rows}, а нужно ${ROWS}.` };
}

/** Fills one row of walls from `#` and `.`. */
export function readWallRow(walls: Uint8Array, row: number, text: string, level: number, line?: number): void {
  const stray = /[^#.]/u.exec(text);
  if (stray) {
    const found = /\s/.test(stray[0]) ? undefined : excerpt(stray[0]);
    throw errorAt(level, line, {
      en: `row ${row + 1} has ${found ?? 'a space'} in column ${stray.index + 1}. Use # for a wall and . for floor.`,
      ru: `в ряду ${row + 1}, в столбце ${stray.index + 1} стоит ${found ?? 'пробел'}. Стена — это #, пол — точка.`,
    });
  }
  if (text.length !== COLUMNS)
    throw errorAt(level, line, {
      en: `row ${row + 1} has ${text.length} cells, not ${COLUMNS}.`,
      ru: `клеток в ряду ${row + 1}: ${text.length}, а нужно ${COLUMNS}.`,
    });
  for (let column = 0; column < COLUMNS; column++) walls[row * COLUMNS + column] = text[column] === '#' ? 1 : 0;
}

/** Sixteen hex digits that tell packs apart. Names do not count, so a pack keeps its saves in every format. */
export function packId(pack: Pack): string {
  const hashes = [0x01000193, 0x85ebca6b].map((prime) => {
    let hash = 0x811c9dc5;
    for (const { walls, ball, hole } of pack) {
      for (const values of [walls, Uint8Array.of(ball.x, ball.y, hole.x, hole.y)]) {
        for (const value of values) hash = Math.imul(hash ^ (hash >>> 15) ^ value, prime);
      }
    }
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return hashes.join('');
}
