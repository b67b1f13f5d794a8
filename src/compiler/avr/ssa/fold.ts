// Rewrites one value as a simpler one: constants are worked out, and identities and needless width are dropped.
import { FIRST_ADDRESS, FLASH_MARK } from '../../low/ir.ts';
import { isPowerOfTwo, trailingZeros } from './bits.ts';
import type { Emitter } from './emitter.ts';
import { foldFloat } from './fold-floats.ts';
import { constant, isSame, maskOf, type Op, signBitOf, signed, splitAddress, type Value } from './graph.ts';

type Rule = (value: Value, a: Value, b: Value, emit: Emitter) => Value | undefined;

const COMMUTATIVE = new Set<Op>(['add', 'multiply', 'and', 'or', 'xor', 'equal']);

/** `size` is that of the first input. */
const EVALUATE: Partial<Record<Op, (a: number, b: number, size: number) => number>> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: Math.imul,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shiftLeft: (a, b) => a << b,
  shiftRight: (a, b) => a >>> b,
  shiftSigned: (a, b, size) => signed(a, size) >> b,
  divide: (a, b) => a / b,
  remainder: (a, b) => a % b,
  divideSigned: (a, b, size) => signed(a, size) / signed(b, size),
  remainderSigned: (a, b, size) => signed(a, size) % signed(b, size),
  extend: (a) => a,
  extendSigned: (a, _, size) => signed(a, size),
  cut: (a) => a,
  equal: (a, b) => Number(a === b),
  below: (a, b) => Number(a < b),
  less: (a, b, size) => Number(signed(a, size) < signed(b, size)),
};

export function fold(value: Value, emit: Emitter): Value | undefined {
  const { op, inputs, size } = value;
  if (op.startsWith('float')) return foldFloat(value, emit);
  const evaluate = EVALUATE[op];
  if (evaluate && inputs.every((input) => input.isNumber)) {
    return constant(evaluate(inputs[0].number, inputs[1]?.number, inputs[0].size), size);
  }
  if (evaluate && value.bits === 0) return constant(0, size);
  if (COMMUTATIVE.has(op) && inputs[0].op === 'constant' && inputs[1].op !== 'constant') inputs.reverse();
  return RULES[op]?.(value, inputs[0], inputs[1], emit);
}

const truth = (isTrue: boolean): Value => constant(Number(isTrue), 1);
const hasNumber = (value: Value, op: Op): boolean => value.op === op && value.inputs[1].isNumber;
const hasSymbol = (value: Value): boolean => value.op === 'add' && value.inputs[1].symbol !== undefined;

const foldAdd: Rule = ({ size }, a, b, emit) => {
  if (b.is(0)) return a;
  if (b.op === 'constant') {
    const { base, offset } = splitAddress(a);
    if (base === a || (offset.symbol && b.symbol)) return undefined;
    const total = constant(offset.number + b.number, size, offset.symbol ?? b.symbol);
    return base ? emit.binary('add', base, total) : total;
  }
  // A symbol moves outwards, where it meets the other constants.
  if (hasSymbol(a) === hasSymbol(b)) return undefined;
  const [address, index] = hasSymbol(a) ? [a, b] : [b, a];
  return emit.binary('add', emit.binary('add', address.inputs[0], index), address.inputs[1]);
};

const foldSubtract: Rule = ({ size }, a, b, emit) => {
  if (b.isNumber) return emit.binary('add', a, -b.number);
  if (a === b || (a.symbol && a.symbol === b.symbol)) return constant(a.number - b.number, size);
  return b.op === 'subtract' && b.inputs[0].is(0) ? emit.binary('add', a, b.inputs[1]) : undefined;
};

const foldMultiply: Rule = ({ size }, a, b, emit) => {
  if (!b.isNumber) return undefined;
  if (isPowerOfTwo(b.number)) return emit.binary('shiftLeft', a, trailingZeros(b.number));
  if (b.is(maskOf(size))) return emit.negate(a);
  return hasNumber(a, 'multiply')
    ? emit.binary('multiply', a.inputs[0], Math.imul(a.inputs[1].number, b.number))
    : undefined;
};

const foldBitwise: Rule = ({ op, size }, a, b, emit) => {
  if (a === b) return op === 'xor' ? constant(0, size) : a;
  if (!b.isNumber) return undefined;
  if (op === 'and' ? (a.bits & ~b.number) === 0 : b.is(0)) return a;
  if (op === 'or' && (a.bits & ~b.number) === 0) return b;
  return hasNumber(a, op) ? emit.binary(op, a.inputs[0], emit.binary(op, a.inputs[1], b)) : undefined;
};

const foldShift: Rule = ({ op, size }, a, b, emit) => {
  if (b.is(0)) return a;
  if (op === 'shiftSigned' && a.isNotNegative) return emit.binary('shiftRight', a, b);
  if (!b.isNumber) return undefined;
  if (b.number >= size * 8) return op === 'shiftSigned' ? emit.binary(op, a, size * 8 - 1) : constant(0, size);
  if (hasNumber(a, op) && a.uses <= 1 && a.inputs[1].number + b.number < size * 8) {
    return emit.binary(op, a.inputs[0], a.inputs[1].number + b.number);
  }
  if (op !== 'shiftSigned' || a.op !== 'extendSigned') return undefined;
  const [narrow] = a.inputs;
  return emit.resize(emit.binary(op, narrow, Math.min(b.number, narrow.size * 8 - 1)), size, true);
};

/** The fewest bytes that hold a value, with or without a sign. */
export function neededSize(value: Value, isSigned: boolean): number {
  if (isSigned && value.op === 'extendSigned') return value.inputs[0].size;
  const number = isSigned && value.isNumber ? signed(value.number, value.size) : value.bits;
  const most = isSigned ? (number < 0 ? ~number : number) * 2 : number;
  return Math.min(value.size, most <= 0xff ? 1 : most <= 0xffff ? 2 : 4);
}

/** The same operation on fewer bytes, if its inputs allow that. */
function narrowed(value: Value, isSigned: boolean, emit: Emitter): Value | undefined {
  const [a, b] = value.inputs;
  const size = Math.max(neededSize(a, isSigned), neededSize(b, isSigned));
  if (size === a.size) return undefined;
  const result = emit.make(value.op, value.isComparison ? 1 : size, emit.resize(a, size), emit.resize(b, size));
  return emit.resize(result, value.size, isSigned);
}

const foldDivide: Rule = (value, a, b, emit) => {
  const isQuotient = value.op === 'divide';
  if (b.isNumber && a.bits < b.number) return isQuotient ? constant(0, value.size) : a;
  if (!b.isNumber || !isPowerOfTwo(b.number)) return narrowed(value, false, emit);
  return isQuotient ? emit.binary('shiftRight', a, trailingZeros(b.number)) : emit.binary('and', a, b.number - 1);
};

const foldDivideSigned: Rule = (value, a, b, emit) => {
  const isQuotient = value.op === 'divideSigned';
  if (a.isNotNegative && b.isNotNegative) return emit.binary(isQuotient ? 'divide' : 'remainder', a, b);
  if (b.is(1)) return isQuotient ? a : constant(0, value.size);
  // The lowest number divided by -1 does not fit its own width.
  return isQuotient && !b.isNotNegative ? undefined : narrowed(value, true, emit);
};

const foldExtend: Rule = ({ op, size }, a, _, emit) => {
  if (op === 'extendSigned' && a.isNotNegative) return emit.resize(a, size);
  if (a.op === op) return emit.make(op, size, a.inputs[0]);
  const isLossless = a.op === 'cut' && neededSize(a.inputs[0], op === 'extendSigned') <= a.size;
  return isLossless ? emit.resize(a.inputs[0], size, op === 'extendSigned') : undefined;
};

const foldCut: Rule = ({ size }, a, _, emit) => {
  if (a.op === 'cut' || a.op === 'extend' || a.op === 'extendSigned') {
    return emit.resize(a.inputs[0], size, a.op === 'extendSigned');
  }
  // Unused bytes cost nothing later, except in a long product, which is a call.
  const isWide = a.size === 4 && a.uses === 1 && (a.op === 'multiply' || a.op === 'add' || a.op === 'subtract');
  return isWide ? emit.binary(a.op, emit.resize(a.inputs[0], size), emit.resize(a.inputs[1], size)) : undefined;
};

function isInsideObject({ symbol, number }: Value): boolean {
  return symbol !== undefined && number % FLASH_MARK < symbol.bytes && symbol.frameOffset === undefined;
}

const foldEqual: Rule = (value, a, b, emit) => {
  if (isSame(a, b)) return truth(true);
  if (a.op === 'constant') {
    const isApart = (one: Value, other: Value) =>
      isInsideObject(one) &&
      (other.isNumber
        ? other.number < FIRST_ADDRESS
        : isInsideObject(other) && one.symbol?.space === other.symbol?.space);
    return a.symbol === b.symbol || isApart(a, b) || isApart(b, a) ? truth(false) : undefined;
  }
  if (b.isNumber && (b.number & ~a.bits) !== 0) return truth(false);
  if (b.isNumber && a.bits === 1 && a.size === 1) return b.is(1) ? a : emit.not(a);
  return narrowed(value, false, emit) ?? narrowed(value, true, emit);
};

const foldBelow: Rule = (value, a, b, emit) => {
  if (isSame(a, b) || b.is(0) || (a.isNumber && a.number >= b.bits)) return truth(false);
  if (b.isNumber && a.bits < b.number) return truth(true);
  if (b.is(1)) return emit.compare('equal', a, 0);
  if (a.isNumber) return emit.not(emit.compare('below', b, a.number + 1));
  return narrowed(value, false, emit);
};

const foldLess: Rule = (value, a, b, emit) => {
  if (a.isNotNegative && b.isNotNegative) return emit.compare('below', a, b);
  if (isSame(a, b) || a.is(signBitOf(a.size) - 1) || (a.isNotNegative && b.isNumber)) return truth(false);
  if (a.isNumber) return emit.not(emit.compare('less', b, a.number + 1));
  return narrowed(value, true, emit);
};

const foldLoad: Rule = ({ access, size }, address, _, emit) => {
  const { base, offset } = splitAddress(address);
  const { symbol } = offset;
  if (access?.space === 'either' && symbol?.space === 'ram') return emit.load(address, size, { space: 'ram' });
  if (access?.space === 'either' && symbol?.space === 'flash' && !base) {
    return emit.load(emit.binary('add', address, -FLASH_MARK), size, { space: 'flash' });
  }
  return access?.space === 'flash' && symbol && !base ? emit.readFlash(symbol, offset.number, size) : undefined;
};

const RULES: Partial<Record<Op, Rule>> = {
  add: foldAdd,
  subtract: foldSubtract,
  multiply: foldMultiply,
  and: foldBitwise,
  or: foldBitwise,
  xor: foldBitwise,
  shiftLeft: foldShift,
  shiftRight: foldShift,
  shiftSigned: foldShift,
  divide: foldDivide,
  remainder: foldDivide,
  divideSigned: foldDivideSigned,
  remainderSigned: foldDivideSigned,
  extend: foldExtend,
  extendSigned: foldExtend,
  cut: foldCut,
  equal: foldEqual,
  below: foldBelow,
  less: foldLess,
  load: foldLoad,
};
