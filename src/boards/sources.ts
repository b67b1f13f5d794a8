// Puts a board's C beside the translated games, so that the folder builds by itself.
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import { printable, UserError } from '../runtime/errors.ts';
import type { Board, GeneratedC } from './board.ts';

/** The first line of every source that a build writes has this, and a file without it is the user's own. */
const SIGNATURE = / by oledcade\b/;

/** What the built-in compiler writes in place of sources. */
export const LISTING = 'firmware.lst';

export interface Source {
  readonly name: string;
  readonly text: string;
  /** Whether it is there to be edited, so that a later build leaves it alone. */
  readonly isKept?: boolean;
}

/** A file by its path from `src/boards`. */
export async function readShim(path: string): Promise<Source> {
  return { name: basename(path), text: await readFile(join(PACKAGE_ROOT, 'src', 'boards', path), 'utf8') };
}

/**
 * Writes the shims, which may be given by their paths, and then game.c and game.h. Returns the paths in that order.
 * It writes nothing if that would replace a file that no build wrote.
 */
export async function writeSources(
  generated: GeneratedC,
  directory: string,
  shims: readonly (string | Source)[],
): Promise<string[]> {
  const sources: Source[] = [
    ...(await Promise.all(shims.map((shim) => (typeof shim === 'string' ? readShim(shim) : shim)))),
    { name: 'game.c', text: generated.source },
    { name: 'game.h', text: generated.header },
  ];
  const pathOf = ({ name }: Source): string => join(directory, name);
  for (const source of sources) await refuseForeign(pathOf(source));
  const wanted = sources.filter((source) => !(source.isKept && existsSync(pathOf(source))));
  await Promise.all(wanted.map((source) => writeFile(pathOf(source), signed(source))));
  return sources.map(pathOf);
}

/** Comes before a build, so that one that is refused or stopped leaves no other game to flash. The user's own files stay. */
export async function removeImages({ images = [] }: Board, directory: string): Promise<void> {
  const isOurs = async (name: string) => isSigned(await readFile(join(directory, name), 'utf8').catch(() => ''));
  const hasListing = await isOurs(LISTING);
  if (!hasListing && !(await isOurs('game.c'))) return;
  await Promise.all(
    images.filter((name) => name !== LISTING || hasListing).map((name) => rm(join(directory, name), { force: true })),
  );
}

function isSigned(text: string): boolean {
  return SIGNATURE.test(text.split('\n', 1)[0]);
}

function signed({ text, isKept }: Source): string {
  if (isSigned(text)) return text;
  const fate = isKept ? 'Later builds keep your changes while this line stays first' : 'The next build replaces it';
  return `/* Written by oledcade. ${fate}. */\n${text}`;
}

export async function refuseForeign(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const text = await readFile(path, 'utf8').catch(() => undefined);
  if (text === '' || (text !== undefined && isSigned(text))) return;
  throw new UserError(`${printable(path)} is in the way, and no build wrote it. Move it, or choose another --out.`);
}
