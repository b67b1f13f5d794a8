// The main loop of every board. A board's C calls `boot` once and then `step` for ever.
import type { Context } from '../kit/context.ts';
import { buttonBit } from '../kit/input.ts';
import { Machine } from '../kit/machine.ts';
import type { u8, u16 } from '../kit/numbers.ts';
import type { Language } from '../kit/words.ts';
import { Accelerometer, type Mounting } from './accelerometer.ts';
import type { Display } from './display.ts';
import { type Hardware, MARK_RESTART, MARK_SHOWN, MARK_TICK } from './hardware.ts';
import { FAILURE, type SpareMemory, tidyHeap } from './native.ts';
import { Presenter } from './presenter.ts';
import { SaveSlots } from './save-slots.ts';
import { BoardShelf, type Games, type SlotDescription } from './shelf.ts';

export interface FirmwareSettings {
  readonly language: Language;
  readonly rows: number;
  /** Without it, the code that looks for an accelerometer is left out. */
  readonly hasSensor: boolean;
  readonly mounting: Mounting;
  /** One for each place. */
  readonly slots: readonly SlotDescription[];
  /** Where a bank of saves has less than the usual room. */
  readonly bankWords?: number;
}

/** After a longer stall the game goes on from where it was. */
const MAX_CATCH_UP = 15;
/** During a pause, Down mutes the buzzer and Up brings it back. */
const VOLUME_BUTTONS = buttonBit('up') | buttonBit('down');

// The LED blinks this many times, rests, and repeats after about two seconds.
const BLINKS_NO_DISPLAY = 2;
const BLINKS_SENSOR_LOST = 3;
const BLINKS_BOTH_LOST = 4;
/** A display takes some frames to set up, and that is no fault yet. */
const FRAMES_BEFORE_FAULT = 16;

export class Firmware {
  private readonly machine: Machine;
  private readonly shelf: BoardShelf;
  private readonly presenter: Presenter;
  private readonly sensor: Accelerometer;
  private readonly saves: SaveSlots;
  private readonly hasSensor: boolean;
  private hertz: u16 = 0;
  private isMuted = false;
  private blinkPhase: u8 = 0;

  constructor(
    private readonly hardware: Hardware,
    display: Display,
    games: Games,
    private readonly context: Context,
    spare: SpareMemory,
    settings: FirmwareSettings,
  ) {
    this.presenter = new Presenter(display, settings.rows, spare);
    this.sensor = new Accelerometer(hardware, settings.mounting);
    this.saves = new SaveSlots(hardware, context.save, settings.bankWords);
    this.hasSensor = settings.hasSensor;
    this.shelf = new BoardShelf(games, settings.slots, this.saves, this.presenter, settings.language);
    this.machine = new Machine(this.shelf, context, settings.language);
  }

  boot(): void {
    this.saves.start();
    if (this.hasSensor) this.sensor.start();
    this.machine.boot();
  }

  /** Waits for the next tick, runs all that are due and shows the last. Returns false when a game without a launcher left. */
  step(): boolean {
    const hardware = this.hardware;
    const machine = this.machine;
    let hasExited = false;
    const ticks = Math.min(hardware.awaitTicks(), MAX_CATCH_UP);
    for (let due: u8 = ticks; due > 0; due--) {
      hardware.mark(MARK_TICK);
      if (this.hasSensor) this.sensor.read();
      const wasOver = this.context.outcome !== 'playing';
      machine.tick(hardware.buttons(), 0, this.sensor.tiltX, this.sensor.tiltY);
      if (this.hasSensor) this.sensor.releaseBus();
      if (machine.paused && machine.input.pressedAnyOf(VOLUME_BUTTONS)) this.isMuted = machine.input.held('down');
      if (machine.hasExited) hasExited = true;
      else if (wasOver && this.context.outcome === 'playing') hardware.mark(MARK_RESTART);
    }
    const hertz = this.isMuted ? 0 : this.context.sound.hertz;
    if (hertz !== this.hertz) {
      this.hertz = hertz;
      hardware.tone(hertz);
    }
    const isShown = this.presenter.show(machine, ticks);
    if (this.shelf.hasFailed) hardware.mark(FAILURE.mark);
    if (isShown) hardware.mark(MARK_SHOWN);
    this.saves.poll(this.context.inPlay && !machine.paused);
    this.blink();
    tidyHeap();
    return !hasExited;
  }

  private blink(): void {
    let blinks: u8 = this.sensor.isLost ? BLINKS_SENSOR_LOST : 0;
    if (!this.presenter.isConnected) blinks = this.sensor.isLost ? BLINKS_BOTH_LOST : BLINKS_NO_DISPLAY;
    this.blinkPhase = blinks === 0 ? 0 : (this.blinkPhase + 1) & 127;
    // Each blink takes 16 frames, and the LED is on for the first half of them.
    const blink = this.blinkPhase >> 4;
    this.hardware.led(this.blinkPhase >= FRAMES_BEFORE_FAULT && blink <= blinks && (this.blinkPhase & 8) === 0);
  }
}
