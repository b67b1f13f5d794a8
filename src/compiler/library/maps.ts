// `Map`, `Set` and objects whose keys come and go. Each is a list of keys that is searched from its start, which is the
// smallest and, for the few entries that fit a board, quick enough. The compiler drops a list that nothing reads.
import type { u16 } from '../../kit/numbers.ts';
import { type Count, codeAt, cut } from './intrinsics.ts';

const LAST_SERIAL = 0xffff;

class Keyed<Key> {
  keyList: Key[] = [];
  /** They rise, so that a loop can find its place again after entries have been deleted. */
  private serials: u16[] = [];
  private nextSerial: u16 = 0;

  get size(): Count {
    return this.keyList.length;
  }

  has(key: Key): boolean {
    return this.keyList.includes(key);
  }

  keys(): Key[] {
    return [...this.keyList];
  }

  keyAt(index: Count): Key {
    return this.keyList[index];
  }

  serialAt(index: Count): u16 {
    return this.serials[index];
  }

  /** Where a loop goes on, after the entry that was at an index. */
  indexAfter(serial: u16, index: Count): Count {
    let next: Count = Math.min(index + 1, this.serials.length);
    while (next > 0 && this.serials[next - 1] > serial) next--;
    return next;
  }

  protected addKey(key: Key): void {
    if (this.nextSerial === LAST_SERIAL) {
      for (this.nextSerial = 0; this.nextSerial < this.keyList.length; this.nextSerial++)
        this.serials[this.nextSerial] = this.nextSerial;
    }
    this.keyList.push(key);
    this.serials.push(this.nextSerial++);
  }

  protected removeKey(index: Count): void {
    this.keyList.splice(index, 1);
    this.serials.splice(index, 1);
  }

  protected clearKeys(): void {
    cut(this.keyList, 0);
    cut(this.serials, 0);
  }
}

export class OrderedSet<Item> extends Keyed<Item> {
  add(item: Item): this {
    if (!this.has(item)) this.addKey(item);
    return this;
  }

  addAll(items: readonly Item[]): void {
    for (const item of items) this.add(item);
  }

  delete(item: Item): boolean {
    const index = this.keyList.indexOf(item);
    if (index >= 0) this.removeKey(index);
    return index >= 0;
  }

  clear(): void {
    this.clearKeys();
  }

  valueAt(index: Count): Item {
    return this.keyList[index];
  }

  values(): Item[] {
    return this.keys();
  }

  entries(): [Item, Item][] {
    return this.keyList.map((item) => [item, item]);
  }

  toList(): Item[] {
    return this.keys();
  }

  forEach(visit: (item: Item, again: Item, set: this) => void): void {
    for (let index: Count = 0; index < this.size; ) {
      const serial = this.serialAt(index);
      visit(this.keyList[index], this.keyList[index], this);
      index = this.indexAfter(serial, index);
    }
  }
}

export class OrderedMap<Key, Value> extends Keyed<Key> {
  valueList: Value[] = [];

  get(key: Key): Value | undefined {
    const index = this.keyList.indexOf(key);
    return index < 0 ? undefined : this.valueList[index];
  }

  set(key: Key, value: Value): this {
    const index = this.keyList.indexOf(key);
    if (index >= 0) this.valueList[index] = value;
    else {
      this.addKey(key);
      this.valueList.push(value);
    }
    return this;
  }

  addAll(entries: readonly (readonly [Key, Value])[]): void {
    for (const [key, value] of entries) this.set(key, value);
  }

  delete(key: Key): boolean {
    const index = this.keyList.indexOf(key);
    if (index < 0) return false;
    this.removeKey(index);
    this.valueList.splice(index, 1);
    return true;
  }

  clear(): void {
    this.clearKeys();
    cut(this.valueList, 0);
  }

  valueAt(index: Count): Value {
    return this.valueList[index];
  }

  values(): Value[] {
    return [...this.valueList];
  }

  entries(): [Key, Value][] {
    return this.keyList.map((key, index) => [key, this.valueList[index]]);
  }

  toList(): [Key, Value][] {
    return this.entries();
  }

  forEach(visit: (value: Value, key: Key, map: this) => void): void {
    for (let index: Count = 0; index < this.size; ) {
      const serial = this.serialAt(index);
      visit(this.valueList[index], this.keyList[index], this);
      index = this.indexAfter(serial, index);
    }
  }
}

/** Only the functions below know that it is no plain object. */
export class Dictionary<Value> extends OrderedMap<string, Value> {}

const ZERO = 48;
const LONGEST_INDEX = 9;

/** Whether a key is written as an array's index is. */
function isIndex(key: string): boolean {
  if (key.length === 0 || key.length > LONGEST_INDEX || (key.length > 1 && codeAt(key, 0) === ZERO)) return false;
  for (let at = 0; at < key.length; at++) if (codeAt(key, at) < ZERO || codeAt(key, at) > ZERO + 9) return false;
  return true;
}

/** JavaScript lists the keys that are indexes first, in rising order, and then the others as they came. */
function placesInOrder<Value>({ keyList }: Dictionary<Value>): number[] {
  const order = (left: string, right: string): number => {
    if (!isIndex(left) || !isIndex(right)) return Number(isIndex(right)) - Number(isIndex(left));
    return left.length - right.length || (left < right ? -1 : 1);
  };
  return keyList.map((_, place) => place).sort((a, b) => order(keyList[a], keyList[b]));
}

export function lookUp<Value>(dictionary: Dictionary<Value>, key: string): Value | undefined {
  return dictionary.get(key);
}

export function enter<Value>(dictionary: Dictionary<Value>, key: string, value: Value): void {
  dictionary.set(key, value);
}

export function holds<Value>(dictionary: Dictionary<Value>, key: string): boolean {
  return dictionary.has(key);
}

export function remove<Value>(dictionary: Dictionary<Value>, key: string): void {
  dictionary.delete(key);
}

export function keysOf<Value>(dictionary: Dictionary<Value>): string[] {
  return placesInOrder(dictionary).map((place) => dictionary.keyList[place]);
}

export function valuesOf<Value>(dictionary: Dictionary<Value>): Value[] {
  return placesInOrder(dictionary).map((place) => dictionary.valueList[place]);
}

export function entriesOf<Value>(dictionary: Dictionary<Value>): [string, Value][] {
  return placesInOrder(dictionary).map((place) => [dictionary.keyList[place], dictionary.valueList[place]]);
}

export function copyEntries<Value>(target: Dictionary<Value>, source: Dictionary<Value>): void {
  for (let place = 0; place < source.size; place++) target.set(source.keyList[place], source.valueList[place]);
}

export function fromEntries<Value>(entries: readonly (readonly [string | number, Value])[]): Dictionary<Value> {
  const dictionary = new Dictionary<Value>();
  for (const [key, value] of entries) dictionary.set(`${key}`, value);
  return dictionary;
}
