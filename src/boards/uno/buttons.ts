// Buttons to ground on D2 to D7, D8 and D10.
import type { u8 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { PINB, PIND, PORTB, PORTD } from './registers.ts';

const BUTTONS_ON_D = 0xfc;
const PAUSE_ON_B = 0x01;
const END_ON_B = 0x04;
/** Two quarters of a tick take 4 to 8 ms. */
const QUARTERS_TO_SETTLE = 2;

function readContacts(): u8 {
  let down = (chip.read(PIND) ^ 0xff) >> 2;
  if ((chip.read(PINB) & PAUSE_ON_B) === 0) down |= 0x40;
  if ((chip.read(PINB) & END_ON_B) === 0) down |= 0x80;
  return down;
}

export class Buttons {
  /** Those that the timer has seen down since the last tick. */
  private glimpsed: u8 = 0;
  /** Quarters of a tick until the last change of the contacts has stopped bouncing. */
  private settling: u8 = 0;
  private contacts: u8 = 0;
  private downLastTick: u8 = 0;
  private downLately: u8 = 0;

  setUp(): void {
    chip.write(PORTD, BUTTONS_ON_D);
    chip.write(PORTB, PAUSE_ON_B | END_ON_B);
  }

  /** Runs in the timer's interrupt. */
  glimpse(): void {
    if (this.settling > 0) this.settling--;
    if (this.settling === 0) this.glimpsed |= readContacts();
  }

  /**
   * Ticks are further apart than a contact bounces, so reading once a tick debounces and adds no delay. A glimpse between
   * ticks counts as a tap, unless the button was down on one of the last two ticks: then it is the bounce of a release.
   */
  read(): u8 {
    if (readContacts() !== this.contacts) this.takeChange();
    chip.disableInterrupts();
    const down = this.contacts | (this.glimpsed & ~this.downLately);
    this.glimpsed = 0;
    chip.enableInterrupts();
    this.downLately = down | this.downLastTick;
    this.downLastTick = down;
    return down;
  }

  /** Late ticks follow each other at once, so there a second change waits to show whether it is a bounce. */
  private takeChange(): void {
    chip.disableInterrupts();
    while (this.settling !== 0) {
      chip.sleep();
      chip.disableInterrupts();
    }
    const settled = readContacts();
    if (settled !== this.contacts) this.settling = QUARTERS_TO_SETTLE;
    this.contacts = settled;
    chip.enableInterrupts();
  }
}
