// Puts the kit's chance in the place of `Math.random` while a game's code runs, and leaves the host its own.
import { randomFraction } from '../kit/chance.ts';

/**
 * A game may keep this function, as `const { random } = Math` does, and later be played by another copy of this module.
 * So it hands over to whichever stands in `Math` at the time.
 */
export function portableRandom(): number {
  return Math.random === portableRandom ? randomFraction() : Math.random();
}

/** Returns the function to put back. */
export function takeOverRandom(): () => number {
  const outer = Math.random;
  Math.random = portableRandom;
  return outer;
}

export function withPortableRandom<Result>(work: () => Result): Result {
  const outer = takeOverRandom();
  try {
    return work();
  } finally {
    Math.random = outer;
  }
}
