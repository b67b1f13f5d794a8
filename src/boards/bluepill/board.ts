import { join } from 'node:path';
import type { Board, BoardOutput, GeneratedC } from '../board.ts';
import { buildElf, type Gcc } from '../gcc.ts';
import { writeSources } from '../sources.ts';
import { requiredTool, runTool } from '../toolchain.ts';
import { worstCaseStack } from './stack.ts';

const PREFIX = 'arm-none-eabi-';
const SHIMS = ['main.c', 'startup.c', 'i2c.c', 'storage.c', 'bluepill.h', 'stm32f103.h', 'link.ld'];
const SOURCES = ['game.c', ...SHIMS.filter((file) => file.endsWith('.c'))];
const GCC: Gcc = {
  prefix: PREFIX,
  flags: [
    ...['-mcpu=cortex-m3', '-mthumb', '-std=gnu11', '-Os', '-g', '-Wall', '-Wextra'],
    '-ffunction-sections',
    '-fdata-sections',
  ],
  linkerFlags: ['-nostartfiles', '--specs=nano.specs', '-Wl,--gc-sections', '-T', 'link.ld'],
  pointerBytes: 4,
  disassemblyFlags: ['--no-show-raw-insn'],
  stackOf: worstCaseStack,
};

export const ARM_GCC = requiredTool(`${PREFIX}gcc`, {
  apt: 'gcc-arm-none-eabi libnewlib-arm-none-eabi',
  dnf: 'arm-none-eabi-gcc-cs arm-none-eabi-newlib',
  pacman: 'arm-none-eabi-gcc arm-none-eabi-newlib',
  brew: '--cask gcc-arm-embedded',
  windows: 'winget install Arm.GnuArmEmbeddedToolchain',
});

export const BLUEPILL: Board = {
  id: 'bluepill',
  title: 'Blue Pill (STM32F103C8T6)',
  wiring: [
    'Display and optional accelerometer: SDA to PB5, SCL to PB6, VCC to 3.3 V',
    'Buttons to 3.3 V: PB8 left, PB9 right, PB10 down, PB11 up, PB12 End',
    'Optional buttons to 3.3 V: PB13 A, PB14 B, PB15 pause',
    'Optional piezo buzzer: PA0 to GND',
  ],
  rows: [64, 32],
  // The last 4 KB of the 64 hold the saves.
  limits: { flash: 60 * 1024, ram: 20 * 1024 },
  tools: [ARM_GCC],
  images: ['firmware.bin', 'firmware.elf'],
  build,
};

async function build(generated: GeneratedC, directory: string): Promise<BoardOutput> {
  const sources = await writeSources(generated, directory, [...SHIMS.map((file) => `bluepill/${file}`), 'polling.h']);
  const memory = await buildElf(GCC, generated, directory, SOURCES);
  await runTool(`${PREFIX}objcopy`, ['-O', 'binary', 'firmware.elf', 'firmware.bin'], { directory });
  return { files: [join(directory, 'firmware.bin'), join(directory, 'firmware.elf'), ...sources], memory };
}
