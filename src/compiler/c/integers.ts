// Integer arithmetic in C, with the fewest casts that keep it right. A piece of code is "loose" if it is only sure to have
// the low bits of its IR type right, which is enough for a store or for more arithmetic that wraps. Else it is "exact".
import { fits, I16, I32, type Interval, U16 } from '../intervals.ts';
import { INTEGER_BITS, INTEGER_RANGES } from '../low/integers.ts';
import type { ExpressionOf, IntegerType } from '../low/ir.ts';
import { atom, binary, type Code, cast, prefix } from './code.ts';
import {
  type Arithmetic,
  type CInteger,
  either,
  operate,
  type Readings,
  readingsOf,
  valuesOf,
  within,
} from './readings.ts';

export type Integer = IntegerType | 'bool';

export const C_INTEGERS: Readonly<Record<CInteger, string>> = {
  bool: 'bool',
  u8: 'uint8_t',
  i8: 'int8_t',
  u16: 'uint16_t',
  i16: 'int16_t',
  u32: 'uint32_t',
  i32: 'int32_t',
  unsigned: 'unsigned',
};

function readings(code: Code): Readings {
  if (!code.readings) throw new Error(`${code.text} is used as an integer.`);
  return code.readings;
}

export function possibleValues(code: Code): Interval {
  return valuesOf(readings(code));
}

/** For a variable, a call or anything else that has just this type in C. */
export function typed(code: Code, type: CInteger, values?: Interval): Code {
  return { ...code, type: C_INTEGERS[type], readings: readingsOf(type, values), isNarrow: true };
}

export function castTo(type: CInteger, code: Code): Code {
  if (code.type === C_INTEGERS[type]) return code;
  const values = code.readings && valuesOf(code.readings);
  const isPlain = type === 'unsigned' && /^\d+$/.test(code.text) && values && fits(values, U16);
  return typed(isPlain ? atom(`${code.text}u`) : cast(C_INTEGERS[type], code), type, values);
}

/** Only characters that mean nothing to C are written as themselves. */
const PLAIN_CHARACTER = /[ -&(-[\]-~]/;

export function integerLiteral({ value, style }: ExpressionOf<'number'>, type: Integer): Code {
  const made = (text: string, cType: CInteger): Code => ({
    ...atom(text),
    readings: readingsOf(cType, { low: value, high: value }),
    literal: value,
    isNarrow: true,
  });
  if (type === 'bool') return { ...made(String(value !== 0), type), type };
  if (value === I32.low) return made('INT32_MIN', 'i32');
  if (value === I16.low) return made('INT16_MIN', 'i16');
  const isCharacter =
    style === 'character' && value > 0 && value < 128 && PLAIN_CHARACTER.test(String.fromCharCode(value));
  if (isCharacter) return made(`'${String.fromCharCode(value)}'`, 'i16');
  const isHex = (style === 'hex' && value > 9) || value > I32.high;
  const text = isHex ? `0x${value.toString(16)}` : String(value + 0);
  if (Math.abs(value) <= I16.high) return made(text, 'i16');
  // C gives a hexadecimal number an unsigned type sooner than a wider one.
  if (isHex) return made(text, value <= U16.high ? 'u16' : value <= I32.high ? 'i32' : 'u32');
  return type === 'u16' ? made(`${text}u`, 'unsigned') : made(text, 'i32');
}

export function isExact(code: Code, type: Integer): boolean {
  return fits(possibleValues(code), INTEGER_RANGES[type]);
}

export function exact(code: Code, type: Integer): Code {
  return isExact(code, type) ? code : castTo(type, code);
}

/** Exact, and with a cast that tells avr-gcc what only the compiler could prove: that 8 bits are enough. */
export function tight(code: Code, type: Integer): Code {
  return INTEGER_BITS[type] === 8 && !code.isNarrow ? castTo(type, code) : exact(code, type);
}

/** Adds what the IR knows of an exact value. */
export function known(code: Code, range: Interval | undefined): Code {
  return range && code.literal === undefined ? { ...code, readings: within(readings(code), range) } : code;
}

/** The ways to write an operand, from the plainest to one that always wraps. */
function spellings(operand: Code, type: Integer): Code[] {
  return [operand, castTo(type, operand), castTo(INTEGER_BITS[type] === 32 ? 'u32' : 'unsigned', operand)];
}

/** Missing only for a division that could overflow. */
export function arithmetic(
  left: Code,
  operator: Arithmetic,
  right: Code,
  type: Integer,
  range?: Interval,
): Code | undefined {
  const isShift = operator === '<<' || operator === '>>';
  const [, typedLeft, wrappingLeft] = spellings(left, type);
  const [, typedRight, wrappingRight] = spellings(right, type);
  const isRightPlainer = !isShift && left.literal !== undefined;
  const pairs = [[left, right], isRightPlainer ? [left, typedRight] : [typedLeft, right]];
  if (!isShift) pairs.push([typedLeft, typedRight]);
  if (!['/', '%', '>>'].includes(operator)) {
    if (!isShift && wrappingRight.text === `${right.text}u`) pairs.push([left, wrappingRight]);
    pairs.push([wrappingLeft, right], [wrappingLeft, wrappingRight]);
  }
  for (const [first, second] of pairs) {
    const result = operate(operator, [readings(first), readings(second)], INTEGER_BITS[type], range);
    const isNarrow = !['+', '-', '*', '<<'].includes(operator) && first.isNarrow && second.isNarrow;
    if (result)
      return { ...binary(first, operator, second), readings: result, isNarrow: isNarrow || isMask(operator, second) };
  }
  return undefined;
}

function isMask(operator: Arithmetic, { literal }: Code): boolean {
  return operator === '&' && literal !== undefined && literal >= 0;
}

/** `-x` is `0 - x`, and `~x` is `-1 - x`. */
export function opposite(operator: '-' | '~', operand: Code, type: Integer, range?: Interval): Code {
  const start = operator === '-' ? 0 : -1;
  for (const spelling of spellings(operand, type)) {
    const result = operate(
      '-',
      [readingsOf('i16', { low: start, high: start }), readings(spelling)],
      INTEGER_BITS[type],
      range,
    );
    if (result) return { ...prefix(operator, spelling), readings: result };
  }
  throw new Error(`${operand.text} has no opposite.`);
}

/** Two exact operands, cast if need be so that C brings them to one type without changing either. */
export function matched(left: Code, right: Code, type: Integer): [Code, Code, Readings] {
  const [typedLeft, typedRight] = [castTo(type, left), castTo(type, right)];
  for (const [first, second] of [
    [left, right],
    [typedLeft, right],
    [left, typedRight],
    [typedLeft, typedRight],
  ]) {
    const result = either(readings(first), readings(second));
    if (result) return [first, second, result];
  }
  throw new Error(`${left.text} and ${right.text} have no type in common.`);
}
