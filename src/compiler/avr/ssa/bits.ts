// Which bits of a value may be set. That is also the most that it may be, read without a sign.
import { maskOf, type Routine, type Value, wrap } from './graph.ts';

/** Every bit that a number up to `most` may have. */
export function bitsUpTo(most: number, size: number): number {
  if (most >= maskOf(size)) return maskOf(size);
  return most === 0 ? 0 : 0xffffffff >>> Math.clz32(most);
}

export function trailingZeros(bits: number): number {
  return bits === 0 ? 32 : 31 - Math.clz32(bits & -bits);
}

export function isPowerOfTwo(number: number): boolean {
  return number !== 0 && (number & (number - 1)) === 0;
}

function withoutLowest(bits: number, count: number): number {
  return count >= 32 ? 0 : ((bits >>> count) << count) >>> 0;
}

export function possibleBits(value: Value): number {
  const { size, inputs } = value;
  const [a, b] = inputs;
  switch (value.op) {
    case 'add':
      return withoutLowest(bitsUpTo(a.bits + b.bits, size), trailingZeros(a.bits | b.bits));
    case 'multiply':
      return withoutLowest(bitsUpTo(a.bits * b.bits, size), trailingZeros(a.bits) + trailingZeros(b.bits));
    case 'and':
      return (a.bits & b.bits) >>> 0;
    case 'or':
    case 'xor':
      return (a.bits | b.bits) >>> 0;
    case 'shiftLeft':
      return b.isNumber ? wrap(a.bits << b.number, size) : bitsUpTo(a.bits * ((1 << Math.min(b.bits, 31)) >>> 0), size);
    case 'shiftRight':
      return b.isNumber ? a.bits >>> b.number : bitsUpTo(a.bits, size);
    case 'divide':
      return bitsUpTo(b.isNumber && b.number > 0 ? Math.floor(a.bits / b.number) : a.bits, size);
    case 'remainder':
      return bitsUpTo(Math.min(a.bits, Math.max(b.bits - 1, 0)), size);
    case 'extend':
    case 'cut':
      return wrap(a.bits, size);
    case 'equal':
    case 'below':
    case 'less':
    case 'floatLess':
    case 'floatEqual':
      return 1;
    case 'phi':
      return (
        (inputs.reduce((bits, input) => (input.op === 'anything' ? bits : bits | input.bits), 0) & value.bits) >>> 0
      );
    case 'call':
      return wrap((value.callee as Routine).resultBits & value.bits, size);
    default:
      return value.bits;
  }
}
