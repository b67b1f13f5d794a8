// All of the kit's arithmetic on fractions. Hosts round this file as they round a game's own (src/authoring/bundle.ts).
import { clamped, MAX_POSITION } from './numbers.ts';
import type { Span } from './raster.ts';

/** Any object with these fields, in pixels. They may hold fractions. */
export interface Box {
  /** Its left edge. */
  x: number;
  /** Its top edge. */
  y: number;
  /** It ends just before x + width. */
  readonly width: number;
  /** It ends just above y + height. */
  readonly height: number;
}

/** Whether two boxes share any room. Boxes that only meet at an edge do not. */
export function overlaps(a: Readonly<Box>, b: Readonly<Box>): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function sum(a: number, b: number): number {
  return a + b;
}

/** The pixel in which something begins. */
export function firstPixel(start: number): Span {
  // The sum rounds a number that set-up left, as a board has.
  return clamped(start + 0, -MAX_POSITION, MAX_POSITION);
}

/** The last pixel of which something covers any part. */
export function lastPixel(start: number, size: number): Span {
  return -1 - clamped(0 - start - size, -MAX_POSITION, MAX_POSITION - 1);
}

/** Where something of this size begins if it is to end by `end`. It is a whole pixel, so no rounding takes it further. */
export function startBefore(end: number, size: number): number {
  return end + clamped(0 - size, -MAX_POSITION, MAX_POSITION);
}
