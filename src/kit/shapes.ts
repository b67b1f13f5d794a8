// Lines and circles. Each pixel is painted once, so that they come out whole in 'invert' ink too.
import type { Coord, i16, u8 } from './numbers.ts';
import type { Raster, Span } from './raster.ts';

/** Bresenham's line from (x, y), `across` pixels to the right and `down` pixels down (or up, when negative). */
export function paintLine(raster: Raster, x: Coord, y: Coord, across: Span, down: Span): void {
  const rise = Math.abs(down);
  let error: Span = across - rise;
  for (let left: Span = Math.max(across, rise); left > 0; left--) {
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
export function paintCircle(raster: Raster, x: Coord, y: Coord, radius: u8, isFilled: boolean): void {
  let reach: Span = radius;
  // radius² + radius - offset² - reach², which is negative outside the circle.
  let slack: i16 = radius;
  for (let offset: Span = 0; offset <= radius; offset++) {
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

/** Paints the pixels that are `inner` to `outer` rows above and below y. */
function paintColumn(raster: Raster, x: Span, y: Coord, inner: Span, outer: Span): void {
  const length: Span = outer - inner + 1;
  raster.fillRect(x, y + inner, 1, length);
  raster.fillRect(x, y - outer, 1, inner === 0 ? outer : length);
}
