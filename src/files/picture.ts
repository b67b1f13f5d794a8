// A frame of either kind as a picture with a palette.
import { FONT, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH } from '../kit/font.ts';
import { COLORS, type Color, type TextScreen } from '../kit/text-screen.ts';
import { type Frame, isPixelLit, type PixelFrame } from '../runtime/frame.ts';
import { arrangements } from '../terminal/text-layout.ts';

const PIXEL_SCALE = 4;
const TEXT_SCALE = 2;

const RGB: Readonly<Record<Color, number>> = {
  black: 0x000000,
  red: 0xe5484d,
  green: 0x30b050,
  yellow: 0xc8a000,
  blue: 0x3e63dd,
  magenta: 0xb050c0,
  cyan: 0x20a8b8,
  gray: 0xc0c0c0,
  darkGray: 0x787878,
  lightRed: 0xff7878,
  lightGreen: 0x68f078,
  lightYellow: 0xf8f070,
  lightBlue: 0x80a8ff,
  lightMagenta: 0xf088f8,
  lightCyan: 0x68f0f8,
  white: 0xffffff,
};

/** Red, green and blue of each of the kit's colours, in their order. */
export const PALETTE = COLORS.map((color) => [16, 8, 0].map((shift) => (RGB[color] >> shift) & 0xff));
const WHITE = COLORS.indexOf('white');

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Row by row, indexes into PALETTE. */
  readonly colors: Uint8Array;
}

export function pictureOf(frame: Frame): Picture {
  return frame.kind === 'pixels'
    ? enlarge(paintPixels(frame), PIXEL_SCALE)
    : enlarge(paintText(frame.screen), TEXT_SCALE);
}

function blank(width: number, height: number): Picture {
  return { width, height, colors: new Uint8Array(width * height) };
}

function paintPixels(frame: PixelFrame): Picture {
  const picture = blank(frame.width, frame.height);
  for (let y = 0; y < frame.height; y++) {
    for (let x = 0; x < frame.width; x++) if (isPixelLit(frame, x, y)) picture.colors[y * frame.width + x] = WHITE;
  }
  return picture;
}

function paintText(screen: TextScreen): Picture {
  const [{ columns, rows, panes }] = arrangements(screen);
  const picture = blank(columns * GLYPH_ADVANCE, rows * GLYPH_HEIGHT);
  for (const { pane, column, row } of panes) {
    pane.characters.forEach((code, cell) => {
      const left = (column + (cell % pane.columns)) * GLYPH_ADVANCE;
      const top = (row + Math.floor(cell / pane.columns)) * GLYPH_HEIGHT;
      if (code !== 0x20) paintGlyph(picture, code, top * picture.width + left, pane.colors[cell]);
    });
  }
  return picture;
}

function paintGlyph({ width, colors }: Picture, code: number, corner: number, color: number): void {
  const glyph = FONT.offsetOf(code);
  for (let y = 0; y < GLYPH_HEIGHT; y++) {
    for (let x = 0; x < GLYPH_WIDTH; x++) {
      if ((FONT.bits[glyph + (y >> 3) * GLYPH_WIDTH + x] >> (y & 7)) & 1) colors[corner + y * width + x] = color;
    }
  }
}

function enlarge(small: Picture, scale: number): Picture {
  const large = blank(small.width * scale, small.height * scale);
  for (let y = 0; y < small.height; y++) {
    const start = y * scale * large.width;
    for (let x = 0; x < large.width; x++) large.colors[start + x] = small.colors[y * small.width + ((x / scale) | 0)];
    for (let copy = 1; copy < scale; copy++) {
      large.colors.copyWithin(start + copy * large.width, start, start + large.width);
    }
  }
  return large;
}
