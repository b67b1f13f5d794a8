// What holds while a game's modules load and while its `create` runs: chance is one fixed sequence, and loops must end.
import { restartChance } from '../kit/chance.ts';
import { LoopGuard } from './loop-guard.ts';
import { takeOverRandom } from './portable-random.ts';

export const loopGuard = new LoopGuard();

/** What `Math.random` was before each `beginSetUp` that has not ended. */
const outerRandoms: (() => number)[] = [];

/** A bundle calls this and `endSetUp` round the body of each of the author's modules. */
export function beginSetUp(): void {
  outerRandoms.push(takeOverRandom());
  restartChance();
  loopGuard.start();
}

export function endSetUp(): void {
  Math.random = outerRandoms.pop() ?? Math.random;
  if (outerRandoms.length === 0) loopGuard.stop();
}

export function atSetUp<Result>(work: () => Result): Result {
  const depth = outerRandoms.length;
  beginSetUp();
  try {
    return work();
  } finally {
    // A module that threw has not ended its own.
    while (outerRandoms.length > depth) endSetUp();
  }
}
