// Making sprites. All of this is set-up code: call it at the top of a file or in `create`.
import type { u8 } from './numbers.ts';

/** A picture of up to 255x255 pixels. Make one with `sprite`. */
export interface Sprite {
  /** In pixels. */
  readonly width: u8;
  /** In pixels. */
  readonly height: u8;
  /** @internal Lit pixels in strips of 8 rows, a byte a column, top row in bit 0: a panel's own layout. */
  readonly lit: Uint8Array;
  /** @internal Pixels that hide what is behind them, in the same layout. Empty when there are none. */
  readonly dark: Uint8Array;
}

/** One pixel of ASCII art: `#` is lit, `.` lets the background through and `o` is solid black. */
export type ArtPixel = '#' | '.' | 'o';

export const MAX_SPRITE_SIZE = 255;

/** Makes a sprite by asking for each pixel. */
export function spriteFrom(width: number, height: number, pixelAt: (x: number, y: number) => ArtPixel): Sprite {
  if (![width, height].every((size) => Number.isInteger(size) && size >= 1 && size <= MAX_SPRITE_SIZE)) {
    throw new Error(`A sprite is 1 to ${MAX_SPRITE_SIZE} pixels each way, but this one is ${width}x${height}.`);
  }
  const lit = new Uint8Array(width * Math.ceil(height / 8));
  const dark = new Uint8Array(lit.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = pixelAt(x, y);
      if (pixel !== '.') (pixel === '#' ? lit : dark)[(y >> 3) * width + x] |= 1 << (y & 7);
    }
  }
  return { width, height, lit, dark: dark.some(Boolean) ? dark : new Uint8Array(0) };
}

/**
 * Makes a sprite from ASCII art, a line a row: `#` is lit, `.` lets the background through and `o` is solid black.
 * Indentation and blank lines are ignored.
 */
export function sprite(art: string): Sprite {
  const rows = art.split('\n').flatMap((line) => line.trim() || []);
  const width = rows[0]?.length ?? 0;
  rows.forEach((row, index) => {
    const stray = /[^#.o]/u.exec(row);
    if (stray) {
      throw new Error(
        `Row ${index + 1} of this sprite has "${stray[0]}". Use # for lit, . for clear and o for solid black.`,
      );
    }
    if (row.length !== width) {
      throw new Error(`Row ${index + 1} of this sprite is ${row.length} wide and row 1 is ${width}. Pad with dots.`);
    }
  });
  return spriteFrom(width, rows.length, (x, y) => rows[y][x] as ArtPixel);
}

function artPixel(source: Sprite, x: number, y: number): ArtPixel {
  if (x < 0 || y < 0 || x >= source.width || y >= source.height) return '.';
  const isSet = (bits: Uint8Array): boolean => ((bits[(y >> 3) * source.width + x] >> (y & 7)) & 1) === 1;
  if (isSet(source.lit)) return '#';
  return source.dark.length > 0 && isSet(source.dark) ? 'o' : '.';
}

/** A copy with left and right swapped. */
export function flipX(source: Sprite): Sprite {
  return spriteFrom(source.width, source.height, (x, y) => artPixel(source, source.width - 1 - x, y));
}

/** A copy that is upside down. */
export function flipY(source: Sprite): Sprite {
  return spriteFrom(source.width, source.height, (x, y) => artPixel(source, x, source.height - 1 - y));
}

/** A copy turned a quarter clockwise. */
export function rotate(source: Sprite): Sprite {
  return spriteFrom(source.height, source.width, (x, y) => artPixel(source, y, source.height - 1 - x));
}

/** A copy one pixel larger on every side, with a black edge that keeps it readable over a busy background. */
export function outline(source: Sprite): Sprite {
  const near = [-2, -1, 0];
  return spriteFrom(source.width + 2, source.height + 2, (x, y) => {
    if (artPixel(source, x - 1, y - 1) === '#') return '#';
    return near.some((dx) => near.some((dy) => artPixel(source, x + dx, y + dy) !== '.')) ? 'o' : '.';
  });
}
