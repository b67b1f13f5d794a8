// The methods of arrays and typed arrays, each with its list as the first parameter. The compiler translates a copy for
// each list and each callback. A function marked `@inline` is written out at each call, and has only plain statements.
import { type Count, cut, finishText, newList, newListLike, newText, resize, shorten } from './intrinsics.ts';
import { END, placeIn } from './places.ts';
import { append } from './text.ts';

type Visit<Item, Result> = (item: Item, index: number, list: Item[]) => Result;
type Fold<Item, Sum> = (sum: Sum, item: Item, index: number, list: Item[]) => Sum;
type Order<Item> = (left: Item, right: Item) => number;

// Growing and shrinking

export function push<Item>(list: Item[], item: Item): Count {
  const { length } = list;
  resize(list, length + 1);
  list[length] = item;
  return length + 1;
}

export function pushAll<Item>(list: Item[], items: Item[]): Count {
  const { length } = list;
  const count = items.length;
  resize(list, length + count);
  for (let index = 0; index < count; index++) list[length + index] = items[index];
  return list.length;
}

/** `list[index] = item`, where the index may be the length. */
export function put<Item>(list: Item[], index: Count, item: Item): void {
  if (index === list.length) resize(list, index + 1);
  list[index] = item;
}

export function setLength<Item>(list: (Item | undefined)[], length: Count): void {
  const before = list.length;
  if (length <= before) cut(list, length);
  else {
    resize(list, length);
    for (let index = before; index < length; index++) list[index] = undefined;
  }
}

export function pop<Item>(list: Item[]): Item | undefined {
  const { length } = list;
  if (length === 0) return undefined;
  const item = list[length - 1];
  cut(list, length - 1);
  return item;
}

export function shift<Item>(list: Item[]): Item | undefined {
  if (list.length === 0) return undefined;
  const item = list[0];
  close(list, 0, 1);
  return item;
}

/** @inline */
export function unshift<Item>(list: Item[], ...items: Item[]): Count {
  insert(list, 0, items);
  return list.length;
}

/** @inline */
export function splice<Item>(list: Item[], start: number, count = END, ...items: Item[]): Item[] {
  const first = placeIn(start, list.length);
  const removed = Math.min(Math.max(Math.trunc(count), 0), list.length - first);
  const taken = part(list, first, removed);
  close(list, first, removed);
  items.length > 0 && insert(list, first, items);
  return taken;
}

function close<Item>(list: Item[], start: Count, count: Count): void {
  const end: Count = list.length - count;
  for (let index = start; index < end; index++) list[index] = list[index + count];
  cut(list, end);
}

function insert<Item>(list: Item[], start: Count, items: Item[]): void {
  const { length } = list;
  resize(list, length + items.length);
  for (let index = length; index > start; index--) list[index - 1 + items.length] = list[index - 1];
  copyInto(list, start, items);
}

// Making

/** @inline */
export function holes(length: Count): undefined[] {
  const list = newList<undefined>(length);
  fill(list, undefined);
  return list;
}

export function copyInto<Item>(list: Item[], start: Count, items: readonly Item[]): void {
  for (let index = 0; index < items.length; index++) list[start + index] = items[index];
}

/** A typed array's `set`. */
export function set<Item>(list: Item[], items: readonly Item[], start: Count = 0): void {
  copyInto(list, start, items);
}

export function generateInto<Item>(list: Item[], make: (nothing: undefined, index: number) => Item): void {
  for (let index = 0; index < list.length; index++) list[index] = make(undefined, index);
}

export function mapInto<Item, Result>(results: Result[], list: Item[], convert: Visit<Item, Result>): void {
  for (let index = 0; index < results.length && index < list.length; index++)
    results[index] = convert(list[index], index, list);
}

/** @inline */
export function map<Item, Result>(list: Item[], convert: Visit<Item, Result>): Result[] {
  const results = newListLike<Result>(list, list.length);
  mapInto(results, list, convert);
  return results;
}

/** @inline */
export function filter<Item>(list: Item[], isKept: Visit<Item, unknown>): Item[] {
  const kept = newListLike<Item>(list, list.length);
  return shorten(kept, keepInto(kept, list, isKept));
}

function keepInto<Item>(kept: Item[], list: Item[], isKept: Visit<Item, unknown>): Count {
  let count: Count = 0;
  for (let index = 0; index < kept.length && index < list.length; index++) {
    const item = list[index];
    if (isKept(item, index, list)) kept[count++] = item;
  }
  return count;
}

/** @inline */
export function slice<Item>(list: Item[], start = 0, end = END): Item[] {
  const first = placeIn(start, list.length);
  return part(list, first, Math.max(placeIn(end, list.length) - first, 0));
}

/** @inline */
function part<Item>(list: Item[], start: Count, count: Count): Item[] {
  const items = newListLike<Item>(list, count);
  copyFrom(items, list, start);
  return items;
}

function copyFrom<Item>(items: Item[], list: Item[], start: Count): void {
  for (let index = 0; index < items.length; index++) items[index] = list[start + index];
}

/** @inline */
export function concat<Item>(list: Item[], ...others: (Item | Item[])[]): Item[] {
  const joined = newList<Item>(list.length + countIn(others));
  copyInto(joined, 0, list);
  flattenInto(joined, list.length, others);
  return joined;
}

/** @inline */
export function flat<Item>(list: (Item | Item[])[], depth = 1): Item[] {
  const items = newList<Item>(depth === 1 ? countIn(list) : countDeeply(list, depth));
  depth === 1 ? flattenInto(items, 0, list) : flattenDeeply(items, 0, list, depth);
  return items;
}

/** @inline */
export function flatMap<Item, Result>(list: Item[], convert: Visit<Item, Result | Result[]>): Result[] {
  return flat(map(list, convert));
}

function countIn<Item>(list: (Item | Item[])[]): Count {
  let count: Count = 0;
  for (const item of list) count += Array.isArray(item) ? item.length : 1;
  return count;
}

function flattenInto<Item>(items: Item[], start: Count, list: (Item | Item[])[]): void {
  let at: Count = start;
  for (const item of list) {
    if (Array.isArray(item)) for (const inner of item) items[at++] = inner;
    else items[at++] = item;
  }
}

function countDeeply<Item>(list: Item[], depth: number): Count {
  let count: Count = 0;
  for (const item of list) count += Array.isArray(item) && depth >= 1 ? countDeeply(item, depth - 1) : 1;
  return count;
}

function flattenDeeply<Item>(items: Item[], start: Count, list: Item[], depth: number): Count {
  let at: Count = start;
  for (const item of list) {
    if (Array.isArray(item) && depth >= 1) at = flattenDeeply(items, at, item, depth - 1);
    else items[at++] = item;
  }
  return at;
}

/** @inline */
export function withItem<Item>(list: Item[], index: number, item: Item): Item[] {
  const copy = slice(list);
  copy[index < 0 ? index + list.length : index] = item;
  return copy;
}

/** @inline */
export function toSorted<Item>(list: Item[], order?: Order<Item>): Item[] {
  return sort(slice(list), order);
}

/** @inline */
export function toReversed<Item>(list: Item[]): Item[] {
  return reverse(slice(list));
}

// Outside a loop's head, `keys`, `values` and `entries` give lists, and `next` takes from one.

/** @inline */
export function keys<Item>(list: Item[]): number[] {
  return Array.from(list, (_, index) => index);
}

/** @inline */
export function values<Item>(list: Item[]): Item[] {
  return [...list];
}

/** @inline */
export function entries<Item>(list: Item[]): [number, Item][] {
  return Array.from(list, (item, index) => [index, item]);
}

/** @inline */
export function next<Item>(list: Item[]): { done: boolean; value: Item | undefined } {
  return { done: list.length === 0, value: shift(list) };
}

// What `Object.keys` and its kin, and `in`, make of a list.

export function keysAsObject<Item>(list: Item[]): string[] {
  return Array.from(list, (_, index) => `${index}`);
}

export function valuesAsObject<Item>(list: Item[]): Item[] {
  return [...list];
}

export function entriesAsObject<Item>(list: Item[]): [string, Item][] {
  return Array.from(list, (item, index) => [`${index}`, item]);
}

/** @inline */
export function hasIndex<Item>(list: Item[], index: number): boolean {
  return index >= 0 && index < list.length;
}

// Changing in place

/** @inline */
export function fill<Item>(list: Item[], item: Item, start = 0, end = END): Item[] {
  fillBetween(list, item, placeIn(start, list.length), placeIn(end, list.length));
  return list;
}

function fillBetween<Item>(list: Item[], item: Item, start: Count, end: Count): void {
  for (let index = start; index < end; index++) list[index] = item;
}

/** @inline */
export function reverse<Item>(list: Item[]): Item[] {
  reverseFirst(list, list.length);
  return list;
}

function reverseFirst<Item>(list: Item[], count: Count): void {
  for (let low: Count = 0, end = count; low + 1 < end; low++) {
    end--;
    [list[low], list[end]] = [list[end], list[low]];
  }
}

/** @inline */
export function copyWithin<Item>(list: Item[], target: number, start = 0, end = END): Item[] {
  const at = placeIn(target, list.length);
  const first = placeIn(start, list.length);
  copyInto(list, at, part(list, first, Math.max(Math.min(placeIn(end, list.length) - first, list.length - at), 0)));
  return list;
}

/** @inline */
export function sort<Item>(list: Item[], order?: Order<Item>): Item[] {
  // The callback may put another list where this one came from.
  const sorted = list;
  order
    ? sortBy(list, order)
    : Array.isArray(list)
      ? sortBy(list, (a, b) => Number(`${a}` > `${b}`) - Number(`${a}` < `${b}`))
      : sortBy(list as number[], (a, b) => Number(a > b) - Number(a < b));
  return sorted;
}

/**
 * It asks the same questions as Node and Chromium do of a list of under 64, so even an order by chance comes out alike:
 * it finds the run at the start, and inserts each later item by halving.
 */
function sortBy<Item>(list: Item[], order: Order<Item>): void {
  let sorted: Count = 1;
  let isFalling = false;
  for (; sorted < list.length; sorted++) {
    const falls = order(list[sorted], list[sorted - 1]) < 0;
    if (sorted === 1) isFalling = falls;
    else if (falls !== isFalling) break;
  }
  if (isFalling) reverseFirst(list, sorted);
  for (; sorted < list.length; sorted++) {
    const item = list[sorted];
    let low: Count = 0;
    for (let high = sorted; low < high; ) {
      const middle: Count = (low + high) >> 1;
      if (order(item, list[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let index = sorted; index > low; index--) list[index] = list[index - 1];
    list[low] = item;
  }
}

// Looking through. A callback may shorten the list, and what it adds is not visited.

export function forEach<Item>(list: Item[], visit: Visit<Item, unknown>): void {
  const { length } = list;
  for (let index = 0; index < length && index < list.length; index++) visit(list[index], index, list);
}

export function some<Item>(list: Item[], test: Visit<Item, unknown>): boolean {
  const { length } = list;
  for (let index = 0; index < length && index < list.length; index++) if (test(list[index], index, list)) return true;
  return false;
}

export function every<Item>(list: Item[], test: Visit<Item, unknown>): boolean {
  const { length } = list;
  for (let index = 0; index < length && index < list.length; index++) if (!test(list[index], index, list)) return false;
  return true;
}

export function findIndex<Item>(list: Item[], test: Visit<Item, unknown>): number {
  const { length } = list;
  for (let index = 0; index < length && index < list.length; index++) if (test(list[index], index, list)) return index;
  return -1;
}

export function find<Item>(list: Item[], test: Visit<Item, unknown>): Item | undefined {
  const { length } = list;
  for (let index = 0; index < length && index < list.length; index++) {
    const item = list[index];
    if (test(item, index, list)) return item;
  }
  return undefined;
}

export function findLastIndex<Item>(list: Item[], test: Visit<Item, unknown>): number {
  for (let end = list.length; end > 0; end--)
    if (end <= list.length && test(list[end - 1], end - 1, list)) return end - 1;
  return -1;
}

export function findLast<Item>(list: Item[], test: Visit<Item, unknown>): Item | undefined {
  for (let end = list.length; end > 0; end--) {
    if (end > list.length) continue;
    const item = list[end - 1];
    if (test(item, end - 1, list)) return item;
  }
  return undefined;
}

/** @inline */
export function reduce<Item>(list: Item[], fold: Fold<Item, Item>, ...first: Item[]): Item {
  return first.length > 0 ? foldFrom(list, fold, first[0], 0) : foldFrom(list, fold, list[0], 1);
}

function foldFrom<Item, Sum>(list: Item[], fold: Fold<Item, Sum>, first: Sum, start: Count): Sum {
  const { length } = list;
  let sum = first;
  for (let index = start; index < length && index < list.length; index++) sum = fold(sum, list[index], index, list);
  return sum;
}

/** @inline */
export function reduceRight<Item>(list: Item[], fold: Fold<Item, Item>, ...first: Item[]): Item {
  const { length } = list;
  return first.length > 0 ? foldBack(list, fold, first[0], length) : foldBack(list, fold, list[length - 1], length - 1);
}

function foldBack<Item, Sum>(list: Item[], fold: Fold<Item, Sum>, first: Sum, start: Count): Sum {
  let sum = first;
  for (let end = start; end > 0; end--) if (end <= list.length) sum = fold(sum, list[end - 1], end - 1, list);
  return sum;
}

export function indexOf<Item>(list: Item[], wanted: Item, start = 0): number {
  for (let index = placeIn(start, list.length); index < list.length; index++) if (list[index] === wanted) return index;
  return -1;
}

export function lastIndexOf<Item>(list: Item[], wanted: Item, last = END): number {
  const start = last < 0 ? list.length + last + 1 : Math.min(last + 1, list.length);
  for (let end = start; end > 0; end--) if (list[end - 1] === wanted) return end - 1;
  return -1;
}

/** @inline */
export function includes<Item>(list: Item[], wanted: Item, start = 0): boolean {
  return indexOf(list, wanted, start) >= 0;
}

/** @inline */
export function at<Item>(list: Item[], index: number): Item | undefined {
  const whole = Math.trunc(index);
  const place = whole < 0 ? whole + list.length : whole;
  return place >= 0 && place < list.length ? list[place] : undefined;
}

// `Math.min` and `Math.max` of a list. Only an empty one gives Infinity.

export function leastItem<Item extends number>(list: Item[]): number {
  let result: number = list[0];
  for (const item of list) result = Math.min(result, item);
  return result;
}

export function greatestItem<Item extends number>(list: Item[]): number {
  let result: number = list[0];
  for (const item of list) result = Math.max(result, item);
  return result;
}

/** @inline */
export function least(list: number[]): number {
  return list.length === 0 ? Infinity : leastItem(list);
}

/** @inline */
export function greatest(list: number[]): number {
  return list.length === 0 ? -Infinity : greatestItem(list);
}

// As text

export function join<Item>(list: Item[], separator = ','): string {
  if (list.length === 0) return '';
  let length: Count = (list.length - 1) * separator.length;
  let last = '';
  for (const item of list) {
    last = `${item ?? ''}`;
    length += last.length;
  }
  // To the compiler, the last item's text stands for all of them.
  const text = newText(length, last, separator);
  let at: Count = 0;
  for (let index = 0; index < list.length; index++) {
    if (index > 0 && separator !== '') at = append(text, at, separator);
    at = append(text, at, `${list[index] ?? ''}`);
  }
  return finishText(text, at);
}

/** @inline */
export function asText<Item>(list: Item[]): string {
  return join(list);
}
