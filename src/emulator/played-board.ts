// A virtual board under a player's controls: a tick's input goes to its pins and its sensor, and a whole frame comes back.
import { buttonBit, Input } from '../kit/input.ts';
import type { PixelFrame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import type { VirtualBoard } from './virtual-board.ts';

const DIRECTIONS = buttonBit('up') | buttonBit('down') | buttonBit('left') | buttonBit('right');

export class PlayedBoard {
  /** Whether the directions tilt the sensor, in place of pressing buttons. */
  tilts = false;
  /** The frames that the firmware has marked as whole. */
  framesShown = 0;
  frame: PixelFrame;
  private ticks = 0;
  private readonly leaning = new Input();

  /** `shownMark` is the event with which the firmware marks a whole frame. */
  constructor(
    private readonly board: VirtualBoard,
    private readonly shownMark: number,
  ) {
    this.frame = board.frame();
  }

  tick({ buttons, again, tiltX, tiltY }: InputFrame): void {
    const { board, leaning, tilts } = this;
    // A pin can show a second press only by coming up first. Directions stay down, because a held key repeats.
    const down = buttons & ~(again & ~DIRECTIONS);
    board.setButtons(tilts ? down & ~DIRECTIONS : down);
    leaning.feed(tilts ? buttons & DIRECTIONS : 0, 0, tiltX, tiltY);
    board.setTilt(leaning.tiltX, leaning.tiltY);
    this.ticks++;
    const end = (this.ticks * 1000) / TICKS_PER_SECOND;
    let whole: PixelFrame | undefined;
    while (board.milliseconds < end) {
      if (board.runToMark(end - board.milliseconds) !== this.shownMark) continue;
      whole = board.frame();
      this.framesShown++;
    }
    this.frame = whole ?? board.frame();
  }
}
