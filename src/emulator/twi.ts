// The ATmega328P's I2C controller as a master. It stands in for avr8js's, which takes no time, raises TWINT after a
// STOP, has no TWWC and drops a START that is asked for during a STOP.
import type { CPU } from 'avr8js';
import type { I2cBus } from './i2c-bus.ts';

const TWBR = 0xb8;
const TWSR = 0xb9;
const TWDR = 0xbb;
const TWCR = 0xbc;

const TWINT = 0x80;
const TWEA = 0x40;
const TWSTA = 0x20;
const TWSTO = 0x10;
const TWWC = 0x08;
const TWEN = 0x04;
const TWIE = 0x01;
const PRESCALER = 0x03;

const STARTED = 0x08;
const RESTARTED = 0x10;
const WRITE_ADDRESS_ACKED = 0x18;
const WRITE_ACKED = 0x28;
const READ_ADDRESS_ACKED = 0x40;
const READ_ACKED = 0x50;
/** Added to one of the four above when the acknowledge is missing. */
const NOT_ACKED = 0x08;
const NO_STATUS = 0xf8;

const PERIODS_PER_BYTE = 9;

type Step = 'none' | 'start' | 'byte' | 'stop';
type Phase = 'idle' | 'addressing' | 'writing' | 'reading';

export class Twi {
  /** The shortest SCL period that has been used, in CPU cycles. */
  shortestPeriod = Number.POSITIVE_INFINITY;
  wireCycles = 0;
  private cpu!: CPU;
  private step: Step = 'none';
  private phase: Phase = 'idle';
  private pulsesToFree = 0;
  private readonly interrupt = {
    address: 0x30,
    flagRegister: TWCR,
    flagMask: TWINT,
    enableRegister: TWCR,
    enableMask: TWIE,
    constant: true,
  };

  constructor(private readonly bus: I2cBus) {}

  get isBusy(): boolean {
    return this.step !== 'none';
  }

  get isStuck(): boolean {
    return this.pulsesToFree > 0;
  }

  /** Holds SDA low, as a confused device does, until so many pulses come on SCL, or by default until `release`. */
  stick(pulsesToFree = Number.POSITIVE_INFINITY): void {
    this.pulsesToFree = pulsesToFree;
  }

  release(): void {
    this.pulsesToFree = 0;
  }

  /** The program has pulled SCL low by hand, which reaches the pin only while the controller is off. */
  pulseClock(): void {
    if (this.isStuck && !(this.cpu.data[TWCR] & TWEN)) this.pulsesToFree--;
  }

  /** Becomes part of a chip that has just been reset. */
  attach(cpu: CPU): void {
    this.cpu = cpu;
    this.abort();
    cpu.writeHooks[TWCR] = (value) => {
      this.control(value);
      return true;
    };
    cpu.writeHooks[TWSR] = (value) => {
      cpu.data[TWSR] = (cpu.data[TWSR] & ~PRESCALER) | (value & PRESCALER);
      return true;
    };
    cpu.writeHooks[TWDR] = () => {
      const collides = !(cpu.data[TWCR] & TWINT);
      cpu.data[TWCR] = (cpu.data[TWCR] & ~TWWC) | (collides ? TWWC : 0);
      return collides;
    };
  }

  private control(value: number): void {
    const { cpu } = this;
    const kept = TWINT | TWWC | (this.step === 'stop' ? TWSTO : 0);
    cpu.data[TWCR] = (cpu.data[TWCR] & kept) | (value & ~(TWINT | TWWC));
    cpu.clearInterruptByFlag(this.interrupt, value);
    cpu.updateInterruptEnable(this.interrupt, value);
    if (!(value & TWEN)) this.abort();
    else if (value & TWINT && !this.isBusy) this.beginStep();
  }

  private abort(): void {
    this.cpu.clearClockEvent(this.finishStep);
    this.step = 'none';
    this.leaveBus();
  }

  private leaveBus(): void {
    this.bus.stop();
    this.phase = 'idle';
    this.cpu.data[TWCR] &= ~TWSTO;
    this.setStatus(NO_STATUS);
  }

  private beginStep(): void {
    const { data } = this.cpu;
    if (data[TWCR] & TWSTO) this.step = 'stop';
    else if (data[TWCR] & TWSTA) this.step = 'start';
    else if (this.phase !== 'idle') this.step = 'byte';
    else return;
    const period = 16 + 2 * data[TWBR] * 4 ** (data[TWSR] & PRESCALER);
    this.shortestPeriod = Math.min(this.shortestPeriod, period);
    this.setStatus(NO_STATUS);
    const cycles = this.step === 'byte' ? period * PERIODS_PER_BYTE : period;
    this.wireCycles += cycles;
    this.cpu.addClockEvent(this.finishStep, cycles);
  }

  private readonly finishStep = (): void => {
    if (this.isStuck) {
      this.cpu.addClockEvent(this.finishStep, this.shortestPeriod * PERIODS_PER_BYTE);
      return;
    }
    const step = this.step;
    this.step = 'none';
    if (step === 'stop') {
      this.leaveBus();
      this.beginStep();
      return;
    }
    this.setStatus(step === 'start' ? this.start() : this.transferByte());
    this.cpu.setInterruptFlag(this.interrupt);
  };

  private start(): number {
    const status = this.phase === 'idle' ? STARTED : RESTARTED;
    this.phase = 'addressing';
    return status;
  }

  private transferByte(): number {
    const { data } = this.cpu;
    if (this.phase === 'writing') return WRITE_ACKED + (this.bus.write(data[TWDR]) ? 0 : NOT_ACKED);
    if (this.phase === 'reading') {
      data[TWDR] = this.bus.read();
      return READ_ACKED + (data[TWCR] & TWEA ? 0 : NOT_ACKED);
    }
    const isRead = (data[TWDR] & 1) === 1;
    this.phase = isRead ? 'reading' : 'writing';
    const isAcked = this.bus.start(data[TWDR] >> 1, isRead);
    return (isRead ? READ_ADDRESS_ACKED : WRITE_ADDRESS_ACKED) + (isAcked ? 0 : NOT_ACKED);
  }

  private setStatus(status: number): void {
    this.cpu.data[TWSR] = (this.cpu.data[TWSR] & PRESCALER) | status;
  }
}
