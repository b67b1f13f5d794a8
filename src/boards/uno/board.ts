import { readFile } from 'node:fs/promises';
import { ATMEGA328P } from '../../compiler/avr/chips.ts';
import { EEPROM_BYTES } from '../../emulator/eeprom.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { UNO_RAM_BYTES, VirtualUno } from '../../emulator/uno.ts';
import type { Rig } from '../../emulator/virtual-board.ts';
import { NANO_FLASH } from '../../uploader/uno.ts';
import { COMPILER_OPTION } from '../avr/compiler-option.ts';
import { avrBuild } from '../avr/compilers.ts';
import { AVR_GCC } from '../avr/gcc.ts';
import type { Board } from '../board.ts';
import { LISTING } from '../sources.ts';
import { UNO_MODEL } from './model.ts';

export async function startUno(hexPath: string, rig: Rig): Promise<VirtualUno> {
  return new VirtualUno(readIntelHex(await readFile(hexPath, 'utf8'), hexPath), rig);
}

export const UNO: Board = {
  ...UNO_MODEL,
  id: 'uno',
  wiring: [
    'Display (I2C, 0x3C or 0x3D): SDA to A4, SCL to A5',
    'Accelerometer (optional, BMX055 or MPU-6050): on the same two wires',
    'Buttons to ground (optional): D2 up, D3 down, D4 left, D5 right, D6 A, D7 B, D8 pause, D10 end',
    'Passive buzzer (optional): D9 to ground',
  ],
  smallerModel: { name: 'Nano', flash: NANO_FLASH },
  tools: [],
  optionalTools: [AVR_GCC],
  options: [COMPILER_OPTION],
  images: ['firmware.hex', 'firmware.elf', LISTING],
  emulation: { storageBytes: EEPROM_BYTES, tools: [], start: startUno },
  build: avrBuild(ATMEGA328P, 'uno/uno.c'),
};

/** The same chip and pins, and so the same image. */
export const NANO: Board = {
  ...UNO,
  id: 'nano',
  title: 'Arduino Nano',
  limits: { flash: NANO_FLASH, ram: UNO_RAM_BYTES },
  smallerModel: undefined,
};
