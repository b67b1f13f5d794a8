// What a game in the studio is: a name and some text files, within limits that every way in is held to.
import * as z from 'zod/mini';
import { quote, UserError } from '../../../runtime/errors.ts';

/** Texts by their paths, such as "art/ship.ts". */
export type Files = Readonly<Record<string, string>>;

export interface Project {
  readonly name: string;
  readonly files: Files;
}

/** The file whose default export is the game. */
export const MAIN_FILE = 'game.ts';
/** Where TypeScript and the compiler see the files, and so how a problem's place begins. */
export const FOLDER = '/game/';

export const MOST_FILES = 40;
export const MOST_CHARACTERS = 250_000;
export const LONGEST_NAME = 60;

const PART = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_ .-]*`;
const FILE_NAME = new RegExp(`^(${PART}/){0,4}${PART}\\.(ts|json)$`, 'u');

export const PROJECT_FIELDS = {
  name: z.string().check(z.maxLength(LONGEST_NAME)),
  files: z.record(z.string(), z.string()),
};

export function isFileName(name: string): boolean {
  return name.length <= LONGEST_NAME && FILE_NAME.test(name);
}

export function sizeOf(files: Files): number {
  return Object.values(files).reduce((size, text) => size + text.length, 0);
}

export function tooLarge(): UserError {
  return new UserError({
    en: `A game holds at most ${MOST_FILES} files and ${MOST_CHARACTERS.toLocaleString('en')} characters.`,
    ru: `В игре может быть не больше ${MOST_FILES} файлов и ${MOST_CHARACTERS.toLocaleString('ru')} знаков.`,
  });
}

/** Throws a UserError for files that are no game's. */
export function checkFiles(files: Files): void {
  const names = Object.keys(files);
  if (names.length > MOST_FILES || sizeOf(files) > MOST_CHARACTERS) throw tooLarge();
  const bad = names.find((name) => !isFileName(name));
  if (bad !== undefined) {
    throw new UserError({
      en: `${quote(bad)} cannot name a file. Use up to ${LONGEST_NAME} letters, digits and hyphens, and end with .ts or .json.`,
      ru: `${quote(bad)} не годится как имя файла. Нужно до ${LONGEST_NAME} букв, цифр и дефисов, а в конце .ts или .json.`,
    });
  }
  // An export must unpack on Windows and macOS too.
  const twin = names.find((name, index) => names.findIndex((each) => isSameName(each, name)) < index);
  if (twin !== undefined) throw nameTaken(twin);
  if (!names.includes(MAIN_FILE)) {
    throw new UserError({ en: `A game needs a file ${MAIN_FILE}.`, ru: `В игре должен быть файл ${MAIN_FILE}.` });
  }
}

export function nameTaken(name: string): UserError {
  return new UserError({ en: `There is a file ${quote(name)} already.`, ru: `Файл ${quote(name)} уже есть.` });
}

function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function areSameFiles(a: Files, b: Files): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}

/** The editor counts a line break as one character, so all who name places in a text must. */
export function cleanText(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}
