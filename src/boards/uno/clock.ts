// Timer 2 interrupts four times a tick.
import type { u8 } from '../../kit/numbers.ts';
import { chip } from '../avr/chip.ts';
import { CS20, CS21, CS22, OCIE2A, OCR2A, SE, SMCR, TCCR2B, TIMSK2 } from './registers.ts';

/** A tick is 260 5/12 counts of 64 µs: four quarters of 65, and one count more on 107 ticks in 256. */
const QUARTER_COUNTS = 65;
const EXTRA_COUNT_RATE = 107;

export class Clock {
  private ticksDue: u8 = 0;
  private quarter: u8 = 0;
  private fraction: u8 = 0;

  setUp(): void {
    chip.write(OCR2A, QUARTER_COUNTS);
    chip.write(TCCR2B, CS22 | CS21 | CS20);
    chip.write(TIMSK2, OCIE2A);
    chip.write(SMCR, SE);
  }

  /** Runs in the timer's interrupt. */
  countQuarter(): void {
    let counts = QUARTER_COUNTS;
    this.quarter = (this.quarter + 1) & 3;
    if (this.quarter === 0) {
      this.fraction = (this.fraction + EXTRA_COUNT_RATE) & 0xff;
      if (this.fraction < EXTRA_COUNT_RATE) counts++;
      if (this.ticksDue < 255) this.ticksDue++;
    }
    chip.write(OCR2A, (chip.read(OCR2A) + counts) & 0xff);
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
