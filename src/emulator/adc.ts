// The ATmega328P's analogue converter, with nothing wired to its pins. It stands in for avr8js's, which cannot run freely
// and sets ADIF where a write should clear it.
import { type CPU, portCConfig } from 'avr8js';

const ADCL = 0x78;
const ADCSRA = 0x7a;
const ADCSRB = 0x7b;
const ADMUX = 0x7c;

const ADEN = 0x80;
const ADSC = 0x40;
const ADATE = 0x20;
const ADIF = 0x10;
const ADIE = 0x08;
const PRESCALER = 0x07;
const TRIGGER_SOURCE = 0x07;
const INTERNAL_REFERENCE = 0xc0;
const ADLAR = 0x20;
const CHANNEL = 0x0f;

const FIRST_CONVERSION_CLOCKS = 25;
const CONVERSION_CLOCKS = 13;
const FULL_SCALE = 1024;

const SUPPLY_VOLTS = 5;
const BANDGAP_VOLTS = 1.1;
/** A4 and A5 have the modules' pull-ups. Then come the thermometer at 25 °C, the bandgap and ground. */
const FIXED_VOLTS: Readonly<Record<number, number>> = {
  4: SUPPLY_VOLTS,
  5: SUPPLY_VOLTS,
  8: 0.314,
  14: BANDGAP_VOLTS,
  15: 0,
};
/** An open pin wanders, so that firmware that waits for noise gets some. It stays where a joystick is at rest. */
const NOISE_VOLTS = 0.08;

export class Adc {
  private cpu!: CPU;
  private isWarm = false;
  /** The same in every run, so that a run can be repeated. */
  private noise = 1;
  private readonly interrupt = {
    address: 0x2a,
    flagRegister: ADCSRA,
    flagMask: ADIF,
    enableRegister: ADCSRA,
    enableMask: ADIE,
  };

  /** Becomes part of a chip that has just been reset. */
  attach(cpu: CPU): void {
    this.cpu = cpu;
    this.isWarm = false;
    cpu.writeHooks[ADCSRA] = (value, before) => {
      this.control(value, before);
      return true;
    };
  }

  private control(value: number, before: number): void {
    const { cpu } = this;
    cpu.data[ADCSRA] = (before & (ADIF | ADSC)) | (value & ~ADIF);
    cpu.clearInterruptByFlag(this.interrupt, value);
    cpu.updateInterruptEnable(this.interrupt, value);
    if (!(value & ADEN)) {
      cpu.clearClockEvent(this.finishConversion);
      cpu.data[ADCSRA] &= ~ADSC;
      this.isWarm = false;
    } else if (value & ADSC && !(before & ADSC)) this.beginConversion();
  }

  private beginConversion(): void {
    const divisor = Math.max(2 ** (this.cpu.data[ADCSRA] & PRESCALER), 2);
    this.cpu.addClockEvent(
      this.finishConversion,
      divisor * (this.isWarm ? CONVERSION_CLOCKS : FIRST_CONVERSION_CLOCKS),
    );
    this.isWarm = true;
  }

  private readonly finishConversion = (): void => {
    const { data, dataView } = this.cpu;
    const reference = (data[ADMUX] & INTERNAL_REFERENCE) === INTERNAL_REFERENCE ? BANDGAP_VOLTS : SUPPLY_VOLTS;
    const result = Math.min(Math.floor((this.volts(data[ADMUX] & CHANNEL) / reference) * FULL_SCALE), FULL_SCALE - 1);
    dataView.setUint16(ADCL, data[ADMUX] & ADLAR ? result << 6 : result, true);
    if (data[ADCSRA] & ADATE && !(data[ADCSRB] & TRIGGER_SOURCE)) this.beginConversion();
    else data[ADCSRA] &= ~ADSC;
    this.cpu.setInterruptFlag(this.interrupt);
  };

  private volts(channel: number): number {
    const { data } = this.cpu;
    if (channel in FIXED_VOLTS) return FIXED_VOLTS[channel];
    if ((data[portCConfig.PORT] >> channel) & 1) return SUPPLY_VOLTS;
    if ((data[portCConfig.DDR] >> channel) & 1) return 0;
    this.noise = (Math.imul(this.noise, 1664525) + 1013904223) | 0;
    return SUPPLY_VOLTS / 2 + (NOISE_VOLTS * this.noise) / 2 ** 32;
  }
}
