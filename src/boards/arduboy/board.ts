import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { ATMEGA32U4 } from '../../compiler/avr/chips.ts';
import { fingersFor, VirtualArduboy } from '../../emulator/arduboy.ts';
import { EEPROM_BYTES } from '../../emulator/eeprom.ts';
import { ERASED, readIntelHex } from '../../emulator/intel-hex.ts';
import type { Rig } from '../../emulator/virtual-board.ts';
import { COMPILER_OPTION } from '../avr/compiler-option.ts';
import { avrBuild } from '../avr/compilers.ts';
import { AVR_GCC } from '../avr/gcc.ts';
import type { Board, BoardOptionValues } from '../board.ts';
import type { FirmwarePlan } from '../plan.ts';
import { LISTING } from '../sources.ts';
import type { Pad } from '../verify.ts';
import { Chords, TICKS_TO_BOOTLOADER, UP_AND_DOWN } from './chords.ts';
import { ARDUBOY_MODEL } from './model.ts';
import { aboutGames, titleScreen, writePackage } from './package-writer.ts';
import { addressOf, BANK_WORDS } from './storage.ts';

const PACKAGE = 'firmware.arduboy';

export const ARDUBOY: Board = {
  ...ARDUBOY_MODEL,
  id: 'arduboy',
  wiring: [
    'Pause is Left with Right, and End is Up with Down',
    'To upload: hold Up at power-on, or Up and Down for three seconds in play',
  ],
  tools: [],
  optionalTools: [AVR_GCC],
  options: [
    COMPILER_OPTION,
    { name: 'author', value: 'name', description: `the author that ${PACKAGE} names (default: Unknown)` },
    { name: 'game-version', value: 'version', description: `the version that ${PACKAGE} gives (default: 1.0)` },
  ],
  images: ['firmware.hex', 'firmware.elf', LISTING, PACKAGE],
  emulation: { storageBytes: EEPROM_BYTES, tools: [], start: startArduboy, pad: chordPad },
  build: avrBuild(ATMEGA32U4, 'uno/uno.c'),
  pack,
};

export async function startArduboy(hexPath: string, rig: Rig): Promise<VirtualArduboy> {
  const image = readIntelHex(await readFile(hexPath, 'utf8'), hexPath);
  return new VirtualArduboy(image, { ...rig, storage: rig.storage && inArduboyLayout(rig.storage) });
}

/** From two banks that lie one after the other. */
function inArduboyLayout(halves: Uint8Array): Uint8Array {
  const eeprom = new Uint8Array(EEPROM_BYTES).fill(ERASED);
  for (const bank of [0, 1]) {
    for (let offset = 0; offset < BANK_WORDS * 2; offset++)
      eeprom[addressOf(bank, offset)] = halves[(bank * halves.length) / 2 + offset];
  }
  return eeprom;
}

/** It lets go of Up and Down for a tick before they would lead to the bootloader. */
export function chordPad(): Pad {
  const chords = new Chords();
  let ticksHeld = 0;
  return (wanted) => {
    let held = fingersFor(wanted);
    ticksHeld = (held & UP_AND_DOWN) === UP_AND_DOWN ? ticksHeld + 1 : 0;
    if (ticksHeld === TICKS_TO_BOOTLOADER / 2) [held, ticksHeld] = [held & ~UP_AND_DOWN, 0];
    return { held, read: chords.apply(held) };
  };
}

async function pack(hexPath: string, plan: FirmwarePlan, options: BoardOptionValues): Promise<string> {
  const [author, version] = [options.author, options['game-version']].map((text) => (text ? String(text) : undefined));
  const hex = await readFile(hexPath, 'utf8');
  const { width, height, data } = titleScreen(hex, plan.oled);
  const png = PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer) }));
  const path = join(dirname(hexPath), PACKAGE);
  await writeFile(path, writePackage(hex, { ...aboutGames(plan), author, version }, png));
  return path;
}
