// Chooses between the presenter's two methods by the one measure that every board has: the ticks that went unshown.
import type { Int, u16 } from '../kit/numbers.ts';

/** How many ticks a frame took. More than one means that it was late. */
export type FrameTicks = Int<1, 15>;

/** Each unshown tick adds this much, and each frame takes one away. */
const STRAIN_OF_A_TICK = 128;
/** A change of scene may cost two ticks by either method. */
const MOST_STRAIN = 2 * STRAIN_OF_A_TICK;

export class MethodChooser {
  private strain: u16 = 0;
  /** What the frame took after which whole frames were chosen, or else 0. Only frames as slow count against them. */
  private slowTicks: Int<0, 15> = 0;

  /** Call it once a frame, with what the last one took. */
  choosesWhole(ticks: FrameTicks): boolean {
    let strain: u16 = this.strain;
    if (strain > 0) strain--;
    if (ticks >= this.slowTicks) strain += (ticks - 1) * STRAIN_OF_A_TICK;
    if (strain > MOST_STRAIN) {
      strain = 0;
      this.slowTicks = this.slowTicks === 0 ? ticks : 0;
    }
    this.strain = strain;
    return this.slowTicks !== 0;
  }

  reset(): void {
    this.slowTicks = 0;
  }
}
