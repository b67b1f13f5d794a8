// The wires to a panel, other than I2C's: its reset pin, and SPI with chip select and data/command.
import type { SpiPort } from '../../drivers/spi-oled.ts';
import type { u8, u16 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';
import { DISPLAY_CHIP, WIRING } from './fitted.ts';
import { MSTR, SPCR, SPDR, SPE, SPI2X, SPIF, SPR0, SPSR, TO_PORT } from './registers.ts';

/** 5 ms, in steps of 250 µs. */
const RESET_STEPS = 20;
const NO_OPERATION = 0xe3;
/** 8 MHz, or the 2 MHz that every SH1106 takes. */
const CONTROL = SPE | MSTR | (DISPLAY_CHIP === 'sh1106' ? SPR0 : 0);
const IS_SPI = WIRING.bus === 'spi';
const { reset, cs, dc } = WIRING;

/** SPIF stays set from the end of one byte until the next is written. A master's byte always ends. */
function awaitByte(): void {
  while ((chip.read(SPSR) & SPIF) === 0);
}

/** The pins must be as `portSetting` says. The panel has SPI to itself, so it stays selected. */
export function setUpPanel(): void {
  if (reset.mask !== 0) {
    for (let step: u8 = 0; step < RESET_STEPS; step++) chip.pause(250);
    chip.setBits(reset.input + TO_PORT, reset.mask);
  }
  if (!IS_SPI) return;
  chip.write(SPCR, CONTROL);
  chip.write(SPSR, SPI2X);
  // Each byte waits for the one before, so there has to be a first.
  chip.write(SPDR, NO_OPERATION);
  awaitByte();
  if (cs.mask !== 0) chip.clearBits(cs.input + TO_PORT, cs.mask);
}

export class PanelPort implements SpiPort {
  command(value: u8): void {
    awaitByte();
    chip.clearBits(dc.input + TO_PORT, dc.mask);
    chip.write(SPDR, value);
  }

  data(bytes: Uint8Array, start: u16, count: u8): void {
    awaitByte();
    chip.setBits(dc.input + TO_PORT, dc.mask);
    let index: u16 = start;
    let left: u8 = count;
    do {
      const byte = bytes[index];
      bytes[index++] = 0;
      while ((chip.read(SPSR) & SPIF) === 0);
      chip.write(SPDR, byte);
    } while (--left !== 0);
  }

  finish(): void {
    awaitByte();
  }
}
