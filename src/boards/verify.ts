// Plays one stream of input in Node and on real firmware, and compares the emulated panel with Node's picture.
import { MARK_OUT_OF_HEAP, MARK_OUT_OF_STACK, MARK_SHOWN, MARK_THROWN, MARK_TICK } from '../drivers/hardware.ts';
import { Panel } from '../emulator/panel.ts';
import { createSensor, type SensorChip, snapTilt } from '../emulator/sensors.ts';
import type { Rig, VirtualBoard } from '../emulator/virtual-board.ts';
import { BUTTONS, type Wiring } from '../emulator/wiring.ts';
import { isPixelLit, type PixelFrame } from '../runtime/frame.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import type { Session } from '../runtime/session.ts';
import type { FirmwarePlan } from './plan.ts';
import { savedStorage } from './saved-storage.ts';

export const MAX_UNSHOWN_SHARE = 0.02;
/** Start-up takes a third of this, and no tick nearly as long. */
const PATIENCE_MILLISECONDS = 2000;
/** Where speed is not judged, only firmware that is silent for this long has stopped. */
const LONG_PATIENCE_MILLISECONDS = 60_000;
/** After its input has run out, firmware that has shown nothing yet gets this many idle ticks to light the panel. */
const TICKS_TO_LIGHT_UP = 60;
const STOP_CAUSES = new Map([
  [MARK_THROWN, 'the game threw an error'],
  [MARK_OUT_OF_HEAP, 'it ran out of memory'],
  [MARK_OUT_OF_STACK, 'it ran out of stack'],
]);

/** For the buttons that a tick's input wants, those to hold down on a board and those that its firmware then reads. */
export type Pad = (wanted: number) => { readonly held: number; readonly read: number };

/** What a rig can sense. Node gets only that part of the input too. */
export interface Senses {
  /** The default is true. */
  readonly hasSensor?: boolean;
  /** By default, all eight buttons are there. */
  readonly pad?: Pad;
}

export interface VerifySettings extends Senses {
  /** Lets the board be as slow as it likes. Input goes by tick, so each frame that it shows is still compared. */
  readonly pixelsOnly?: boolean;
  readonly timer?: { note(mark: number): void };
}

export interface Difference {
  readonly expected: PixelFrame;
  readonly actual: PixelFrame;
  /** In reading order. */
  readonly pixels: readonly (readonly [x: number, y: number])[];
}

export interface Verdict {
  ticks: number;
  framesCompared: number;
  /** Counted from the first frame shown, so without the wait for the display's power to settle. */
  ticksInPlay: number;
  unshownInPlay: number;
  /** How many ticks had input that the rig cannot sense exactly. */
  adaptedTicks: number;
  /** The score at the end would be that of the last restart. */
  highestScore: number;
  /** One sentence on what went wrong. It is missing when the firmware passed. */
  failure?: string;
  difference?: Difference;
}

/** The devices that an image was built for, with the saves that its setup begins with. */
export function rigFor(plan: FirmwarePlan, storageBytes: number, sensor?: SensorChip): Rig {
  return {
    panel: new Panel(plan.oled),
    sensor: sensor && createSensor(sensor, { mounting: plan.mounting }),
    storage: savedStorage(plan.setup, storageBytes),
    wiring: plan.wiring,
  };
}

/** A button that has no pin is never down. */
export function padOf(wiring?: Wiring): Pad {
  const fitted = BUTTONS.reduce((mask, button, bit) => (wiring?.[button].mask === 0 ? mask : mask | (1 << bit)), 0);
  return (wanted) => ({ held: wanted & fitted, read: wanted & fitted });
}

/**
 * Runs until the input ends or the pictures differ. The board must be fresh from power-on, and the session made from its
 * plan's setup. Each input is drawn from the stream only after the tick before has run, so a bot can play.
 */
export function verifyFirmware(
  board: VirtualBoard,
  session: Session,
  inputs: Iterable<InputFrame>,
  settings: VerifySettings = {},
): Verdict {
  const verdict: Verdict = {
    ticks: 0,
    framesCompared: 0,
    ticksInPlay: 0,
    unshownInPlay: 0,
    adaptedTicks: 0,
    highestScore: 0,
  };
  const stream = inputs[Symbol.iterator]();
  const patience = settings.pixelsOnly ? LONG_PATIENCE_MILLISECONDS : PATIENCE_MILLISECONDS;
  const { pad = padOf() } = settings;
  let awaitsShowing = false;
  for (;;) {
    const mark = board.runToMark(patience);
    if (mark === undefined) return { ...verdict, failure: `The firmware stopped after tick ${verdict.ticks}.` };
    settings.timer?.note(mark);
    if (STOP_CAUSES.has(mark)) {
      const failure = `The board stopped the game after tick ${verdict.ticks}: ${STOP_CAUSES.get(mark)}.`;
      return { ...verdict, failure: `${failure} \`oledcade check\` looks for the line.` };
    }
    if (mark === MARK_SHOWN) {
      awaitsShowing = false;
      verdict.framesCompared++;
      const difference = compareFrames(session.draw() as PixelFrame, board.frame());
      if (difference) return { ...verdict, difference, failure: describeDifference(verdict.ticks, difference) };
    } else if (mark === MARK_TICK) {
      if (awaitsShowing) verdict.unshownInPlay++;
      const next = stream.next();
      if (next.done && (verdict.framesCompared > 0 || verdict.ticks >= TICKS_TO_LIGHT_UP))
        return judge(verdict, settings);
      const wanted = next.done ? { buttons: 0, again: 0, tiltX: 0, tiltY: 0 } : next.value;
      const { held, read } = pad(wanted.buttons);
      const input = sensed({ ...wanted, buttons: read }, settings);
      if (!isSameInput(input, wanted)) verdict.adaptedTicks++;
      board.setButtons(held);
      board.setTilt(input.tiltX, input.tiltY);
      session.tick(input);
      verdict.ticks++;
      verdict.highestScore = Math.max(verdict.highestScore, session.context.score);
      awaitsShowing = verdict.framesCompared > 0 && session.context.inPlay && !session.machine.paused;
      if (awaitsShowing) verdict.ticksInPlay++;
    }
  }
}

export function sensed(input: InputFrame, { hasSensor = true }: Senses = {}): InputFrame {
  const tilt = (value: number): number => (hasSensor ? snapTilt(value) : 0);
  return { buttons: input.buttons, again: 0, tiltX: tilt(input.tiltX), tiltY: tilt(input.tiltY) };
}

function isSameInput(a: InputFrame, b: InputFrame): boolean {
  return a.buttons === b.buttons && a.again === b.again && a.tiltX === b.tiltX && a.tiltY === b.tiltY;
}

function judge(verdict: Verdict, { pixelsOnly }: VerifySettings): Verdict {
  const { framesCompared, unshownInPlay, ticksInPlay } = verdict;
  if (framesCompared === 0) return { ...verdict, failure: 'The firmware showed no frame.' };
  if (pixelsOnly || unshownInPlay <= ticksInPlay * MAX_UNSHOWN_SHARE) return verdict;
  const failure =
    `The board is too slow: ${unshownInPlay} of ${ticksInPlay} ticks in play were not shown, ` +
    `and at most ${MAX_UNSHOWN_SHARE * 100}% may be. --pixels-only compares the pictures alone.`;
  return { ...verdict, failure };
}

export function compareFrames(expected: PixelFrame, actual: PixelFrame): Difference | undefined {
  if (expected.inverted === actual.inverted && areEqual(expected.pixels, actual.pixels)) return undefined;
  const pixels: [number, number][] = [];
  for (let y = 0; y < expected.height; y++) {
    for (let x = 0; x < expected.width; x++) {
      if (isPixelLit(expected, x, y) !== isPixelLit(actual, x, y)) pixels.push([x, y]);
    }
  }
  // A session draws its next frame over this one.
  return pixels.length > 0 ? { expected: { ...expected, pixels: expected.pixels.slice() }, actual, pixels } : undefined;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return a.length === b.length;
}

export function describeDifference(tick: number, { pixels }: Difference): string {
  const [x, y] = pixels[0];
  const count = pixels.length === 1 ? '1 pixel differs, at' : `${pixels.length} pixels differ, the first at`;
  return `After tick ${tick}, ${count} (${x}, ${y}).`;
}
