// Builds an AVR's image with avr-gcc, from the C that the compiler prints.
import { join } from 'node:path';
import { ATMEGA32U4, type Chip, VECTOR_SUFFIX } from '../../compiler/avr/chips.ts';
import { suppliersIn } from '../../compiler/avr/translate/natives.ts';
import type { BoardOutput, GeneratedC } from '../board.ts';
import { buildElf, type Gcc } from '../gcc.ts';
import { readShim, writeSources } from '../sources.ts';
import { requiredTool, runTool } from '../toolchain.ts';
import { worstCaseStack } from './stack.ts';

export const AVR_GCC = requiredTool('avr-gcc', {
  apt: 'gcc-avr avr-libc',
  dnf: 'avr-gcc avr-libc',
  pacman: 'avr-gcc avr-libc',
  brew: 'osx-cross/avr/avr-gcc',
  windows: 'winget install ZakKemble.avr-gcc',
});

export const AVR_FLAGS = [
  '-std=gnu11',
  '-Os',
  // A switch that becomes a table of values puts the table in RAM.
  '-fno-tree-switch-conversion',
  // Values hoisted out of loops spill to the stack, which is both larger and slower.
  '-fno-move-loop-invariants',
  '-fno-tree-loop-optimize',
  // Each of these makes images smaller, by about 3% together. The last also keeps every caller in a profile.
  '-fno-gcse',
  '-fno-tree-dominator-opts',
  '-fno-partial-inlining',
  '-fno-ipa-sra',
  '-fno-ipa-pure-const',
  '-fno-shrink-wrap',
  '-mstrict-X',
  '-fno-optimize-sibling-calls',
  '-Waddr-space-convert',
  '-mrelax',
  '-ffunction-sections',
  '-fdata-sections',
];

/**
 * In one huge function, gcc leaves the counters of inner loops on the stack. Stopping it costs 3% of the flash, which pays on
 * an Arduboy: such a loop sends every byte of every frame, and the time comes out of the battery.
 */
const SMALL_FUNCTIONS = ['--param=large-function-insns=300', '--param=large-function-growth=0'];

const LINKER_FLAGS = [
  '-Wl,--gc-sections',
  // An image that is too large must still link, so that its biggest parts can be named.
  '-Wl,--defsym=__TEXT_REGION_LENGTH__=0x100000',
  '-Wl,--defsym=__DATA_REGION_LENGTH__=0xff00',
];

/** `start` is the path of the C file with `main`, from `src/boards`. */
export async function buildWithGcc(
  chip: Chip,
  start: string,
  generated: GeneratedC,
  directory: string,
): Promise<BoardOutput> {
  const gcc: Gcc = {
    prefix: 'avr-',
    flags: [`-mmcu=${chip.name}`, ...AVR_FLAGS],
    // Only `main` and the handlers are called from outside, so the board's functions can be inlined too.
    gameFlags: ['-fwhole-program', ...(chip === ATMEGA32U4 ? SMALL_FUNCTIONS : [])],
    linkerFlags: LINKER_FLAGS,
    pointerBytes: 2,
    disassemblyFlags: ['--disassemble-zeroes'],
    stackOf: worstCaseStack,
  };
  const [natives, shim] = await Promise.all(['avr/chip.h', start].map(readShim));
  const header = [natives.text, ...namesFor(chip, generated), generated.header].join('\n');
  const sources = await writeSources({ ...generated, header }, directory, [shim]);
  const memory = await buildElf(gcc, generated, directory, ['game.c', shim.name]);
  await runTool('avr-objcopy', ['-O', 'ihex', '-j', '.text', '-j', '.data', 'firmware.elf', 'firmware.hex'], {
    directory,
  });
  return {
    files: [join(directory, 'firmware.hex'), join(directory, 'firmware.elf'), ...sources],
    memory,
    compiler: AVR_GCC.name,
  };
}

/** Gives `main` and the handlers the names and attributes that avr-gcc knows them by, and each native its supplier's name. */
function namesFor({ vectors }: Chip, { program }: GeneratedC): string[] {
  const entry = (name: string, symbol: string, attributes: string): string =>
    `#define ${name} ${symbol}\nvoid ${name}(void) __attribute__((${attributes}));`;
  const handlers = program.exports.filter(({ name }) => name.endsWith(VECTOR_SUFFIX));
  return [
    entry('main', 'game_main', 'OS_main, externally_visible'),
    ...handlers.map(({ name }) =>
      entry(
        name,
        `__vector_${vectors.indexOf(name.slice(0, -VECTOR_SUFFIX.length))}`,
        'signal, externally_visible, flatten',
      ),
    ),
    ...[...suppliersIn(program)].map(([native, supplier]) => `#define ${native.name} ${supplier.name}`),
    '',
  ];
}
