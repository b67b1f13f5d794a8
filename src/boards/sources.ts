// Puts a board's C beside the translated games, so that the folder builds by itself.
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../compiler/package-root.ts';
import type { GeneratedC } from './board.ts';

/** Reads a file by its path from `src/boards`. */
export function readShim(path: string): Promise<string> {
  return readFile(shimPath(path), 'utf8');
}

/** Writes game.c and game.h and copies the shims, given by their paths from `src/boards`. Returns all the new paths. */
export async function writeSources(
  generated: GeneratedC,
  directory: string,
  shims: readonly string[],
): Promise<string[]> {
  const copies = shims.map((shim) => join(directory, basename(shim)));
  const [source, header] = [join(directory, 'game.c'), join(directory, 'game.h')];
  await Promise.all([
    ...shims.map((shim, index) => copyFile(shimPath(shim), copies[index])),
    writeFile(source, generated.source),
    writeFile(header, generated.header),
  ]);
  return [...copies, source, header];
}

function shimPath(path: string): string {
  return join(PACKAGE_ROOT, 'src', 'boards', path);
}
