import type { u8 } from '../../kit/index.ts';

/** The way through the title's maze, as the direction of each leg. The ball then rests in the hole for three legs. */
const ACROSS = Int8Array.of(0, 1, 0, 1, 0, 1, 1, 0, -1, 0, 0, 0);
const DOWN = Int8Array.of(-1, 0, 1, 0, -1, 0, 0, 1, 0, 0, 0, 0);
const LEG_PIXELS = 12;

const START_X = 7;
const START_Y = 39;
export const TITLE_HOLE_X = 43;
export const TITLE_HOLE_Y = 39;

/** The ball that rolls through the title, over and over. */
export class TitleBall {
  x: u8 = START_X;
  y: u8 = START_Y;
  /** Ticks into the lap. */
  ticks: u8 = 0;

  update(): void {
    const leg = Math.trunc(this.ticks / LEG_PIXELS);
    if (leg < ACROSS.length) {
      this.x += ACROSS[leg];
      this.y += DOWN[leg];
      this.ticks++;
    } else {
      this.x = START_X;
      this.y = START_Y;
      this.ticks = 0;
    }
  }
}
