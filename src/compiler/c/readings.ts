// What C makes of integer arithmetic, both where `int` has 16 bits and where it has 32. The printer leaves a cast out
// only if both readings are right without it.
import { fits, I16, I32, type Interval, spanning, U16, U32 } from '../intervals.ts';
import { INTEGER_RANGES } from '../low/integers.ts';
import type { IntegerType } from '../low/ir.ts';

/** The type of a piece of C once it is promoted, and all that its value may be. */
export interface Reading extends Interval {
  readonly type: Promoted;
}

/** With a 16-bit `int`, and with a 32-bit one. */
export type Readings = readonly [Reading, Reading];
export type CInteger = IntegerType | 'bool' | 'unsigned';
export type Arithmetic = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';

/** Of two operands, C converts to the type that comes later. */
const RANKS = ['i16', 'u16', 'i32', 'u32'] as const;
type Promoted = (typeof RANKS)[number];

const HOLDS: Readonly<Record<Promoted, Interval>> = { i16: I16, u16: U16, i32: I32, u32: U32 };
const PROMOTIONS: Readonly<Record<CInteger, readonly [Promoted, Promoted]>> = {
  bool: ['i16', 'i32'],
  u8: ['i16', 'i32'],
  i8: ['i16', 'i32'],
  i16: ['i16', 'i32'],
  u16: ['u16', 'i32'],
  unsigned: ['u16', 'u32'],
  i32: ['i32', 'i32'],
  u32: ['u32', 'u32'],
};

const bitsOf = (type: Promoted): number => Number(type.slice(1));
const isUnsigned = (type: Promoted): boolean => type.startsWith('u');

/** Of a variable of a type, or of some values once they are cast to it. */
export function readingsOf(type: CInteger, values?: Interval): Readings {
  const reading = (promoted: Promoted): Reading => {
    const holds = type === 'unsigned' ? HOLDS[promoted] : INTEGER_RANGES[type];
    const { low, high } = values && fits(values, holds) ? values : holds;
    return { type: promoted, low, high };
  };
  return [reading(PROMOTIONS[type][0]), reading(PROMOTIONS[type][1])];
}

export function valuesOf([short, long]: Readings): Interval {
  return spanning(short.low, short.high, long.low, long.high);
}

/** Code that never runs may have a range that shares nothing with its values. */
function narrowed(values: Interval, range: Interval): Interval {
  const low = Math.max(values.low, range.low);
  const high = Math.min(values.high, range.high);
  return low <= high ? { low, high } : range;
}

export function within(readings: Readings, range: Interval): Readings {
  const each = (reading: Reading): Reading => ({ ...narrowed(reading, range), type: reading.type });
  return [each(readings[0]), each(readings[1])];
}

function commonType(left: Reading, right: Reading): Promoted {
  return RANKS[Math.max(RANKS.indexOf(left.type), RANKS.indexOf(right.type))];
}

function both(
  left: Readings,
  right: Readings,
  read: (left: Reading, right: Reading) => Reading | undefined,
): Readings | undefined {
  const short = read(left[0], right[0]);
  const long = read(left[1], right[1]);
  return short && long && [short, long];
}

/** Of a value that is one operand or the other. Missing if C's conversion to one type could change either. */
export function either(left: Readings, right: Readings): Readings | undefined {
  return both(left, right, (first, second) => {
    const type = commonType(first, second);
    const values = spanning(first.low, first.high, second.low, second.high);
    return fits(values, HOLDS[type]) ? { ...values, type } : undefined;
  });
}

/**
 * Of an operator's result. Missing if that could be undefined, or wrong in its lowest `bits`. `range` is a promise about
 * the exact result.
 */
export function operate(
  operator: Arithmetic,
  operands: readonly [Readings, Readings],
  bits: number,
  range?: Interval,
): Readings | undefined {
  return both(...operands, (left, right) => {
    const isShift = operator === '<<' || operator === '>>';
    const type = isShift ? left.type : commonType(left, right);
    const holds = HOLDS[type];
    if (isShift && (right.high >= bitsOf(type) || (operator === '<<' && left.low < 0))) return undefined;
    const isDivision = operator === '/' || operator === '%';
    if (isDivision && !(fits(left, holds) && fits(right, holds))) return undefined;
    // A remainder is undefined wherever its quotient overflows.
    if (operator === '%' && !fits(resultsOf('/', left, right), holds)) return undefined;
    const results = resultsOf(operator, left, right);
    const values = range ? narrowed(results, range) : results;
    if (fits(values, holds)) return { ...values, type };
    return isUnsigned(type) && bitsOf(type) >= bits ? { ...holds, type } : undefined;
  });
}

function resultsOf(operator: Arithmetic, left: Interval, right: Interval): Interval {
  const corners = (apply: (first: number, second: number) => number, seconds = [right.low, right.high]): Interval =>
    spanning(...seconds.flatMap((second) => [apply(left.low, second), apply(left.high, second)]));
  switch (operator) {
    case '+':
      return corners((first, second) => first + second);
    case '-':
      return corners((first, second) => first - second);
    case '*':
      return corners((first, second) => first * second);
    case '<<':
      return corners((first, second) => first * 2 ** second);
    case '>>':
      return corners((first, second) => Math.floor(first / 2 ** second));
    case '/': {
      const divisors = [right.low, right.high, -1, 1].filter(
        (each) => each !== 0 && each >= right.low && each <= right.high,
      );
      return corners((first, second) => Math.trunc(first / second), divisors.length > 0 ? divisors : [1]);
    }
    case '%': {
      const most = Math.max(-right.low, right.high, 1) - 1;
      return spanning(0, Math.max(Math.min(left.low, 0), -most), Math.min(Math.max(left.high, 0), most));
    }
    default:
      return bitResultsOf(operator, left, right);
  }
}

function bitResultsOf(operator: Arithmetic, left: Interval, right: Interval): Interval {
  const masks = [left, right].filter(({ low }) => low >= 0).map(({ high }) => high);
  if (operator === '&' && masks.length > 0) return { low: 0, high: Math.min(...masks) };
  const size = 2 ** (32 - Math.clz32(Math.max(left.high, right.high, -left.low - 1, -right.low - 1)));
  return { low: masks.length === 2 ? 0 : -size, high: size - 1 };
}
