// All of an Arduboy that decides its image. It uses no Node API, so a page builds what the command does.
import { ARDUBOY_RAM_BYTES } from '../../emulator/arduboy.ts';
import { ARDUBOY_WIRING } from '../../emulator/wiring.ts';
import { ARDUBOY_FLASH } from '../../uploader/arduboy.ts';
import type { BoardModel } from '../translation.ts';
import { BANK_WORDS } from './storage.ts';

export const ARDUBOY_MODEL = {
  title: 'Arduboy',
  rows: [64],
  limits: { flash: ARDUBOY_FLASH, ram: ARDUBOY_RAM_BYTES },
  hardware: 'src/boards/arduboy/hardware.ts',
  fitting: { wire: () => ARDUBOY_WIRING, lacksI2c: true, bankWords: BANK_WORDS, panelClock: 0xf0 },
} as const satisfies BoardModel;
