// Debounces the buttons, and catches a tap between two ticks.
import type { u8 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';
import { readContacts } from './contacts.ts';

/** Two quarters of a tick take 4 to 8 ms. */
const QUARTERS_TO_SETTLE = 2;

export class Buttons {
  /** Those that the timer has seen down since the last tick. */
  private glimpsed: u8 = 0;
  /** Quarters of a tick until the last change of the contacts has stopped bouncing. */
  private settling: u8 = 0;
  private contacts: u8 = 0;
  private downLastTick: u8 = 0;
  private downLately: u8 = 0;

  /** Runs in the timer's interrupt. */
  glimpse(): void {
    const settling = this.settling;
    if (settling > 0) this.settling = settling - 1;
    if (settling <= 1) this.glimpsed |= readContacts();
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
