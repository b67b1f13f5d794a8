import type { u8 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';
import { EEARH, EEARL, EECR, EEDR, EEMPE, EEPE, EERE } from './registers.ts';

export function board_storageReady(): boolean {
  return (chip.read(EECR) & EEPE) === 0;
}

export function board_storageIsFlash(): boolean {
  return false;
}

export function board_storageErase(_bank: u8): void {}

/** Takes the two bytes of an address. */
export function readEeprom(high: u8, low: u8): u8 {
  // A write under way ends by itself within 3.4 ms.
  while (!board_storageReady());
  chip.write(EEARH, high);
  chip.write(EEARL, low);
  chip.write(EECR, EERE);
  return chip.read(EEDR);
}

/** Starts to write the byte that was read last. */
export function rewriteEeprom(value: u8): void {
  chip.write(EEDR, value);
  // The second bit must follow the first within four cycles.
  chip.disableInterrupts();
  chip.setBits(EECR, EEMPE);
  chip.setBits(EECR, EEPE);
  chip.enableInterrupts();
}
