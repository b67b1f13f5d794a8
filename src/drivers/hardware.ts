import type { u8, u16 } from '../kit/numbers.ts';

/** Passed to `mark` when a tick is about to read its input. */
export const MARK_TICK = 1;
/** Passed to `mark` when the panel shows the whole frame of the latest tick. */
export const MARK_SHOWN = 2;
/** Passed to `mark` after a tick on which play began again after a win or a loss. */
export const MARK_RESTART = 3;
// One of these is passed to `mark` before each frame of a game that has been stopped, and says why.
export const MARK_THROWN = 4;
export const MARK_OUT_OF_HEAP = 5;
export const MARK_OUT_OF_STACK = 6;

/**
 * All that a board has to supply: pins, a bus, a clock and storage. In C, each method is a function named
 * `hardware_<method>`. None may wait without a time-out, except `awaitTicks`.
 * @native
 */
export interface Hardware {
  /** Sleeps until a tick is due, and returns how many have fallen due since the last call (60 a second; at most 255). */
  awaitTicks(): u8;
  /** The debounced buttons: up, down, left, right, A, B, pause and end from bit 0. A tap since the last call counts. */
  buttons(): u8;
  /** Sounds a square wave until the next call. 0 is silence. */
  tone(hertz: u16): void;
  led(isOn: boolean): void;
  /** Tells an emulator or a logic analyser where the firmware is. It may do nothing. */
  mark(event: u8): void;

  // A transfer is i2cBegin and up to 130 i2cWrites, or i2cRequest and its i2cReads, and then i2cEnd. After a missing
  // acknowledge or a time-out the remaining calls do nothing quickly, and i2cEnd reports the failure. A transfer of over
  // 32 bytes is one control byte and then pixels, so a board with a small buffer can split it.

  /** Sends START and a 7-bit address for writing. */
  i2cBegin(address: u8): void;
  /** Sends a byte. It may return before the byte is on the wire. */
  i2cWrite(value: u8): void;
  /** Sends START and the address for reading. Exactly `count` (1 to 6) i2cReads and an i2cEnd follow. */
  i2cRequest(address: u8, count: u8): void;
  i2cRead(): u8;
  /** Sends STOP, frees a stuck bus, and returns whether the whole transfer went through. */
  i2cEnd(): boolean;

  // Storage is two banks of equal size, 512 bytes or more: the halves of an EEPROM, or two pages of flash.

  /** A byte of bank 0 or 1. It waits for a write that is under way. */
  storageRead(bank: u8, offset: u16): u8;
  /** Whether `storageRead` and `storageWrite` would return at once. */
  storageReady(): boolean;
  /**
   * Whether storage is flash, whose banks must be erased before they are written and whose erase stalls the processor.
   * Flash is written once per erase, in rising order, and in whole pairs of bytes that begin at an even offset.
   */
  storageIsFlash(): boolean;
  /** Sets a bank of flash to 0xFF. It is never called for EEPROM. */
  storageErase(bank: u8): void;
  /** Starts to write a byte, after waiting for a write that is under way. Flash may hold an even byte until the odd one comes. */
  storageWrite(bank: u8, offset: u16, value: u8): void;
}
