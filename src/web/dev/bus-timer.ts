// Runs a board's own presenter and display driver on a bus that only counts, to learn how long each frame takes to send.
import type { Hardware } from '../../drivers/hardware.ts';
import { SpareMemory } from '../../drivers/native.ts';
import { Oled } from '../../drivers/oled.ts';
import { Presenter } from '../../drivers/presenter.ts';
import type { Session } from '../../runtime/session.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';

export const TIMED_FRAMES = 2 * TICKS_PER_SECOND;
const ALL_PAGES = 8;
const BITS_PER_MILLISECOND = 400;
/** Eight bits and the acknowledge. */
const BITS_PER_BYTE = 9;
/** START and STOP take about a bit each. */
const BITS_PER_TRANSFER = 2;

export interface BusTime {
  readonly bytes: number;
  readonly milliseconds: number;
}

type Bus = Pick<Hardware, keyof Hardware & `i2c${string}`>;

class CountingBus implements Bus {
  bytes = 0;
  transfers = 0;

  i2cBegin(): void {
    this.transfers++;
    this.bytes++;
  }

  i2cWrite(): void {
    this.bytes++;
  }

  i2cRequest(): void {
    this.i2cBegin();
  }

  /** The status of a panel that is on. */
  i2cRead(): number {
    this.bytes++;
    return 0;
  }

  i2cEnd(): boolean {
    return true;
  }
}

/** The times of a pixel game's last frames. */
export class BusHistory {
  /** The newest last. */
  times: BusTime[] = [];
  copiedPages = ALL_PAGES;
  private timer: BusTimer | undefined;

  /** Draws the session's frame, and so throws what its `draw` throws, also for a text game. */
  addFrame(session: Session): void {
    if (session.definition.kind !== 'pixels') {
      session.draw();
    } else if (this.timer?.session !== session || this.timer.copiedPages !== this.copiedPages) {
      this.clear();
      this.timer = new BusTimer(session, this.copiedPages);
    } else if (this.times.push(this.timer.nextFrame()) > TIMED_FRAMES) {
      this.times.shift();
    }
  }

  clear(): void {
    this.times = [];
  }
}

class BusTimer {
  private readonly bus = new CountingBus();
  private readonly presenter: Presenter;
  private game: Session['game'];

  /** Begins with a panel that shows the session's picture as it is now. */
  constructor(
    readonly session: Session,
    readonly copiedPages: number,
  ) {
    const { rows } = session.setup;
    // The display's driver uses nothing of a board but its bus.
    const oled = new Oled(this.bus as unknown as Hardware, { chip: 'ssd1306', rows, rotated: false });
    this.presenter = new Presenter(oled, rows, new SpareMemory(new Uint8Array(copiedPages * 128)));
    this.game = session.game;
    while (!this.presenter.show(session.machine));
  }

  /** What it takes to bring the panel up to date. */
  nextFrame(): BusTime {
    const { bus, session } = this;
    if (session.game !== this.game) this.presenter.forgetCalls();
    this.game = session.game;
    bus.bytes = 0;
    bus.transfers = 0;
    this.presenter.show(session.machine);
    const bits = bus.bytes * BITS_PER_BYTE + bus.transfers * BITS_PER_TRANSFER;
    return { bytes: bus.bytes, milliseconds: bits / BITS_PER_MILLISECOND };
  }
}
