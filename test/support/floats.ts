// Seeded float32s for property tests.
import { floatFrom } from '../../src/compiler/library/intrinsics.ts';
import { Random } from '../../src/kit/random.ts';

function randomWords(count) {
  const random = new Random();
  random.seed(count);
  return Array.from({ length: count }, () => random.below(2 ** 32));
}

/** Finite floats of every size and both signs. */
export function anyFloats(count) {
  return randomWords(count).map(floatFrom).filter(Number.isFinite);
}

export function floatsBetween(low, high, count) {
  return randomWords(count).map((word) => Math.fround(low + (word / 2 ** 32) * (high - low)));
}
