// The analysis of reading and writing fields and elements.
import { fits, type Interval, overlaps, spanning, wrap } from '../intervals.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { type HeapObject, joinAll, type ListObject, Refusal, type Slot } from './heap.ts';
import { exact, stored } from './numbers.ts';
import { NONE, numberValue, objectsOf, type Value } from './values.ts';

/** A constant table is looked at item by item when an index reaches no more than this many. */
const MOST_ITEMS_TOLD_APART = 32;
/** Each costs a comparison, so a larger table should be an array. */
const MOST_NUMBERED_KEYS = 256;

export function readField(object: HeapObject, name: string): Value {
  if (object.kind === 'record') return object.field(name).value;
  if (name !== 'length') throw new Refusal(MESSAGES.arrayMethod(name));
  return numberValue(spanning(object.items.length));
}

/** False when a field that never changes, such as a `kind`, has none of these values. */
export function mayHold(object: HeapObject, name: string, value: Value): boolean {
  const slot = object.kind === 'record' ? object.fields.get(name) : undefined;
  if (!slot || slot.isWritten) return true;
  if (slot.value.kind === 'number' && value.kind === 'number') return overlaps(slot.value, value);
  return value.kind !== 'reference' || objectsOf(slot.value).some((each) => value.objects.has(each));
}

export function readElement(objects: readonly HeapObject[], index: Value): Value {
  if (objects.length === 0 || index.kind === 'none') return NONE;
  if (objects[0].kind === 'record') {
    return joinAll(keysOf(index, objects).flatMap((key) => objects.map((object) => readField(object, key))));
  }
  const range = indexRange(objects as ListObject[], index);
  return joinAll((objects as ListObject[]).map((list) => itemsWithin(list, range)));
}

/** The names that `record[key]` may read. */
export function keysOf(key: Value, records: readonly HeapObject[]): string[] {
  if (key.kind === 'number' && !key.isBoolean && key.high - key.low < MOST_NUMBERED_KEYS) {
    const keys: string[] = [];
    for (let number = key.low; number <= key.high; number++) {
      if (!records.every(({ source }) => number in source)) throw new Refusal(MESSAGES.computedKey());
      keys.push(String(number));
    }
    return keys;
  }
  const names = objectsOf(key).map(({ source }) => source as unknown);
  if (names.length === 0 || !names.every((name) => typeof name === 'string')) throw new Refusal(MESSAGES.computedKey());
  return names;
}

function itemsWithin({ items, slot }: ListObject, { low, high }: Interval): Value {
  if (slot.isWritten || high - low >= MOST_ITEMS_TOLD_APART) return slot.value;
  return joinAll(items.slice(Math.max(low, 0), high + 1));
}

function indexRange(lists: readonly ListObject[], index: Value): Interval {
  if (index.kind !== 'number') throw new Refusal(MESSAGES.mixedKinds());
  const [range] = exact([index]);
  const length = Math.max(...lists.map(({ items }) => items.length));
  if (length > 0 && !overlaps(range, { low: 0, high: length - 1 })) throw new Refusal(MESSAGES.outOfBounds(length));
  return range;
}

/** These two return whether any cell grew. */
export function writeField(objects: readonly HeapObject[], name: string, value: Value, limit: Limit): boolean {
  return objects.reduce((hasGrown, object) => {
    if (object.kind !== 'record') throw new Refusal(MESSAGES.resize(name));
    if (typeof Reflect.get(object.source, name) === 'function') throw new Refusal(MESSAGES.closure());
    if (object.accessors(name)?.set) throw new Refusal(MESSAGES.unsupported('A setter', 'Write a method instead.'));
    return write(object.field(name), stored(value, limit), limit) || hasGrown;
  }, false);
}

export function writeElement(objects: readonly HeapObject[], index: Value, value: Value, limit: Limit): boolean {
  if (objects.length === 0 || index.kind === 'none') return false;
  if (objects[0].kind === 'record') {
    throw new Refusal(
      Array.isArray(objects[0].source)
        ? MESSAGES.unsupported('Changing a tuple', 'Use an object with named fields.')
        : MESSAGES.computedKey(),
    );
  }
  const lists = objects as ListObject[];
  indexRange(lists, index);
  return lists.reduce((hasGrown, { wrapsTo, slot, source }) => {
    if (Object.isFrozen(source) && source.length > 0) throw new Refusal(MESSAGES.allocation('An array that changes'));
    if (!wrapsTo || value.kind !== 'number') return write(slot, stored(value, limit), limit) || hasGrown;
    if (!fits(value, wrapsTo) && lists.some((other) => other.wrapsTo !== wrapsTo))
      throw new Refusal(MESSAGES.mixedArrays());
    return write(slot, numberValue(wrap(value, wrapsTo)), wrapsTo) || hasGrown;
  }, false);
}

/** Whether two typed arrays are views of some of the same bytes. */
export function shareBytes({ source: a }: HeapObject, { source: b }: HeapObject): boolean {
  if (a === b || !ArrayBuffer.isView(a) || !ArrayBuffer.isView(b) || a.buffer !== b.buffer) return false;
  return a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength;
}

function write(slot: Slot, value: Value, limit: Limit): boolean {
  const isFirstWrite = !slot.isWritten;
  slot.isWritten = true;
  const hasGrown = slot.addInCycle(value, limit);
  if (slot.value.kind === 'conflict') throw new Refusal(MESSAGES.mixedKinds());
  return hasGrown || isFirstWrite;
}
