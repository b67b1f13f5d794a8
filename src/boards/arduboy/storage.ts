// Where saves lie in the EEPROM that all of an Arduboy's games share. Most begin just after the system's bytes, so the two
// banks take turns byte by byte from the other end, and touch only one short stretch.
import type { u8, u16 } from '../../kit/numbers.ts';

const EEPROM_BYTES = 1024;
const SYSTEM_BYTES = 16;
export const BANK_WORDS = (EEPROM_BYTES - SYSTEM_BYTES) / 4;

export function addressOf(bank: u8, offset: u16): u16 {
  return (EEPROM_BYTES - 1 - (offset * 2 + bank)) & 0xffff;
}
