// Triangles and polygons. A page's part of the shape is first gathered in a strip, so each pixel is painted once.
import { clamped, type FarPosition, type Int, type i16, MAX_FAR_POSITION, type u8, type u16 } from './numbers.ts';
import { type Column, type Page, type Raster, ROWS_FROM, SCREEN_WIDTH } from './raster.ts';

/** A place in pixels. */
export interface Point {
  /** To the right. */
  readonly x: number;
  /** Downwards. */
  readonly y: number;
}

/** A corner further off the screen than this counts as this far, so that the sums of a side fit 16 bits. */
const FURTHEST = 8000;
type Corner = Int<-8000, 8000>;

export class Polygons {
  private readonly corners = [0, 1, 2].map(() => ({ x: 0, y: 0 }));
  private readonly strip = new Uint8Array(SCREEN_WIDTH);
  // The columns to gather, and the first row of their page.
  private left: Column = 0;
  private right: Column = 0;
  private top: u8 = 0;

  /** The points of a triangle, which last until the next one. */
  triangle(
    x1: FarPosition,
    y1: FarPosition,
    x2: FarPosition,
    y2: FarPosition,
    x3: FarPosition,
    y3: FarPosition,
  ): readonly Point[] {
    this.setCorner(0, x1, y1);
    this.setCorner(1, x2, y2);
    this.setCorner(2, x3, y3);
    return this.corners;
  }

  /** Cuts the box round the points, when they are moved by (x, y). */
  cut(raster: Raster, points: readonly Point[], x: number, y: number): boolean {
    let left: Corner = FURTHEST;
    let top: Corner = FURTHEST;
    let right: Corner = -FURTHEST;
    let bottom: Corner = -FURTHEST;
    for (const point of points) {
      const across = moved(point.x, x);
      const down = moved(point.y, y);
      left = Math.min(left, across);
      top = Math.min(top, down);
      right = Math.max(right, across);
      bottom = Math.max(bottom, down);
    }
    return raster.cut(left, top, right - left + 1, bottom - top + 1);
  }

  /** Paints the box that `cut` left. */
  paint(raster: Raster, points: readonly Point[], x: number, y: number, isFilled: boolean): void {
    this.left = raster.left;
    this.right = raster.right;
    for (let page: Page = raster.top >> 3; page * 8 < raster.bottom; page++) {
      this.top = page * 8;
      this.strip.fill(0, this.left, this.right);
      if (isFilled) this.gather(points, x, y, true);
      this.gather(points, x, y, false);
      const rows = raster.rowsOfBox(page);
      for (let column: Column = this.left; column < this.right; column++) {
        if (this.strip[column] !== 0) raster.paintByte(page, column, this.strip[column] & rows);
      }
    }
  }

  private setCorner(index: u8, x: FarPosition, y: FarPosition): void {
    this.corners[index].x = clamped(x, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    this.corners[index].y = clamped(y, -MAX_FAR_POSITION, MAX_FAR_POSITION);
  }

  private gather(points: readonly Point[], x: number, y: number, isInside: boolean): void {
    let fromX: Corner = moved(points[points.length - 1].x, x);
    let fromY: Corner = moved(points[points.length - 1].y, y);
    for (const point of points) {
      const toX = moved(point.x, x);
      const toY = moved(point.y, y);
      if (fromX <= toX) this.gatherSide(fromX, fromY, toX, toY, isInside);
      else this.gatherSide(toX, toY, fromX, fromY, isInside);
      fromX = toX;
      fromY = toY;
    }
  }

  /**
   * Adds the pixels that `line` has for a side from left to right. For the inside, it switches all from them down
   * instead, which leaves lit what has an odd number of sides above it.
   */
  private gatherSide(x1: Corner, y1: Corner, x2: Corner, y2: Corner, isInside: boolean): void {
    const first = Math.max(x1, this.left);
    const end = Math.min(isInside ? x2 : x2 + 1, this.right);
    if (first >= end || Math.min(y1, y2) >= this.top + 8) return;
    if (Math.max(y1, y2) < this.top) {
      if (isInside) for (let column: Column = first; column < end; column++) this.strip[column] ^= 0xff;
      return;
    }
    if (x1 === x2) {
      this.strip[first] |= this.rowsBetween(y1, y2);
      return;
    }
    // The side enters column k at (2 * k * rise + bias) / (2 * across) rows from its start, rounded down.
    // That is negative for k = 0 on a steep side, so the division is done `lead` rows further on.
    const rise: u16 = Math.abs(y2 - y1);
    const across: u16 = x2 - x1;
    const divisor: u16 = 2 * across;
    const lead: u16 = rise > across ? Math.trunc(rise / divisor) + 1 : 0;
    const bias = rise > across ? divisor - 1 - rise + lead * divisor : across;
    const start = 2 * (first - x1) * rise + bias;
    const step: u16 = Math.trunc(rise / across);
    const stepRest: u16 = 2 * (rise % across);
    let entry: i16 = Math.trunc(start / divisor) - lead;
    let rest: u16 = start % divisor;
    for (let column: Column = first; column < end; column++) {
      const near: Int<0, 16000> = Math.max(entry, 0);
      entry += step;
      rest += stepRest;
      if (rest >= divisor) {
        rest -= divisor;
        entry++;
      }
      const far: Int<0, 16000> = Math.min(Math.max(entry - 1, near), rise);
      const nearRow = y2 > y1 ? y1 + near : y1 - near;
      if (isInside) this.strip[column] ^= this.rowsFrom(nearRow);
      else this.strip[column] |= this.rowsBetween(nearRow, y2 > y1 ? y1 + far : y1 - far);
    }
  }

  private rowsFrom(row: i16): u8 {
    const inPage = row - this.top;
    return inPage <= 0 ? 0xff : inPage > 7 ? 0 : ROWS_FROM[inPage];
  }

  private rowsBetween(one: i16, other: i16): u8 {
    return this.rowsFrom(Math.min(one, other)) ^ this.rowsFrom(Math.max(one, other) + 1);
  }
}

function moved(position: FarPosition, by: number): Corner {
  return clamped(clamped(position, -MAX_FAR_POSITION, MAX_FAR_POSITION) + by, -FURTHEST, FURTHEST);
}
