// What the analysis knows about a value: which numbers, which objects and which of JavaScript's other values it may be.
import type ts from 'typescript';
import { ANY_32_BITS, clamp, fits, I32, type Interval, U32 } from '../intervals.ts';
import type { HeapObject } from './objects.ts';

export const NUMBER = 1;
/** The number may not be whole, or may be past 32 bits, so it is a float. */
export const FRACTION = 2;
/** The number is, or is worked out from, a `u32` above the largest signed one. */
export const UNSIGNED = 4;
export const FALSE = 8;
export const TRUE = 16;
export const NULL = 32;
export const UNDEFINED = 64;
/** What the kit declares `unknown`, and only compares. */
export const IDENTITY = 128;
/** The identity of something made in play, which says nothing because its address is used again. */
export const FLEETING = 256;
/** The result of something that was refused. Whatever is done with it is let through. */
export const UNKNOWN = 512;

export const BOOLEAN = FALSE | TRUE;
export const MISSING = NULL | UNDEFINED;
const NUMERIC = NUMBER | FRACTION | UNSIGNED;

/** Without `NUMBER`, the interval is empty. */
export interface Value extends Interval {
  readonly flags: number;
  /** In order of their ids. */
  readonly objects: readonly HeapObject[];
  /** Where one of its numbers came from, for messages. */
  readonly origin?: ts.Node;
}

export function flagged(flags: number): Value {
  return { flags, low: Infinity, high: -Infinity, objects: [] };
}

/** No value yet, or none ever. */
export const NOTHING = flagged(0);
export const NO_RESULT = flagged(UNDEFINED);

export function booleanValue(canBeFalse: boolean, canBeTrue: boolean): Value {
  return flagged((canBeFalse ? FALSE : 0) | (canBeTrue ? TRUE : 0));
}

export function numberValue({ low, high }: Interval, flags = 0, origin?: ts.Node): Value {
  if (low > high) return NOTHING;
  const isWhole = low === high && Number.isInteger(low) && fits({ low, high }, ANY_32_BITS);
  const kept = (flags & NUMERIC & ~(isWhole ? FRACTION : 0) & ~(high > I32.high ? 0 : UNSIGNED)) | NUMBER;
  // Adding zero turns -0 into 0.
  return { flags: kept, low: low + 0, high: high + 0, objects: [], origin };
}

/** Every number of a declared type. */
export function rangeValue(range: Interval): Value {
  return numberValue(range, UNSIGNED);
}

export function exactly(number: number, origin?: ts.Node): Value {
  const isWhole = Number.isInteger(number) && fits({ low: number, high: number }, ANY_32_BITS);
  const kept = isWhole ? number : Math.fround(number);
  return numberValue({ low: kept, high: kept }, isWhole ? UNSIGNED : FRACTION, origin);
}

export function referenceTo(objects: readonly HeapObject[]): Value {
  return { ...NOTHING, objects };
}

export function has(value: Value, flags: number): boolean {
  return (value.flags & flags) !== 0;
}

export function isEmpty({ flags, objects }: Value): boolean {
  return flags === 0 && objects.length === 0;
}

/** Whether it has these flags or some of them, and nothing else. */
export function isOnly(value: Value, flags: number): boolean {
  const allowed = flags & NUMBER ? flags | NUMERIC : flags;
  return value.objects.length === 0 && value.flags !== 0 && (value.flags & ~allowed) === 0;
}

export function isWhole(value: Value): boolean {
  return isOnly(value, NUMBER) && !has(value, FRACTION);
}

/** Whether it is known when the program is built. What is made in play is another object each time. */
export function isConstant(value: Value): boolean {
  const { flags, objects } = value;
  if (flags === 0) return objects.length === 1 && !objects[0].site;
  if (objects.length > 0) return false;
  return has(value, NUMBER)
    ? isOnly(value, NUMBER) && value.low === value.high
    : [FALSE, TRUE, NULL, UNDEFINED].includes(flags);
}

export function numbersOf(value: Value): Value {
  return isOnly(value, NUMBER) ? value : numberValue(value, value.flags, value.origin);
}

export function withoutFlags(value: Value, flags: number): Value {
  if (!has(value, flags)) return value;
  if (flags & NUMBER) return { ...flagged(value.flags & ~(flags | NUMERIC)), objects: value.objects };
  return { ...value, flags: value.flags & ~flags };
}

/** The same, but with other numbers. */
export function withNumbers(value: Value, numbers: Value): Value {
  return join(withoutFlags(value, NUMBER), numbers);
}

/** The whole numbers that it may be, within the one 32-bit type that a checked run holds them to. */
export function wholeRange(value: Value): Interval {
  const range = has(value, FRACTION) ? { low: Math.trunc(value.low) + 0, high: Math.trunc(value.high) + 0 } : value;
  return clamp(range, range.low < 0 || has(value, FRACTION) ? I32 : U32);
}

/** A value that covers both. It is `a` itself when that covers `b` already. */
export function join(a: Value, b: Value): Value {
  if (a === b) return a;
  const objects = mergeObjects(a.objects, b.objects);
  const flags = a.flags | b.flags;
  if (objects === a.objects && flags === a.flags && b.low >= a.low && b.high <= a.high) return a;
  return { flags, low: Math.min(a.low, b.low), high: Math.max(a.high, b.high), objects, origin: a.origin ?? b.origin };
}

/** Like joining one by one, but quick for many objects. */
export function joinAll(values: readonly Value[]): Value {
  if (values.length <= 4) return values.reduce(join, values[0] ?? NOTHING);
  const objects = [...new Set(values.flatMap((value) => value.objects))].sort((a, b) => a.id - b.id);
  const rest = values.reduce((all, value) => join(all, { ...value, objects: all.objects }), NOTHING);
  return { ...rest, objects };
}

/** What is in both. */
export function meet(a: Value, b: Value): Value {
  const range = { low: Math.max(a.low, b.low), high: Math.min(a.high, b.high) };
  const isFraction = has(a, FRACTION) && has(b, FRACTION);
  const whole = { low: Math.ceil(range.low), high: Math.floor(range.high) };
  const numbers = numberValue(isFraction ? range : whole, (a.flags & UNSIGNED) | (isFraction ? FRACTION : 0), a.origin);
  return join({ ...flagged(a.flags & b.flags & ~NUMERIC), objects: sift(a.objects, b.objects, true) }, numbers);
}

/** What is left of `a` when it is known not to be in `b`. */
export function except(a: Value, b: Value): Value {
  const rest = { ...flagged(a.flags & ~b.flags & ~NUMERIC), objects: sift(a.objects, b.objects, false) };
  const isCovered = fits(a, b) && (has(b, FRACTION) || !has(a, FRACTION));
  if (isCovered) return rest;
  if (has(a, FRACTION)) return join(rest, numbersOf(a));
  const low = a.low >= b.low && a.low <= b.high ? Math.floor(b.high) + 1 : a.low;
  const high = a.high >= b.low && a.high <= b.high ? Math.ceil(b.low) - 1 : a.high;
  return join(rest, numberValue({ low, high }, a.flags, a.origin));
}

export const ANY_NUMBER = numberValue({ low: -Infinity, high: Infinity }, FRACTION);

function sift(objects: readonly HeapObject[], others: readonly HeapObject[], isKept: boolean): readonly HeapObject[] {
  if (objects.length === 0) return objects;
  const set = new Set(others);
  return objects.filter((object) => set.has(object) === isKept);
}

function mergeObjects(a: readonly HeapObject[], b: readonly HeapObject[]): readonly HeapObject[] {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  const merged: HeapObject[] = [];
  let next = 0;
  for (const object of a) {
    for (; next < b.length && b[next].id <= object.id; next++) if (b[next] !== object) merged.push(b[next]);
    merged.push(object);
  }
  return merged.length === a.length && next === b.length ? a : merged.concat(b.slice(next));
}
