// An Arduino Uno on avr8js, with a rig plugged in. Time is counted in CPU cycles.
import {
  AVRClock,
  AVRSPI,
  AVRTimer,
  AVRWatchdog,
  CPU,
  spiConfig,
  timer0Config,
  timer1Config,
  timer2Config,
  watchdogConfig,
} from 'avr8js';
import type { PixelFrame } from '../runtime/frame.ts';
import { Adc } from './adc.ts';
import { Eeprom } from './eeprom.ts';
import { I2cBus } from './i2c-bus.ts';
import { runInstruction } from './instruction.ts';
import { ERASED, UNO_FLASH_BYTES } from './intel-hex.ts';
import { SelfProgramming } from './self-programming.ts';
import { Serial } from './serial.ts';
import { Twi } from './twi.ts';
import { UnoPins } from './uno-pins.ts';
import type { Rig, VirtualBoard } from './virtual-board.ts';

export const UNO_HERTZ = 16_000_000;
export const CYCLES_PER_MILLISECOND = UNO_HERTZ / 1000;
export const UNO_RAM_BYTES = 2048;

const RAM_END = 0x8ff;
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
const NO_SPI_ANSWER = 0xff;

export interface UnoOptions {
  /** Where a reset starts, in bytes: the address of a bootloader in the image, or by default 0. */
  readonly resetAddress?: number;
}

/** avr8js declares its queue of timed events private, and skipping sleep needs the time of the next. */
interface EventQueue {
  readonly nextClockEvent: { readonly cycles: number } | null;
}

export class VirtualUno implements VirtualBoard {
  readonly bus: I2cBus;
  readonly twi: Twi;
  readonly eeprom: Eeprom;
  readonly serial = new Serial();
  readonly flash = new Uint8Array(UNO_FLASH_BYTES).fill(ERASED);
  /** False once the power has been cut. Time still passes; to go on, make a new board from `storage`. */
  isPowered = true;
  /** The bytes sent over SPI, where nothing is plugged in. */
  spiBytes = 0;
  private readonly adc = new Adc();
  private readonly pins: UnoPins;
  private readonly selfProgramming = new SelfProgramming();
  private core: CPU;
  private isAsleep = false;
  private idleCycles = 0;
  private lowestStack = RAM_END;
  /** SP is written a byte at a time, and means nothing in between. */
  private isStackMoving = false;
  private mark: number | undefined;
  private hasWatchdogFired = false;
  /** The cycle at which the loop that is running returns. */
  private stopAt = 0;

  constructor(
    image: Uint8Array,
    private readonly rig: Rig,
    private readonly options: UnoOptions = {},
  ) {
    this.flash.set(image);
    this.bus = new I2cBus(rig.sensor ? [rig.panel, rig.sensor] : [rig.panel]);
    this.twi = new Twi(this.bus);
    this.pins = new UnoPins(this.twi);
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

  get milliseconds(): number {
    return this.cycles / CYCLES_PER_MILLISECOND;
  }

  /** The most bytes that the stack has held. */
  get peakStack(): number {
    return RAM_END - this.lowestStack;
  }

  get storage(): Uint8Array {
    return this.eeprom.memory;
  }

  get isLedOn(): boolean {
    return this.isPowered && this.pins.isLedOn;
  }

  /** The pitch on D9, timed from its edges. 0 is silence. */
  get toneHertz(): number {
    return UNO_HERTZ / this.pins.buzzerPeriod;
  }

  get pinPulses(): ReadonlyMap<string, number> {
    return this.pins.pulses;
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
      else if (this.isAsleep) this.sleep();
      else this.execute();
      if (this.hasWatchdogFired) this.core = this.createCore(WATCHDOG, this.cycles);
    }
    return this.mark;
  }

  private execute(): void {
    const cpu = this.core;
    const { data } = cpu;
    while (cpu.cycles < this.stopAt) {
      const opcode = runInstruction(cpu);
      cpu.pc &= PC_MASK;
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
    const cpu = new CPU(new Uint16Array(this.flash.buffer), UNO_RAM_BYTES);
    cpu.cycles = cycles;
    cpu.pc = (this.options.resetAddress ?? 0) / 2;
    cpu.data[watchdogConfig.MCUSR] = cause;
    this.isAsleep = false;
    this.hasWatchdogFired = false;
    this.twi.attach(cpu);
    this.pins.attach(cpu);
    this.eeprom.attach(cpu);
    this.serial.attach(cpu, UNO_HERTZ);
    this.adc.attach(cpu);
    new AVRSPI(cpu, spiConfig, UNO_HERTZ).onTransfer = () => {
      this.spiBytes++;
      return NO_SPI_ANSWER;
    };
    for (const config of [timer0Config, timer1Config, timer2Config]) new AVRTimer(cpu, config);
    new AVRWatchdog(cpu, watchdogConfig, new AVRClock(cpu, UNO_HERTZ));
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
