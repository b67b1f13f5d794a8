// Which paths a game depends on. It needs no build to succeed, since a broken game is the one whose mending is awaited.
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { isTiledFile } from '../compiler/asset-files.ts';
import { filesOfMap } from '../compiler/tiled/module.ts';

/** The game's file, and every path that one of its imports, or theirs, could mean. Most of them do not exist. */
export function importedPaths(file: string): string[] {
  const paths = new Set([file]);
  for (const path of paths) {
    const text = /\.m?[jt]s$/i.test(path) ? ts.sys.readFile(path) : undefined;
    for (const { fileName } of ts.preProcessFile(text ?? '').importedFiles) {
      for (const meant of meanings(fileName, dirname(path))) paths.add(meant);
    }
  }
  return [...paths];
}

function meanings(specifier: string, folder: string): string[] {
  // A package is not followed, but installing it is noticed.
  if (!specifier.startsWith('.')) return [folder, dirname(folder)].map((each) => join(each, 'node_modules', specifier));
  const path = resolve(folder, specifier);
  if (isTiledFile(path)) return filesOfMap(path);
  if (/\.(m?ts|png|json)$/i.test(path)) return [path];
  return [path, path.replace(/\.(m?)js$/, '.$1ts'), `${path}.ts`, `${path}.js`, join(path, 'index.ts')];
}
