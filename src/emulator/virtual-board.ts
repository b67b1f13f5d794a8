import type { PixelFrame } from '../runtime/frame.ts';
import type { I2cBus } from './i2c-bus.ts';
import type { Panel } from './panel.ts';
import type { Sensor } from './sensors.ts';
import type { Wiring } from './wiring.ts';

/** What a board's model is wired to. To lose a device and get it back, unplug it from the board's bus and plug it in. */
export interface Rig {
  readonly panel: Panel;
  readonly sensor?: Sensor;
  /** For a board whose pins can be chosen. */
  readonly wiring?: Wiring;
  /** What storage held at power-on. It is copied. Without it, storage is blank. */
  readonly storage?: Uint8Array;
}

/** Real firmware on an emulated board, from power-on. */
export interface VirtualBoard {
  readonly bus: I2cBus;
  /** The live bytes of the EEPROM, or of the flash pages that hold saves. */
  readonly storage: Uint8Array;
  readonly isLedOn: boolean;
  /** Emulated time since power-on. */
  readonly milliseconds: number;
  /** Runs until the firmware calls `mark` and returns the event, or undefined when the emulated time is up first. */
  runToMark(maxMilliseconds: number): number | undefined;
  /** Holds down the buttons of a mask, as `buttonBit` numbers them, and lets go of the others. */
  setButtons(buttons: number): void;
  /** Does nothing without a sensor. */
  setTilt(tiltX: number, tiltY: number): void;
  /** A copy of what the panel shows. */
  frame(): PixelFrame;
}

/** Runs for some emulated time, past any marks. */
export function runFor(board: VirtualBoard, milliseconds: number): void {
  const end = board.milliseconds + milliseconds;
  while (board.milliseconds < end && board.runToMark(end - board.milliseconds) !== undefined);
}
