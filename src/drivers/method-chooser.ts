// Chooses between the presenter's two methods by the one measure that every board has: the ticks that went unshown.
import type { Int, u16 } from '../kit/numbers.ts';

/** How many ticks a frame took. More than one means that it was late. */
export type FrameTicks = Int<1, 15>;

/** Each late frame adds this much, however late, and each frame takes one away. */
const STRAIN_OF_A_FRAME = 128;
/** A change of scene is late by either method, and on a slow bus by several ticks. */
const MOST_STRAIN = 2 * STRAIN_OF_A_FRAME;

export class MethodChooser {
  private strain: u16 = 0;
  /** What frames took when whole ones were chosen, or else 0. Only frames as slow count against them. */
  private slowTicks: Int<0, 15> = 0;
  private lastTicks: FrameTicks = 1;

  /** Call it once a frame, with what the last one took. */
  choosesWhole(ticks: FrameTicks): boolean {
    let strain: u16 = this.strain;
    if (strain > 0) strain--;
    if (ticks > 1 && ticks >= this.slowTicks) strain += STRAIN_OF_A_FRAME;
    if (strain > MOST_STRAIN) {
      strain = 0;
      // The quicker of two frames, since one alone may be a change of scene.
      this.slowTicks = this.slowTicks === 0 ? Math.min(ticks, this.lastTicks) : 0;
    }
    this.lastTicks = ticks;
    this.strain = strain;
    return this.slowTicks !== 0;
  }

  reset(): void {
    this.strain = 0;
    this.slowTicks = 0;
  }
}
