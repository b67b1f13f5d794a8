// A random program, in a form that can be put beside others and cut down.
import { Random } from '../../../src/kit/random.ts';

export interface Sample {
  /**
   * One line that exports `run§`. Each `§` becomes a number, so that programs in one file share no name. Each
   * `«plain¦part»` is a part, with the simplest text that could stand in its place.
   */
  readonly text: string;
  /** The arguments of each call, in order. */
  readonly calls: readonly number[][];
}

/** A kind of random program. */
export interface Family {
  /** What its programs share. It keeps nothing from call to call. */
  readonly prelude: string;
  /** How many go into one compile. */
  readonly batchSize: number;
  sample(seed: number): Sample;
}

export const part = (plain: string, text: string) => `«${plain}¦${text}»`;

export const sourceOf = ({ text }: Sample, index: number) =>
  text.replace(/«[^¦]*¦|»/g, '').replaceAll('§', `_${index}`);

export class Chooser {
  protected readonly random = new Random();

  constructor(seed: number) {
    this.random.seed(seed);
  }

  protected pick<Item>(items: readonly Item[]): Item {
    return this.random.pick(items);
  }

  protected times<Item>(low: number, high: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.random.between(low, high) }, (_, index) => make(index));
  }
}
