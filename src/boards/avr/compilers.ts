// An AVR's image can be built in two ways, from one source.
import type { Chip } from '../../compiler/avr/index.ts';
import type { Board } from '../board.ts';
import { requireTools } from '../toolchain.ts';
import { buildWithBuiltIn } from './built-in.ts';
import { AVR_GCC, buildWithGcc } from './gcc.ts';

/** `start` is the path, from `src/boards`, of the C file with avr-gcc's `main`. */
export function avrBuild(chip: Chip, start: string): Board['build'] {
  return (generated, directory, { compiler = AVR_GCC.isInstalled() ? 'gcc' : 'builtin' }) => {
    if (compiler === 'builtin') return buildWithBuiltIn(chip, generated, directory);
    requireTools([AVR_GCC]);
    return buildWithGcc(chip, start, generated, directory);
  };
}
