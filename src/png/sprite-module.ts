// From an unpacked picture to the TypeScript of its sprite, in Node and in a page.
import type { ArtPixel } from '../kit/sprite.ts';
import type { PictureSize } from './header.ts';

/** Red, green, blue and alpha for each pixel. */
export interface Pixels extends PictureSize {
  readonly data: Uint8Array | Uint8ClampedArray;
}

const HALF = 128;

/** A module whose default export is the sprite. */
export function spriteModule(picture: Pixels): string {
  return `import { sprite } from 'oledcade';\nconst picture = sprite(\`\n${artOf(picture)}\`);\nexport default picture;\n`;
}

/** In reading order. Light is lit, transparent is clear and dark is solid black. */
export function pixelsOf({ width, height, data }: Pixels): ArtPixel[] {
  return Array.from({ length: width * height }, (_, index): ArtPixel => {
    const [red, green, blue, alpha] = data.subarray(index * 4, index * 4 + 4);
    if (alpha < HALF) return '.';
    return 0.299 * red + 0.587 * green + 0.114 * blue >= HALF ? '#' : 'o';
  });
}

/** Dark is clear too when it is the only background that the picture has. */
export function artOf(picture: Pixels): string {
  const pixels = pixelsOf(picture);
  const { width, height } = picture;
  if (!pixels.includes('#'))
    throw new Error('This picture has no light pixel, so it would not show. Draw it in white.');
  const art = pixels.includes('.') ? pixels.join('') : pixels.join('').replaceAll('o', '.');
  return Array.from({ length: height }, (_, y) => art.slice(y * width, (y + 1) * width)).join('\n');
}
