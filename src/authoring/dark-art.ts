// A picture that was drawn black on white shows as a lit box, which is seldom what its author meant.
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import { isPngFile } from '../compiler/asset-files.ts';
import { type Diagnostic, diagnosticAt } from '../compiler/diagnostics.ts';
import { readPicture } from '../compiler/png-module.ts';
import { pixelsOf } from '../png/sprite-module.ts';
import { importedPaths } from './imports.ts';

const MESSAGE = {
  problem: 'This picture looks drawn in black on white, so it will show as a lit box.',
  fix: "Draw `invert(picture)`, with `invert` from 'oledcade', or draw it in white on black.",
};
/** Of the picture's edge, and of all of it. */
const LIGHT_EDGE_SHARE = 0.75;
const LIGHT_SHARE = 0.5;

/** The imports of such pictures, in a game that has loaded. A file that imports `invert` is taken to know. */
export function findDarkArt(gameFile: string): Diagnostic[] {
  return importedPaths(gameFile).flatMap((file) => {
    const text = /\.m?[jt]s$/i.test(file) ? ts.sys.readFile(file) : undefined;
    if (text === undefined || !/\.png/i.test(text)) return [];
    const imports = ts
      .createSourceFile(file, text, ts.ScriptTarget.Latest, true)
      .statements.filter(ts.isImportDeclaration);
    if (imports.some(({ importClause }) => /\binvert\b/.test(importClause?.getText() ?? ''))) return [];
    return imports.flatMap(({ moduleSpecifier }) => {
      const picture = resolve(dirname(file), (moduleSpecifier as ts.StringLiteral).text);
      const isSuspect = isPngFile(picture) && ts.sys.fileExists(picture) && isBlackOnWhite(picture);
      return isSuspect ? [diagnosticAt(moduleSpecifier, MESSAGE)] : [];
    });
  });
}

function isBlackOnWhite(file: string): boolean {
  const picture = readPicture(file);
  const { width, height } = picture;
  const pixels = pixelsOf(picture);
  const edge = pixels.filter((_, at) => at < width || at >= width * (height - 1) || (at + 1) % width <= 1);
  const lightShareOf = (some: readonly string[]): number => some.filter((pixel) => pixel === '#').length / some.length;
  const isOpaque = pixels.includes('o') && !pixels.includes('.');
  return isOpaque && lightShareOf(edge) > LIGHT_EDGE_SHARE && lightShareOf(pixels) > LIGHT_SHARE;
}
