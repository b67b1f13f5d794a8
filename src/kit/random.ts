import { SMALLEST_FRACTION } from './chance.ts';
import { type Clamped, clamped, type FarPosition, MAX_FAR_POSITION, type u16, type u32 } from './numbers.ts';

/** Any number. It is rounded down, and one below 1 counts as 1. */
type Count = Clamped<1, 2147483647>;

const MAX_COUNT = 0x7fffffff;

/** Random numbers that are the same on every machine for the same seed (xorshift32). */
export class Random {
  /** @internal */
  state: u32 = 1;

  /** @internal */
  seed(seed: u32): void {
    this.state = 0x9e3779b9;
    this.stir(seed & 0xffff);
    this.stir(seed >>> 16);
    // Neighbouring seeds differ in few bits, and xorshift needs some rounds to spread those.
    for (let round = 0; round < 8; round++) this.next();
  }

  /** @internal Makes all later numbers depend on a value. */
  stir(value: u16): void {
    this.state = (this.state ^ value) >>> 0;
    // Zero is the one state that xorshift never leaves.
    if (this.state === 0) this.state = 1;
    this.next();
  }

  /** One of 0 to count - 1, each as likely as another to within `count` in 2³². */
  below(count: Count): number {
    count = clamped(count, 1, MAX_COUNT);
    return this.next() % count;
  }

  /** One of the whole numbers `low` to `high`, both included. */
  between(low: FarPosition, high: FarPosition): number {
    low = clamped(low, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    high = clamped(high, -MAX_FAR_POSITION, MAX_FAR_POSITION);
    return low + this.below(high - low + 1);
  }

  /** True one time in `count`. */
  oneIn(count: Count): boolean {
    count = clamped(count, 1, MAX_COUNT);
    return this.below(count) === 0;
  }

  /** A number from 0 up to but not including 1. */
  fraction(): number {
    return (this.next() >>> 8) * SMALLEST_FRACTION;
  }

  /** One of the items of a list, which must not be empty. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Puts the items of a list into a random order, in place. */
  shuffle<Item>(items: { length: number; [index: number]: Item }): void {
    for (let count: u16 = items.length; count > 1; count--) {
      const chosen = this.below(count);
      const item = items[chosen];
      items[chosen] = items[count - 1];
      items[count - 1] = item;
    }
  }

  private next(): u32 {
    let state: u32 = this.state;
    state = (state ^ (state << 13)) >>> 0;
    state = (state ^ (state >>> 17)) >>> 0;
    state = (state ^ (state << 5)) >>> 0;
    this.state = state;
    return state;
  }
}
