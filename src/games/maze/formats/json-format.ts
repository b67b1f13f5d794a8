// Levels as JSON: an array of { walls, ball, hole }, where walls is 32 strings and a position is [x, y].
import { UserError } from '../../../kit/user-error.ts';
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
  wrongRowCount,
} from './level.ts';
import { splitLines } from './maze-format.ts';

/** The line on which a level opens, and those of its keys and the strings after each. JSON.parse forgets them. */
interface Place {
  readonly line: number;
  readonly keys: { readonly text: string; readonly line: number; readonly stringLines: number[] }[];
}

const MAX_BRACKETS = 100_000;
const OPENING = /^\s*(\[\s*($|[[\]{"])|\{\s*($|"))/;

export function readJson(text: string): Level[] {
  checkFileSize(text.length);
  const lines = splitLines(text).map((line) => line.trim());
  // Whatever stands above the opening bracket is a title.
  const start = lines.findIndex((line) => OPENING.test(line));
  const above = lines.slice(0, Math.max(start, 0)).findIndex((line) => /"walls"\s*:/i.test(line));
  if (above >= 0)
    throw errorAt(1, above + 1, {
      en: 'other text stands before the JSON on this line. Give it a line of its own.',
      ru: 'перед JSON в этой строке стоит другой текст. Перенесите его на отдельную строку.',
    });
  const body = lines.fill('', 0, Math.max(start, 0)).join('\n');
  checkBrackets(body);
  const parsed = parse(body);
  const entries = Array.isArray(parsed) ? parsed : [parsed];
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

/** JSON.parse takes seconds over millions of lists, and the longest pack has four for each level. */
function checkBrackets(body: string): void {
  let count = 0;
  for (let at = 0; at < body.length; at++) if (body[at] === '[' || body[at] === '{') count++;
  if (count > MAX_BRACKETS)
    throw new UserError({
      en: `This JSON has over ${MAX_BRACKETS} lists and objects, too many for levels.`,
      ru: `В этом JSON больше ${MAX_BRACKETS} списков и объектов: для уровней это слишком много.`,
    });
}

function parse(body: string): unknown {
  try {
    // A comma left by deleting the last level, and the fence of a chat message, lose nothing.
    return JSON.parse(body.replace(/,(?=\s*[\]}])|^```$/gm, (text) => ' '.repeat(text.length)));
  } catch (error) {
    const reported = /at position (\d+)/.exec(String(error));
    const before = body.slice(0, reported ? Number(reported[1]) : findStray(body));
    const advice = {
      en: 'this JSON is cut short or damaged. Look for a missing or extra comma, quote or bracket.',
      ru: 'JSON обрезан или повреждён. Поищите лишнюю или пропущенную запятую, кавычку или скобку.',
    };
    throw errorAt(findPlaces(before).length || 1, before.split('\n').length, advice);
  }
}

/** Where a word or a sign stands that JSON has no use for, or else the end. JSON.parse gives no place for these. */
function findStray(body: string): number {
  const bare = body.replace(/\\./g, '  ').replace(/"[^"\n]*"|true|false|null/g, (value) => '0'.repeat(value.length));
  const stray = /[^\s\d.eE+,:[\]{}-]|[,:[]\s*[,:]|:\s*[\]}]/.exec(bare);
  return stray ? stray.index + stray[0].length : body.trimEnd().length;
}

function findPlaces(body: string): Place[] {
  const places: Place[] = [];
  let line = 1;
  let depth = 0;
  const text = body.replace(/\\./g, '');
  let string = { start: 0, end: 0, line };
  for (let at = 0; at < text.length; at++) {
    const keys = depth === 1 ? places.at(-1)?.keys : undefined;
    const sign = text[at];
    if (sign === '\n') line++;
    else if (sign === '}') depth--;
    else if (sign === '{' && depth++ === 0) places.push({ line, keys: [] });
    else if (sign === ':')
      keys?.push({ text: text.slice(string.start, string.end).toLowerCase(), line: string.line, stringLines: [] });
    else if (sign === '"') {
      string = { start: at + 1, end: text.indexOf('"', at + 1), line };
      if (string.end < 0) break;
      at = string.end;
      keys?.at(-1)?.stringLines.push(line);
    }
  }
  return places;
}

function readLevel(entry: unknown, level: number, place: Place | undefined): Level {
  if (typeof entry !== 'object' || entry === null || Array.isArray(entry) || !place) {
    throw errorAt(level, undefined, {
      en: 'a level is an object with "walls", "ball" and "hole".',
      ru: 'уровень — это объект с полями "walls", "ball" и "hole".',
    });
  }
  const fields = new Map(Object.entries(entry).map(([key, value]) => [key.toLowerCase(), value as unknown]));
  const keyOf = (key: string) => place.keys.find(({ text }) => text === key);
  const lineOf = (key: string): number => keyOf(key)?.line ?? place.line;
  for (const key of ['walls', 'ball', 'hole']) {
    const [, second] = place.keys.filter(({ text }) => text === key);
    // JSON.parse would keep only the last.
    if (second)
      throw errorAt(level, second.line, {
        en: `this is a second "${key}". Is "}, {" missing between two levels?`,
        ru: `это второе поле "${key}". Не пропущено ли "}, {" между уровнями?`,
      });
  }
  const position = (key: 'ball' | 'hole'): Point => {
    const value = fields.get(key);
    if (!Array.isArray(value) || value.length !== 2 || value.some((number) => typeof number !== 'number')) {
      throw errorAt(level, lineOf(key), {
        en: `"${key}" must be two numbers, [x, y].`,
        ru: `в "${key}" нужны два числа, [x, y].`,
      });
    }
    return onField(key, { x: value[0], y: value[1] }, level, lineOf(key));
  };

  const rows = fields.get('walls');
  if (!Array.isArray(rows) || rows.some((row) => typeof row !== 'string')) {
    throw errorAt(level, lineOf('walls'), {
      en: `"walls" must be a list of ${ROWS} strings.`,
      ru: `в "walls" нужен список из ${ROWS} строк.`,
    });
  }
  if (rows.length !== ROWS) throw errorAt(level, lineOf('walls'), wrongRowCount(rows.length));
  const walls = new Uint8Array(COLUMNS * ROWS);
  const rowLines = keyOf('walls')?.stringLines ?? [];
  for (let row = 0; row < ROWS; row++) readWallRow(walls, row, rows[row].trim(), level, rowLines[row]);
  return { name: '', walls, ball: position('ball'), hole: position('hole') };
}
