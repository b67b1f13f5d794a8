// The only code that writes pixels. It paints into a band of the screen: all of it on a PC, and on a board as little
// as part of one page (8 rows). Each shape is first cut to a box inside the band, so the loops need no bounds checks.
import type { Int, i16, u8, u16 } from './numbers.ts';
import type { Sprite } from './sprite.ts';

export const SCREEN_WIDTH = 128;

/** What drawing does to the pixels it covers: light them, darken them, or switch each to the other. */
export type Ink = 'white' | 'black' | 'invert';
/** An ink, or a pattern that lights a quarter, half or three quarters of the pixels and darkens the rest. */
export type Fill = Ink | 'darkGray' | 'gray' | 'lightGray';

/** A position or size in pixels before clipping. The sum of two fits 16 bits. */
export type Span = Int<-16383, 16383>;
export type Column = Int<0, 128>;
export type Row = Int<0, 64>;
export type Page = Int<0, 8>;
export type Origin = Int<-1024, 16384>;

/** 1 << n, because an AVR shifts by one bit at a time but multiplies in two cycles. */
export const BIT = Uint8Array.of(1, 2, 4, 8, 16, 32, 64, 128);
/** The rows of a page from row n down. */
export const ROWS_FROM = Uint8Array.of(0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80);
/** Four pixels stretched to eight. */
const DOUBLED = Uint8Array.from(
  { length: 16 },
  (_, bits) => ((bits & 1) | ((bits & 2) << 1) | ((bits & 4) << 2) | ((bits & 8) << 3)) * 3,
);
/** Four pixels in the opposite order. */
const REVERSED = Uint8Array.of(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
/** For each shade from 1, a page's even column and then its odd one. */
const SHADES = Uint8Array.of(0, 0, 0x11, 0x44, 0x55, 0xaa, 0xee, 0xbb);

export class Raster {
  /** Pixel (x, y) is bit y & 7 of byte origin + (y >> 3) * 128 + x. Only the band's bytes need exist. */
  pixels: Uint8Array;
  origin: Origin = 0;

  // The part of the screen that may be painted now. Right and bottom are excluded, here and below.
  limitLeft: Column = 0;
  limitTop: Row = 0;
  limitRight: Column = 0;
  limitBottom: Row = 0;

  // What the latest `cut` left of its shape.
  left: Column = 0;
  top: Row = 0;
  right: Column = 0;
  bottom: Row = 0;

  ink: Ink = 'white';
  /** Whether `blit` draws each pixel as 2x2. */
  doubled = false;
  /** When it is not 0, fills light this many quarters of their pixels in place of using the ink. */
  shade: Int<0, 3> = 0;

  /** A raster that is mostly painted a page at a time would seldom take the short cuts, and is spared their code. */
  constructor(
    pages: number,
    private readonly hasShortCuts = true,
  ) {
    this.pixels = new Uint8Array(pages * SCREEN_WIDTH);
  }

  /** Sets the box to the part of a rectangle that may be painted, and tells whether there is any. */
  cut(x: i16, y: i16, width: i16, height: i16): boolean {
    const top = Math.max(y, this.limitTop);
    const bottom = Math.min(y + height, this.limitBottom);
    if (top >= bottom) return false;
    const left = Math.max(x, this.limitLeft);
    const right = Math.min(x + width, this.limitRight);
    if (left >= right) return false;
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return true;
  }

  fillRect(x: i16, y: i16, width: i16, height: i16): void {
    if (this.cut(x, y, width, height)) this.fillBox();
  }

  fillBox(): void {
    const { pixels, left, right, ink } = this;
    for (let page: Page = this.top >> 3; page * 8 < this.bottom; page++) {
      const rows = this.rowsOfBox(page);
      if (this.shade !== 0) {
        for (let column: Column = left; column < right; column++) this.paintByte(page, column, rows);
        continue;
      }
      const keep: u8 = ink === 'invert' ? 0xff : rows ^ 0xff;
      const flip: u8 = ink === 'black' ? 0 : rows;
      let index: u16 = this.indexOf(page, left);
      let count: u8 = right - left;
      do {
        pixels[index] = (pixels[index] & keep) ^ flip;
        index++;
      } while (--count > 0);
    }
  }

  /** Paints these rows of a page in one column of the box. */
  paintByte(page: Page, column: Column, rows: u8): void {
    const index: u16 = this.indexOf(page, column);
    const kept: u8 = this.ink === 'invert' ? this.pixels[index] : this.pixels[index] & ~rows;
    if (this.shade !== 0) rows &= SHADES[this.shade * 2 + (column & 1)];
    this.pixels[index] = this.ink === 'black' ? kept : kept ^ rows;
  }

  /** Fills the box from a sprite that has its top left corner at (x, y). A flipped one cannot be doubled. */
  paintSprite(sprite: Sprite, x: Span, y: Span, flipX = false, flipY = false): void {
    const flippedHeight = flipY ? sprite.height : 0;
    const isPlain = this.hasShortCuts && !flipX && !flipY && !this.doubled && this.ink === 'white';
    if (isPlain && this.top === y && this.bottom - this.top === sprite.height) this.lightSprite(sprite, this.left - x);
    else this.blit(sprite.lit, 0, sprite.width, x, y, flipX, flippedHeight);
    if (sprite.dark.length === 0 || this.ink !== 'white') return;
    this.ink = 'black';
    this.blit(sprite.dark, 0, sprite.width, x, y, flipX, flippedHeight);
    this.ink = 'white';
  }

  /** What `blit` does for most sprites, with half the work: white, not turned, and cut at the sides only. */
  private lightSprite({ lit, width, height }: Sprite, hiddenColumns: Int<0, 4095>): void {
    const pixels = this.pixels;
    const lift = BIT[this.top & 7];
    let from: u16 = hiddenColumns;
    let index: i16 = this.indexOf(this.top >> 3, this.left);
    const columns: u8 = this.right - this.left;
    for (let strips: u8 = (height + 7) >> 3; ; ) {
      let count: u8 = columns;
      do {
        const moved: u16 = lit[from] * lift;
        const below: u8 = moved >> 8;
        pixels[index] |= moved & 0xff;
        const lower: i16 = index + SCREEN_WIDTH;
        if (below !== 0) pixels[lower] |= below;
        from++;
        index++;
      } while (--count !== 0);
      // The first test lets a game whose sprites are all this low do without the loop.
      if (height <= 8 || --strips === 0) return;
      from += width - columns;
      index += SCREEN_WIDTH - columns;
    }
  }

  /**
   * Fills the box from a bitmap that begins at `bits[start]` and has its top left corner at (x, y). Given the bitmap's
   * height, it turns it upside down.
   */
  blit(
    bits: Uint8Array,
    start: u16,
    width: Int<0, 4096>,
    x: Span,
    y: Span,
    flipX = false,
    flippedHeight: Int<0, 1000> = 0,
  ): void {
    const { pixels, ink, doubled } = this;
    // Upside down, the spare rows of the last strip come first.
    const hiddenRows: Int<0, 2007> = this.top - y + (-flippedHeight & 7);
    const hiddenColumns: Int<0, 8191> = this.left - x;
    const first: u16 = start + (doubled ? hiddenColumns >> 1 : flipX ? width - 1 - hiddenColumns : hiddenColumns);
    let strip: u8 = hiddenRows >> 3;
    let rows: u8 = ROWS_FROM[hiddenRows & 7];
    // A strip of the bitmap lies over two pages. Its rows outside the box are masked, so only the box's pages are touched.
    const stripTop: Int<-7, 63> = this.top - (hiddenRows & 7);
    const lift = BIT[stripTop & 7];
    let lowerStart: i16 = this.indexOf((stripTop + 8) >> 3, this.left);
    for (let height: Int<-7, 71> = this.bottom - stripTop; height > 0; height -= 8) {
      if (height < 8) rows &= ~ROWS_FROM[height];
      const stored: u8 = doubled ? strip >> 1 : flippedHeight > 0 ? ((flippedHeight - 1) >> 3) - strip : strip;
      let from: u16 = first + stored * width;
      let lower: i16 = lowerStart;
      let half: u8 = hiddenColumns & 1;
      let count: u8 = this.right - this.left;
      do {
        let source: u8 = bits[from];
        if (doubled) {
          if (source !== 0) source = DOUBLED[(strip & 1) !== 0 ? source >> 4 : source & 15];
          from += half;
          half ^= 1;
        } else from = (flipX ? from - 1 : from + 1) & 0xffff;
        if (flippedHeight > 0) source = (REVERSED[source & 15] << 4) | REVERSED[source >> 4];
        const moved: u16 = (source & rows) * lift;
        const above: u8 = moved & 0xff;
        const below: u8 = moved >> 8;
        if (above !== 0) pixels[lower - SCREEN_WIDTH] = inked(pixels[lower - SCREEN_WIDTH], above, ink);
        if (below !== 0) pixels[lower] = inked(pixels[lower], below, ink);
        lower++;
      } while (--count > 0);
      rows = 0xff;
      strip++;
      lowerStart += SCREEN_WIDTH;
    }
  }

  /** Where in `pixels` a column of a page is. */
  indexOf(page: Page, column: Column): i16 {
    return this.origin + page * SCREEN_WIDTH + column;
  }

  /** The rows of a page that lie inside the box, as a mask. */
  rowsOfBox(page: Page): u8 {
    let rows: u8 = this.top >> 3 === page ? ROWS_FROM[this.top & 7] : 0xff;
    if (this.bottom >> 3 === page) rows &= ~ROWS_FROM[this.bottom & 7];
    return rows;
  }
}

/** A byte with these rows painted. */
export function inked(byte: u8, rows: u8, ink: Ink): u8 {
  if (ink !== 'invert') byte |= rows;
  return ink === 'white' ? byte : byte ^ rows;
}
