import type { Clocks } from './clocks.ts';
import type { Device } from './cortex-m3.ts';
import { demand, unknownRegister } from './rules.ts';

const GPIO = { CRL: 0x00, CRH: 0x04, IDR: 0x08, BSRR: 0x10 };

export const FLOATING_INPUT = 0x4;
export const PUSH_PULL = 0x2;
export const OPEN_DRAIN = 0x6;
export const PULLED_INPUT = 0x8;
export const ALTERNATE_PUSH_PULL = 0xa;

/** What is wired to a port. */
export interface Wiring {
  /** The modes, other than floating, that each pin may be put in without harm. */
  readonly modes: Readonly<Record<number, number>>;
  onChange?(): void;
  levels?(): number;
}

export class GpioPort implements Device {
  /** ODR. */
  output = 0;
  /** The pins that have left the floating mode. */
  configured = 0;
  private readonly configuration = [0x44444444, 0x44444444];

  constructor(
    private readonly name: 'A' | 'B' | 'C',
    private readonly clocks: Clocks,
    private readonly wiring: Wiring,
  ) {}

  isPulledLow(pin: number): boolean {
    return (this.configured & ~this.output & (1 << pin)) !== 0;
  }

  read(offset: number): number {
    this.demandClock();
    if (offset === GPIO.IDR && this.wiring.levels) return this.wiring.levels();
    if (offset === GPIO.CRL || offset === GPIO.CRH) return this.configuration[offset / 4];
    return unknownRegister(`GPIO${this.name}`, offset);
  }

  write(offset: number, value: number): void {
    this.demandClock();
    if (offset === GPIO.BSRR) this.output = (this.output & ~(value >>> 16)) | (value & 0xffff);
    else if (offset === GPIO.CRL || offset === GPIO.CRH) this.configure(offset / 4, value);
    else unknownRegister(`GPIO${this.name}`, offset);
    this.wiring.onChange?.();
  }

  private configure(half: number, value: number): void {
    this.configuration[half] = value;
    for (let pin = half * 8; pin < half * 8 + 8; pin++) {
      const mode = (value >>> ((pin % 8) * 4)) & 15;
      demand(mode === FLOATING_INPUT || mode === this.wiring.modes[pin], `P${this.name}${pin} has the wrong mode`);
      this.configured = mode === FLOATING_INPUT ? this.configured & ~(1 << pin) : this.configured | (1 << pin);
    }
  }

  private demandClock(): void {
    const bit = 2 + 'ABC'.indexOf(this.name);
    demand(((this.clocks.apb2Enabled >> bit) & 1) === 1, 'a port needs its clock');
  }
}
