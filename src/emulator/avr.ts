// A board with an AVR at 16 MHz on avr8js, with a rig plugged in. Time is counted in CPU cycles.
import {
  AVRClock,
  type AVREEPROMConfig,
  type AVRPortConfig,
  AVRTimer,
  type AVRTimerConfig,
  AVRWatchdog,
  CPU,
  type PinState,
  type WatchdogConfig,
} from 'avr8js';
import type { PixelFrame } from '../runtime/frame.ts';
import { Adc } from './adc.ts';
import { Eeprom } from './eeprom.ts';
import { I2cBus } from './i2c-bus.ts';
import { runInstruction } from './instruction.ts';
import { ERASED, UNO_FLASH_BYTES } from './intel-hex.ts';
import { PanelWires, type SpiController } from './panel-wires.ts';
import { Pins } from './pins.ts';
import type { Profiler } from './profiler.ts';
import { SelfProgramming } from './self-programming.ts';
import { Serial } from './serial.ts';
import { Twi } from './twi.ts';
import type { Rig, VirtualBoard } from './virtual-board.ts';
import type { Wiring } from './wiring.ts';

export const AVR_HERTZ = 16_000_000;
export const CYCLES_PER_MILLISECOND = AVR_HERTZ / 1000;

const RAM_START = 0x100;
const PC_MASK = UNO_FLASH_BYTES / 2 - 1;

const GPIOR0 = 0x3e;
const SMCR = 0x53;
const SLEEP_ENABLE = 0x01;
const SPL = 0x5d;
const SPH = 0x5e;

// Causes of a reset, as bits of MCUSR.
const POWER_ON = 0x01;
const RESET_PIN = 0x02;
const WATCHDOG = 0x08;

const SEI = 0x9478;
const SLEEP = 0x9588;
const SPM = 0x95e8;
/** avr8js charges two of the four cycles that entering an interrupt takes. */
const INTERRUPT_CYCLES = 2;
const WAKE_CYCLES = 4;

/** What sets one board's chip apart. */
export interface AvrModel {
  readonly name: string;
  readonly ramBytes: number;
  readonly ports: readonly AVRPortConfig[];
  readonly timers: readonly AVRTimerConfig[];
  readonly spi: SpiController;
  readonly eeprom: AVREEPROMConfig;
  readonly watchdog: WatchdogConfig;
  readonly ledLitBy: PinState;
  /** Adds what only this board has, after each reset. */
  attach(cpu: CPU, board: VirtualAvr): void;
}

export interface AvrOptions {
  /** Where a reset starts, in bytes: the address of a bootloader in the image, or by default 0. */
  readonly resetAddress?: number;
}

/** avr8js declares its queue of timed events private, and skipping sleep needs the time of the next. */
interface EventQueue {
  readonly nextClockEvent: { readonly cycles: number } | null;
}

export class VirtualAvr implements VirtualBoard {
  readonly bus: I2cBus;
  readonly twi: Twi;
  readonly eeprom: Eeprom;
  readonly serial = new Serial();
  readonly flash = new Uint8Array(UNO_FLASH_BYTES).fill(ERASED);
  /** False once the power has been cut. Time still passes; to go on, make a new board from `storage`. */
  isPowered = true;
  profiler: Profiler | undefined;
  readonly pins: Pins;
  readonly panelWires: PanelWires;
  private readonly adc = new Adc();
  private readonly selfProgramming = new SelfProgramming();
  private core: CPU;
  private isAsleep = false;
  private idleCycles = 0;
  private lowestStack = Number.POSITIVE_INFINITY;
  /** SP is written a byte at a time, and means nothing in between. */
  private isStackMoving = false;
  private mark: number | undefined;
  private hasWatchdogFired = false;
  /** The cycle at which the loop that is running returns. */
  private stopAt = 0;
  private bootloaderEnd = 0;

  constructor(
    readonly model: AvrModel,
    readonly wiring: Wiring,
    image: Uint8Array,
    private readonly rig: Rig,
    private readonly options: AvrOptions,
  ) {
    this.flash.set(image);
    this.bus = new I2cBus(rig.sensor ? [rig.sensor] : []);
    this.twi = new Twi(this.bus);
    this.pins = new Pins(wiring);
    this.panelWires = new PanelWires(rig.panel, wiring, this.pins, this.bus);
    this.eeprom = new Eeprom(rig.storage, () => {
      this.isPowered = false;
      this.stopAt = 0;
    });
    this.core = this.createCore(POWER_ON, 0);
  }

  /** For a profiler or a test to look into. A reset replaces it. */
  get cpu(): CPU {
    return this.core;
  }

  get cycles(): number {
    return this.core.cycles;
  }

  /** The cycles in which the CPU was awake or the bus was busy. */
  get busyCycles(): number {
    return this.cycles - this.idleCycles;
  }

  /** The cycles in which I2C or SPI was busy. */
  get wireCycles(): number {
    return this.twi.wireCycles + this.panelWires.wireCycles;
  }

  get milliseconds(): number {
    return this.cycles / CYCLES_PER_MILLISECOND;
  }

  /** The most bytes that the stack has held. */
  get peakStack(): number {
    return Math.max(RAM_START + this.model.ramBytes - 1 - this.lowestStack, 0);
  }

  get storage(): Uint8Array {
    return this.eeprom.memory;
  }

  get isLedOn(): boolean {
    return this.isPowered && this.pins.stateOf(this.wiring.led) === this.model.ledLitBy;
  }

  /** Whether a bootloader that is not in the image is waiting for an upload. */
  get isInBootloader(): boolean {
    return this.cycles < this.bootloaderEnd;
  }

  /** The buzzer's pitch, timed from its edges. 0 is silence. */
  get toneHertz(): number {
    return AVR_HERTZ / this.pins.buzzerPeriod;
  }

  setButtons(buttons: number): void {
    this.pins.setButtons(buttons);
  }

  setTilt(tiltX: number, tiltY: number): void {
    this.rig.sensor?.setTilt(tiltX, tiltY);
  }

  frame(): PixelFrame {
    return this.rig.panel.frame();
  }

  /** Pulls the reset pin, as the button and the serial port's DTR line do. */
  pressReset(): void {
    this.core = this.createCore(RESET_PIN, this.cycles);
  }

  runToMark(maxMilliseconds: number): number | undefined {
    const end = this.cycles + Math.ceil(maxMilliseconds * CYCLES_PER_MILLISECOND);
    this.mark = undefined;
    while (this.mark === undefined && this.cycles < end) {
      this.stopAt = end;
      if (!this.isPowered) this.skipTo(end);
      else if (this.isInBootloader) this.skipTo(Math.min(end, this.bootloaderEnd));
      else if (this.isAsleep) this.sleep();
      else this.execute();
      if (this.hasWatchdogFired) this.resetByWatchdog();
    }
    return this.mark;
  }

  /** How long the bootloader keeps the board after the watchdog's reset, judging by what the program left. */
  protected bootloaderMilliseconds(): number {
    return 0;
  }

  private resetByWatchdog(): void {
    this.bootloaderEnd = this.cycles + this.bootloaderMilliseconds() * CYCLES_PER_MILLISECOND;
    this.core = this.createCore(WATCHDOG, this.cycles);
  }

  private execute(): void {
    const cpu = this.core;
    const { data } = cpu;
    while (cpu.cycles < this.stopAt) {
      const { pc, cycles } = cpu;
      const opcode = runInstruction(cpu);
      cpu.pc &= PC_MASK;
      this.profiler?.note(cpu, opcode, pc, cpu.cycles - cycles);
      // The instruction after SEI runs before any interrupt, which is what makes going to sleep safe.
      if (opcode === SEI) continue;
      if (opcode === SPM) this.selfProgramming.execute(cpu);
      if (opcode === SLEEP && data[SMCR] & SLEEP_ENABLE) {
        this.isAsleep = true;
        return;
      }
      this.tick(cpu);
      const stack = data[SPL] | (data[SPH] << 8);
      if (stack < this.lowestStack && !this.isStackMoving) this.lowestStack = stack;
    }
  }

  /** Jumps from one timed event to the next until an interrupt comes. Every sleep mode counts as idle. */
  private sleep(): void {
    const cpu = this.core;
    while (!this.tick(cpu)) {
      if (cpu.cycles >= this.stopAt) return;
      this.skipTo(Math.min((cpu as unknown as EventQueue).nextClockEvent?.cycles ?? this.stopAt, this.stopAt));
    }
    cpu.cycles += WAKE_CYCLES;
    this.isAsleep = false;
  }

  private skipTo(cycle: number): void {
    const skipped = Math.max(cycle - this.core.cycles, 0);
    this.core.cycles += skipped;
    if (!this.twi.isBusy) this.idleCycles += skipped;
  }

  /** Lets the peripherals act, and returns whether an interrupt was entered. */
  private tick(cpu: CPU): boolean {
    const before = cpu.cycles;
    cpu.tick();
    if (cpu.cycles === before) return false;
    cpu.cycles += INTERRUPT_CYCLES;
    return true;
  }

  /** avr8js's own reset leaves the peripherals running, so every reset gets a new chip round the same memories. */
  private createCore(cause: number, cycles: number): CPU {
    const { model } = this;
    const cpu = new CPU(new Uint16Array(this.flash.buffer), model.ramBytes);
    cpu.cycles = cycles;
    cpu.pc = (this.options.resetAddress ?? 0) / 2;
    cpu.data[model.watchdog.MCUSR] = cause;
    this.isAsleep = false;
    this.hasWatchdogFired = false;
    this.pins.attach(cpu, model.ports);
    this.panelWires.attach(cpu, AVR_HERTZ, model.spi);
    this.eeprom.attach(cpu, model.eeprom);
    this.adc.attach(cpu);
    for (const config of model.timers) new AVRTimer(cpu, config);
    new AVRWatchdog(cpu, model.watchdog, new AVRClock(cpu, AVR_HERTZ));
    model.attach(cpu, this);
    cpu.reset = () => {
      this.hasWatchdogFired = true;
      this.stopAt = 0;
    };
    cpu.writeHooks[GPIOR0] = (event) => {
      this.mark = event;
      this.stopAt = 0;
    };
    for (const half of [SPH, SPL]) {
      cpu.writeHooks[half] = () => {
        this.isStackMoving = half === SPH;
      };
    }
    return cpu;
  }
}
