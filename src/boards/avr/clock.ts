// An 8-bit timer interrupts four times a tick.
import type { u8, u16 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';
import { SE, SMCR } from './registers.ts';

/** A timer's OCRnA, TCCRnB and TIMSKn, and the bits that divide its clock by 1,024. */
export interface TickTimer {
  readonly compare: u16;
  readonly control: u16;
  readonly mask: u16;
  readonly slowest: u8;
}

export const QUARTERS_A_TICK = 4;
export const OCIEA = 0x02;
/** A tick is 260 5/12 counts of 64 µs: four quarters of 65, and one count more on 107 ticks in 256. */
const QUARTER_COUNTS = 65;
const EXTRA_COUNT_RATE = 107;

export class Clock {
  private ticksDue: u8 = 0;
  private quarter: u8 = 0;
  private fraction: u8 = 0;

  constructor(private readonly timer: TickTimer) {}

  setUp(): void {
    chip.write(this.timer.compare, QUARTER_COUNTS);
    chip.write(this.timer.control, this.timer.slowest);
    chip.write(this.timer.mask, OCIEA);
    chip.write(SMCR, SE);
  }

  /** Runs in the timer's interrupt. */
  countQuarter(): void {
    let counts = QUARTER_COUNTS;
    const quarter = (this.quarter + 1) & (QUARTERS_A_TICK - 1);
    this.quarter = quarter;
    if (quarter === 0) {
      const fraction = (this.fraction + EXTRA_COUNT_RATE) & 0xff;
      this.fraction = fraction;
      if (fraction < EXTRA_COUNT_RATE) counts++;
      if (this.ticksDue < 255) this.ticksDue++;
    }
    chip.write(this.timer.compare, (chip.read(this.timer.compare) + counts) & 0xff);
  }

  awaitTicks(): u8 {
    chip.disableInterrupts();
    while (this.ticksDue === 0) {
      chip.sleep();
      chip.disableInterrupts();
    }
    const due = this.ticksDue;
    this.ticksDue = 0;
    chip.enableInterrupts();
    return due;
  }
}
