// What is wired to an Uno's pins: buttons to ground, the LED, the buzzer, and the two I2C lines when driven by hand.
import { AVRIOPort, type CPU, PinState, portBConfig, portCConfig, portDConfig } from 'avr8js';
import type { Twi } from './twi.ts';

/** Arduino pin numbers, in the order of the button bits. */
const BUTTON_PINS = [2, 3, 4, 5, 6, 7, 8, 10];
const BUZZER_BIT = 1;
const LED_BIT = 5;
const SDA_BIT = 4;
const SCL_BIT = 5;

export class UnoPins {
  /** How often the program has pulled each pin low, by the name printed on the board. */
  readonly pulses = new Map<string, number>();
  private cpu!: CPU;
  private portB!: AVRIOPort;
  private portD!: AVRIOPort;
  private buttons = 0;
  private buzzerEdge = 0;
  private buzzerHalfPeriod = 0;

  constructor(private readonly twi: Twi) {}

  get isLedOn(): boolean {
    return this.portB.pinState(LED_BIT) === PinState.High;
  }

  /** In cycles, or Infinity when the buzzer's pin has come to rest. */
  get buzzerPeriod(): number {
    const period = this.buzzerHalfPeriod * 2;
    return this.cpu.cycles - this.buzzerEdge < period ? period : Number.POSITIVE_INFINITY;
  }

  setButtons(buttons: number): void {
    this.buttons = buttons;
    this.driveButtons();
  }

  attach(cpu: CPU): void {
    this.cpu = cpu;
    this.portB = new AVRIOPort(cpu, portBConfig);
    this.portD = new AVRIOPort(cpu, portDConfig);
    this.buzzerHalfPeriod = 0;
    this.buzzerEdge = Number.NEGATIVE_INFINITY;
    for (const config of [portBConfig, portDConfig]) this.afterWrite(config.PORT, () => this.driveButtons());
    this.portB.addListener((value, before) => {
      if (!(((value ^ before) >> BUZZER_BIT) & 1)) return;
      this.buzzerHalfPeriod = cpu.cycles - this.buzzerEdge;
      this.buzzerEdge = cpu.cycles;
    });
    this.countPulses(this.portD, (bit) => `D${bit}`);
    this.countPulses(this.portB, (bit) => `D${bit + 8}`);
    this.attachBusLines();
  }

  /** An open button reads high only through its pull-up, so firmware that forgets one sees it pressed. */
  private driveButtons(): void {
    for (const [bit, pin] of BUTTON_PINS.entries()) {
      const port = pin < 8 ? this.portD : this.portB;
      const isPulledUp = port.pinState(pin % 8) === PinState.InputPullUp;
      port.setPin(pin % 8, isPulledUp && ((this.buttons >> bit) & 1) === 0);
    }
  }

  private attachBusLines(): void {
    const { cpu, twi } = this;
    const port = new AVRIOPort(cpu, portCConfig);
    port.setPin(SDA_BIT, true);
    port.setPin(SCL_BIT, true);
    cpu.readHooks[portCConfig.PIN] = (address) => cpu.data[address] & ~(twi.isStuck ? 1 << SDA_BIT : 0);
    this.countPulses(port, (bit) => `A${bit}`);
    let wasLow = false;
    port.addListener(() => {
      const isLow = port.pinState(SCL_BIT) === PinState.Low;
      if (isLow && !wasLow) twi.pulseClock();
      wasLow = isLow;
    });
  }

  private countPulses(port: AVRIOPort, nameOf: (bit: number) => string): void {
    let wereLow = 0;
    port.addListener(() => {
      // The registers, so that a timer's waveform does not count.
      const areLow = this.cpu.data[port.portConfig.DDR] & ~this.cpu.data[port.portConfig.PORT];
      for (let fallen = areLow & ~wereLow, bit = 0; fallen > 0; fallen >>= 1, bit++) {
        if (fallen & 1) this.pulses.set(nameOf(bit), (this.pulses.get(nameOf(bit)) ?? 0) + 1);
      }
      wereLow = areLow;
    });
  }

  private afterWrite(address: number, action: () => void): void {
    const hook = this.cpu.writeHooks[address];
    this.cpu.writeHooks[address] = (...write) => {
      const isHandled = hook(...write);
      action();
      return isHandled;
    };
  }
}
