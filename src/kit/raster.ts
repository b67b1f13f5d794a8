// The only code that writes pixels. It paints into a band of the screen: all of it on a PC, and part of one page (8 rows)
// on a board. Each shape is first cut to a box inside the band, so the loops below need no bounds checks.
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

/** 1 << n, because an AVR shifts by one bit at a time but multiplies in two cycles. */
const BIT = Uint8Array.of(1, 2, 4, 8, 16, 32, 64, 128);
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
  /** Pixel (x, y) is bit y & 7 of byte ((y >> 3) - firstPage) * 128 + x. */
  readonly pixels: Uint8Array;
  firstPage: Page = 0;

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

  constructor(pages: number) {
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
    for (let page: Page = this.top >> 3; page * 8 < this.bottom; page++) {
      const rows = this.rowsOfBox(page);
      if (this.shade !== 0) {
        for (let column: Column = this.left; column < this.right; column++) this.paintByte(page, column, rows);
        continue;
      }
      const keep: u8 = this.ink === 'invert' ? 0xff : rows ^ 0xff;
      const flip: u8 = this.ink === 'black' ? 0 : rows;
      let index: u16 = this.boxStart(page);
      for (let count: u8 = this.right - this.left; count > 0; count--) {
        this.pixels[index] = (this.pixels[index] & keep) ^ flip;
        index++;
      }
    }
  }

  /** Paints these rows of a page in one column of the box. */
  paintByte(page: Page, column: Column, rows: u8): void {
    const pageInBand: Page = page - this.firstPage;
    const index: u16 = pageInBand * SCREEN_WIDTH + column;
    const kept: u8 = this.ink === 'invert' ? this.pixels[index] : this.pixels[index] & ~rows;
    if (this.shade !== 0) rows &= SHADES[this.shade * 2 + (column & 1)];
    this.pixels[index] = this.ink === 'black' ? kept : kept ^ rows;
  }

  /** Fills the box from a sprite that has its top left corner at (x, y). */
  paintSprite(sprite: Sprite, x: Span, y: Span): void {
    this.blit(sprite.lit, 0, sprite.width, x, y);
    if (sprite.dark.length === 0 || this.ink !== 'white') return;
    this.ink = 'black';
    this.blit(sprite.dark, 0, sprite.width, x, y);
    this.ink = 'white';
  }

  /** Fills the box from a bitmap that begins at `bits[start]` and has its top left corner at (x, y). */
  blit(bits: Uint8Array, start: u16, width: Int<0, 4096>, x: Span, y: Span): void {
    const lift = BIT[y & 7];
    const lowerRows = ROWS_FROM[y & 7];
    const column: u16 = this.left - x;
    for (let page: Page = this.top >> 3; page * 8 < this.bottom; page++) {
      const rows = this.rowsOfBox(page);
      // A page shows the end of one strip of the bitmap above the beginning of the next.
      for (let above: u8 = 0; above < 2; above++) {
        const mask: u8 = rows & (above === 0 ? lowerRows : ~lowerRows);
        if (mask === 0) continue;
        const strip: u8 = page - (y >> 3) - above;
        const from: u16 = start + (this.doubled ? strip >> 1 : strip) * width;
        if (this.doubled) this.paintDoubled(bits, from, column, (strip & 1) !== 0, page, lift, mask);
        else this.paintStrip(bits, from + column, page, lift, mask);
      }
    }
  }

  /** Like `blit` for a whole bitmap that is not doubled, but mirrored. */
  blitFlipped(
    bits: Uint8Array,
    width: Int<0, 4096>,
    height: Int<0, 1000>,
    x: Span,
    y: Span,
    flipX: boolean,
    flipY: boolean,
  ): void {
    // Upside down, the spare rows of the last strip come first.
    const top = flipY ? y - (-height & 7) : y;
    const lift = BIT[top & 7];
    const lowerRows = ROWS_FROM[top & 7];
    const first: u16 = flipX ? x + width - 1 - this.left : this.left - x;
    for (let page: Page = this.top >> 3; page * 8 < this.bottom; page++) {
      const rows = this.rowsOfBox(page);
      for (let above: u8 = 0; above < 2; above++) {
        const mask: u8 = rows & (above === 0 ? lowerRows : ~lowerRows);
        if (mask === 0) continue;
        const strip: u8 = page - (top >> 3) - above;
        let from: u16 = (flipY ? ((height - 1) >> 3) - strip : strip) * width + first;
        for (let column: Column = this.left; column < this.right; column++) {
          const source = flipY ? (REVERSED[bits[from] & 15] << 4) | REVERSED[bits[from] >> 4] : bits[from];
          this.paintByte(page, column, rotated(source, lift) & mask);
          from = (flipX ? from - 1 : from + 1) & 0xffff;
        }
      }
    }
  }

  private paintStrip(bits: Uint8Array, from: u16, page: Page, lift: u8, mask: u8): void {
    const erase: u8 = this.ink === 'invert' ? 0 : mask;
    const flip: u8 = this.ink === 'black' ? 0 : mask;
    let index: u16 = this.boxStart(page);
    for (let count: u8 = this.right - this.left; count > 0; count--) {
      const lit = rotated(bits[from], lift);
      this.pixels[index] = (this.pixels[index] & ~(lit & erase)) ^ (lit & flip);
      from++;
      index++;
    }
  }

  private paintDoubled(
    bits: Uint8Array,
    from: u16,
    column: u16,
    isLowerHalf: boolean,
    page: Page,
    lift: u8,
    mask: u8,
  ): void {
    const erase: u8 = this.ink === 'invert' ? 0 : mask;
    const flip: u8 = this.ink === 'black' ? 0 : mask;
    let index: u16 = this.boxStart(page);
    for (let count: u8 = this.right - this.left; count > 0; count--) {
      const source: u16 = from + (column >> 1);
      const lit = rotated(DOUBLED[isLowerHalf ? bits[source] >> 4 : bits[source] & 15], lift);
      this.pixels[index] = (this.pixels[index] & ~(lit & erase)) ^ (lit & flip);
      column++;
      index++;
    }
  }

  private boxStart(page: Page): u16 {
    const pageInBand: Page = page - this.firstPage;
    return pageInBand * SCREEN_WIDTH + this.left;
  }

  /** The rows of a page that lie inside the box, as a mask. */
  rowsOfBox(page: Page): u8 {
    let rows: u8 = this.top >> 3 === page ? ROWS_FROM[this.top & 7] : 0xff;
    if (this.bottom >> 3 === page) rows &= ~ROWS_FROM[this.bottom & 7];
    return rows;
  }
}

/** Moves a column's pixels down by the power of two given; those that fall off the page come back at its top. */
function rotated(column: u8, lift: u8): u8 {
  const moved = column * lift;
  return (moved & 0xff) | (moved >> 8);
}
