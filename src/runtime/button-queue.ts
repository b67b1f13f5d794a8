import { type Button, buttonBit } from '../kit/input.ts';

/** Some four seconds of presses. More is a paste or a stuck key, not play. */
const MAX_WAITING = 256;

interface ButtonEvent {
  readonly bit: number;
  /** How long the button stays down: Infinity until its release, which is an event of 0 ticks. */
  readonly ticks: number;
  /** Buttons that this press lets go of. */
  readonly ends: number;
}

const DIRECTIONS = buttonBit('up') | buttonBit('down') | buttonBit('left') | buttonBit('right');

/**
 * Turns key events, which come at any time, into the buttons of each tick. One press goes through a tick, so that no
 * tap is lost however short it is, and two quick turns keep their order.
 */
export class ButtonQueue {
  private waiting: ButtonEvent[] = [];
  private readonly ticksLeft = new Map<number, number>();

  /** The button is down until `release`. */
  press(button: Button): void {
    this.addPress({ bit: buttonBit(button), ticks: Number.POSITIVE_INFINITY, ends: 0 });
  }

  release(button: Button): void {
    this.waiting.push({ bit: buttonBit(button), ticks: 0, ends: 0 });
  }

  /** For keys that report no release: the button is down for some ticks, or until another direction is tapped. */
  tap(button: Button, ticks: number): void {
    const bit = buttonBit(button);
    this.addPress({ bit, ticks: Math.max(ticks, 1), ends: bit & DIRECTIONS ? DIRECTIONS & ~bit : 0 });
  }

  /** Lets go of everything, as when the window loses focus and its releases will never come. */
  clear(): void {
    this.waiting = [];
    this.ticksLeft.clear();
  }

  /** The buttons of the next tick. */
  next(): { buttons: number; again: number } {
    const before = this.down();
    for (const [bit, ticks] of this.ticksLeft) this.ticksLeft.set(bit, ticks - 1);
    let pressed = 0;
    while (this.waiting.length > 0) {
      const { bit, ticks, ends } = this.waiting[0];
      if (pressed !== 0 && (ticks > 0 || bit === pressed)) break;
      this.waiting.shift();
      for (const other of this.ticksLeft.keys()) if (other & ends) this.ticksLeft.delete(other);
      this.ticksLeft.set(bit, ticks);
      if (ticks > 0) pressed = bit;
    }
    return { buttons: this.down(), again: pressed & before };
  }

  private addPress(event: ButtonEvent): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(event);
  }

  private down(): number {
    let buttons = 0;
    for (const [bit, ticks] of this.ticksLeft) if (ticks > 0) buttons |= bit;
    return buttons;
  }
}
