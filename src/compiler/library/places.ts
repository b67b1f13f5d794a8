import type { Count } from './intrinsics.ts';

/** Past the end of any list or string. */
export const END = 0x7fff;

/**
 * An index that counts from the end when it is negative, brought within a length.
 * @inline
 */
export function placeIn(index: number, length: Count): Count {
  const whole = Math.trunc(index);
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}
