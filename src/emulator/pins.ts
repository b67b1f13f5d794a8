// An AVR's ports, with buttons to ground and a buzzer on them.
import { AVRIOPort, type AVRPortConfig, type CPU, PinState } from 'avr8js';
import { BUTTONS, type Pin, type Wiring } from './wiring.ts';

const bitOf = ({ mask }: Pin): number => 31 - Math.clz32(mask);

export class Pins {
  /** How often the program has pulled each watched pin low, by the name printed on the board. */
  readonly pulses = new Map<string, number>();
  private cpu!: CPU;
  /** By the address of their PIN registers. */
  private readonly ports: AVRIOPort[] = [];
  private buttons = 0;
  private buzzerEdge = 0;
  private buzzerHalfPeriod = 0;

  constructor(private readonly wiring: Wiring) {}

  /** In cycles, or Infinity when the buzzer's pin has come to rest. */
  get buzzerPeriod(): number {
    const period = this.buzzerHalfPeriod * 2;
    return this.cpu.cycles - this.buzzerEdge < period ? period : Number.POSITIVE_INFINITY;
  }

  setButtons(buttons: number): void {
    this.buttons = buttons;
    this.driveButtons();
  }

  attach(cpu: CPU, ports: readonly AVRPortConfig[]): void {
    this.cpu = cpu;
    for (const config of ports) this.ports[config.PIN] = new AVRIOPort(cpu, config);
    for (const button of BUTTONS) this.watch(this.wiring[button], () => this.driveButtons());
    this.buzzerHalfPeriod = 0;
    this.buzzerEdge = Number.NEGATIVE_INFINITY;
    this.watch(this.wiring.buzzer, (state) => {
      if (state !== PinState.High && state !== PinState.Low) return;
      this.buzzerHalfPeriod = cpu.cycles - this.buzzerEdge;
      this.buzzerEdge = cpu.cycles;
    });
  }

  /** A part that is left out is on a pin that nothing drives. */
  stateOf(pin: Pin): PinState {
    return pin.mask === 0 ? PinState.Input : this.ports[pin.input].pinState(bitOf(pin));
  }

  /** Gives an input its level from outside. */
  drive(pin: Pin, isHigh: boolean): void {
    if (pin.mask !== 0) this.ports[pin.input].setPin(bitOf(pin), isHigh);
  }

  /** Calls back whenever the program changes a pin, until the next reset. */
  watch(pin: Pin, onChange: (state: PinState) => void): void {
    let before = this.stateOf(pin);
    this.ports[pin.input].addListener(() => {
      const state = this.stateOf(pin);
      if (state === before) return;
      before = state;
      onChange(state);
    });
  }

  countPulses({ name, input, mask }: Pin): void {
    const port = this.ports[input];
    let wasLow = false;
    port.addListener(() => {
      // The registers, so that a timer's waveform does not count.
      const isLow = (this.cpu.data[port.portConfig.DDR] & ~this.cpu.data[port.portConfig.PORT] & mask) !== 0;
      if (isLow && !wasLow) this.pulses.set(name, (this.pulses.get(name) ?? 0) + 1);
      wasLow = isLow;
    });
  }

  /** An open button reads high only through its pull-up, so firmware that forgets one sees it pressed. */
  private driveButtons(): void {
    for (const [bit, button] of BUTTONS.entries()) {
      const pin = this.wiring[button];
      this.drive(pin, this.stateOf(pin) === PinState.InputPullUp && ((this.buttons >> bit) & 1) === 0);
    }
  }
}
