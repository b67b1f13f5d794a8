// To TypeScript these are all plain numbers. To the compiler they are promises about range, which let a board store and
// compute in 8 or 16 bits. A checked run stops when a promise is broken.

/** A whole number from `_Low` to `_High`, both included. */
export type Int<_Low extends number, _High extends number> = number;
/** 0 to 255. */
export type u8 = Int<0, 255>;
/** -128 to 127. */
export type i8 = Int<-128, 127>;
/** 0 to 65,535. */
export type u16 = Int<0, 65535>;
/** -32,768 to 32,767. */
export type i16 = Int<-32768, 32767>;
/** 0 to 4,294,967,295. */
export type u32 = Int<0, 4294967295>;
/** A position or a size in pixels, on or off the screen: -512 to 511. */
export type Coord = Int<-512, 511>;
/** An acceleration in hundredths of m/s². Gravity is 981. */
export type Tilt = Int<-2047, 2047>;

/** A parameter that takes any number: it is rounded down, and one outside `_Low` to `_High` counts as the nearer of them. */
export type Clamped<_Low extends number, _High extends number> = number;
/** Any number of pixels or cells from the top left corner. It is rounded down. */
export type Position = Clamped<-16383, 16383>;
/** Like a `Position`, where it matters how far off it is. */
export type FarPosition = Clamped<-1000000000, 1000000000>;
/** Any width or height. It is rounded down. The longest reaches across the screen from the furthest `Position`. */
export type Length = Clamped<-32000, 32000>;

export const MAX_POSITION = 16383;
export const MAX_FAR_POSITION = 1_000_000_000;
export const MAX_LENGTH = 32000;

/**
 * What a function does first to each `Clamped` parameter, with the same bounds. The compiler does it at the call
 * instead, where it costs nothing for a whole number that is known to be in range.
 */
export function clamped(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(Math.floor(value), high));
}

/** The number from `low` to `high` that is nearest to `value`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}
