// What `import ship from './ship.png'` means: a module whose default export is the picture as a sprite.
import { readFileSync, statSync } from 'node:fs';
import type { PNG } from 'pngjs';
import { type ArtPixel, checkSpriteSize } from '../kit/sprite.ts';
import { isPng } from '../png/header.ts';
import { readPng } from '../png/read.ts';
import { printable, UserError } from '../runtime/errors.ts';

const MAX_FILE_BYTES = 4 * 2 ** 20;
const HALF = 128;

export function isPngFile(path: string): boolean {
  return /\.png$/i.test(path);
}

/** The TypeScript that stands for a PNG file. */
export function pngModule(file: string): string {
  try {
    return `import { sprite } from 'oledcade';\nconst picture = sprite(\`\n${artOf(readPicture(file))}\`);\nexport default picture;\n`;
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

/** In reading order. Light is lit, transparent is clear and dark is solid black. */
export function pixelsOf({ width, height, data }: PNG): ArtPixel[] {
  return Array.from({ length: width * height }, (_, index): ArtPixel => {
    const [red, green, blue, alpha] = data.subarray(index * 4, index * 4 + 4);
    if (alpha < HALF) return '.';
    return 0.299 * red + 0.587 * green + 0.114 * blue >= HALF ? '#' : 'o';
  });
}

/** Dark is clear too when it is the only background that the picture has. */
function artOf(picture: PNG): string {
  const pixels = pixelsOf(picture);
  const { width, height } = picture;
  if (!pixels.includes('#'))
    throw new Error('This picture has no light pixel, so it would not show. Draw it in white.');
  const art = pixels.includes('.') ? pixels.join('') : pixels.join('').replaceAll('o', '.');
  return Array.from({ length: height }, (_, y) => art.slice(y * width, (y + 1) * width)).join('\n');
}
