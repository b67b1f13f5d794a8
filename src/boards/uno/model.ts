// All of an Uno that decides its image. It uses no Node API, so a page builds what the command does.
import { UNO_RAM_BYTES } from '../../emulator/uno.ts';
import { NANO_FLASH, UNO_FLASH } from '../../uploader/uno.ts';
import type { BoardModel } from '../translation.ts';
import { UNO_FITTING } from './wiring.ts';

export const UNO_MODEL = {
  title: 'Arduino Uno',
  rows: [64, 32],
  limits: { flash: UNO_FLASH, ram: UNO_RAM_BYTES },
  hardware: 'src/boards/uno/hardware.ts',
  fitting: UNO_FITTING,
} as const satisfies BoardModel;

/** The same chip and pins, and so the same image. Its old bootloader and its new one leave the same room. */
export const NANO_MODEL = {
  ...UNO_MODEL,
  title: 'Arduino Nano',
  limits: { flash: NANO_FLASH, ram: UNO_RAM_BYTES },
} as const satisfies BoardModel;
