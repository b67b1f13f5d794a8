// A square wave from a 16-bit timer, on the pin that the timer can toggle or through its interrupt.
import type { u16 } from '../../kit/numbers.ts';
import { chip } from './chip.ts';

// From TCCRnA. Every 16-bit timer has the same layout.
const TCCRB = 1;
const TCNTL = 4;
const TCNTH = 5;
const OCRAL = 8;
const OCRAH = 9;
const COMA0 = 0x40;
const WGM2 = 0x08;
const CS1 = 0x02;

/** The timer counts at 2 MHz and toggles the pin twice a period. Below 16 Hz the count would not fit. */
const TOGGLE_HERTZ = 1_000_000;
const LOWEST_HERTZ = 16;

export class ToneTimer {
  constructor(
    private readonly tccrA: u16,
    private readonly togglesOwnPin: boolean,
  ) {}

  play(hertz: u16): void {
    const tccrA = this.tccrA;
    chip.write(tccrA + TCCRB, 0);
    chip.write(tccrA, 0);
    if (hertz < LOWEST_HERTZ) return;
    const top = (Math.trunc(TOGGLE_HERTZ / hertz) - 1) & 0xffff;
    // A 16-bit register takes its high byte first.
    chip.write(tccrA + OCRAH, top >> 8);
    chip.write(tccrA + OCRAL, top & 0xff);
    chip.write(tccrA + TCNTH, 0);
    chip.write(tccrA + TCNTL, 0);
    if (this.togglesOwnPin) chip.write(tccrA, COMA0);
    chip.write(tccrA + TCCRB, WGM2 | CS1);
  }
}
