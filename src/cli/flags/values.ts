// Parsers for the values of flags that several commands take.
import { InvalidArgumentError, Option } from 'commander';
import type { Rows } from '../../kit/game.ts';

/** Commander's parser for a whole number in a range. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

export const parseSeed = wholeNumber(0, 0xffffffff);
export const parseTicks = wholeNumber(0, 1_000_000_000);

/** The `--rows` flag, whose value is a `Rows`. */
export function rowsOption(): Option {
  return new Option('--rows <rows>', 'the height of the pixel screen: 32 or 64').argParser((text): Rows => {
    const rows = Number(text);
    if (rows === 32 || rows === 64) return rows;
    throw new InvalidArgumentError('Allowed choices are 32, 64.');
  });
}

/** For a flag that can be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
