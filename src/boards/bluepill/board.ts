import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Board, BoardOutput, GeneratedC } from '../board.ts';
import { writeSources } from '../sources.ts';
import { measureElf, requiredTool, runTool } from '../toolchain.ts';

const PREFIX = 'arm-none-eabi-';
const SHIMS = ['main.c', 'startup.c', 'i2c.c', 'storage.c', 'bluepill.h', 'stm32f103.h', 'link.ld'];
const SOURCES = ['game.c', ...SHIMS.filter((file) => file.endsWith('.c'))];
const FLAGS = [
  ...['-mcpu=cortex-m3', '-mthumb', '-std=gnu11', '-Os', '-g', '-Wall', '-Wextra'],
  ...['-ffunction-sections', '-fdata-sections', '-fstack-usage'],
  ...['-nostartfiles', '--specs=nano.specs', '-Wl,--gc-sections', '-T', 'link.ld'],
];
/** For the routines of the C library, which report no stack use, and for the registers that a fault saves. */
const LIBRARY_STACK = 96;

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
  build,
};

async function build(generated: GeneratedC, directory: string): Promise<BoardOutput> {
  const sources = await writeSources(generated, directory, [...SHIMS.map((file) => `bluepill/${file}`), 'polling.h']);
  const reports = await mkdtemp(join(tmpdir(), 'oledcade-stack-'));
  try {
    await runTool(ARM_GCC.name, [...FLAGS, '-dumpdir', `${reports}/`, ...SOURCES, '-o', 'firmware.elf'], { directory });
    await runTool(`${PREFIX}objcopy`, ['-O', 'binary', 'firmware.elf', 'firmware.bin'], { directory });
    const elf = join(directory, 'firmware.elf');
    const memory = { ...(await measureElf(PREFIX, resolve(elf))), stack: await stackBound(reports) };
    return { files: [join(directory, 'firmware.bin'), elf, ...sources], memory };
  } finally {
    await rm(reports, { recursive: true });
  }
}

/** Nothing recurses and there are no interrupts, so the stack never holds more than every function's frame once. */
async function stackBound(reports: string): Promise<number> {
  const texts = await Promise.all((await readdir(reports)).map((file) => readFile(join(reports, file), 'utf8')));
  const frames = [...texts.join('\n').matchAll(/\t(\d+)\t/g)];
  return frames.reduce((total, [, bytes]) => total + Number(bytes), LIBRARY_STACK);
}
