import type { Int, u16, u32 } from './numbers.ts';

/** Random numbers that are the same on every machine for the same seed (xorshift32). */
export class Random {
  private state: u32 = 1;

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

  /** One of 0 to count - 1, each as likely as another to within 1 in 65,000. */
  below(count: Int<1, 65535>): u16 {
    return this.next() % count;
  }

  /** One of `low` to `high`, both included. */
  between(low: Int<-16383, 16383>, high: Int<-16383, 16383>): Int<-16383, 16383> {
    return low + this.below(high - low + 1);
  }

  /** True one time in `count`. */
  oneIn(count: Int<1, 65535>): boolean {
    return this.below(count) === 0;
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
