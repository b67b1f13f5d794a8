// From a path that a user gives to the file whose default export is the game.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { printable, UserError } from '../runtime/errors.ts';

const PLACES_IN_PROJECT = [join('src', 'game.ts'), 'game.ts'];

/** Takes a TypeScript file or a project's folder, and gives an absolute path. */
export function findGameFile(path: string): string {
  const refuse = (reason: string): UserError => new UserError(`${printable(path)}: ${reason}`);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw refuse('there is no such file or folder.');
  if (!found.isDirectory()) {
    if (found.isFile() && /\.m?ts$/i.test(path)) return realpathSync(path);
    throw refuse("a game is a TypeScript file, such as game.ts, or a project's folder.");
  }
  const file = PLACES_IN_PROJECT.map((place) => place.split(sep).reduce(inAnyCase, path)).find(
    (each) => existsSync(each) && statSync(each).isFile(),
  );
  if (file) return realpathSync(file);
  throw refuse(`this folder has no ${PLACES_IN_PROJECT.join(' or ')}. Name the game's file, or run: oledcade new DIR`);
}

/** A project that came from Windows may have GAME.TS. The exact name wins. */
function inAnyCase(folder: string, name: string): string {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return join(folder, names.includes(name) ? name : (names.find((each) => each.toLowerCase() === name) ?? name));
}
