// Making sprites. All of this is set-up code: call it at the top of a file or in `create`.
import type { Int } from './numbers.ts';

/** A picture of up to 4,096x1,000 pixels, and 250,000 in all. Make one with `sprite`. */
export interface Sprite {
  /** In pixels. */
  readonly width: Int<0, 4096>;
  /** In pixels. */
  readonly height: Int<0, 1000>;
  /** @internal Lit pixels in strips of 8 rows, a byte a column, top row in bit 0: a panel's own layout. */
  readonly lit: Uint8Array;
  /** @internal Pixels that hide what is behind them, in the same layout. Empty when there are none. */
  readonly dark: Uint8Array;
}

/** One pixel of ASCII art: `#` is lit, `.` lets the background through and `o` is solid black. */
export type ArtPixel = '#' | '.' | 'o';

const MAX_WIDTH = 4096;
const MAX_HEIGHT = 1000;
/** A board's longest array has 32,767 bytes, and a strip that is not full takes as many as one that is. */
const MAX_PIXELS = 250_000;

export function checkSpriteSize(width: number, height: number): void {
  const fits = (size: number, most: number): boolean => Number.isInteger(size) && size >= 1 && size <= most;
  if (fits(width, MAX_WIDTH) && fits(height, MAX_HEIGHT) && width * height <= MAX_PIXELS) return;
  throw new Error(
    `A sprite is 1 to ${MAX_WIDTH} pixels wide and 1 to ${MAX_HEIGHT} high, with at most ${MAX_PIXELS} in all, but this one is ${width}x${height}.`,
  );
}

/** Makes a sprite by asking for each pixel. */
export function spriteFrom(width: number, height: number, pixelAt: (x: number, y: number) => ArtPixel): Sprite {
  checkSpriteSize(width, height);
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
  const rows = rowsOf(art);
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

/** The lines of ASCII art, without indentation and blank lines. */
export function rowsOf(art: string): string[] {
  if (typeof art !== 'string') throw new Error('Art is one text between backticks, with a line for each row.');
  return art.split('\n').flatMap((line) => line.trim() || []);
}

export function artPixel(source: Sprite, x: number, y: number): ArtPixel {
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

/** A copy turned clockwise about its middle. At every angle it has the same size, with room for the corners. */
export function rotateBy(source: Sprite, degrees: number): Sprite {
  if (!Number.isFinite(degrees)) throw new Error(`A sprite is turned by a number of degrees, not by ${degrees}.`);
  // No two engines agree on the last bits of a sine, and here they could decide a pixel.
  const [sine, cosine] = [Math.sin, Math.cos].map(
    (wave) => Math.round(wave((degrees * Math.PI) / 180) * 2 ** 16) / 2 ** 16,
  );
  const diagonal = Math.ceil(Math.sqrt(source.width ** 2 + source.height ** 2));
  const [width, height] = [source.width, source.height].map((size) => diagonal + ((diagonal - size) % 2));
  return spriteFrom(width, height, (x, y) => {
    const across = x + 0.5 - width / 2;
    const down = y + 0.5 - height / 2;
    const fromX = across * cosine + down * sine + source.width / 2;
    const fromY = down * cosine - across * sine + source.height / 2;
    return artPixel(source, Math.floor(fromX), Math.floor(fromY));
  });
}

/** A negative, as for art that was drawn black on white. Lit and solid black swap or, with no solid black, lit and clear. */
export function invert(source: Sprite): Sprite {
  const unlit = source.dark.length > 0 ? 'o' : '.';
  return spriteFrom(source.width, source.height, (x, y) => {
    const pixel = artPixel(source, x, y);
    return pixel === '#' ? unlit : pixel === unlit ? '#' : pixel;
  });
}

/**
 * Cuts a sheet into sprites of one size, in reading order. Without a size they are squares as high as the sheet.
 * In ASCII art without a size, spaces part the sprites, which may then differ in width.
 */
export function frames(sheet: Sprite | string, width?: number, height?: number): Sprite[] {
  if (typeof sheet === 'string')
    return width === undefined ? sideBySide(sheet) : frames(sprite(sheet.replace(/[ \t]/g, '')), width, height);
  const [across, down] = [width ?? sheet.height, height ?? sheet.height];
  checkSpriteSize(across, down);
  if (sheet.width % across !== 0 || sheet.height % down !== 0) {
    throw new Error(
      `A sheet of ${sheet.width}x${sheet.height} pixels does not divide into frames of ${across}x${down}.`,
    );
  }
  const columns = sheet.width / across;
  return Array.from({ length: columns * (sheet.height / down) }, (_, index) => {
    const [left, top] = [(index % columns) * across, Math.floor(index / columns) * down];
    return spriteFrom(across, down, (x, y) => artPixel(sheet, left + x, top + y));
  });
}

function sideBySide(art: string): Sprite[] {
  const rows = rowsOf(art).map((row) => row.split(/\s+/));
  if (rows.length === 0) throw new Error('This art is empty, so it has no frames.');
  if (/\n\s*\n/.test(art.trim()))
    throw new Error('A blank line does not part frames. Put them side by side, or give a size: frames(art, 8, 8).');
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd >= 0) {
    throw new Error(
      `Row ${odd + 1} of this art has ${rows[odd].length} frames and row 1 has ${rows[0].length}. Spaces part the frames.`,
    );
  }
  return rows[0].map((_, index) => {
    try {
      return sprite(rows.map((row) => row[index]).join('\n'));
    } catch (error) {
      throw new Error(`Frame ${index + 1}: ${(error as Error).message}`);
    }
  });
}
