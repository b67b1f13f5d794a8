// `Math.random` on every target. Each run of `start`, `update` or `draw` counts from a place that the seed and the tick
// decide, and each number is a hash of the count. So a board may run `draw` many times or not at all, and nothing changes.
import type { u32 } from './numbers.ts';

/** 2³² over the golden ratio: steps of it visit every count, far apart. */
const STEP = 0x9e3779b9;
/** Any odd number that is no small multiple of the step keeps the runs of neighbouring moments apart. */
const MOMENT_STEP = 0x6c8e9cf5;
/** A float32 holds 24 bits. */
export const SMALLEST_FRACTION = 2 ** -24;

const CHANCE: { count: u32 } = { count: 0 };

/** What `Math.random` gives: a multiple of 2⁻²⁴, from 0 up to but not including 1. */
export function randomFraction(): number {
  CHANCE.count = (CHANCE.count + STEP) >>> 0;
  // MurmurHash3's finaliser.
  let bits: u32 = CHANCE.count;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b) >>> 0;
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0;
  return ((bits ^ (bits >>> 16)) >>> 8) * SMALLEST_FRACTION;
}

/** Begins the fixed sequence of set-up. */
export function restartChance(): void {
  CHANCE.count = 0;
}

/** Begins the sequence of one moment of play. It only writes, so a board that never asks for a number drops it. */
export function beginChance(key: u32, moment: u32): void {
  CHANCE.count = (key ^ Math.imul(moment, MOMENT_STEP)) >>> 0;
}
