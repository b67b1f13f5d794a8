// What a checked run can say. It uses no Node API.
import { UserError } from '../../kit/user-error.ts';
import type { Diagnostic, Message } from '../diagnostics.ts';

/** Stops a checked run. A checked bundle has its own copy of this class, so from outside use `faultIn`. */
export class GameFault extends UserError {
  constructor(readonly diagnostic: Diagnostic) {
    const { file, line, column, problem, lineText, fix } = diagnostic;
    super(`${file}:${line}:${column}: ${problem}\n  ${lineText.trim()}\n  ${fix}`);
  }
}

/** The place, the problem and the fix, when an error is the fault of a checked run. */
export function faultIn(error: unknown): Diagnostic | undefined {
  return (error as Partial<GameFault> | undefined)?.diagnostic;
}

const WHOLE_NUMBERS = 'Round it with `Math.floor` or `Math.round`, or use a plain `number`, which holds fractions.';

const say = (problem: string, fix: string): Message => ({ problem, fix });

export const FAULTS = {
  store: (name: string, value: unknown, low: number, high: number) =>
    Number.isInteger(value)
      ? say(
          `${name} holds ${low} to ${high}, and this gives it ${value}.`,
          'Keep it in range with an `if`, `Math.min` or `Math.max`, wrap it with `%` or `&`, or give it a wider type.',
        )
      : say(`${name} holds only whole numbers, and this gives it ${value}.`, fixForWhole(value)),
  argument: (name: string, value: unknown, low: number, high: number) =>
    Number.isInteger(value)
      ? say(
          `${name} takes ${low} to ${high}, and this passes ${value}.`,
          'Keep the value in range with `Math.min` or `Math.max`, or leave the call out when it is not.',
        )
      : say(`${name} takes only whole numbers, and this passes ${value}.`, fixForWhole(value)),
  index: (name: string, index: number, length: number) =>
    say(
      `Index ${index} is outside ${name}, whose length is ${length}.`,
      'Indexes run from 0 to the length less 1. Test the index first.',
    ),
  appending: (name: string, index: number) =>
    say(`Index ${index} is just past the end of ${name}, and a board's list does not grow that way.`, 'Use `push`.'),
  undefinedAsText: (name: string) =>
    say(`${name} is undefined here, where it is turned into text.`, fixForAbsent(undefined)),
  fractionalIndex: (name: string, index: number) =>
    say(`An index of ${name} must be a whole number, and this is ${index}.`, 'Round it down with `Math.floor`.'),
  absent: (name: string, value: unknown) => say(`${name} is ${value} here, where it is used.`, fixForAbsent(value)),
  notANumber: () =>
    say(
      'This gives NaN, which a board does not have.',
      'Test the values first. NaN comes from 0 / 0, Infinity - Infinity, the root of a negative number and the like.',
    ),
  notAFunction: (name: string) =>
    say(`${name} is no function here, and this calls it.`, 'Test it first, or call it with `?.()`.'),
  divisionByZero: () => say('This divides by zero.', 'Test the divisor first: `count === 0 ? 0 : …`.'),
  rounded: () =>
    say(
      'This is past 2⁵³, where JavaScript rounds and a board does not.',
      'Multiply with `Math.imul(a, b)`, which keeps the low 32 bits on both.',
    ),
  beyond32Bits: (value: number) =>
    say(
      `This comes to ${value}, which does not fit the 32 bits in which a board computes it.`,
      'Divide before you multiply, use smaller units, or wrap it on purpose with `| 0` or `>>> 0`.',
    ),
  tooLargeToRound: (value: number) =>
    say(
      `This makes a whole number of ${value}, which does not fit the 32 bits that a board has for one.`,
      'Limit it first with `Math.min` and `Math.max`.',
    ),
  endless: (rounds: number) =>
    say(
      `This loop, or one that holds it, does not end: this tick has run ${rounds.toLocaleString('en')} rounds.`,
      'Input and time stand still during `update`. Do one step in each tick, with an `if` in place of the loop.',
    ),
  endlessRecursion: () =>
    say(
      'This recursion does not end: the function calls itself until the stack is full.',
      'Begin it with a test that returns, and make sure that each call gets nearer to it.',
    ),
  unknownTile: (name: string, names: readonly string[]) =>
    say(`No level of this game has a tile "${name}".`, `Use one of these: ${names.join(' ')}`),
  missingGlyph: (character: string) =>
    character === '\n'
      ? say('This text has a line break, and is drawn as one line.', 'Draw it with `screen.paragraph`.')
      : say(
          `The font that this is drawn in has no "${character}".`,
          'Use another character, or choose a font that has it with `screen.font`.',
        ),
  thrown: (error: unknown) => say(String(error).split('\n')[0], 'This stopped the game while it ran.'),
  insideKit: ({ problem }: Message) =>
    say(`This call went wrong inside oledcade. ${problem}`, 'Check the values that it passes.'),
} as const;

function fixForWhole(value: unknown): string {
  return typeof value === 'number' && !Number.isNaN(value) ? WHOLE_NUMBERS : fixForAbsent(value);
}

function fixForAbsent(value: unknown): string {
  if (Number.isNaN(value)) return 'Find where it was worked out: a board has no NaN.';
  return 'Give it a value first, test it with an `if`, or say what stands in for it with `??`.';
}
