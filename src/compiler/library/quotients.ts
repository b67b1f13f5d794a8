// Rounding and limiting. A function marked `@inline` is written out at each call, so it is as narrow as that call allows.
import type { u32 } from '../../kit/numbers.ts';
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

/**
 * `(seed * factor + added) % modulus`, where only a seed up to `mostInPlace` keeps that within 32 bits.
 * @inline
 */
export function generatorStep(
  seed: number,
  factor: number,
  added: number,
  modulus: number,
  mostInPlace: number,
): number {
  const isLarge = seed > mostInPlace && Number.isInteger(seed);
  return isLarge
    ? Math.min(productRemainder(seed >>> 0, factor, added % modulus, modulus), modulus - 1) | 0
    : (seed * factor + added) % modulus;
}

/** Adds the seed's doubles one at a time. The modulus is at most 2 ** 31, so no sum passes 32 bits. */
function productRemainder(seed: u32, factor: u32, added: u32, modulus: u32): u32 {
  let sum: u32 = added;
  let double: u32 = seed % modulus;
  for (let rest: u32 = factor; rest !== 0; rest >>>= 1) {
    if ((rest & 1) !== 0) sum = (sum + double) >>> 0;
    if (sum >= modulus) sum -= modulus;
    double = (double << 1) >>> 0;
    if (double >= modulus) double -= modulus;
  }
  return sum;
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
