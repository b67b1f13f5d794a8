// Writes arithmetic in the narrowest types that give JavaScript's result. Adding, multiplying and bit operators need only
// the low bits of their operands, so they are as narrow as what their result is wanted for. The rest need whole values.
import type { Term, TermOf } from '../analysis/terms.ts';
import { FRACTION, has, isConstant, wholeRange } from '../analysis/values.ts';
import { fits, hull, I32, type Interval, overlaps, U32 } from '../intervals.ts';
import { integerType } from '../layout/representations.ts';
import { binary, compare, conditional, convert, number } from '../low/build.ts';
import { INTEGER_BITS, INTEGER_RANGES } from '../low/integers.ts';
import type { BinaryOperator, Expression, IntegerType } from '../low/ir.ts';
import { exactly, ranged } from './conversions.ts';
import type { Wanted, Writer } from './writer.ts';

type Operation = TermOf<'operation'>;

const UNSIGNED: Readonly<Record<number, IntegerType>> = { 8: 'u8', 16: 'u16', 32: 'u32' };
const WIDER: Readonly<Record<IntegerType, IntegerType>> = {
  u8: 'u16',
  i8: 'i16',
  u16: 'u32',
  i16: 'i32',
  u32: 'u32',
  i32: 'i32',
};

/** Dividing and comparing without a sign is quicker. */
export function exactType(range: Interval): IntegerType {
  const type = integerType(range);
  return range.low >= 0 ? UNSIGNED[INTEGER_BITS[type]] : type;
}

export function inType(writer: Writer, terms: readonly Term[], type: IntegerType): Expression[] {
  return writer.inOrder(...terms.map((term): Wanted => [term, () => writer.integer(term, type)]));
}

export function asFloats(writer: Writer, terms: readonly Term[]): Expression[] {
  return writer.inOrder(...terms.map((term): Wanted => [term, () => writer.float(term)]));
}

export function floatOperation(writer: Writer, { operator, operands }: Operation): Expression {
  if (operator === 'floatFrom')
    return { kind: 'unary', operator: 'fromBits', operand: writer.integer(operands[0], 'u32'), type: 'f32' };
  const [left, right] = asFloats(writer, operands);
  const isIdle = (operator === '+' || operator === '-') && right.kind === 'number' && right.value === 0;
  if (operator === 'plus' || isIdle) return left;
  if (operator === 'negate' || operator === 'abs') return { kind: 'unary', operator, operand: left, type: 'f32' };
  // -0 counts as 0, and adding zero makes it that.
  const mayBeZero =
    operator === '/' && has(operands[1].value, FRACTION) && overlaps(operands[1].value, { low: 0, high: 0 });
  return binary(operator as BinaryOperator, left, mayBeZero ? binary('+', right, 0) : right);
}

export function wholeOperation(writer: Writer, operation: Operation, wanted: IntegerType): Expression {
  const result = compute(writer, operation, wanted);
  if (result.kind === 'binary' && INTEGER_BITS[result.type as IntegerType] === 32) writer.unit.noteWide(operation.node);
  const converted = convert(result, wanted);
  return converted !== result && fits(operation.value, INTEGER_RANGES[wanted])
    ? ranged(converted, operation.value)
    : converted;
}

function compute(writer: Writer, operation: Operation, wanted: IntegerType): Expression {
  const { operator, operands } = operation;
  if (isIdle(operation)) return writer.integer(operands[0], narrowest(operation, wanted));
  switch (operator) {
    case 'plus':
    case 'wrap':
      return writer.integer(operands[0], integerType(operation.range));
    case 'bitsOf':
      return { kind: 'unary', operator: 'toBits', operand: writer.float(operands[0]), type: 'u32' };
    case '>>':
    case '>>>':
      return rightShift(writer, operation, wanted);
    case 'truncate':
    case '%':
      return division(writer, operation);
    case 'min':
    case 'max': {
      const [left, right] = inType(writer, operands, exactType(hull(operands[0].value, operands[1].value)));
      return exactly(binary(operator, left, right), operation.range);
    }
    case 'abs':
    case 'sign':
      return sizeOrSign(writer, operation);
    default:
      return wrapping(writer, operation, wanted);
  }
}

/** Whether it changes nothing, as with `x + 0` or a mask that `x` already fits. */
function isIdle({ operator, operands: [left, right] }: Operation): boolean {
  if (operator === 'abs') return left.value.low >= 0;
  if (right?.kind !== 'constant' || !isConstant(right.value)) return false;
  const { low } = right.value;
  if (operator === '&') return (low & (low + 1)) === 0 && low <= I32.high && fits(left.value, { low: 0, high: low });
  return operator === '*' ? low === 1 : low === 0 && ['+', '-', '|', '^', '<<', '>>', '>>>'].includes(operator);
}

function narrowest({ value }: Operation, wanted: IntegerType): IntegerType {
  const own = integerType(value);
  return INTEGER_BITS[own] < INTEGER_BITS[wanted] ||
    (INTEGER_BITS[own] === INTEGER_BITS[wanted] && fits(value, INTEGER_RANGES[own]))
    ? own
    : wanted;
}

/** The type, or a wider one with more bits than a shift's count. */
function forCount(type: IntegerType, { value }: Term): IntegerType {
  return value.high < INTEGER_BITS[type] || WIDER[type] === type ? type : forCount(WIDER[type], { value } as Term);
}

function wrapping(writer: Writer, operation: Operation, wanted: IntegerType): Expression {
  const { operator, operands, value } = operation;
  const [first, second] = operands;
  const type = operator === '<<' ? forCount(narrowest(operation, wanted), second) : narrowest(operation, wanted);
  const [left, right] = writer.inOrder(
    ...operands.map(
      (term, at): Wanted => [term, () => writer.integer(term, operator === '<<' && at === 1 ? 'u8' : type)],
    ),
  );
  if (operator === '+' && left.kind === 'number' && left.value === 0) return right;
  const result: Expression = right
    ? binary(operator === 'imul' ? '*' : (operator as BinaryOperator), left, right)
    : { kind: 'unary', operator: operator as 'negate' | '~', operand: left, type };
  // `imul` and `<<` have the whole range as their result just when they may overflow.
  const mayWrap = (operator === 'imul' || operator === '<<') && (fits(I32, operation.range) || first.value.low < 0);
  const isExact =
    !mayWrap && [value, ...operands.map((term) => term.value)].every((range) => fits(range, INTEGER_RANGES[type]));
  return isExact ? exactly(result, value) : result;
}

function rightShift(
  writer: Writer,
  { operator, operands: [shifted, count], range }: Operation,
  wanted: IntegerType,
): Expression {
  const whole = operator === '>>' ? I32 : U32;
  const own = forCount(fits(shifted.value, whole) ? exactType(shifted.value) : integerType(whole), count);
  // Bits above those that are wanted need not be shifted.
  const isPart = INTEGER_BITS[own] === 32 && count.value.high + INTEGER_BITS[wanted] <= 16;
  const [left, right] = writer.inOrder(
    [shifted, () => writer.integer(shifted, isPart ? 'u16' : own)],
    [count, () => writer.integer(count, 'u8')],
  );
  return isPart ? binary('>>', left, right) : exactly(binary('>>', left, right), range);
}

function division(writer: Writer, { operator, operands, range }: Operation): Expression {
  const [dividend, divisor] = operands.map(({ value }) => value);
  const mayBeMinusOne = overlaps(divisor, { low: -1, high: -1 });
  // The lowest number of a type has no opposite in it.
  const all = hull(
    hull(dividend, divisor),
    mayBeMinusOne ? { low: 0, high: Math.min(-dividend.low, I32.high) } : dividend,
  );
  const symbol = operator === '%' ? '%' : '/';
  const codes = inType(writer, operands, exactType(all));
  if (!mayBeMinusOne || dividend.low > I32.low) return exactly(binary(symbol, codes[0], codes[1]), range);
  const [left, right] = codes.map((code) => writer.keep(code));
  const negated: Expression =
    operator === '%' ? number(0, 'i32') : { kind: 'unary', operator: 'negate', operand: left, type: 'i32' };
  return conditional(compare('==', right, -1), negated, binary(symbol, left, right));
}

function sizeOrSign(writer: Writer, { operator, operands: [term], range }: Operation): Expression {
  const type = exactType(wholeRange(term.value));
  const operand = writer.integer(term, type);
  if (operator === 'abs')
    return exactly({ kind: 'unary', operator, operand, type: UNSIGNED[INTEGER_BITS[type]] }, range);
  const held = writer.repeatable(operand);
  const below =
    term.value.low < 0 ? conditional(compare('<', held, 0), number(-1, 'i8'), number(0, 'i8')) : number(0, 'i8');
  return conditional(compare('>', held, 0), number(1, 'i8'), below);
}
