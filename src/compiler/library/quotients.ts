// Rounding and limiting. A function marked `@inline` is written out at each call, so it is as narrow as that call allows.
import { truncOf } from './math.ts';

/**
 * These three round `dividend / divisor`, for whole numbers.
 * @inline
 */
export function floor(dividend: number, divisor: number): number {
  return Math.trunc(dividend / divisor) - Number(dividend < 0 !== divisor < 0 && dividend % divisor !== 0);
}

/** @inline */
export function ceil(dividend: number, divisor: number): number {
  return Math.trunc(dividend / divisor) + Number(dividend < 0 === divisor < 0 && dividend % divisor !== 0);
}

/**
 * A half goes upwards, also below zero. Adding it before dividing could overflow.
 * @inline
 */
export function round(dividend: number, divisor: number): number {
  const quotient = Math.trunc(dividend / divisor);
  const over = Math.abs(dividend % divisor);
  const under = Math.abs(divisor) - over;
  return dividend < 0 === divisor < 0 ? quotient + Number(over >= under) : quotient - Number(over > under);
}

export function within(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** For a `u32`, which cannot be compared with a negative number. */
export function atMost(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value >>> 0, high) | 0);
}

/** From here on, every float is whole. */
const ALWAYS_WHOLE = 2 ** 23;

export function isBounded(value: number): boolean {
  return Math.abs(value) < Infinity;
}

export function isInteger(value: number): boolean {
  return Math.abs(value) < ALWAYS_WHOLE ? truncOf(value) === value : isBounded(value);
}
