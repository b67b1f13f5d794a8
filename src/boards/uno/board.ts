import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EEPROM_BYTES } from '../../emulator/eeprom.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { UNO_RAM_BYTES, VirtualUno } from '../../emulator/uno.ts';
import type { Rig } from '../../emulator/virtual-board.ts';
import { NANO_FLASH, UNO_FLASH } from '../../uploader/uno.ts';
import type { Board, BoardOutput, GeneratedC } from '../board.ts';
import { buildElf, type Gcc } from '../gcc.ts';
import { writeSources } from '../sources.ts';
import { requiredTool, runTool } from '../toolchain.ts';
import { worstCaseStack } from './stack.ts';

const AVR_GCC = requiredTool('avr-gcc', {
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
  '-Waddr-space-convert',
  '-mrelax',
  '-ffunction-sections',
  '-fdata-sections',
];

const LINKER_FLAGS = [
  '-Wl,--gc-sections',
  // An image that is too large must still link, so that its biggest parts can be named.
  '-Wl,--defsym=__TEXT_REGION_LENGTH__=0x100000',
  '-Wl,--defsym=__DATA_REGION_LENGTH__=0xff00',
];

const GCC: Gcc = {
  prefix: 'avr-',
  flags: ['-mmcu=atmega328p', ...AVR_FLAGS],
  linkerFlags: LINKER_FLAGS,
  pointerBytes: 2,
  disassemblyFlags: ['--disassemble-zeroes'],
  stackOf: worstCaseStack,
};

const SHIM = 'uno.c';

async function build(generated: GeneratedC, directory: string): Promise<BoardOutput> {
  const at = (name: string) => join(directory, name);
  const sources = await writeSources(generated, directory, [`uno/${SHIM}`]);
  const memory = await buildElf(GCC, generated, directory, ['game.c', SHIM]);
  await runTool('avr-objcopy', ['-O', 'ihex', '-j', '.text', '-j', '.data', 'firmware.elf', 'firmware.hex'], {
    directory,
  });
  return { files: [at('firmware.hex'), at('firmware.elf'), ...sources], memory };
}

export async function startUno(hexPath: string, rig: Rig): Promise<VirtualUno> {
  return new VirtualUno(readIntelHex(await readFile(hexPath, 'utf8'), hexPath), rig);
}

export const UNO: Board = {
  id: 'uno',
  title: 'Arduino Uno',
  wiring: [
    'Display (I2C, 0x3C or 0x3D): SDA to A4, SCL to A5',
    'Accelerometer (optional, BMX055 or MPU-6050): on the same two wires',
    'Buttons to ground (optional): D2 up, D3 down, D4 left, D5 right, D6 A, D7 B, D8 pause, D10 end',
    'Passive buzzer (optional): D9 to ground',
  ],
  rows: [64, 32],
  limits: { flash: UNO_FLASH, ram: UNO_RAM_BYTES },
  smallerModel: { name: 'Nano', flash: NANO_FLASH },
  tools: [AVR_GCC],
  images: ['firmware.hex', 'firmware.elf'],
  emulation: { storageBytes: EEPROM_BYTES, tools: [], start: startUno },
  build,
};

/** The same chip and pins, and so the same image. */
export const NANO: Board = {
  ...UNO,
  id: 'nano',
  title: 'Arduino Nano',
  limits: { flash: NANO_FLASH, ram: UNO_RAM_BYTES },
  smallerModel: undefined,
};
