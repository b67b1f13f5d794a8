// The wires from an AVR to its panel, other than I2C's: the reset pin, and SPI with chip select and data/command.
import { AVRSPI, type CPU, PinState, type SPIConfig } from 'avr8js';
import type { I2cBus } from './i2c-bus.ts';
import type { Panel } from './panel.ts';
import type { Pins } from './pins.ts';
import type { Pin, Wiring } from './wiring.ts';

/** A chip's SPI controller and the pins that belong to it. */
export interface SpiController {
  readonly config: SPIConfig;
  readonly ss: Pin;
  readonly mosi: Pin;
  readonly sck: Pin;
}

const NO_ANSWER = 0xff;
/** The controller is ready a cycle after the last bit. */
const CYCLES_BETWEEN_BYTES = 1;
const FASTEST_HERTZ = { ssd1306: 10_000_000, ssd1309: 10_000_000, sh1106: 4_000_000 };

export class PanelWires {
  /** The bytes sent over SPI, whether or not the panel took them. */
  spiBytes = 0;
  wireCycles = 0;

  constructor(
    private readonly panel: Panel,
    private readonly wiring: Wiring,
    private readonly pins: Pins,
    private readonly bus: I2cBus,
  ) {
    if (wiring.bus === 'i2c') bus.plug(panel);
  }

  /** A module leaves its reset line to the board, so one that nothing drives counts as low. */
  get isHeldInReset(): boolean {
    return this.wiring.reset.mask !== 0 && this.pins.stateOf(this.wiring.reset) !== PinState.High;
  }

  attach(cpu: CPU, hertz: number, controller: SpiController): void {
    if (this.wiring.reset.mask !== 0) {
      this.followReset();
      this.pins.watch(this.wiring.reset, () => this.followReset());
    }
    const spi = new AVRSPI(cpu, controller.config, hertz);
    spi.onByte = (value) => {
      this.spiBytes++;
      this.wireCycles += spi.transferCycles;
      // The panel looks at data/command with the last bit, so firmware that changes it early spoils the byte.
      cpu.addClockEvent(() => {
        if (this.isListening()) this.deliver(value, spi, controller);
        spi.completeTransfer(NO_ANSWER);
      }, spi.transferCycles + CYCLES_BETWEEN_BYTES);
    };
  }

  private followReset(): void {
    if (this.wiring.bus === 'spi') this.panel.powerOn();
    else if (this.isHeldInReset) this.bus.unplug(this.panel);
    else this.bus.plug(this.panel);
  }

  /** A module without chip select is always selected. */
  private isListening(): boolean {
    const { bus, cs } = this.wiring;
    return bus === 'spi' && !this.isHeldInReset && (cs.mask === 0 || this.pins.stateOf(cs) === PinState.Low);
  }

  private deliver(value: number, spi: AVRSPI, controller: SpiController): void {
    const problem = this.problemOf(spi, controller);
    if (problem) this.panel.fault(problem);
    else if (this.pins.stateOf(this.wiring.dc) === PinState.High) this.panel.data(value);
    else this.panel.command(value);
  }

  private problemOf(spi: AVRSPI, { ss, mosi, sck }: SpiController): string | undefined {
    const { chip } = this.panel;
    const undriven = [mosi, sck, this.wiring.dc].find((pin) => this.pins.stateOf(pin) >= PinState.Input);
    if (undriven) return `${undriven.name} is not an output`;
    if (!spi.isMaster || this.pins.stateOf(ss) === PinState.Input) return `SPI is not master, or ${ss.name} floats`;
    if (spi.spiMode % 3 !== 0 || spi.dataOrder !== 'msbFirst') return 'SPI needs mode 0 or 3, with the high bit first';
    return spi.spiFrequency > FASTEST_HERTZ[chip] ? `the SPI clock is too fast for the ${chip}` : undefined;
  }
}
