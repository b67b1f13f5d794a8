// The formats that are text, told apart by their content, since pasted text has no file name.
import { UserError } from '../../../kit/user-error.ts';
import { readJson, writeJson } from './json-format.ts';
import { checkFileSize, type Level, type Pack } from './level.ts';
import { hasMazeHeader, readMaze, writeMaze } from './maze-format.ts';
import { readSketch, writeSketch } from './sketch-format.ts';

export type TextFormat = 'maze' | 'json' | 'sketch';
export type Format = TextFormat | 'png';

/** The usual file extension of each format. */
export const EXTENSIONS: Readonly<Record<Format, string>> = {
  maze: '.maze',
  json: '.json',
  sketch: '.ino',
  png: '.png',
};

const WRITERS = { maze: writeMaze, json: writeJson, sketch: writeSketch };

/** Reads a .maze file, JSON or a sketch. Throws a UserError that names the level and the line of a fault. */
export function readLevels(text: string): Level[] {
  checkFileSize(text.length);
  if (text.trim() === '')
    throw new UserError({ en: 'There is no level here: the text is empty.', ru: 'Здесь нет уровней: текст пуст.' });
  if (text.includes('\0'))
    throw new UserError({
      en: 'This is neither a PNG nor UTF-8 text. Save it as one of those.',
      ru: 'Это не PNG и не текст в UTF-8. Сохраните файл в одном из этих видов.',
    });
  if (hasMazeHeader(text)) return readMaze(text);
  if (/"walls"\s*:\s*\[/i.test(text) || /^(\[\s*[[\]{"]|\{\s*")/.test(text.trim())) return readJson(text);
  // With a ball line and no braces it is a .maze file that has lost its header, and that reader will say so.
  return !text.includes('{') && /^[ \t]*ball\b/im.test(text) ? readMaze(text) : readSketch(text);
}

export function writeLevels(pack: Pack, format: TextFormat): string {
  return WRITERS[format](pack);
}
