// What the analysis knows about a value: an interval of numbers, or which objects of the snapshot it may be.
import { clamp, fits, hull, I32, type Interval, isSingle, U32 } from '../intervals.ts';
import type { Limit } from '../limits.ts';
import type { HeapObject } from './heap.ts';

export interface NumberValue extends Interval {
  readonly kind: 'number';
  readonly isBoolean: boolean;
  /** Whether it is, or is worked out from, a `u32` above the largest signed number. */
  readonly isUnsigned: boolean;
}

export interface ReferenceValue {
  readonly kind: 'reference';
  readonly objects: ReadonlySet<HeapObject>;
}

/** 'none' is no value yet, or none ever. An 'identity' can only be compared. A 'conflict' mixes kinds, and is refused. */
export type Value = NumberValue | ReferenceValue | { readonly kind: 'none' | 'identity' | 'conflict' };

export const NONE: Value = { kind: 'none' };
export const IDENTITY: Value = { kind: 'identity' };
const CONFLICT: Value = { kind: 'conflict' };

export function numberValue({ low, high }: Interval, isUnsigned = high > I32.high): NumberValue {
  return { kind: 'number', low, high, isBoolean: false, isUnsigned: isUnsigned && high > I32.high };
}

export function booleanValue(canBeFalse: boolean, canBeTrue: boolean): Value {
  if (!canBeFalse && !canBeTrue) return NONE;
  return { kind: 'number', low: canBeFalse ? 0 : 1, high: canBeTrue ? 1 : 0, isBoolean: true, isUnsigned: false };
}

export function referenceTo(objects: Iterable<HeapObject>): Value {
  const set = new Set(objects);
  return set.size > 0 ? { kind: 'reference', objects: set } : NONE;
}

export function objectsOf(value: Value): HeapObject[] {
  return value.kind === 'reference' ? [...value.objects] : [];
}

/** Whether a value is known when the program is built. */
export function isConstant(value: Value): boolean {
  return value.kind === 'number' ? isSingle(value) : value.kind === 'reference' && value.objects.size === 1;
}

/** A value that covers both. It is `a` itself when that covers `b` already. */
export function join(a: Value, b: Value): Value {
  if (b.kind === 'none' || a === b || a.kind === 'conflict') return a;
  if (a.kind === 'none') return b;
  if (a.kind === 'number' && b.kind === 'number') {
    const isBoolean = a.isBoolean && b.isBoolean;
    const isUnsigned = a.isUnsigned || b.isUnsigned;
    const isCovered = fits(b, a) && isBoolean === a.isBoolean && isUnsigned === a.isUnsigned;
    return isCovered ? a : { kind: 'number', ...hull(a, b), isBoolean, isUnsigned };
  }
  if (a.kind === 'reference' && b.kind === 'reference') {
    const added = [...b.objects].filter((object) => !a.objects.has(object));
    if (added.length === 0) return a;
    const [first] = a.objects;
    return added[0].kind === first.kind ? referenceTo([...a.objects, ...added]) : CONFLICT;
  }
  return a.kind === 'number' || b.kind === 'number' || b.kind === 'conflict' ? CONFLICT : IDENTITY;
}

/**
 * The ranges in which operands are compared or divided: all within one 32-bit type, as a checked run makes sure.
 * Undefined when a `u32` meets a number that may be negative.
 */
export function exactRanges(operands: readonly NumberValue[]): NumberValue[] | undefined {
  const isSigned = operands.some(({ low }) => low < 0);
  if (isSigned && operands.some(({ isUnsigned }) => isUnsigned)) return undefined;
  return operands.map((operand) => narrowed(operand, clamp(operand, isSigned ? I32 : U32)));
}

export function narrowed(value: NumberValue, range: Interval): NumberValue {
  return fits(value, range) ? value : { ...numberValue(range, value.isUnsigned), isBoolean: value.isBoolean };
}

/** A place that values are stored in: a variable, a field of one object, or all elements of one array. */
export class Cell {
  value: Value = NONE;
  private growths = 0;

  /** Returns whether the cell grew. */
  add(value: Value): boolean {
    const before = this.value;
    this.value = join(before, value);
    return this.value !== before;
  }

  /** For a cell that may feed itself, as in `x = x + 1`. It soon grows in large steps, so that the analysis ends. */
  addInCycle(value: Value, limit: Limit): boolean {
    const before = this.value;
    if (!this.add(value)) return false;
    const after = this.value;
    if (++this.growths <= PATIENCE || before.kind !== 'number' || after.kind !== 'number' || after.isBoolean)
      return true;
    const low = after.low < before.low ? (LOW_STEPS.find((step) => step <= after.low) ?? after.low) : after.low;
    const high = after.high > before.high ? (HIGH_STEPS.find((step) => step >= after.high) ?? after.high) : after.high;
    const widened = typeof limit === 'object' ? clamp({ low, high }, limit) : { low, high };
    this.value = numberValue(hull(widened, after));
    return true;
  }
}

const PATIENCE = 3;
// The ends of C's types, and some steps between that keep a sum or two within 16 bits.
const LOW_STEPS = [0, -1, -0x80, -0x400, -0x2000, -0x8000, I32.low];
const HIGH_STEPS = [0x7f, 0xff, 0x3ff, 0x1fff, 0x7fff, 0xffff, I32.high, U32.high];
