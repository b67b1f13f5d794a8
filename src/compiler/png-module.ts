// What `import ship from './ship.png'` means: a module whose default export is the picture as a sprite.
import { readFileSync, statSync } from 'node:fs';
import type { PNG } from 'pngjs';
import { checkSpriteSize } from '../kit/sprite.ts';
import { isPng } from '../png/header.ts';
import { readPng } from '../png/read.ts';
import { spriteModule } from '../png/sprite-module.ts';
import { printable, UserError } from '../runtime/errors.ts';

const MAX_FILE_BYTES = 4 * 2 ** 20;

/** The TypeScript that stands for a PNG file. */
export function pngModule(file: string): string {
  try {
    return spriteModule(readPicture(file));
  } catch (error) {
    throw new UserError(printable(`${file}: ${(error as Error).message}`));
  }
}

export function readPicture(file: string): PNG {
  if (statSync(file).size > MAX_FILE_BYTES) throw new Error("A sprite's file is at most 4 MB.");
  const bytes = readFileSync(file);
  if (!isPng(bytes)) throw new Error('This is not a PNG picture. Export it from your editor as one.');
  return readPng(bytes, ({ width, height }) => checkSpriteSize(width, height));
}
