// A terminal sends a held key again and again, and each time looks like a new press. A jump key held into a crash would
// skip the crash, then the score, and start the next run before the player had seen either.
import { buttonBit } from '../kit/input.ts';
import type { InputFrame } from '../runtime/input-frame.ts';

/** Pause and End are never held by mistake. */
const PLAY_BITS = (['up', 'down', 'left', 'right', 'a', 'b'] as const).map(buttonBit);
/** Auto-repeat comes at least this often. */
const REPEAT_TICKS = 6;
/** Time enough to notice that play is over and let go. */
const LET_GO_TICKS = 60;

/** Keeps a key that was down when play stopped from the game, until it is let go or a second has passed. */
export class LateKeys {
  private readonly ticksSinceDown = new Map<number, number>();
  private ticksSincePlay = 0;
  private down = 0;

  filter(keys: InputFrame, isInPlay: boolean): InputFrame {
    this.ticksSincePlay = isInPlay ? 0 : this.ticksSincePlay + 1;
    let late = 0;
    for (const bit of PLAY_BITS) {
      const ticks = (this.ticksSinceDown.get(bit) ?? Number.POSITIVE_INFINITY) + 1;
      const isLate = !isInPlay && ticks <= REPEAT_TICKS && this.ticksSincePlay <= LET_GO_TICKS;
      this.ticksSinceDown.set(bit, keys.buttons & bit && (isInPlay || isLate) ? 0 : ticks);
      if (isLate) late |= bit;
    }
    // A late key may stay down, as one that reports its release does, but it cannot go down anew.
    this.down = keys.buttons & ~(late & ~this.down);
    return { ...keys, buttons: this.down, again: keys.again & ~late };
  }
}
