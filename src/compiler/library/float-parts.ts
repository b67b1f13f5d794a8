// A float32 taken apart. Its size is `significandOf(bits) * 2 ** (exponentOf(bits) - WHOLE_EXPONENT)`.
import type { Int, u32 } from '../../kit/numbers.ts';
import { floatFrom } from './intrinsics.ts';

export type Significand = Int<0, 0xffffff>;

export const SIGN_BIT = 0x80000000;
export const SIZE_BITS = 0x7fffffff;
export const FRACTION_BITS = 0x7fffff;
/** The significand's top bit, which is not stored. It is also the lowest bit of the exponent. */
export const LEADING_BIT = 0x800000;
/** The exponent of 1. */
export const EXPONENT_BIAS = 127;
/** The exponent at which the significand's last bit is worth 1. */
export const WHOLE_EXPONENT = 150;
export const INFINITE_EXPONENT = 255;

/** The smallest floats store 0, and share the scale of those that store 1. */
export function exponentOf(bits: u32): Int<1, 255> {
  // An AVR moves whole bytes for nothing, and shifts one bit at a time.
  const top = bits >>> 16;
  return Math.max(((top << 1) & 0xffff) >> 8, 1);
}

export function significandOf(bits: u32): Significand {
  return (bits & 0x7f800000) === 0 ? bits & FRACTION_BITS : (bits & FRACTION_BITS) | LEADING_BIT;
}

/** `value * 2 ** power`, in two steps because the factor may be no float. */
export function scaled(value: number, power: Int<-252, 254>): number {
  const half = power >> 1;
  return Math.fround(Math.fround(value * twoToThe(half)) * twoToThe(power - half));
}

function twoToThe(power: Int<-126, 127>): number {
  return floatFrom((power + EXPONENT_BIAS) << 23);
}

/** What has no answer. A checked run stops at it, so a board need never meet it. */
export function notANumber(): number {
  return floatFrom(0x7fc00000);
}
