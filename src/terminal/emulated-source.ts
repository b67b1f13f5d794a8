// A virtual Uno or Arduboy as something that the terminal, or a headless run, can play.
import { MARK_SHOWN } from '../drivers/hardware.ts';
import type { VirtualAvr } from '../emulator/avr.ts';
import { type Button, buttonBit, Input } from '../kit/input.ts';
import type { PixelFrame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { TICKS_PER_SECOND } from '../runtime/tick-clock.ts';
import { hint, quitHint } from './hints.ts';
import type { FrameSource } from './player.ts';
import type { Caption } from './view.ts';

const DIRECTIONS = buttonBit('up') | buttonBit('down') | buttonBit('left') | buttonBit('right');
/** Longer than the gap between a keyboard's repeats, so that a held key holds its button. */
const TAP_TICKS = 8;
/** Firmware may take this long to level its sensor and switch the panel on. */
const START_UP_MILLISECONDS = 1500;

export interface EmulationOptions {
  readonly title: string;
  /** Whether the directions tilt the sensor, in place of pressing buttons. */
  readonly tilts: boolean;
  /** Says what is wrong with the display, if anything. */
  readonly panelProblem: () => string | undefined;
}

export class EmulatedSource implements FrameSource {
  /** The frames that the firmware has marked as whole. */
  framesShown = 0;
  private ticks = 0;
  private frame: PixelFrame;
  private readonly leaning = new Input();

  constructor(
    private readonly board: VirtualAvr,
    private readonly options: EmulationOptions,
  ) {
    this.frame = board.frame();
  }

  tick({ buttons, again }: InputFrame): void {
    const { board, leaning } = this;
    // A pin can show a second press only by coming up first. Directions stay down, because a held key repeats.
    const down = buttons & ~(again & ~DIRECTIONS);
    board.setButtons(this.options.tilts ? down & ~DIRECTIONS : down);
    if (this.options.tilts) {
      leaning.feed(buttons & DIRECTIONS, 0, 0, 0);
      board.setTilt(leaning.tiltX, leaning.tiltY);
    }
    this.ticks++;
    const end = (this.ticks * 1000) / TICKS_PER_SECOND;
    let whole: PixelFrame | undefined;
    while (board.milliseconds < end) {
      if (board.runToMark(end - board.milliseconds) !== MARK_SHOWN) continue;
      whole = board.frame();
      this.framesShown++;
    }
    this.frame = whole ?? board.frame();
  }

  draw(): PixelFrame {
    return this.frame;
  }

  tapTicks(button: Button): number {
    return button === 'pause' || button === 'end' ? 2 : TAP_TICKS;
  }

  caption(): Caption {
    const hints = [
      hint(['left', 'up', 'down', 'right'], this.options.tilts ? 'tilt' : 'buttons', 'en'),
      hint(['a'], 'A', 'en'),
      hint(['b'], 'B', 'en'),
      hint(['pause'], 'pause', 'en'),
      hint(['end'], 'end', 'en'),
      quitHint('en'),
    ];
    const title = `${this.options.title} · virtual ${this.board.model.name} · LED ${this.board.isLedOn ? '●' : '○'}`;
    return { title, hints, notice: this.problem() };
  }

  problem(): string | undefined {
    return this.board.milliseconds < START_UP_MILLISECONDS ? undefined : this.options.panelProblem();
  }
}
