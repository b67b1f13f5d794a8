// Lines and circles. Each pixel is painted once, so that they come out whole in 'invert' ink too.
import type { i16 } from './numbers.ts';
import { type Raster, SCREEN_WIDTH, type Span } from './raster.ts';

/** Across or down. The error of a longer line would not fit a `Span`. */
export const LONGEST_LINE = 10_000;
export const MAX_RADIUS = 8000;
// Larger shapes skip to the raster's box. That takes 32-bit arithmetic, which a game with only small ones leaves out.
const LONGEST_WALKED_LINE = 1023;
const LARGEST_WALKED_RADIUS = 255;

/** Bresenham's line from (x, y), `across` pixels to the right and `down` pixels down (or up, when negative). */
export function paintLine(raster: Raster, x: Span, y: Span, across: Span, down: Span): void {
  const rise = Math.abs(down);
  let error: Span = across - rise;
  let left: Span = Math.max(across, rise);
  if (left > LONGEST_WALKED_LINE) {
    const isSteep = rise > across;
    const skipped: Span = !isSteep ? raster.left - x : down > 0 ? raster.top - y : y - (raster.bottom - 1);
    const sideways: Span = Math.trunc((2 * skipped * Math.min(across, rise) + left) / (2 * left));
    const columns = isSteep ? sideways : skipped;
    const rows = isSteep ? skipped : sideways;
    x += columns;
    y += down > 0 ? rows : -rows;
    error += rows * across - columns * rise;
    left = Math.min(left - skipped, SCREEN_WIDTH);
  }
  for (; left > 0; left--) {
    raster.fillRect(x, y, 1, 1);
    const doubled = error * 2;
    if (doubled >= -rise) {
      error -= rise;
      x++;
    }
    if (doubled <= across) {
      error += across;
      y += Math.sign(down);
    }
  }
  raster.fillRect(x, y, 1, 1);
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
