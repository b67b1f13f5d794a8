// Interval arithmetic: from what its operands may be, what an operation may give in JavaScript.

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export const U8: Interval = { low: 0, high: 0xff };
export const I8: Interval = { low: -0x80, high: 0x7f };
export const U16: Interval = { low: 0, high: 0xffff };
export const I16: Interval = { low: -0x8000, high: 0x7fff };
export const U32: Interval = { low: 0, high: 0xffffffff };
export const I32: Interval = { low: -0x80000000, high: 0x7fffffff };
export const ANY_32_BITS: Interval = { low: I32.low, high: U32.high };

/** Operators whose result's low bits depend only on their operands' low bits, so that any wrapping type can compute them. */
export type WrappingOperator = '+' | '-' | '*' | 'negate' | 'imul' | '&' | '|' | '^' | '~' | '<<';
/** Operators that need the whole value of each operand. `/` is a division that must leave no remainder. */
export type ExactOperator = '/' | 'truncate' | 'floor' | '%' | 'min' | 'max' | 'abs' | 'sign';
export type Operator = WrappingOperator | ExactOperator | '>>' | '>>>';

const EXACT_OPERATORS: readonly Operator[] = ['/', 'truncate', 'floor', '%', 'min', 'max', 'abs', 'sign'];

export function needsExactOperands(operator: Operator): operator is ExactOperator {
  return EXACT_OPERATORS.includes(operator);
}

export function spanning(...numbers: number[]): Interval {
  // Adding zero turns -0 into 0.
  return { low: Math.min(...numbers) + 0, high: Math.max(...numbers) + 0 };
}

export function fits(inner: Interval, outer: Interval): boolean {
  return inner.low >= outer.low && inner.high <= outer.high;
}

export function overlaps(a: Interval, b: Interval): boolean {
  return a.low <= b.high && b.low <= a.high;
}

export function isSingle({ low, high }: Interval): boolean {
  return low === high;
}

export function hull(a: Interval, b: Interval): Interval {
  return { low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) };
}

/** What is left of an interval when its values are promised to lie in a range. It is never empty. */
export function clamp(interval: Interval, { low, high }: Interval): Interval {
  return { low: Math.min(Math.max(interval.low, low), high), high: Math.max(Math.min(interval.high, high), low) };
}

/** What an interval becomes when its values wrap round into the range of an integer type. */
export function wrap(interval: Interval, range: Interval): Interval {
  if (fits(interval, range)) return interval;
  if (!isSingle(interval)) return range;
  const size = range.high - range.low + 1;
  const rest = ((interval.low % size) + size) % size;
  return spanning(rest > range.high ? rest - size : rest);
}

/** A shift's count is already within 0 to 31. */
export function operate(operator: Operator, a: Interval, b: Interval = a): Interval {
  switch (operator) {
    case '+':
      return { low: a.low + b.low, high: a.high + b.high };
    case '-':
      return { low: a.low - b.high, high: a.high - b.low };
    case '*':
      return corners(a, b, (x, y) => x * y);
    case 'negate':
      return spanning(-a.low, -a.high);
    case 'imul':
      return isSingle(a) && isSingle(b)
        ? spanning(Math.imul(a.low, b.low))
        : wrap(operate('*', wrap(a, I32), wrap(b, I32)), I32);
    case '&':
    case '|':
    case '^':
      return bitwise(operator, wrap(a, I32), wrap(b, I32));
    case '~':
      return operate('-', spanning(-1), wrap(a, I32));
    case '<<':
      return wrap(
        corners(wrap(a, I32), b, (x, count) => x * 2 ** count),
        I32,
      );
    case '>>':
      return corners(wrap(a, I32), b, (x, count) => x >> count);
    case '>>>':
      return corners(wrap(a, U32), b, (x, count) => x >>> count);
    case '/':
    case 'truncate':
      return quotient(a, b, Math.trunc);
    case 'floor':
      return quotient(a, b, Math.floor);
    case '%':
      return remainder(a, b);
    case 'min':
      return corners(a, b, Math.min);
    case 'max':
      return corners(a, b, Math.max);
    case 'abs':
      return { low: Math.max(0, a.low, -a.high), high: magnitude(a) };
    case 'sign':
      return spanning(Math.sign(a.low), Math.sign(a.high));
  }
}

function corners(a: Interval, b: Interval, apply: (x: number, y: number) => number): Interval {
  return spanning(apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high));
}

function magnitude({ low, high }: Interval): number {
  return Math.max(Math.abs(low), Math.abs(high));
}

function quotient(a: Interval, b: Interval, round: (fraction: number) => number): Interval {
  const divisors = [b.low, b.high, -1, 1].filter((each) => each !== 0 && each >= b.low && each <= b.high);
  if (divisors.length === 0) return spanning(0);
  return spanning(...divisors.flatMap((divisor) => [round(a.low / divisor), round(a.high / divisor)]));
}

function remainder(a: Interval, b: Interval): Interval {
  const largest = Math.max(magnitude(b) - 1, 0);
  if (isSingle(a) && isSingle(b) && b.low !== 0) return spanning(a.low % b.low);
  return spanning(0, Math.max(Math.min(a.low, 0), -largest), Math.min(Math.max(a.high, 0), largest));
}

function bitwise(operator: '&' | '|' | '^', a: Interval, b: Interval): Interval {
  if (isSingle(a) && isSingle(b)) {
    return spanning(operator === '&' ? a.low & b.low : operator === '|' ? a.low | b.low : a.low ^ b.low);
  }
  const positive = [a, b].filter(({ low }) => low >= 0);
  if (operator === '&' && positive.length > 0) return { low: 0, high: Math.min(...positive.map(({ high }) => high)) };
  const mask = 2 ** (32 - Math.clz32(Math.max(a.high, b.high, ~a.low, ~b.low))) - 1;
  return { low: positive.length === 2 ? 0 : -mask - 1, high: mask };
}

export type FloatOperator = '+' | '-' | '*' | '/' | 'negate' | 'plus' | 'min' | 'max' | 'abs';

/** Rounding keeps the order of numbers, so the rounded ends of a result are exact. */
export function operateOnFloats(operator: FloatOperator, first: Interval, second: Interval = first): Interval {
  const [a, b] = [first, second].map(roundedEnds);
  if (operator === 'plus') return a;
  // Infinity times zero is no number, and a checked run stops at it.
  if (operator === '*') return roundedEnds(corners(a, b, (x, y) => x * y || 0));
  if (operator === '/') {
    if (b.low > 0 || b.high < 0) return roundedEnds(corners(a, b, (x, y) => x / y || 0));
    return { low: a.low >= 0 && b.low >= 0 ? 0 : -Infinity, high: Infinity };
  }
  const { low, high } = operate(operator, a, b);
  return roundedEnds({ low: Number.isNaN(low) ? -Infinity : low, high: Number.isNaN(high) ? Infinity : high });
}

function roundedEnds({ low, high }: Interval): Interval {
  return { low: Math.fround(low), high: Math.fround(high) };
}
