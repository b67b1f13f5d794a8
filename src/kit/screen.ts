// Adds text to canvas.ts. A board keeps the glyphs of just those strings whose codes it or wrapping.ts reads.
import { Canvas, NO_SOURCE, type Size } from './canvas.ts';
import { DrawKind } from './draw-watcher.ts';
import { DIGIT_HEIGHT, FONT, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH } from './font.ts';
import type { Clamped, FarPosition, Int, i16, u8, u16, u32 } from './numbers.ts';
import { clamped } from './numbers.ts';
import { type Font, NO_FONT } from './own-font.ts';
import { type Column, type Ink, type Page, SCREEN_WIDTH, type Span } from './raster.ts';
import { endOfLine, MAX_TEXT_WIDTH, startOfNextLine, type TextWidth, widthOfPart } from './wrapping.ts';

/** Whether x is the left end of the text, its middle, or the column just after its right end. */
export type Align = 'left' | 'center' | 'right';

/** Any number. It is rounded down, and shown from -2,147,483,648 to 4,294,967,295. */
type Shown = Clamped<-2147483648, 2147483647>;
/** Any number of pixels. It is rounded down. */
type LineWidth = Clamped<0, 7800>;
type DigitCount = Int<0, 10>;
/** With the gap after the last character. */
type Advance = Int<0, 15600>;

const POWERS_OF_TEN = Uint32Array.from({ length: 10 }, (_, exponent) => 10 ** exponent);
const CODE_OF_ZERO = 0x30;
const CODE_OF_MINUS = 0x2d;

/**
 * What `draw` paints on. It is black at the start of every frame. (0, 0) is the top left pixel, fractions are rounded
 * down, and whatever falls outside the screen is cut off.
 */
export class Screen extends Canvas {
  private ownFont: Font = NO_FONT;
  /** It stays false in a game that sets no font, and then a board has no code for one. */
  private hasOwnFont = false;

  /** @internal Gets ready for a run of `draw` that paints this part of the screen or, as a survey, tells the watcher. */
  begin(firstPage: Page, endPage: Page, left: Column, right: Column, isSurvey: boolean): void {
    this.beginBand(firstPage, endPage, left, right, isSurvey);
    this.reset();
  }

  /** @internal Undoes `clip`, `camera` and `font`. */
  reset(): void {
    this.unclip();
    this.camera(0, 0);
    this.hasOwnFont = false;
  }

  /** Writes all text from now on in this font. Without one, it goes back to the standard font, as each frame does. */
  font(font: Font = NO_FONT): void {
    this.ownFont = font;
    this.hasOwnFont = font.height > 0;
  }

  /** One line of Latin or Cyrillic text, with its top at y. Capitals begin one row lower, or two when large. */
  text(
    text: string,
    x: FarPosition,
    y: FarPosition,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
  ): void {
    x = this.screenX(x);
    y = this.screenY(y);
    if (!this.beginLine(y, size, ink)) return;
    const advance = this.advanceOf(text);
    this.write(text, 0, text.length, advance, this.startOf(advance, x, align), y);
  }

  /** Like `text`, with a new line at each `\n`, and between words where a line would be wider than `width` pixels. */
  paragraph(
    text: string,
    x: FarPosition,
    y: FarPosition,
    width: LineWidth = 128,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
  ): void {
    x = this.screenX(x);
    y = this.screenY(y);
    for (let from: u16 = 0; from < text.length && y < this.height; ) {
      const to = this.endOfLine(text, from, width, size);
      if (this.beginLine(y, size, ink)) {
        const advance = this.scaled(this.widthOfPart(text, from, to));
        this.write(text, from, to, advance, this.startOf(advance, x, align), y);
      }
      from = startOfNextLine(text, to);
      y += this.scaled(this.lineHeight());
    }
  }

  /** How many pixels wide a text is in the present font. Of several lines, the widest counts. */
  textWidth(text: string, size: Size = 'small'): number {
    let widest: TextWidth = 1;
    for (let from: u16 = 0; from < text.length; ) {
      const to = this.endOfLine(text, from, MAX_TEXT_WIDTH, 'small');
      widest = Math.max(widest, this.widthOfPart(text, from, to));
      from = startOfNextLine(text, to);
    }
    return size === 'large' ? (widest - 1) * 2 : widest - 1;
  }

  /** How far below its y a `paragraph` of this width ends: where the next one would begin. */
  textHeight(text: string, width: LineWidth = 128, size: Size = 'small'): number {
    let lines: u16 = 0;
    for (let from: u16 = 0; from < text.length; lines++)
      from = startOfNextLine(text, this.endOfLine(text, from, width, size));
    return lines * this.lineHeight() * (size === 'large' ? 2 : 1);
  }

  // @inline
  /** A number without its fraction, padded with zeros to at least `digits` digits (up to 10). Otherwise like `text`. */
  number(
    value: Shown,
    x: FarPosition,
    y: FarPosition,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
    digits: Clamped<1, 10> = 1,
  ): void {
    this.writeLabel('', value, excessOf(value), x, y, align, size, ink, clamped(digits, 1, 10));
  }

  // @inline
  /** A text with a number straight after it, such as `label('Score ', score, 0, 0)`, aligned as one. */
  label(
    text: string,
    value: Shown,
    x: FarPosition,
    y: FarPosition,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
  ): void {
    this.writeLabel(text, value, excessOf(value), x, y, align, size, ink, 1);
  }

  private writeLabel(
    text: string,
    value: Shown,
    excess: u32,
    x: FarPosition,
    y: FarPosition,
    align: Align,
    size: Size,
    ink: Ink,
    digits: Int<1, 10>,
  ): void {
    value = clamped(value, -0x80000000, 0x7fffffff);
    x = this.screenX(x);
    y = this.screenY(y);
    if (!this.beginLine(y, size, ink)) return;
    const magnitude: u32 = Math.abs(value) + excess;
    const length = lengthOfNumber(magnitude, value < 0, digits);
    const advance = this.advanceOf(text);
    const start = this.startOf(advance + this.advanceOfDigits(length), x, align);
    this.write(text, 0, text.length, advance, start, y);
    this.writeNumber(magnitude, value < 0, length, start + advance, y);
  }

  /** Returns false for a line of text that is all above or below the band, which then need not be measured. */
  private beginLine(y: Span, size: Size, ink: Ink): boolean {
    this.usePen(ink, size === 'large');
    return this.raster.cut(0, y, SCREEN_WIDTH, this.scaled(this.hasOwnFont ? this.ownFont.height : GLYPH_HEIGHT));
  }

  private lineHeight(): u8 {
    return this.hasOwnFont ? this.ownFont.height + 1 : GLYPH_HEIGHT;
  }

  private endOfLine(text: string, from: u16, width: LineWidth, size: Size): u16 {
    width = clamped(width, 0, MAX_TEXT_WIDTH);
    return endOfLine(this.hasOwnFont ? this.ownFont : NO_FONT, text, from, size === 'large' ? width >> 1 : width);
  }

  private widthOfPart(text: string, from: u16, to: u16): TextWidth {
    return widthOfPart(this.hasOwnFont ? this.ownFont : NO_FONT, text, from, to);
  }

  private advanceOf(text: string): Advance {
    if (this.hasOwnFont) return this.scaled(this.widthOfPart(text, 0, text.length));
    return this.scaled((text.length - FONT.accentsIn(text)) * GLYPH_ADVANCE);
  }

  private advanceOfDigits(count: Int<1, 11>): Advance {
    return this.scaled(count * (this.hasOwnFont ? this.ownFont.digitWidth + 1 : GLYPH_ADVANCE));
  }

  private startOf(advance: Int<0, 17100>, x: Span, align: Align): i16 {
    if (align === 'left') return x;
    // The gap after the last character is no part of the text.
    const width = advance - this.scaled(1);
    return x - (align === 'right' ? width : width >> 1);
  }

  private write(text: string, from: u16, to: u16, advance: Advance, start: i16, y: Span): void {
    const height = this.hasOwnFont ? this.ownFont.height : GLYPH_HEIGHT;
    if (!this.raster.cut(start, y, advance, this.scaled(height))) return;
    let x: Span = start;
    this.noteFont();
    if (!this.paints(DrawKind.Text, x, y, text, from)) return;
    for (let index: u16 = from; index < to; index++) {
      const joined = FONT.joinedAt(text, index);
      x = this.glyph(joined === 0 ? text.charCodeAt(index) : joined, x, y);
      if (joined !== 0) index++;
    }
  }

  private writeNumber(magnitude: u32, isNegative: boolean, length: Int<1, 11>, start: i16, y: Span): void {
    const width = this.advanceOfDigits(length) - this.scaled(1);
    if (!this.raster.cut(start, y, width, this.scaled(this.hasOwnFont ? this.ownFont.height : DIGIT_HEIGHT))) return;
    let x: Span = start;
    this.noteFont();
    if (this.isSurvey) {
      // Cut off at its right end, 0007 has the same box as 007, so the box would not tell them apart.
      const isWhole = this.raster.right - x === width;
      if (isWhole && !isNegative && magnitude <= 0xffff) this.watcher.note(DrawKind.Number, x, y, NO_SOURCE, magnitude);
      else this.watcher.noteUnknown();
      return;
    }
    if (isNegative) x = this.glyph(CODE_OF_MINUS, x, y);
    let rest: u32 = magnitude;
    for (let place: DigitCount = isNegative ? length - 1 : length; place > 0; place--) {
      // Subtracting is several times faster than dividing on an AVR.
      const power = POWERS_OF_TEN[place - 1];
      let code: u8 = CODE_OF_ZERO;
      while (rest >= power) {
        rest -= power;
        code++;
      }
      x = this.glyph(code, x, y);
    }
  }

  /** A text's own note has no room for its font. */
  private noteFont(): void {
    if (this.hasOwnFont) this.paints(DrawKind.Font, 0, 0, this.ownFont, 0);
  }

  /** Paints a character and returns the x of the next. */
  private glyph(code: u16, x: Span, y: Span): Span {
    if (this.hasOwnFont) return x + this.scaled(this.ownFont.paint(this.raster, code, x, y) + 1);
    if (this.raster.cut(x, y, this.scaled(GLYPH_WIDTH), this.scaled(GLYPH_HEIGHT))) {
      this.raster.blit(FONT.bits, FONT.offsetOf(code), GLYPH_WIDTH, x, y);
    }
    return x + this.scaled(GLYPH_ADVANCE);
  }
}

/**
 * How far a number is past the highest with a sign, as a `u32` such as a seed can be. Only where it can be, the compiler
 * writes out each function marked so in its caller, and leaves the number unclamped. @inline
 */
function excessOf(value: Shown): u32 {
  // The test holds for a float too, and compares no number that may be negative with a `u32`.
  return Math.max(value, 1) - 1 >= 0x7fffffff
    ? clamped(Math.max(value, 0x80000000) - 0x80000000, 0, 0x7fffffff) + 1
    : 0;
}

/** How many characters a number takes, with its sign. */
function lengthOfNumber(magnitude: u32, isNegative: boolean, digits: Int<1, 10>): Int<1, 11> {
  while (digits < 10 && magnitude >= POWERS_OF_TEN[digits]) digits++;
  return isNegative ? digits + 1 : digits;
}
