// Simplifies operations on floats. A float is its 32 bits here, and is never NaN.
import type { Emitter } from './emitter.ts';
import { constant, type Op, type Value } from './graph.ts';

export const FLOAT_SIGN = 0x80000000;
const FRACTION = 0x7fffff;
const ONE = 0x3f800000;

const FLOAT = new Float32Array(1);
const BITS = new Uint32Array(FLOAT.buffer);

export function floatConstant(number: number): Value {
  FLOAT[0] = number;
  return constant(BITS[0], 4);
}

function floatOf({ number }: Value): number {
  BITS[0] = number;
  return FLOAT[0];
}

/** Engines differ in the bits of a NaN, which code that never runs may still work out. */
const result = (number: number): Value => floatConstant(Number.isNaN(number) ? 0 : number);

const EVALUATE: Partial<Record<Op, (a: Value, b: Value) => Value>> = {
  floatAdd: (a, b) => result(floatOf(a) + floatOf(b)),
  floatSubtract: (a, b) => result(floatOf(a) - floatOf(b)),
  floatMultiply: (a, b) => result(floatOf(a) * floatOf(b)),
  floatDivide: (a, b) => result(floatOf(a) / floatOf(b)),
  floatLess: (a, b) => constant(Number(floatOf(a) < floatOf(b)), 1),
  floatEqual: (a, b) => constant(Number(floatOf(a) === floatOf(b)), 1),
  floatFromSigned: (a) => result(a.number | 0),
  floatFromUnsigned: (a) => result(a.number),
  floatToInteger: (a) => constant(floatOf(a), 4),
};

export function foldFloat(value: Value, emit: Emitter): Value | undefined {
  const { op, inputs } = value;
  if (inputs.every((input) => input.isNumber)) return EVALUATE[op]?.(inputs[0], inputs[1]);
  if ((op === 'floatAdd' || op === 'floatMultiply' || op === 'floatEqual') && inputs[0].isNumber) inputs.reverse();
  const [a, b] = inputs;
  if (op === 'floatFromUnsigned' && a.isNotNegative) return emit.make('floatFromSigned', 4, a);
  if (op === 'floatLess' && a.isNumber) return isAbove(b, a.number, emit);
  if (!b?.isNumber) return undefined;
  if (op === 'floatLess') return isBelow(a, b.number, emit);
  if (op === 'floatEqual') {
    return floatOf(b) === 0
      ? emit.compare('equal', emit.binary('and', a, ~FLOAT_SIGN), 0)
      : emit.compare('equal', a, b);
  }
  if (op === 'floatMultiply' && b.is(ONE)) return a;
  if (op === 'floatSubtract') return emit.binary('floatAdd', a, b.number ^ FLOAT_SIGN);
  const hasExactInverse = (b.number & FRACTION) === 0 && floatOf(b) !== 0 && Number.isFinite(floatOf(b));
  return op === 'floatDivide' && hasExactInverse ? emit.binary('floatMultiply', a, result(1 / floatOf(b))) : undefined;
}

// Floats of one sign are in the order of their bits, so a comparison with a constant needs no call.

function isBelow(value: Value, bits: number, emit: Emitter): Value {
  if (bits > 0 && bits < FLOAT_SIGN) return emit.compare('less', value, bits);
  return emit.compare('below', constant(bits | FLOAT_SIGN, 4), value);
}

function isAbove(value: Value, bits: number, emit: Emitter): Value {
  if (bits > FLOAT_SIGN) return emit.compare('below', value, bits);
  return emit.compare('less', constant(bits & ~FLOAT_SIGN, 4), value);
}
