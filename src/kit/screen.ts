import { DrawKind, type DrawWatcher, NoWatcher } from './draw-watcher.ts';
import { DIGIT_HEIGHT, FONT, GLYPH_ADVANCE, GLYPH_HEIGHT, GLYPH_WIDTH } from './font.ts';
import type { Clamped, Coord, FarPosition, Int, i16, Length, Position, u8, u16, u32 } from './numbers.ts';
import { clamped, MAX_FAR_POSITION, MAX_LENGTH, MAX_POSITION } from './numbers.ts';
import { type Column, type Ink, type Page, Raster, type Row, SCREEN_WIDTH, type Span } from './raster.ts';
import { LONGEST_LINE, MAX_RADIUS, paintCircle, paintLine } from './shapes.ts';
import type { Sprite } from './sprite.ts';
import type { TileMap } from './tile-map.ts';

/** Large draws every pixel as 2x2. Small text takes 6x10 pixels a character, of which a capital fills 5x7. */
export type Size = 'small' | 'large';
/** Whether x is the left end of the text, its middle, or the column just after its right end. */
export type Align = 'left' | 'center' | 'right';

/** Any number of pixels. It is rounded down. */
type Radius = Clamped<-8000, 8000>;
/** Any number. It is rounded down, and stops at the ends of 32 bits. */
type Shown = Clamped<-2147483648, 2147483647>;
type DigitCount = Int<0, 10>;
/** As many as a `Span` holds when they are large. */
type CharacterCount = Int<0, 1300>;

const POWERS_OF_TEN = Uint32Array.from({ length: 10 }, (_, exponent) => 10 ** exponent);
const CODE_OF_ZERO = 0x30;
const CODE_OF_MINUS = 0x2d;
/** Stands in where a draw call has no sprite or string to be known by. */
const NO_SOURCE = '';

/**
 * What `draw` paints on. It is black at the start of every frame. (0, 0) is the top left pixel, fractions are rounded
 * down, and whatever falls outside the screen is cut off.
 */
export class Screen {
  /** Always 128. */
  readonly width: u8 = SCREEN_WIDTH;
  /** 64, or 32 on a half-height panel. */
  readonly height: Row;
  /** @internal */
  readonly raster: Raster;
  /** @internal */
  inverted = false;
  private readonly watcher: DrawWatcher;
  private isSurvey = false;
  private bandLeft: Column = 0;
  private bandRight: Column = 0;
  private bandBottom: Row = 0;

  /** @internal */
  constructor(height: number, raster = new Raster(height / 8), watcher: DrawWatcher = new NoWatcher()) {
    this.height = height;
    this.raster = raster;
    this.watcher = watcher;
  }

  /** @internal Gets ready for a run of `draw` that paints this part of the screen or, as a survey, tells the watcher. */
  begin(firstPage: Page, endPage: Page, left: Column, right: Column, isSurvey: boolean): void {
    this.raster.firstPage = firstPage;
    this.bandBottom = endPage * 8;
    this.bandLeft = left;
    this.bandRight = right;
    this.isSurvey = isSurvey;
    this.inverted = false;
    this.unclip();
  }

  /** Keeps what is drawn from now on inside a rectangle, until `unclip`, another `clip` or the end of the frame. */
  clip(x: Position, y: Position, width: Length, height: Length): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    const raster = this.raster;
    this.unclip();
    if (raster.cut(x, y, width, height)) {
      raster.limitLeft = raster.left;
      raster.limitTop = raster.top;
      raster.limitRight = raster.right;
      raster.limitBottom = raster.bottom;
    } else {
      raster.limitBottom = 0;
    }
  }

  /** Lets drawing reach the whole screen again. */
  unclip(): void {
    const raster = this.raster;
    raster.limitLeft = this.bandLeft;
    raster.limitTop = raster.firstPage * 8;
    raster.limitRight = this.bandRight;
    raster.limitBottom = this.bandBottom;
  }

  /** Shows this whole frame as a negative. A panel does that in one command, so it costs nothing. */
  invert(): void {
    this.inverted = true;
  }

  /** One pixel. */
  pixel(x: Position, y: Position, ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    this.fillRect(x, y, 1, 1, ink);
  }

  /** A solid rectangle with its top left corner at (x, y). A width or height under 1 draws nothing. */
  fillRect(x: Position, y: Position, width: Length, height: Length, ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    this.usePen(ink, false);
    if (this.raster.cut(x, y, width, height) && this.paints(DrawKind.Fill, 0, 0, NO_SOURCE, 0)) this.raster.fillBox();
  }

  /** The one-pixel edge of the rectangle that `fillRect` would draw. */
  rect(x: Position, y: Position, width: Length, height: Length, ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    const raster = this.raster;
    this.usePen(ink, false);
    if (!raster.cut(x, y, width, height) || !this.paintsShape(DrawKind.Frame, x, y, width, height)) return;
    // A frame round the field is mostly drawn into a band that lies wholly inside it.
    if (raster.left > x && raster.top > y && raster.right < x + width && raster.bottom < y + height) return;
    raster.fillRect(x, y, width, 1);
    if (height > 1) raster.fillRect(x, y + height - 1, width, 1);
    raster.fillRect(x, y + 1, 1, height - 2);
    if (width > 1) raster.fillRect(x + width - 1, y + 1, 1, height - 2);
  }

  /** A line that includes both ends. */
  line(x1: FarPosition, y1: FarPosition, x2: FarPosition, y2: FarPosition, ink: Ink = 'white'): void {
    x1 = clamped(x1, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    y1 = clamped(y1, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    x2 = clamped(x2, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    y2 = clamped(y2, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    // The outer quarter of a line this long is off the screen.
    while (Math.abs(x2 - x1) > LONGEST_LINE || Math.abs(y2 - y1) > LONGEST_LINE) {
      const quarterAcross = (x2 - x1 + 2) >> 2;
      const quarterDown = (y2 - y1 + 2) >> 2;
      if (Math.max(Math.abs(x1), Math.abs(y1)) > Math.max(Math.abs(x2), Math.abs(y2))) {
        x1 = stepped(x1, quarterAcross);
        y1 = stepped(y1, quarterDown);
      } else {
        x2 = stepped(x2, -quarterAcross);
        y2 = stepped(y2, -quarterDown);
      }
    }
    const x = Math.min(x1, x2);
    const top = Math.min(y1, y2);
    if (Math.abs(x) > MAX_POSITION || Math.abs(top) > MAX_POSITION) return;
    const startY = x1 <= x2 ? y1 : y2;
    const across: Span = Math.abs(x2 - x1);
    const down: Span = x1 <= x2 ? y2 - y1 : y1 - y2;
    const height = Math.abs(down) + 1;
    this.usePen(ink, false);
    if (!this.raster.cut(x, top, across + 1, height)) return;
    if (!this.paintsShape(down < 0 ? DrawKind.RisingLine : DrawKind.FallingLine, x, top, across + 1, height)) return;
    if (across === 0 || down === 0) this.raster.fillBox();
    else paintLine(this.raster, x, startY, across, down);
  }

  /** A ring round (x, y), 2 * radius + 1 pixels across. */
  circle(x: Position, y: Position, radius: Radius, ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    radius = clamped(radius, -MAX_RADIUS, MAX_RADIUS);
    this.round(DrawKind.Ring, x, y, radius, ink);
  }

  /** The same as `circle`, but solid. */
  fillCircle(x: Position, y: Position, radius: Radius, ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    radius = clamped(radius, -MAX_RADIUS, MAX_RADIUS);
    this.round(DrawKind.Disc, x, y, radius, ink);
  }

  /** A sprite with its top left corner at (x, y). In 'black' ink it erases its shape. A large sprite has 2x2 pixels. */
  sprite(sprite: Sprite, x: Position, y: Position, ink: Ink = 'white', size: Size = 'small'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    const raster = this.raster;
    this.usePen(ink, size === 'large');
    if (!raster.cut(x, y, this.scaled(sprite.width), this.scaled(sprite.height))) return;
    if (this.paints(DrawKind.Sprite, x, y, sprite, 0)) this.paintSprite(sprite, x, y);
  }

  /** Every cell of a tile map, with the map's top left corner at (x, y). */
  tileMap(map: TileMap, x: Position, y: Position): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    if (map.tiles.length === 0) return;
    const raster = this.raster;
    const width = map.tiles[0].width;
    const height = map.tiles[0].height;
    this.usePen('white', false);
    if (!raster.cut(x, y, Math.min(map.columns * width, MAX_LENGTH), Math.min(map.rows * height, MAX_LENGTH))) return;
    if (this.isSurvey) {
      this.watcher.noteTiles(map, x, y);
      return;
    }
    const right = raster.right;
    const bottom = raster.bottom;
    const hiddenColumns: u16 = raster.left - x;
    const hiddenRows: u16 = raster.top - y;
    const firstColumn: u8 = Math.trunc(hiddenColumns / width);
    let row: u8 = Math.trunc(hiddenRows / height);
    for (let tileY: Coord = y + row * height; tileY < bottom; tileY += height) {
      let column: u8 = firstColumn;
      for (let tileX: Coord = x + column * width; tileX < right; tileX += width) {
        const tile = map.get(column, row);
        if (tile > 0 && tile <= map.tiles.length && raster.cut(tileX, tileY, width, height)) {
          this.paintSprite(map.tiles[tile - 1], tileX, tileY);
        }
        column++;
      }
      row++;
    }
  }

  /** One line of Latin or Cyrillic text, with its top at y. Capitals begin one row lower, or two when large. */
  text(text: string, x: Position, y: Position, align: Align = 'left', size: Size = 'small', ink: Ink = 'white'): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    if (!this.beginLine(y, size, ink)) return;
    this.write(text, this.startOf(lengthOfText(text), x, align), y);
  }

  /** A number without its fraction, padded with zeros to at least `digits` digits (up to 10). Otherwise like `text`. */
  number(
    value: Shown,
    x: Position,
    y: Position,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
    digits: Clamped<1, 10> = 1,
  ): void {
    value = wholeToShow(value);
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    digits = clamped(digits, 1, 10);
    if (!this.beginLine(y, size, ink)) return;
    const length = lengthOfNumber(value, digits);
    this.writeNumber(value, length, this.startOf(length, x, align), y);
  }

  /** A text with a number straight after it, such as `label('Score ', score, 0, 0)`, aligned as one. */
  label(
    text: string,
    value: Shown,
    x: Position,
    y: Position,
    align: Align = 'left',
    size: Size = 'small',
    ink: Ink = 'white',
  ): void {
    value = wholeToShow(value);
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    if (!this.beginLine(y, size, ink)) return;
    const length = lengthOfNumber(value, 1);
    const start = this.startOf(lengthOfText(text) + length, x, align);
    this.write(text, start, y);
    this.writeNumber(value, length, start + this.widthOf(lengthOfText(text)), y);
  }

  private usePen(ink: Ink, doubled: boolean): void {
    this.raster.ink = ink;
    this.raster.doubled = doubled;
  }

  /** Returns false for a line of text that is all above or below the band, which then need not be measured. */
  private beginLine(y: Span, size: Size, ink: Ink): boolean {
    this.usePen(ink, size === 'large');
    return this.raster.cut(0, y, SCREEN_WIDTH, this.scaled(GLYPH_HEIGHT));
  }

  /** Tells a survey's watcher of the call whose box was just cut. Returns whether to paint it. */
  private paints(kind: DrawKind, x: Span, y: Span, source: unknown, detail: u16): boolean {
    if (this.isSurvey) this.watcher.note(kind, x, y, source, detail);
    return !this.isSurvey;
  }

  private paintsShape(kind: DrawKind, x: Span, y: Span, width: i16, height: i16): boolean {
    if (width <= 255 && height <= 255)
      return this.paints(kind, x, y, NO_SOURCE, ((width & 0xff) << 8) | (height & 0xff));
    if (this.isSurvey) this.watcher.noteUnknown();
    return !this.isSurvey;
  }

  private round(kind: DrawKind, x: Span, y: Span, radius: Span, ink: Ink): void {
    const size = radius * 2 + 1;
    this.usePen(ink, false);
    if (!this.raster.cut(x - radius, y - radius, size, size)) return;
    if (this.paintsShape(kind, x - radius, y - radius, size, size))
      paintCircle(this.raster, x, y, radius, kind === DrawKind.Disc);
  }

  private paintSprite(sprite: Sprite, x: Span, y: Span): void {
    const raster = this.raster;
    raster.blit(sprite.lit, 0, sprite.width, x, y);
    if (sprite.dark.length === 0 || raster.ink !== 'white') return;
    raster.ink = 'black';
    raster.blit(sprite.dark, 0, sprite.width, x, y);
    raster.ink = 'white';
  }

  private scaled(pixels: Int<0, 7800>): Int<0, 15600> {
    return this.raster.doubled ? pixels * 2 : pixels;
  }

  private widthOf(characters: CharacterCount): Int<0, 15600> {
    return this.scaled(characters * GLYPH_ADVANCE);
  }

  private startOf(characters: CharacterCount, x: Span, align: Align): i16 {
    if (align === 'left') return x;
    // The gap after the last character is no part of the text.
    const width = this.widthOf(characters) - this.scaled(1);
    return x - (align === 'right' ? width : width >> 1);
  }

  private write(text: string, start: i16, y: Span): void {
    if (!this.raster.cut(start, y, this.widthOf(lengthOfText(text)), this.scaled(GLYPH_HEIGHT))) return;
    let x: Span = start;
    if (!this.paints(DrawKind.Text, x, y, text, 0)) return;
    for (let index: u16 = 0; index < text.length; index++) {
      const joined = FONT.joinedAt(text, index);
      x = this.glyph(joined === 0 ? text.charCodeAt(index) : joined, x, y);
      if (joined !== 0) index++;
    }
  }

  private writeNumber(value: number, length: Int<1, 11>, start: i16, y: Span): void {
    const width = this.widthOf(length) - this.scaled(1);
    if (!this.raster.cut(start, y, width, this.scaled(DIGIT_HEIGHT))) return;
    let x: Span = start;
    if (this.isSurvey) {
      // Cut off at its right end, 0007 has the same box as 007, so the box would not tell them apart.
      const isWhole = this.raster.right - x === width;
      if (isWhole && value >= 0 && value <= 0xffff) this.watcher.note(DrawKind.Number, x, y, NO_SOURCE, value);
      else this.watcher.noteUnknown();
      return;
    }
    if (value < 0) x = this.glyph(CODE_OF_MINUS, x, y);
    let rest: u32 = Math.abs(value);
    for (let place: DigitCount = value < 0 ? length - 1 : length; place > 0; place--) {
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

  /** Paints a character and returns the x of the next. */
  private glyph(code: u16, x: Span, y: Span): Span {
    if (this.raster.cut(x, y, this.scaled(GLYPH_WIDTH), this.scaled(GLYPH_HEIGHT))) {
      this.raster.blit(FONT.bits, FONT.offsetOf(code), GLYPH_WIDTH, x, y);
    }
    return x + this.widthOf(1);
  }
}

/** For a step towards the other end of a line, which therefore stays in range. */
function stepped(from: number, step: number): Int<-1000000000, 1000000000> {
  return from + step;
}

/** Hosts also show the upper half of a `u32`, such as a seed. */
function wholeToShow(value: number): number {
  return value > 0x7fffffff && value <= 0xffffffff ? value >>> 0 : clamped(value, -0x80000000, 0x7fffffff);
}

function lengthOfText(text: string): number {
  return text.length - FONT.accentsIn(text);
}

/** How many characters a number takes, with its sign. */
function lengthOfNumber(value: number, digits: Int<1, 10>): Int<1, 11> {
  const size: u32 = Math.abs(value);
  while (digits < 10 && size >= POWERS_OF_TEN[digits]) digits++;
  return value < 0 ? digits + 1 : digits;
}
