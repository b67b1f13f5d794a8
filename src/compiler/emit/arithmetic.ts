// Writes arithmetic in the narrowest C types that give JavaScript's result, in one text for 16-bit and 32-bit `int`.
// Adding, multiplying and bit operators need only their operands' low bits, so they are done in a signed type when
// nothing can overflow it, and otherwise in an unsigned one that wraps. The rest need whole values.
import { exactRanges, type NumberValue, numberValue } from '../analysis/values.ts';
import {
  clamp,
  fits,
  hull,
  I8,
  I16,
  I32,
  type Interval,
  isSingle,
  needsExactOperands,
  type Operator,
  U8,
  U16,
  U32,
  wrap,
} from '../intervals.ts';
import type { Expression, ExpressionOf } from '../ir.ts';
import {
  binary,
  type Code,
  call,
  cast,
  integerType,
  isIntLike,
  isWide,
  literal,
  prefix,
  WRAPPED_16,
  WRAPPED_32,
} from './code.ts';
import type { Bits, Writer } from './writer.ts';

type Operation = ExpressionOf<'operation'>;

export function fits16Bits(range: Interval): boolean {
  return fits(range, I16) || fits(range, U16);
}

/** The whole value of a number in a range, from code that has enough of its low bits. */
export function unwrapped(code: Code, range: Interval): Code {
  if (code.type !== WRAPPED_16 && code.type !== WRAPPED_32) return code;
  return cast(integerType(range), code);
}

export function writeOperation(writer: Writer, operation: Operation, bits: Bits): Code {
  const { operator, operands } = operation;
  const result = writer.valueOf(operation) as NumberValue;
  const ranges = operands.map((operand) => writer.valueOf(operand) as NumberValue);
  const code = writer.inOrder(
    operands,
    () => {
      if (passesThrough(operator, ranges, result)) return writer.write(operands[0], bits);
      if (needsExactOperands(operator)) return writeExact(writer, operation, exactRanges(ranges) ?? ranges, result);
      if (operator === '>>' || operator === '>>>') return writeRightShift(writer, operation, ranges);
      return writeWrapping(writer, operation, ranges, result, fits16Bits(result) ? 16 : bits);
    },
    { unwanted: passesThrough(operator, ranges, result) ? operands.slice(1) : [] },
  );
  if (isWide(code.type)) writer.unit.wideExpressions.add(operation);
  return bits === 32 && code.type === WRAPPED_16 ? unwrapped(code, result) : code;
}

/** Whether the second operand is a constant that changes nothing, as in `x + 0` or a mask that `x` already fits. */
function passesThrough(operator: Operator, [a, b]: readonly Interval[], result: Interval): boolean {
  if (!b || !isSingle(b) || result.low !== a.low || result.high !== a.high) return operator === '&' && isIdleMask(a, b);
  if (operator === '&') return isIdleMask(a, b);
  return ['+', '-', '|', '<<', '>>', '>>>'].includes(operator)
    ? b.low === 0
    : operator === 'min' || operator === 'max' || (operator === '*' && b.low === 1);
}

function isIdleMask(a: Interval, mask: Interval): boolean {
  return (
    isSingle(mask) && (mask.low & (mask.low + 1)) === 0 && mask.low <= I32.high && fits(a, { low: 0, high: mask.low })
  );
}

function writeWrapping(
  writer: Writer,
  operation: Operation,
  ranges: readonly NumberValue[],
  result: Interval,
  bits: Bits,
): Code {
  const { operator, operands } = operation;
  const isShift = operator === '<<';
  const width = isShift && ranges[1].high >= 16 ? 32 : bits;
  const signed = width === 16 ? I16 : I32;
  // `imul` and `<<` have the whole range as their result just when they may overflow.
  const mayOverflow = (isShift && ranges[0].low < 0) || ((isShift || operator === 'imul') && fits(I32, result));
  const isSigned = !mayOverflow && [result, ...ranges].every((range) => fits(range, signed));
  const type = isSigned ? (width === 16 ? 'int' : 'int32_t') : width === 16 ? WRAPPED_16 : WRAPPED_32;

  const codes = operands.map((operand, index) => {
    if (isShift && index === 1) return inType(writer.exact(operand, ranges[1]), ranges[1], 'int');
    if (isSigned) return inType(writer.exact(operand, ranges[index]), ranges[index], type);
    const code = writer.write(operand, width);
    if (width === 32 || !isWide(code.type)) return code;
    return code.literal === undefined ? cast('uint16_t', code) : literal(code.literal & 0xffff);
  });
  const deciding = isShift ? [codes[0]] : codes;
  if (type === 'int32_t' && !deciding.some((code) => isWide(code.type))) codes[0] = cast(type, codes[0]);
  if (type === WRAPPED_32 && !deciding.some((code) => code.type === 'uint32_t' || code.type === type))
    codes[0] = cast('uint32_t', codes[0]);
  if (type === WRAPPED_16) {
    // Where `int` has 32 bits, a uint16_t becomes signed, and a product of two could overflow it.
    const canGrow = isShift || operator === '*' || operator === 'imul';
    if (canGrow || codes.every((code) => isIntLike(code.type))) codes[0] = cast('unsigned', codes[0]);
  }
  if (operator === '~' && codes[0].type === 'bool') return binary(literal(-1), '-', codes[0], type);
  if (operator === 'negate' || operator === '~') return prefix(operator === '~' ? '~' : '-', codes[0], type);
  const isByte = (code: Code): boolean =>
    code.type === 'uint8_t' || (code.literal !== undefined && code.literal >>> 8 === 0);
  const staysByte = type === 'int' && ['&', '|', '^'].includes(operator) && codes.every(isByte);
  return binary(codes[0], operator === 'imul' ? '*' : operator, codes[1], staysByte ? 'uint8_t' : type);
}

function writeRightShift(writer: Writer, { operator, operands }: Operation, ranges: readonly NumberValue[]): Code {
  const whole = operator === '>>' ? I32 : U32;
  const range = numberValue(wrap(ranges[0], whole));
  const count = inType(writer.exact(operands[1], ranges[1]), ranges[1], 'int');
  const isWrapping = !fits(ranges[0], whole);
  // `x >>> 0` only renames the bits.
  if (isWrapping && count.literal === 0) {
    const code = writer.write(operands[0], 32);
    return { ...(code.type === WRAPPED_32 ? code : cast('uint32_t', code)), type: WRAPPED_32 };
  }
  let value = isWrapping ? cast(integerType(whole), writer.write(operands[0], 32)) : writer.exact(operands[0], range);
  if (ranges[1].high >= 16 && !isWide(value.type)) value = cast('int32_t', value);
  else if (ranges[1].high < 16 && fits16Bits(range)) value = narrowest(value, range);
  return binary(value, '>>', count, isIntLike(value.type) ? 'int' : value.type);
}

function writeExact(
  writer: Writer,
  { operator, operands }: Operation,
  ranges: readonly NumberValue[],
  result: Interval,
): Code {
  const isRounded = operator === 'floor' && ranges.some(({ low }) => low < 0);
  if (isRounded && isSingle(ranges[1]) && Number.isInteger(Math.log2(ranges[1].low)) && ranges[1].low < 2 ** 15) {
    // A right shift rounds down too, and spares an 8-bit processor hundreds of cycles.
    const value = narrowest(writer.exact(operands[0], ranges[0]), ranges[0]);
    return binary(value, '>>', literal(Math.log2(ranges[1].low)), isIntLike(value.type) ? 'int' : value.type);
  }
  if (isRounded || ['min', 'max', 'abs', 'sign'].includes(operator)) {
    const type = integerType(
      operator === 'abs' || isRounded
        ? ranges.reduce(hull, { low: -129, high: 0 })
        : ranges.reduce<Interval>(hull, ranges[0]),
    );
    if (operator === 'abs' && ranges[0].low >= 0) return writer.exact(operands[0], ranges[0]);
    const helper = `${operator}_${isRounded && !fits(result, I16) ? 'int32' : type.slice(0, -2)}`;
    writer.unit.helpers.add(helper);
    const resultType = operator === 'sign' ? 'int8_t' : `${operator === 'abs' ? 'u' : ''}${helper.split('_')[1]}_t`;
    return call(
      helper,
      operands.map((operand, index) => writer.exact(operand, ranges[index])),
      resultType,
    );
  }
  const isPositive = ranges.every(({ low }) => low >= 0);
  const all = clamp(ranges.reduce<Interval>(hull, result), isPositive ? U32 : I32);
  // Dividing without a sign is quicker, and by a power of two it is a shift.
  const type = isPositive && !fits(all, U8) ? (fits(all, U16) ? 'uint16_t' : 'uint32_t') : commonType([all]);
  const [left, right] = inCommonType(writer, operands, ranges, type);
  return binary(left, operator === '%' ? '%' : '/', right, type);
}

export function writeNumberComparison(writer: Writer, comparison: ExpressionOf<'compare'>): Code {
  const operands = [comparison.left, comparison.right];
  const values = operands.map((operand) => writer.valueOf(operand) as NumberValue);
  const ranges = exactRanges(values) ?? values;
  const type = commonType(ranges);
  if (isWide(type)) writer.unit.wideExpressions.add(comparison);
  const [left, right] = inCommonType(writer, operands, ranges, type);
  return binary(left, comparison.operator, right, 'bool');
}

function commonType(ranges: readonly Interval[]): string {
  const type = integerType(ranges.reduce(hull));
  return isIntLike(type) ? 'int' : type;
}

/** Two operands that C's own conversions bring to one type. */
function inCommonType(
  writer: Writer,
  operands: readonly Expression[],
  ranges: readonly NumberValue[],
  type: string,
): Code[] {
  const codes = operands.map((operand, index) =>
    inType(narrowest(writer.exact(operand, ranges[index]), ranges[index]), ranges[index], type),
  );
  if (type !== 'int' && !codes.some((code) => code.type === type)) codes[0] = cast(type, codes[0]);
  return codes;
}

/** Casts an operand whose own type would drag the operation out of `type`. */
function inType(code: Code, range: Interval, type: string): Code {
  if (type === 'int') return isIntLike(code.type) ? code : cast(integerType(range), code);
  if (type === 'int32_t') return code.type === 'uint32_t' ? cast(type, code) : code;
  const isUnsigned = code.literal !== undefined || code.type === 'bool' || code.type.startsWith('u');
  return isUnsigned && (type === 'uint32_t' || !isWide(code.type)) ? code : cast(type, code);
}

/** Tells an 8-bit processor's compiler that a result fits a byte, which it can seldom work out. */
function narrowest(code: Code, range: Interval): Code {
  const isByte = fits(range, U8) || fits(range, I8);
  const isNarrowAlready = code.literal !== undefined || ['bool', 'uint8_t', 'int8_t'].includes(code.type);
  if (isNarrowAlready || !(isByte || (isWide(code.type) && fits16Bits(range)))) return code;
  return cast(integerType(range), code);
}

/** The C of a helper that `writeExact` asks for, such as `min_uint8`. */
export function helperSource(name: string): string {
  const [operator, base] = name.split('_');
  const type = `${base}_t`;
  const bodies: Record<string, [result: string, parameters: string, value: string]> = {
    min: [type, `${type} a, ${type} b`, 'a < b ? a : b'],
    max: [type, `${type} a, ${type} b`, 'a > b ? a : b'],
    abs: [`u${type}`, `${type} a`, `a < 0 ? -(u${type})a : (u${type})a`],
    sign: ['int8_t', `${type} a`, 'a > 0 ? 1 : a == 0 ? 0 : -1'],
    floor: [type, `${type} a, ${type} b`, 'a / b - (a % b != 0 && (a < 0) != (b < 0))'],
  };
  const [result, parameters, value] = bodies[operator];
  return `static inline ${result} ${name}(${parameters}) { return ${value}; }`;
}
