// The array methods and roundings that run on a board. The compiler translates a fresh copy for each call, so each is as narrow as
// its own array and arguments allow. This file is only ever translated, never run, so it has no constants or imports.

export function fill<Item>(items: Item[], value: Item, start = 0, end = 0x7fffffff): Item[] {
  const first = start < 0 ? Math.max(items.length + start, 0) : Math.min(start, items.length);
  const last = end < 0 ? Math.max(items.length + end, 0) : Math.min(end, items.length);
  for (let index = first; index < last; index++) items[index] = value;
  return items;
}

export function indexOf<Item>(items: Item[], wanted: Item): number {
  for (let index = 0; index < items.length; index++) if (items[index] === wanted) return index;
  return -1;
}

export function includes<Item>(items: Item[], wanted: Item): boolean {
  for (const item of items) if (item === wanted) return true;
  return false;
}

export function ceil(dividend: number, divisor: number): number {
  return Math.floor(dividend / divisor) + Number(dividend % divisor !== 0);
}

/** A half goes upwards, also below zero. Adding it before dividing could overflow. */
export function round(dividend: number, divisor: number): number {
  const quotient = Math.trunc(dividend / divisor);
  const over = Math.abs(dividend % divisor);
  const under = Math.abs(divisor) - over;
  return dividend < 0 === divisor < 0 ? quotient + Number(over >= under) : quotient - Number(over > under);
}
