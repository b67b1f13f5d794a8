// Levels as JSON: an array of { walls, ball, hole }, where walls is 32 strings and a position is [x, y].
import { UserError } from '../kit/user-error.ts';
import {
  COLUMNS,
  checkFileSize,
  checkLevelCount,
  errorAt,
  type Level,
  onField,
  type Pack,
  type Point,
  ROWS,
  readWallRow,
  wallRows,
} from './level.ts';
import { splitLines } from './maze-format.ts';

/** The line on which a level opens, and that of each string in it. JSON.parse forgets both. */
interface Place {
  readonly line: number;
  readonly strings: { readonly text: string; readonly line: number }[];
}

const OPENING = /^\s*(\[\s*($|[[\]{"])|\{\s*($|"))/;

export function readJson(text: string): Level[] {
  checkFileSize(text.length);
  const lines = splitLines(text).map((line) => line.trim());
  // Whatever stands above the opening bracket is a title.
  const start = lines.findIndex((line) => OPENING.test(line));
  const body = lines.fill('', 0, Math.max(start, 0)).join('\n');
  const entries = [parse(body)].flat();
  checkLevelCount(entries.length);
  const places = findPlaces(body);
  return entries.map((entry, index) => readLevel(entry, index + 1, places[index]));
}

export function writeJson(pack: Pack): string {
  const entries = pack.map((level) => {
    const { ball, hole } = level;
    return { walls: wallRows(level), ball: [ball.x, ball.y], hole: [hole.x, hole.y] };
  });
  return `${JSON.stringify(entries, undefined, 1)}\n`;
}

function parse(body: string): unknown {
  try {
    // A comma left by deleting the last level, and the fence of a chat message, lose nothing.
    return JSON.parse(body.replace(/,(?=\s*[\]}])|^```$/gm, (text) => ' '.repeat(text.length)));
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error));
    const where = position ? ` at line ${body.slice(0, Number(position[1])).split('\n').length}` : '';
    throw new UserError(
      `This JSON is cut short or damaged${where}. Look for a missing or extra comma, quote or bracket.`,
    );
  }
}

function findPlaces(body: string): Place[] {
  const places: Place[] = [];
  let line = 1;
  let depth = 0;
  for (const [token] of body.replace(/\\./g, '').matchAll(/"[^"]*"|[{}\n]/g)) {
    if (token === '\n') line++;
    else if (token === '}') depth--;
    else if (token !== '{') places.at(-1)?.strings.push({ text: token.slice(1, -1).toLowerCase(), line });
    else if (depth++ === 0) places.push({ line, strings: [] });
  }
  return places;
}

function readLevel(entry: unknown, level: number, place: Place | undefined): Level {
  if (typeof entry !== 'object' || entry === null || Array.isArray(entry) || !place) {
    throw errorAt(level, undefined, 'a level is an object with "walls", "ball" and "hole".');
  }
  const fields = new Map(Object.entries(entry).map(([key, value]) => [key.toLowerCase(), value as unknown]));
  const lineOf = (key: string, stringsLater = 0): number => {
    const index = place.strings.findIndex(({ text }) => text === key);
    return (index >= 0 && place.strings[index + stringsLater]?.line) || place.line;
  };
  const position = (key: 'ball' | 'hole'): Point => {
    const value = fields.get(key);
    if (!Array.isArray(value) || value.length !== 2 || value.some((number) => typeof number !== 'number')) {
      throw errorAt(level, lineOf(key), `"${key}" must be two numbers, [x, y].`);
    }
    return onField(key, { x: value[0], y: value[1] }, level, lineOf(key));
  };

  const rows = fields.get('walls');
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== 'string')) {
    throw errorAt(level, lineOf('walls'), `"walls" must be a list of ${ROWS} strings.`);
  }
  if (rows.length !== ROWS) throw errorAt(level, lineOf('walls'), `there are ${rows.length} rows, not ${ROWS}.`);
  const walls = new Uint8Array(COLUMNS * ROWS);
  for (let row = 0; row < ROWS; row++) readWallRow(walls, row, rows[row].trim(), level, lineOf('walls', row + 1));
  return { name: '', walls, ball: position('ball'), hole: position('hole') };
}
