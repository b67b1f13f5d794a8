// The files that the compiler's Host has in a browser: all that a firmware can import, and TypeScript's declarations.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { HOST } from '#host';
import { BROWSER_ROOT, BROWSER_TYPES_FOLDER } from '../src/compiler/browser-folders.ts';
import { KIT_INDEX, LIBRARY_FILES, OPTIONS, OWN_SOURCE, Program } from '../src/compiler/program.ts';

/** What src/boards/entry.ts may import, by its path in src. */
const FOR_FIRMWARE =
  /^(drivers\/[\w-]+|boards\/\w+\/(display|hardware|panel-port|\w+-interrupt)|emulator\/wiring|games\/[\w-]+\/game|runtime\/session)\.ts$/;

export function browserLibrary(): Record<string, string> {
  return Object.fromEntries([...portableSources(), ...declarations()]);
}

function portableSources(): [path: string, text: string][] {
  const roots = readdirSync(OWN_SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((path) => FOR_FIRMWARE.test(path.replaceAll(sep, '/')))
    .sort()
    .map((path) => join(OWN_SOURCE, path));
  const { sources } = new Program(KIT_INDEX, {}, [...Object.values(LIBRARY_FILES), ...roots]);
  return sources.map(({ fileName, text }) => [
    `${BROWSER_ROOT}/${relative(HOST.packageRoot, fileName).replaceAll(sep, '/')}`,
    text,
  ]);
}

function declarations(): [path: string, text: string][] {
  const names = new Set(OPTIONS.lib);
  const texts: [string, string][] = [];
  for (const name of names) {
    const text = readFileSync(join(HOST.typesFolder, name), 'utf8');
    texts.push([`${BROWSER_TYPES_FOLDER}/${name}`, text]);
    for (const [, other] of text.matchAll(/<reference lib="(.+?)"/g)) names.add(`lib.${other}.d.ts`);
  }
  return texts;
}
