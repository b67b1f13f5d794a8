import { readFile } from 'node:fs/promises';
import { ATMEGA328P } from '../../compiler/avr/chips.ts';
import { EEPROM_BYTES } from '../../emulator/eeprom.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { VirtualUno } from '../../emulator/uno.ts';
import type { Rig } from '../../emulator/virtual-board.ts';
import { UNO_WIRING } from '../../emulator/wiring.ts';
import { NANO_FLASH } from '../../uploader/uno.ts';
import { COMPILER_OPTION } from '../avr/compiler-option.ts';
import { avrBuild } from '../avr/compilers.ts';
import { AVR_GCC } from '../avr/gcc.ts';
import type { Board } from '../board.ts';
import { LISTING } from '../sources.ts';
import { NANO_MODEL, UNO_MODEL } from './model.ts';
import { describeWiring, WIRING_OPTIONS } from './wiring.ts';

export async function startUno(hexPath: string, rig: Rig): Promise<VirtualUno> {
  return new VirtualUno(readIntelHex(await readFile(hexPath, 'utf8'), hexPath), rig);
}

export const UNO: Board = {
  ...UNO_MODEL,
  id: 'uno',
  wiring: describeWiring(UNO_WIRING),
  smallerModel: { name: 'Nano', flash: NANO_FLASH },
  tools: [],
  optionalTools: [AVR_GCC],
  options: [COMPILER_OPTION, ...WIRING_OPTIONS],
  images: ['firmware.hex', 'firmware.elf', LISTING],
  emulation: { storageBytes: EEPROM_BYTES, tools: [], start: startUno },
  build: avrBuild(ATMEGA328P, 'uno/uno.c'),
};

export const NANO: Board = { ...UNO, ...NANO_MODEL, id: 'nano', smallerModel: undefined };
