// Math's functions in float32, the same to the last bit on every target. They are sized for an 8-bit processor: sines
// are within 0.00002, `sqrt`, `remainder` and the roundings are exact, and the rest have five digits or more.
// A host may pass a double, so each function rounds its operands first. That costs a board nothing.
import type { Int, u8, u16, u32 } from '../../kit/numbers.ts';
import {
  EXPONENT_BIAS,
  exponentOf,
  FRACTION_BITS,
  INFINITE_EXPONENT,
  LEADING_BIT,
  notANumber,
  SIGN_BIT,
  SIZE_BITS,
  scaled,
  significandOf,
  WHOLE_EXPONENT,
} from './float-parts.ts';
import { bitsOf, floatFrom } from './intrinsics.ts';

type i32 = Int<-2147483648, 2147483647>;

// Rounding

/** The bits of 2 ** 23, from which every float is whole, and of 2 ** 31. */
const ALWAYS_WHOLE = 0x4b000000;
const PAST_32_BITS = 0x4f000000;

export function truncOf(value: number): i32 {
  const bits = bitsOf(value);
  if ((bits & SIZE_BITS) < PAST_32_BITS) return floatFrom(bits) | 0;
  return bits < SIGN_BIT ? 2147483647 : -2147483648;
}

export function floorOf(value: number): i32 {
  const bits = bitsOf(value);
  if (bits <= SIGN_BIT || bits >= SIGN_BIT + ALWAYS_WHOLE) return truncOf(value);
  // The next float towards zero has another whole part only if this one is whole.
  const above: Int<-0x7fffff, 0> = floatFrom(bits - 1) | 0;
  return above - 1;
}

export function ceilOf(value: number): i32 {
  const bits = bitsOf(value);
  if (bits === 0 || bits >= ALWAYS_WHOLE) return truncOf(value);
  const below: Int<0, 0x7fffff> = floatFrom(bits - 1) | 0;
  return below + 1;
}

export function roundOf(value: number): i32 {
  const bits = bitsOf(value);
  if ((bits & SIZE_BITS) >= ALWAYS_WHOLE) return truncOf(value);
  const halves: Int<-0x1000000, 0xffffff> = floorOf(floatFrom((bits + LEADING_BIT) >>> 0));
  return (halves + 1) >> 1;
}

/** `dividend % divisor`, by long division of the significands. */
export function remainder(dividend: number, divisor: number): number {
  const top = bitsOf(dividend);
  const bottom = bitsOf(divisor) & SIZE_BITS;
  if (bottom === 0 || exponentOf(top) === INFINITE_EXPONENT) return notANumber();
  if ((top & SIZE_BITS) < bottom) return floatFrom(top);
  const exponent = exponentOf(bottom);
  const step = significandOf(bottom);
  let rest: Int<0, 0x1ffffff> = significandOf(top);
  // Only the very smallest divisors can go in more than once.
  if (step < LEADING_BIT) rest %= step;
  for (let shifts: u8 = exponentOf(top) - exponent; ; shifts--) {
    if (rest >= step) rest -= step;
    if (shifts === 0) break;
    rest <<= 1;
  }
  return scaled(top < SIGN_BIT ? rest : -rest, exponent - WHOLE_EXPONENT);
}

export function clz32(value: number): Int<0, 32> {
  let zeros: Int<0, 32> = 32;
  for (let rest = value >>> 0; rest !== 0; rest >>>= 1) zeros--;
  return zeros;
}

// Sines. A phase is an angle in which a turn is 2 ** 32, so that whole turns fall away by themselves.

const QUARTER_TURN = 0x40000000;
/** The exponents of 2 ** -9, below which a cosine is 1, and of 2 ** -6, below which a sine is its angle. */
const FLAT_COSINE = 118;
const STRAIGHT_SINE = 121;
const NEARLY_ZERO = 2 ** -24;
/** The phase of `256 ** (index - 4)` radians. */
const PHASES = new Uint32Array([
  0x00000000, 0x00000029, 0x000028be, 0x0028be61, 0x28be60dc, 0xbe60db94, 0x60db9391, 0xdb939105, 0x9391054a,
  0x91054a7f, 0x054a7f0a, 0x4a7f09d6, 0x7f09d5f4, 0x09d5f47d, 0xd5f47d4d, 0xf47d4d37, 0x7d4d3770, 0x4d377037,
  0x377036d9, 0x7036d8a5, 0x36d8a566,
]);
/** 65,536 times the sine at 64 steps of a quarter turn. The last has wrapped round. */
const SINES = new Uint16Array([
  0, 1608, 3216, 4821, 6424, 8022, 9616, 11204, 12785, 14359, 15924, 17479, 19024, 20557, 22078, 23586, 25080, 26558,
  28020, 29466, 30893, 32303, 33692, 35062, 36410, 37736, 39040, 40320, 41576, 42806, 44011, 45190, 46341, 47464, 48559,
  49624, 50660, 51665, 52639, 53581, 54491, 55368, 56212, 57022, 57798, 58538, 59244, 59914, 60547, 61145, 61705, 62228,
  62714, 63162, 63572, 63944, 64277, 64571, 64827, 65043, 65220, 65358, 65457, 65516, 0,
]);

export function sin(angle: number): number {
  const bits = bitsOf(angle);
  const exponent = exponentOf(bits);
  if (exponent < STRAIGHT_SINE) return floatFrom(bits);
  if (exponent === INFINITE_EXPONENT) return notANumber();
  return sineAt((phaseOf(significandOf(bits), exponent - FLAT_COSINE) ^ (bits & SIGN_BIT)) >>> 0);
}

export function cos(angle: number): number {
  const bits = bitsOf(angle);
  const exponent = exponentOf(bits);
  if (exponent < FLAT_COSINE) return 1;
  if (exponent === INFINITE_EXPONENT) return notANumber();
  return sineAt((phaseOf(significandOf(bits), exponent - FLAT_COSINE) + QUARTER_TURN) >>> 0);
}

/** As in JavaScript, it is very large at a quarter turn, but not infinite. */
export function tan(angle: number): number {
  const cosine = cos(angle);
  return Math.fround(sin(angle) / (cosine === 0 ? NEARLY_ZERO : cosine));
}

/** The phase of `significand * 2 ** (power - 32)` radians, as the sum of its bytes' phases. No angle is too large. */
function phaseOf(significand: u32, power: Int<0, 136>): u32 {
  let phase: u32 = 0;
  let index: Int<0, 21> = power >> 3;
  for (let rest = (significand << (power & 7)) >>> 0; rest !== 0; rest >>>= 8) {
    phase = (phase + Math.imul(rest & 0xff, PHASES[index])) >>> 0;
    index++;
  }
  return phase;
}

function sineAt(phase: u32): number {
  const rising = (phase & QUARTER_TURN) === 0 ? phase : ~phase;
  const index = (rising >>> 24) & 63;
  const along = (rising >>> 8) & 0xffff;
  const from = SINES[index];
  const rise: Int<0, 1608> = (SINES[index + 1] - from) & 0xffff;
  // The curve bulges above the straight line by a parabola, in proportion to the sine. This is in 256ths of a unit.
  const bulge = (((along >> 8) * (255 - (along >> 8))) >> 8) * (from >> 8);
  const above: u16 = (((rise * along) >> 8) + (((bulge >> 8) * 20) & 0xffff) + 128) >> 8;
  const size = from + above;
  if (size === 0) return 0;
  // Taking 16 from the exponent divides by 65,536.
  return floatFrom(((bitsOf(Math.min(size, 65536)) - 16 * LEADING_BIT) | (phase & SIGN_BIT)) >>> 0);
}

// Angles

const PI = Math.fround(Math.PI);
const HALF_PI = PI / 2;
const QUARTER_PI = PI / 4;
/** The tangent of a sixteenth of a turn. */
const SMALL_SLOPE = Math.fround(Math.SQRT2 - 1);
const ARCTANGENT_SERIES = new Float32Array([1 / 13, -1 / 11, 1 / 9, -1 / 7, 1 / 5, -1 / 3, 1]);

export function atan2(y: number, x: number): number {
  const rise = Math.abs(Math.fround(y));
  const run = Math.abs(Math.fround(x));
  let angle = rise === 0 ? 0 : QUARTER_PI;
  if (rise !== run) angle = angleOfSlope(Math.fround(Math.min(rise, run) / Math.max(rise, run)));
  if (rise > run) angle = Math.fround(HALF_PI - angle);
  if (Math.fround(x) < 0) angle = Math.fround(PI - angle);
  return Math.fround(y) < 0 ? -angle : angle;
}

export function atan(slope: number): number {
  return atan2(slope, 1);
}

export function asin(sine: number): number {
  return atan2(sine, otherSide(Math.fround(sine)));
}

export function acos(cosine: number): number {
  return atan2(otherSide(Math.fround(cosine)), cosine);
}

/** Of a right triangle whose longest side is 1. */
function otherSide(side: number): number {
  return sqrt(Math.fround(Math.fround(1 - side) * Math.fround(1 + side)));
}

/** For a slope from 0 to 1. The series is slow to settle for a steep one, which is measured from the diagonal instead. */
function angleOfSlope(slope: number): number {
  if (slope < SMALL_SLOPE) return oddSeries(ARCTANGENT_SERIES, slope);
  return Math.fround(QUARTER_PI + oddSeries(ARCTANGENT_SERIES, fromOne(slope)));
}

function fromOne(value: number): number {
  return Math.fround(Math.fround(value - 1) / Math.fround(value + 1));
}

/** The highest power's coefficient is first. */
function series(coefficients: Float32Array, x: number): number {
  let sum = coefficients[0];
  for (let index = 1; index < coefficients.length; index++)
    sum = Math.fround(Math.fround(sum * x) + coefficients[index]);
  return sum;
}

function oddSeries(coefficients: Float32Array, x: number): number {
  return Math.fround(x * series(coefficients, Math.fround(x * x)));
}

// Roots

/** Finds the root's 24 bits and one more to round by, from the top down. */
export function sqrt(value: number): number {
  const bits = bitsOf(value);
  if (bits > SIGN_BIT) return notANumber();
  let exponent: Int<-22, 255> = exponentOf(bits);
  let rest: Int<0, 0xfffffff> = significandOf(bits);
  if (rest === 0 || exponent === INFINITE_EXPONENT) return floatFrom(bits);
  for (; rest < LEADING_BIT; rest <<= 1) exponent--;
  if ((exponent & 1) === 0) rest <<= 1;
  let twiceRoot: Int<0, 0x3ffffff> = 0;
  for (let bit: Int<0, 0x1000000> = 0x1000000; bit !== 0; bit >>= 1) {
    rest <<= 1;
    const trial = twiceRoot + bit;
    if (trial <= rest) {
      rest -= trial;
      twiceRoot = trial + bit;
    }
  }
  // The root's leading bit adds the 1 that the exponent lacks.
  return floatFrom((((exponent + EXPONENT_BIAS - 2) >> 1) << 23) + ((twiceRoot + 2) >> 2));
}

export function cbrt(value: number): number {
  const size = Math.abs(Math.fround(value));
  if (size === 0 || size === Infinity) return Math.fround(value);
  const guess = exp2(Math.fround(log2(size) / 3));
  // One step of Newton's method makes the root of a cube exact.
  const excess = Math.fround(guess - Math.fround(size / Math.fround(guess * guess)));
  const root = Math.fround(guess - Math.fround(excess / 3));
  return value < 0 ? -root : root;
}

/** A sum of squares below this has lost digits. */
const FAINT = 2 ** -100;
const VAST = 2 ** 100;

export function hypot(x: number, y: number): number {
  const sum = Math.fround(squared(x) + squared(y));
  if (sum > FAINT && sum < Infinity) return sqrt(sum);
  const scale = sum < 1 ? VAST : FAINT;
  const scaledSum = Math.fround(squared(Math.fround(x) * scale) + squared(Math.fround(y) * scale));
  return Math.fround(sqrt(scaledSum) / scale);
}

export function hypot3(x: number, y: number, z: number): number {
  const sum = Math.fround(Math.fround(squared(x) + squared(y)) + squared(z));
  return sum > FAINT && sum < Infinity ? sqrt(sum) : hypot(hypot(x, y), z);
}

function squared(value: number): number {
  return Math.fround(Math.fround(value) * Math.fround(value));
}

// Powers and logarithms

const LN2 = Math.fround(Math.LN2);
const LOG2E = Math.fround(Math.LOG2E);
const LOG10_OF_2 = Math.fround(Math.LN2 / Math.LN10);
const SQRT2 = Math.fround(Math.SQRT2);
/** `LN2 ** n / n!` */
const POWER_SERIES = new Float32Array([1.5403531e-4, 1.3333558e-3, 9.6181291e-3, 0.05550411, 0.2402265, LN2, 1]);
const LOGARITHM_SERIES = new Float32Array([2 / 7 / Math.LN2, 2 / 5 / Math.LN2, 2 / 3 / Math.LN2, 2 / Math.LN2]);
/** Up to this exponent, multiplying is quicker than logarithms and at least as exact. */
const MOST_MULTIPLIED = 64;

/** For whole numbers whose power fits 32 bits. */
export function wholePower(base: number, exponent: u32): number {
  let power = 1;
  let square = base;
  for (let rest = exponent; rest !== 0; rest >>>= 1) {
    if ((rest & 1) !== 0) power *= square;
    if (rest > 1) square *= square;
  }
  return power;
}

export function pow(base: number, exponent: number): number {
  const x = Math.fround(base);
  const y = Math.fround(exponent);
  if (y === 0.5) return sqrt(x);
  // Past 2 ** 24, every float is even.
  const whole = Math.abs(y) < 0x1000000 ? y | 0 : 0x1000000;
  const isWhole = whole === y || whole === 0x1000000;
  if (isWhole && Math.abs(whole) <= MOST_MULTIPLIED) return multiplied(x, whole);
  if (x < 0 && !isWhole) return notANumber();
  const size = exp2(Math.fround(y * log2(Math.abs(x))));
  return x < 0 && (whole & 1) !== 0 ? -size : size;
}

export function multiplied(base: number, exponent: Int<-64, 64>): number {
  let power = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest !== 0; rest >>= 1) {
    if ((rest & 1) !== 0) power = Math.fround(power * square);
    if (rest > 1) square = squared(square);
  }
  if (exponent >= 0) return power;
  // -0 counts as 0.
  return base === 0 ? Infinity : Math.fround(1 / power);
}

export function exp(power: number): number {
  return exp2(Math.fround(Math.fround(power) * LOG2E));
}

function exp2(power: number): number {
  const limited = Math.max(-200, Math.min(power, 200));
  const whole: Int<-200, 200> = roundOf(limited);
  return scaled(series(POWER_SERIES, Math.fround(limited - whole)), whole);
}

export function log2(value: number): number {
  const bits = bitsOf(value);
  if (bits > SIGN_BIT) return notANumber();
  let exponent: Int<-22, 256> = exponentOf(bits);
  let significand = significandOf(bits);
  if (significand === 0) return -Infinity;
  if (exponent === INFINITE_EXPONENT) return floatFrom(bits);
  for (; significand < LEADING_BIT; significand = (significand << 1) & 0xffffff) exponent--;
  let nearOne = floatFrom((significand & FRACTION_BITS) | (EXPONENT_BIAS << 23));
  if (nearOne > SQRT2) {
    nearOne = Math.fround(nearOne * 0.5);
    exponent++;
  }
  return Math.fround(exponent - EXPONENT_BIAS + oddSeries(LOGARITHM_SERIES, fromOne(nearOne)));
}

export function log(value: number): number {
  return Math.fround(log2(value) * LN2);
}

/** It is exact at the powers of ten, because games count a score's digits with it. */
export function log10(value: number): number {
  const logarithm = Math.fround(log2(value) * LOG10_OF_2);
  const nearest = Math.max(-10, Math.min(roundOf(logarithm), 10));
  return multiplied(10, nearest) === Math.fround(value) ? nearest : logarithm;
}

/** Below this, `sinh` and `tanh` are nearer to their operand than the difference of two powers is. */
const STRAIGHT = 2 ** -8;

export function sinh(value: number): number {
  if (Math.abs(Math.fround(value)) < STRAIGHT) return Math.fround(value);
  return Math.fround(Math.fround(exp(value) - exp(-value)) * 0.5);
}

export function cosh(value: number): number {
  return Math.fround(Math.fround(exp(value) + exp(-value)) * 0.5);
}

export function tanh(value: number): number {
  const x = Math.fround(value);
  if (Math.abs(x) < STRAIGHT) return x;
  const size = -fromOne(exp(Math.fround(Math.abs(x) * -2)));
  return x < 0 ? -size : size;
}
