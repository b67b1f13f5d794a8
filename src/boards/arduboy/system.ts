// What every game on an Arduboy owes its owner: the battery, a way back to the bootloader, and the sound switch.
import { buttonBit } from '../../kit/input.ts';
import type { u8, u16 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { QUARTERS_A_TICK } from '../avr/clock.ts';
import { readEeprom, rewriteEeprom } from '../avr/eeprom.ts';
import { TICKS_TO_BOOTLOADER, UP_AND_DOWN } from './chords.ts';
import {
  ACD,
  ACSR,
  DETACH,
  FRZCLK,
  PLLCSR,
  PRADC,
  PRR0,
  PRR1,
  PRTIM1,
  PRTIM4,
  PRTWI,
  PRUSART1,
  PRUSB,
  UDCON,
  UDIEN,
  UDINT,
  UHWCON,
  USBCON,
  WDCE,
  WDE,
  WDTCSR,
} from './registers.ts';

/** Caterina stays after a watchdog reset that finds this byte twice here in RAM. */
const BOOT_KEY_ADDRESS = 0x800;
const BOOT_KEY = 0x77;
/** The system's byte of EEPROM that is 0 when the owner wants silence. */
const SOUND_SWITCH = 2;

/** It saves the battery. After an upload the bootloader also leaves USB's interrupts on, and they have no handler here. */
export function switchOffUnused(): void {
  chip.write(UDCON, DETACH);
  chip.write(UDIEN, 0);
  chip.write(UDINT, 0);
  chip.write(USBCON, FRZCLK);
  chip.write(UHWCON, 0);
  chip.write(PLLCSR, 0);
  chip.write(ACSR, ACD);
  chip.write(PRR0, PRTWI | PRTIM1 | PRADC);
  chip.write(PRR1, PRUSB | PRTIM4 | PRUSART1);
}

/** The watchdog resets the chip 16 ms later. */
export function enterBootloader(): void {
  chip.disableInterrupts();
  chip.write(BOOT_KEY_ADDRESS, BOOT_KEY);
  chip.write(BOOT_KEY_ADDRESS + 1, BOOT_KEY);
  chip.write(WDTCSR, WDCE | WDE);
  chip.write(WDTCSR, WDE);
  for (;;);
}

export class BootloaderChord {
  private quartersHeld: u16 = 0;

  /** Runs in the timer's interrupt, so it works in a game that hangs too. */
  watch(held: u8): void {
    if ((held & UP_AND_DOWN) !== UP_AND_DOWN) this.quartersHeld = 0;
    else if (++this.quartersHeld === TICKS_TO_BOOTLOADER * QUARTERS_A_TICK) enterBootloader();
  }
}

export class SoundSwitch {
  isOn = false;

  /** As in Arduboy2's games, B with Up or Down at power-on sets it. Nothing else writes to the system's bytes. */
  setUp(held: u8): void {
    this.isOn = readEeprom(0, SOUND_SWITCH) !== 0;
    if (held !== (buttonBit('b') | (this.isOn ? buttonBit('down') : buttonBit('up')))) return;
    this.isOn = !this.isOn;
    rewriteEeprom(this.isOn ? 1 : 0);
  }
}
