// Pause and End on a board with six buttons: Left with Right, and Up with Down.
import { buttonBit } from '../../kit/input.ts';
import type { u8 } from '../../kit/numbers.ts';

const LEFT_AND_RIGHT = buttonBit('left') | buttonBit('right');
export const UP_AND_DOWN = buttonBit('up') | buttonBit('down');
/** Holding Up and Down for this long leads to the bootloader. By then End has left the game and stored its save. */
export const TICKS_TO_BOOTLOADER = 180;
/** A thumb that rolls from a held direction to its opposite presses both for a moment, and that is no chord. */
const TICKS_TO_JOIN = 5;

class Chord {
  private ticksDown: u8 = 0;
  private isStruck = false;

  constructor(
    private readonly pair: u8,
    private readonly button: u8,
  ) {}

  /** The first of the pair reaches the game at once, so steering has no delay. After a chord, neither does until both are up. */
  apply(buttons: u8): u8 {
    const held = buttons & this.pair;
    if (held === 0) {
      this.ticksDown = 0;
      this.isStruck = false;
    } else if (this.ticksDown <= TICKS_TO_JOIN) {
      this.ticksDown++;
      this.isStruck ||= held === this.pair;
    }
    if (!this.isStruck) return buttons;
    return (buttons ^ held) | (held === this.pair ? this.button : 0);
  }
}

export class Chords {
  private readonly pause = new Chord(LEFT_AND_RIGHT, buttonBit('pause'));
  private readonly end = new Chord(UP_AND_DOWN, buttonBit('end'));

  /** From the six buttons of a tick to the eight that a game knows. */
  apply(buttons: u8): u8 {
    return this.end.apply(this.pause.apply(buttons));
  }
}
