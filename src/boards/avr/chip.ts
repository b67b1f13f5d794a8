// All that portable code needs to drive an AVR. The built-in compiler expands each in line, and chip.h has them for gcc.
import { nativeObject } from '../../drivers/native.ts';
import type { u8, u16 } from '../../kit/numbers.ts';

/**
 * An address is a register's place among the data, as the datasheet's register summary gives it in brackets. What an
 * interrupt's handler changes must be read with interrupts off.
 */
interface Chip {
  read(address: u16): u8;
  write(address: u16, value: u8): void;
  /** For one bit of a register below 0x40, this and `clearBits` are one instruction. */
  setBits(address: u16, mask: u8): void;
  clearBits(address: u16, mask: u8): void;
  disableInterrupts(): void;
  enableInterrupts(): void;
  /** Enables interrupts and sleeps until one has run. None can come in between, so none is slept through. */
  sleep(): void;
  /** Waits at least this long, at 16 MHz. */
  pause(microseconds: u8): void;
}

export const chip = nativeObject<Chip>('avr');
