// A picture that was drawn black on white shows as a lit box, which is seldom what its author meant.
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import { isPngFile, isTiledFile } from '../compiler/asset-files.ts';
import { type Diagnostic, diagnosticAt } from '../compiler/diagnostics.ts';
import { readPicture } from '../compiler/png-module.ts';
import { pixelsOfMap } from '../compiler/tiled/module.ts';
import { pixelsOf } from '../png/sprite-module.ts';
import { importedPaths } from './imports.ts';

const MESSAGE = {
  problem: 'This picture looks drawn in black on white, so it will show as a lit box.',
  fix: "Draw `invert(picture)`, with `invert` from 'oledcade', or draw it in white on black.",
};
const MESSAGE_FOR_MAP = {
  problem: "This map's tiles look drawn in black, and only light pixels are lit.",
  fix: "Invert the colours of the tileset's PNG in your paint program.",
};
/** Of the picture's edge, and of all of it. */
const LIGHT_EDGE_SHARE = 0.75;
const LIGHT_SHARE = 0.5;
/** Walls are often mostly lit. */
const LIGHT_SHARE_OF_TILES = 0.7;

/** The imports of such pictures and of maps with such tiles, in a game that has loaded. */
export function findDarkArt(gameFile: string): Diagnostic[] {
  return importedPaths(gameFile).flatMap((file) => {
    const text = /\.m?[jt]s$/i.test(file) ? ts.sys.readFile(file) : undefined;
    if (text === undefined || !/\.(png|tmj)/i.test(text)) return [];
    const imports = ts
      .createSourceFile(file, text, ts.ScriptTarget.Latest, true)
      .statements.filter(ts.isImportDeclaration);
    const knowsInvert = imports.some(({ importClause }) => /\binvert\b/.test(importClause?.getText() ?? ''));
    return imports.flatMap(({ moduleSpecifier }) => {
      const asset = resolve(dirname(file), (moduleSpecifier as ts.StringLiteral).text);
      if (!ts.sys.fileExists(asset)) return [];
      if (isTiledFile(asset)) return hasDarkTiles(asset) ? [diagnosticAt(moduleSpecifier, MESSAGE_FOR_MAP)] : [];
      return !knowsInvert && isPngFile(asset) && isBlackOnWhite(asset) ? [diagnosticAt(moduleSpecifier, MESSAGE)] : [];
    });
  });
}

/** Tiles reach the edge of their sheet, so the edge says nothing. Black on a clear ground would not show at all. */
function hasDarkTiles(map: string): boolean {
  const pixels = pixelsOfMap(map);
  if (!pixels.includes('o')) return false;
  return !pixels.includes('#') || (!pixels.includes('.') && lightShareOf(pixels) > LIGHT_SHARE_OF_TILES);
}

function lightShareOf(pixels: readonly string[]): number {
  return pixels.filter((pixel) => pixel === '#').length / pixels.length;
}

function isBlackOnWhite(file: string): boolean {
  const picture = readPicture(file);
  const { width, height } = picture;
  const pixels = pixelsOf(picture);
  const edge = pixels.filter((_, at) => at < width || at >= width * (height - 1) || (at + 1) % width <= 1);
  const isOpaque = pixels.includes('o') && !pixels.includes('.');
  return isOpaque && lightShareOf(edge) > LIGHT_EDGE_SHARE && lightShareOf(pixels) > LIGHT_SHARE;
}
