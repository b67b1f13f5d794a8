// The low IR's operators, on values that have no type of their own.
import type { Interval } from '../../intervals.ts';
import { type BinaryOperator, type Expression, type ExpressionOf, FLASH_MARK, type Scalar } from '../../low/ir.ts';
import { Sizes } from '../../low/sizes.ts';
import type { Emitter } from '../ssa/emitter.ts';
import { FLOAT_SIGN } from '../ssa/fold-floats.ts';
import type { Op, Value } from '../ssa/graph.ts';
import type { Cursor } from './cursor.ts';

const SIZES = new Sizes();

export const sizeOfScalar = (type: Scalar): number => SIZES.of(type);
export const isSignedType = (type: Scalar): boolean => type === 'i8' || type === 'i16' || type === 'i32';

function rangeOf(expression: Expression): Interval | undefined {
  return expression.kind === 'number' ? { low: expression.value, high: expression.value } : expression.range;
}

function mayBeNegative(expression: Expression): boolean {
  return isSignedType(expression.type) && (rangeOf(expression)?.low ?? -1) < 0;
}

// A range holds only where its expression stands. So it is spelled out as a narrowing, which stays true wherever the
// optimiser moves it.

/** Shows that the upper bytes of a value are zero, which costs nothing. */
export function withinRange({ range, type }: Expression, value: Value, emit: Emitter): Value {
  if (!range || range.low < 0 || type === 'f32') return value;
  const size = range.high <= 0xff ? 1 : range.high <= 0xffff ? 2 : 4;
  return size < value.size ? emit.resize(emit.resize(value, size), value.size) : value;
}

function signedSizeOf(expression: Expression): number {
  const range = rangeOf(expression);
  const most = range ? Math.max(range.high, -range.low - 1) : Number.POSITIVE_INFINITY;
  return Math.min(sizeOfScalar(expression.type), most <= 0x7f ? 1 : most <= 0x7fff ? 2 : 4);
}

/** Shows that both operands fit fewer bytes with a sign, if they do. */
function narrowedWithSign(left: Expression, right: Expression, values: Value[], emit: Emitter): Value[] {
  const size = Math.max(signedSizeOf(left), signedSizeOf(right));
  return values.map((value) => emit.resize(emit.resize(value, size), value.size, true));
}

const FLOAT_OPS: Partial<Record<BinaryOperator, Op>> = {
  '+': 'floatAdd',
  '-': 'floatSubtract',
  '*': 'floatMultiply',
  '/': 'floatDivide',
};

/** Without a sign, and with one where that differs. */
const INTEGER_OPS: Record<Exclude<BinaryOperator, 'min' | 'max'>, readonly Op[]> = {
  '+': ['add'],
  '-': ['subtract'],
  '*': ['multiply'],
  '/': ['divide', 'divideSigned'],
  '%': ['remainder', 'remainderSigned'],
  '&': ['and'],
  '|': ['or'],
  '^': ['xor'],
  '<<': ['shiftLeft'],
  '>>': ['shiftRight', 'shiftSigned'],
};

export function binary(
  { operator, left, right, type }: ExpressionOf<'binary'>,
  values: Value[],
  cursor: Cursor,
): Value {
  const { emit } = cursor;
  const [a, b] = values;
  if (operator === 'min' || operator === 'max') {
    const takesRight = operator === 'min' ? isLess(right, left, [b, a], emit) : isLess(left, right, values, emit);
    return cursor.select(
      takesRight,
      () => b,
      () => a,
    );
  }
  if (type === 'f32') return emit.binary(FLOAT_OPS[operator] as Op, a, b);
  const [plain, withSign = plain] = INTEGER_OPS[operator];
  if (!mayBeNegative(left) && !mayBeNegative(right)) return emit.binary(plain, a, b);
  const isSlow = operator === '/' || operator === '%' || (operator === '*' && type === 'i32');
  const [first, second] = isSlow ? narrowedWithSign(left, right, values, emit) : values;
  return emit.binary(withSign, first, second);
}

function isLess(left: Expression, right: Expression, values: Value[], emit: Emitter): Value {
  if (left.type === 'f32') return emit.make('floatLess', 1, ...values);
  if (!mayBeNegative(left) && !mayBeNegative(right)) return emit.make('below', 1, ...values);
  return emit.make('less', 1, ...narrowedWithSign(left, right, values, emit));
}

export function compare({ operator, left, right }: ExpressionOf<'compare'>, [a, b]: Value[], emit: Emitter): Value {
  const holds =
    operator === '==' || operator === '!='
      ? emit.compare(left.type === 'f32' ? 'floatEqual' : 'equal', a, b)
      : operator === '<' || operator === '>='
        ? isLess(left, right, [a, b], emit)
        : isLess(right, left, [b, a], emit);
  return operator === '!=' || operator === '>=' || operator === '<=' ? emit.not(holds) : holds;
}

export function unary({ operator, operand }: ExpressionOf<'unary'>, value: Value, cursor: Cursor): Value {
  const { emit } = cursor;
  const isFloat = operand.type === 'f32';
  switch (operator) {
    case 'negate':
      return isFloat ? emit.binary('xor', value, FLOAT_SIGN) : emit.negate(value);
    case '~':
      return emit.binary('xor', value, -1);
    case '!':
      return emit.compare('equal', value, 0);
    case 'abs':
      if (isFloat) return emit.binary('and', value, ~FLOAT_SIGN);
      if (!mayBeNegative(operand)) return value;
      return cursor.select(
        emit.compare('less', value, 0),
        () => emit.negate(value),
        () => value,
      );
    default:
      return value;
  }
}

export function convert({ type, operand }: ExpressionOf<'convert'>, value: Value, emit: Emitter): Value {
  const from = operand.type;
  if (from === type) return value;
  if (from === 'f32') return emit.resize(emit.make('floatToInteger', 4, value), sizeOfScalar(type));
  if (type === 'f32') {
    const whole = emit.resize(value, 4, mayBeNegative(operand));
    return emit.make(from === 'u32' ? 'floatFromUnsigned' : 'floatFromSigned', 4, whole);
  }
  const spaces = [from, type].map((each) => (typeof each === 'object' ? each.space : undefined));
  if (spaces.includes('flash') && spaces.includes('either')) return emit.binary('add', value, FLASH_MARK);
  return emit.resize(value, sizeOfScalar(type), mayBeNegative(operand));
}
