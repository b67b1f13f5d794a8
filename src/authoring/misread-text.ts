// Sources are read as UTF-8. One in another encoding often loads all the same, with its letters beyond ASCII lost.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Diagnostic } from '../compiler/diagnostics.ts';
import { SAVE_AS_UTF8 } from '../runtime/errors.ts';
import { importedPaths } from './imports.ts';

const MESSAGE = { problem: 'This file is not UTF-8 text, so these letters cannot be read.', fix: SAVE_AS_UTF8 };

/** The first lost letters in each of a game's files. */
export function findMisreadText(gameFile: string): Diagnostic[] {
  const isSource = (path: string): boolean =>
    /\.(m?[jt]s|json)$/i.test(path) && existsSync(path) && statSync(path).isFile();
  return importedPaths(gameFile).filter(isSource).flatMap(firstLostLetters);
}

function firstLostLetters(file: string): Diagnostic[] {
  const bytes = readFileSync(file);
  // Zeros mean UTF-16, which `loadGame` refuses outright.
  if (isUtf8(bytes) || bytes.includes(0)) return [];
  const lines = bytes.toString().split(/\r?\n/);
  const index = lines.findIndex((line) => line.includes('\ufffd'));
  const lineText = lines[index];
  const start = lineText.indexOf('\ufffd');
  const length = lineText.lastIndexOf('\ufffd') + 1 - start;
  return [{ ...MESSAGE, file, line: index + 1, column: start + 1, length, lineText }];
}
