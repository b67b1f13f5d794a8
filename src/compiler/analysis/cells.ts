// The places that values flow into. Each only ever grows, which is why the analysis ends.
import { clamp, fits, hull, I32, type Interval, U32 } from '../intervals.ts';
import { FRACTION, has, join, NOTHING, NUMBER, type Value } from './values.ts';

/** Has to look again when a cell that it has read grows. */
export interface Watcher {
  lookAgain(): void;
}

/** How many times one store may grow a cell before the cell grows in large steps. */
const PATIENCE = 3;
/** The same, with no cycle in sight. `f(f(x))` is one all the same, as one result serves both calls. */
const MOST_GROWTHS = 20;
// The ends of C's types, and some steps between that keep a sum or two within 16 bits.
const LOW_STEPS = [0, -1, -0x80, -0x400, -0x2000, -0x8000, I32.low];
const HIGH_STEPS = [0x7f, 0xff, 0x3ff, 0x1fff, 0x7fff, 0xffff, I32.high, U32.high];

export class Cell {
  private watchers: Set<Watcher> | undefined;
  private growths: Map<unknown, number> | undefined;

  constructor(public value: Value = NOTHING) {}

  readBy(watcher: Watcher): Value {
    this.watchers ??= new Set();
    this.watchers.add(watcher);
    return this.value;
  }

  /** Returns whether the cell grew. */
  add(value: Value): boolean {
    const before = this.value;
    this.value = join(before, value);
    if (this.value === before) return false;
    for (const watcher of this.watchers ?? []) watcher.lookAgain();
    return true;
  }

  /** For a store that may feed itself, as in `x = x + 1`. `isCycle` is asked only when it matters. */
  addFrom(store: unknown, value: Value, limit?: Interval, isCycle = (): boolean => true): boolean {
    const before = this.value;
    if (!this.add(value)) return false;
    const after = this.value;
    if (!has(before, NUMBER) || (after.low === before.low && after.high === before.high)) return true;
    this.growths ??= new Map();
    const count = (this.growths.get(store) ?? 0) + 1;
    this.growths.set(store, count);
    if (count > MOST_GROWTHS || (count > PATIENCE && isCycle())) this.value = widened(before, after, limit);
    return true;
  }
}

function widened(before: Value, after: Value, limit: Interval | undefined): Value {
  const isFloat = has(after, FRACTION);
  const lowest = LOW_STEPS.find((step) => step <= after.low) ?? (isFloat ? -Infinity : after.low);
  const highest = HIGH_STEPS.find((step) => step >= after.high) ?? (isFloat ? Infinity : after.high);
  const range = {
    low: after.low < before.low ? lowest : after.low,
    high: after.high > before.high ? highest : after.high,
  };
  // A value that is past its limit already would only creep on.
  return { ...after, ...hull(limit && fits(after, limit) ? clamp(range, limit) : range, after) };
}
