// A virtual Uno or Arduboy as something that the terminal, or a headless run, can play.
import { MARK_SHOWN } from '../drivers/hardware.ts';
import type { VirtualAvr } from '../emulator/avr.ts';
import { PlayedBoard } from '../emulator/played-board.ts';
import type { Button } from '../kit/input.ts';
import type { PixelFrame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { hint, quitHint } from './hints.ts';
import type { FrameSource } from './player.ts';
import type { Caption } from './view.ts';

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
  private readonly played: PlayedBoard;

  constructor(
    private readonly board: VirtualAvr,
    private readonly options: EmulationOptions,
  ) {
    this.played = new PlayedBoard(board, MARK_SHOWN);
    this.played.tilts = options.tilts;
  }

  get framesShown(): number {
    return this.played.framesShown;
  }

  tick(input: InputFrame): void {
    this.played.tick(input);
  }

  draw(): PixelFrame {
    return this.played.frame;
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
