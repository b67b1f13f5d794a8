// A Blue Pill that runs a real firmware.bin. Anything that is not modelled, or not allowed on the chip, ends the run.
import { MARK_SHOWN, MARK_TICK } from '../../../src/drivers/hardware.ts';
import { I2cBus } from '../../../src/emulator/i2c-bus.ts';
import type { Rig, VirtualBoard } from '../../../src/emulator/virtual-board.ts';
import { buttonBit } from '../../../src/kit/input.ts';
import type { PixelFrame } from '../../../src/runtime/frame.ts';
import { Clocks, SysTick, ToneTimer } from './clocks.ts';
import { CortexM3 } from './cortex-m3.ts';
import { Flash, PAGE_ADDRESSES, PAGE_BYTES } from './flash.ts';
import { ALTERNATE_PUSH_PULL, GpioPort, OPEN_DRAIN, PULLED_INPUT, PUSH_PULL } from './gpio.ts';
import { I2cWires } from './i2c-wires.ts';
import { demand } from './rules.ts';

const FLASH_ADDRESS = 0x08000000;
const RAM_ADDRESS = 0x20000000;
const RAM_BYTES = 20 * 1024;
const BLOCK_BYTES = 1024;
/** RAM begins with this, and not with zeros. */
const UNTOUCHED = 0xa5;

const SDA = 5;
const SCL = 6;
const LED = 13;
const BUZZER = 0;
const MARK_PINS = [MARK_TICK, MARK_SHOWN];
const BUTTONS_FROM_PB8 = (['left', 'right', 'down', 'up', 'end', 'a', 'b', 'pause'] as const).map(buttonBit);

/** With no edge on the bus for this long, the firmware is only waiting, and each reading of SysTick takes a big step. */
const QUIET_NANOSECONDS = 4000;
const WAITING_MICROSECONDS_A_READING = 400;
const INSTRUCTIONS_WITHOUT_TIME = 5_000_000;

export interface BluePillOptions {
  readonly hasCrystal?: boolean;
  /** Starts as a bootloader may leave the chip: running from the PLL, at 24 MHz. */
  readonly isLeftOnPll?: boolean;
  /** How far time moves with a reading of SysTick on a busy bus. With 1, the check of I2C timing is exact, and slow. */
  readonly cyclesPerReading?: number;
}

export class VirtualBluePill implements VirtualBoard {
  readonly bus: I2cBus;
  readonly wires: I2cWires;
  readonly clocks: Clocks;
  readonly flash: Flash;
  private readonly core = new CortexM3();
  private readonly ports: Record<'A' | 'B' | 'C', GpioPort>;
  private readonly timer: ToneTimer;
  private readonly cyclesPerReading: number;
  private pressedPins = 0;
  private markLevels = 0;
  private mark: number | undefined;
  private deadline = 0;
  private lastEdgeAt = 0;
  private isFirstReading = false;

  constructor(
    image: Uint8Array,
    private readonly rig: Rig,
    { hasCrystal = true, isLeftOnPll = false, cyclesPerReading = 51 }: BluePillOptions = {},
  ) {
    this.cyclesPerReading = cyclesPerReading;
    this.bus = new I2cBus(rig.sensor ? [rig.panel, rig.sensor] : [rig.panel]);
    this.wires = new I2cWires(this.bus);
    this.clocks = new Clocks(hasCrystal);
    if (isLeftOnPll) this.clocks.runFromPll();
    this.flash = new Flash(this.clocks);
    this.flash.bytes.set(rig.storage ?? []);
    this.timer = new ToneTimer(this.clocks);
    const buttonModes = Object.fromEntries(BUTTONS_FROM_PB8.map((_, index) => [8 + index, PULLED_INPUT]));
    this.ports = {
      A: new GpioPort('A', this.clocks, { modes: { [BUZZER]: ALTERNATE_PUSH_PULL } }),
      B: new GpioPort('B', this.clocks, {
        modes: { 0: PUSH_PULL, 1: PUSH_PULL, [SDA]: OPEN_DRAIN, [SCL]: OPEN_DRAIN, ...buttonModes },
        onChange: () => this.onPortB(),
        levels: () => this.levelsOfPortB(),
      }),
      C: new GpioPort('C', this.clocks, { modes: { [LED]: PUSH_PULL } }),
    };
    this.load(image);
  }

  get storage(): Uint8Array {
    return this.flash.bytes;
  }

  get isLedOn(): boolean {
    return this.ports.C.isPulledLow(LED);
  }

  get toneHertz(): number {
    return this.ports.A.configured & (1 << BUZZER) ? this.timer.hertz : 0;
  }

  get milliseconds(): number {
    return this.clocks.nanoseconds / 1e6;
  }

  /** How far down from the top of RAM anything above the `staticBytes` has been written. */
  peakStack(staticBytes: number): number {
    const free = this.core.readMemory(RAM_ADDRESS + staticBytes, RAM_BYTES - staticBytes);
    return free.length - free.findIndex((byte) => byte !== UNTOUCHED);
  }

  runToMark(maxMilliseconds: number): number | undefined {
    this.deadline = this.milliseconds + maxMilliseconds;
    this.mark = undefined;
    while (this.mark === undefined && this.milliseconds < this.deadline) {
      const before = this.clocks.cycles;
      this.core.run(INSTRUCTIONS_WITHOUT_TIME);
      demand(this.mark !== undefined || this.clocks.cycles > before, 'no loop runs on without reading the time');
    }
    return this.mark;
  }

  setButtons(buttons: number): void {
    this.pressedPins = BUTTONS_FROM_PB8.reduce((pins, bit, index) => (buttons & bit ? pins | (256 << index) : pins), 0);
  }

  setTilt(tiltX: number, tiltY: number): void {
    this.rig.sensor?.setTilt(tiltX, tiltY);
  }

  frame(): PixelFrame {
    return this.rig.panel.frame();
  }

  close(): void {
    this.core.close();
  }

  private load(image: Uint8Array): void {
    const { core, ports } = this;
    const program = new Uint8Array(PAGE_ADDRESSES[0] - FLASH_ADDRESS).fill(0xff);
    program.set(image);
    core.mapMemory(FLASH_ADDRESS, program, 'rom');
    core.mapMemory(RAM_ADDRESS, new Uint8Array(RAM_BYTES).fill(UNTOUCHED), 'ram');
    for (const [index, page] of this.flash.pages.entries()) core.mapDevice(PAGE_ADDRESSES[index], PAGE_BYTES, page);
    core.mapDevice(0x40000000, BLOCK_BYTES, this.timer);
    core.mapDevice(0x40010800, BLOCK_BYTES, ports.A);
    core.mapDevice(0x40010c00, BLOCK_BYTES, ports.B);
    core.mapDevice(0x40011000, BLOCK_BYTES, ports.C);
    core.mapDevice(0x40021000, BLOCK_BYTES, this.clocks);
    core.mapDevice(0x40022000, BLOCK_BYTES, this.flash);
    core.mapDevice(0xe000e000, BLOCK_BYTES, new SysTick(this.clocks, () => this.passTime()));
    const [stackTop, entry] = new Uint32Array(program.buffer);
    core.reset(stackTop, entry);
  }

  private passTime(): void {
    const { clocks } = this;
    const isWaiting = clocks.nanoseconds - this.lastEdgeAt > QUIET_NANOSECONDS;
    // The reading just after an edge is free, so that a wait gets no time beyond what it counts itself.
    if (this.isFirstReading) this.isFirstReading = false;
    else clocks.advance(isWaiting ? WAITING_MICROSECONDS_A_READING * clocks.megahertz : this.cyclesPerReading);
    if (this.milliseconds >= this.deadline) this.core.stop();
  }

  private onPortB(): void {
    const port = this.ports.B;
    if (this.wires.drive(!port.isPulledLow(SDA), !port.isPulledLow(SCL), this.clocks.nanoseconds)) {
      this.lastEdgeAt = this.clocks.nanoseconds;
      this.isFirstReading = true;
    }
    const levels = port.output & port.configured & 3;
    const risen = levels & ~this.markLevels;
    this.markLevels = levels;
    if (risen === 0) return;
    this.mark = MARK_PINS[risen >> 1];
    this.core.stop();
  }

  /** A button's pin that is not pulled down reads as pressed. */
  private levelsOfPortB(): number {
    const { configured, output } = this.ports.B;
    const buttons = (this.pressedPins | ~configured | output) & 0xff00;
    return buttons | (Number(this.wires.sda) << SDA) | (Number(this.wires.scl) << SCL);
  }
}
