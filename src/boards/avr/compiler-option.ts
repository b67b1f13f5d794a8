import type { BoardOption } from '../board.ts';

/** Apart from the compilers, so that a command can offer it without loading them. */
export const COMPILER_OPTION = {
  name: 'compiler',
  value: 'compiler',
  choices: ['builtin', 'gcc'],
  description: 'what makes the image (default: gcc where avr-gcc is installed)',
} as const satisfies BoardOption;
