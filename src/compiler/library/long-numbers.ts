// Whole numbers of many bytes, the lowest first, for finding a float's digits. Those that meet have one length.
import type { Int, u8, u32 } from '../../kit/numbers.ts';

export type Long = Uint8Array;
export type Sign = Int<-1, 1>;

/** `value * 2 ** power`. */
export function newLong(length: Int<1, 24>, value: u32, power: u8): Long {
  const long = new Uint8Array(length);
  let index: u8 = power >> 3;
  for (let rest = value; rest !== 0; rest >>>= 8) {
    long[index] = rest & 0xff;
    index++;
  }
  multiply(long, 1 << (power & 7));
  return long;
}

export function multiply(long: Long, factor: u8): void {
  let carry: u8 = 0;
  for (let index = 0; index < long.length; index++) {
    const product = long[index] * factor + carry;
    long[index] = product & 0xff;
    carry = product >> 8;
  }
}

export function subtract(long: Long, smaller: Long): void {
  let carry: Int<-1, 0> = 0;
  for (let index = 0; index < long.length; index++) {
    const difference: number = long[index] - smaller[index] + carry;
    long[index] = difference & 0xff;
    carry = difference >> 8;
  }
}

/** The sign of `first + second * times - other`. */
export function compareSum(first: Long, second: Long, times: Int<0, 1>, other: Long): Sign {
  let carry: Sign = 0;
  let anyBits: u8 = 0;
  for (let index = 0; index < first.length; index++) {
    const sum: number = first[index] + second[index] * times - other[index] + carry;
    anyBits |= sum & 0xff;
    carry = sum >> 8;
  }
  return carry === 0 && anyBits !== 0 ? 1 : carry;
}
