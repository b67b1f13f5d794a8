// The functions of `Math` as a board has them. Their operands are whole or already rounded to float32, and never NaN.
import * as library from '../library/math.ts';

type MathFunction = (...operands: number[]) => number;

export function isWhole32(value: number): boolean {
  return (value | 0) === value || value >>> 0 === value;
}

export function power(base: number, exponent: number): number {
  const isWhole = isWhole32(base) && isWhole32(exponent) && exponent >= 0;
  const exact = isWhole ? library.wholePower(base, exponent) : Number.NaN;
  return isWhole32(exact) ? exact : library.pow(base, exponent);
}

function hypot(...sides: number[]): number {
  if (sides.length === 3) return library.hypot3(sides[0], sides[1], sides[2]);
  return sides.length < 2 ? Math.fround(Math.hypot(...sides)) : sides.reduce((a, b) => library.hypot(a, b));
}

/** Beside a fraction, a whole number is a float too. */
function choosing(choose: MathFunction): MathFunction {
  return (...values) => (values.every(Number.isInteger) ? choose(...values) : Math.fround(choose(...values)));
}

const { sin, cos, tan, asin, acos, atan, atan2, sqrt, cbrt, exp, log, log2, log10, sinh, cosh, tanh } = library;
const { floor, ceil, round, trunc, abs, sign, imul, clz32 } = Math;

export const BOARD_MATH: Readonly<Record<string, MathFunction>> = {
  ...{ sin, cos, tan, asin, acos, atan, atan2, sqrt, cbrt, exp, log, log2, log10, sinh, cosh, tanh, hypot },
  ...{ floor, ceil, round, trunc, abs, sign, imul, clz32 },
  pow: power,
  min: choosing(Math.min),
  max: choosing(Math.max),
};
