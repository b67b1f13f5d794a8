// Parsers for the values of flags that several commands take.
import { InvalidArgumentError } from 'commander';

/** Commander's parser for a whole number in a range. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

export const parseSeed = wholeNumber(0, 0xffffffff);
