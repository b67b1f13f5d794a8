// Lines and circles. Each pixel is painted once, so that they come out whole in 'invert' ink too.
import type { i16, u8 } from './numbers.ts';
import { BIT, type Column, inked, type Raster, type Row, SCREEN_WIDTH, type Span } from './raster.ts';

/** Across or down. The error of a longer line would not fit a `Span`. */
export const LONGEST_LINE = 10_000;
export const MAX_RADIUS = 8000;
// Larger shapes skip to the raster's box. That takes 32-bit arithmetic, which a game with only small ones leaves out.
const LONGEST_WALKED_LINE = 1023;
const LARGEST_WALKED_RADIUS = 255;

/**
 * Bresenham's line from (x, y), `across` pixels to the right and `down` pixels down (or up, when negative). The raster's
 * box is cut from the line's own, so the line ends where it leaves that box.
 */
export function paintLine(raster: Raster, x: Span, y: Span, across: Span, down: Span): void {
  const rise = Math.abs(down);
  const length: Span = Math.max(across, rise);
  const isFalling = down > 0;
  const firstRow: Row = isFalling ? raster.top : raster.bottom - 1;
  // How far the line has still to go to reach the box. They are negative inside it.
  let columns: i16 = raster.left - x;
  let rows: i16 = isFalling ? firstRow - y : y - firstRow;
  let error: Span = across - rise;
  if (length > LONGEST_WALKED_LINE) {
    const isSteep = rise > across;
    const skipped: Span = isSteep ? rows : columns;
    const sideways: Span = Math.trunc((2 * skipped * Math.min(across, rise) + length) / (2 * length));
    columns -= isSteep ? sideways : skipped;
    rows -= isSteep ? skipped : sideways;
    error += isSteep ? skipped * across - sideways * rise : sideways * across - skipped * rise;
  }
  while (columns > raster.left - raster.right && rows > raster.top - raster.bottom) {
    if (columns <= 0 && rows <= 0) {
      paintInBox(raster, raster.left - columns, isFalling ? firstRow - rows : firstRow + rows, across, down, error);
      return;
    }
    const doubled = error * 2;
    if (doubled >= -rise) {
      error -= rise;
      columns--;
    }
    if (doubled <= across) {
      error += across;
      rows--;
    }
  }
}

/** The rest of a line, from a pixel in the box. It steps through bytes and bits, which needs no coordinates. */
function paintInBox(raster: Raster, x: Column, y: Row, across: Span, down: Span, error: Span): void {
  const { pixels, ink } = raster;
  const rise = Math.abs(down);
  let index: i16 = raster.indexOf(y >> 3, x);
  let bit: u8 = BIT[y & 7];
  let columns: u8 = raster.right - x;
  let rows: u8 = down > 0 ? raster.bottom - y : y + 1 - raster.top;
  for (;;) {
    pixels[index] = inked(pixels[index], bit, ink);
    const doubled = error * 2;
    if (doubled >= -rise) {
      if (--columns === 0) return;
      error -= rise;
      index++;
    }
    if (doubled > across) continue;
    if (--rows === 0) return;
    error += across;
    bit = down > 0 ? (bit << 1) & 0xff : bit >> 1;
    if (bit !== 0) continue;
    bit = down > 0 ? 1 : 0x80;
    index += down > 0 ? SCREEN_WIDTH : -SCREEN_WIDTH;
  }
}

/** The pixels within radius + 1/2 of the centre, column by column from the middle outwards. */
export function paintCircle(raster: Raster, x: Span, y: Span, radius: Span, isFilled: boolean): void {
  let reach: Span = radius;
  // radius² + radius - offset² - reach², which is negative outside the circle.
  let slack: i16 = radius;
  let first: Span = 0;
  let last: Span = radius;
  if (radius > LARGEST_WALKED_RADIUS) {
    first = Math.max(Math.max(raster.left - x, x - (raster.right - 1)), 0);
    last = Math.min(first + SCREEN_WIDTH, radius);
    const room = radius * radius + radius - first * first;
    reach = wholeRoot(room);
    slack = room - reach * reach;
  }
  for (let offset: Span = first; offset <= last; offset++) {
    const outer: Span = reach;
    slack -= 2 * offset + 1;
    while (slack < 0 && reach >= 0) {
      slack += 2 * reach - 1;
      reach--;
    }
    // An outline runs from this column's end in to where the next column ends.
    const inner: Span = isFilled ? 0 : Math.min(reach + 1, outer);
    paintColumn(raster, x + offset, y, inner, outer);
    if (offset > 0) paintColumn(raster, x - offset, y, inner, outer);
  }
}

/** The square root, rounded down, of a number below 2²⁶. */
function wholeRoot(square: number): Span {
  let root: Span = 0;
  for (let bit: Span = 1 << 12; bit > 0; bit >>= 1) if ((root + bit) * (root + bit) <= square) root += bit;
  return root;
}

/** Paints the pixels that are `inner` to `outer` rows above and below y. */
function paintColumn(raster: Raster, x: Span, y: Span, inner: Span, outer: Span): void {
  const length: Span = outer - inner + 1;
  raster.fillRect(x, y + inner, 1, length);
  raster.fillRect(x, y - outer, 1, inner === 0 ? outer : length);
}
