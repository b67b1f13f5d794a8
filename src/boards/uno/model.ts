// All of an Uno that decides its image. It uses no Node API, so the studio builds what the command does.
import { UNO_RAM_BYTES } from '../../emulator/uno.ts';
import { UNO_FLASH } from '../../uploader/uno.ts';
import type { BoardModel } from '../translation.ts';
import { UNO_FITTING } from './wiring.ts';

export const UNO_MODEL = {
  title: 'Arduino Uno',
  rows: [64, 32],
  limits: { flash: UNO_FLASH, ram: UNO_RAM_BYTES },
  hardware: 'src/boards/uno/hardware.ts',
  fitting: UNO_FITTING,
} as const satisfies BoardModel;
