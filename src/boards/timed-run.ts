// Plays a game's real image for a few seconds on the emulated board, to time its frames. It uses no Node API.

import { MARK_TICK } from '../drivers/hardware.ts';
import type { Rig, VirtualBoard } from '../emulator/virtual-board.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { Session } from '../runtime/session.ts';
import type { Emulation } from './board.ts';
import type { CodeOwners } from './code-owners.ts';
import { type FrameReport, FrameTimer } from './frame-times.ts';
import type { FirmwarePlan } from './plan.ts';
import { padOf, rigFor, sensed } from './verify.ts';
import { botInput, randomInput } from './verify-input.ts';

/** Emulating takes about as long as the board is busy, so a busy game is timed for fewer ticks. */
const MOST_TICKS = 900;
const MOST_BUSY_MILLISECONDS = 2000;
/** For a meter, which waits for them after each change. */
export const METER_RUN: TimedRun = { mostTicks: 240 };
/** A board that is silent for this long has hung, which checked runs explain. */
const PATIENCE_MILLISECONDS = 2000;

export interface TimedRun {
  readonly mostTicks?: number;
  /** Whether the game's own code may be run in this process, for its bot to see. */
  readonly usesBot?: boolean;
}

/** An image, ready to be emulated. */
export interface TimedImage extends Pick<Emulation, 'storageBytes' | 'pad'> {
  readonly plan: FirmwarePlan;
  readonly owners: CodeOwners;
  start(rig: Rig): VirtualBoard | Promise<VirtualBoard>;
}

/** Gives nothing on an emulator that does not count cycles. */
export async function timeImage(
  image: TimedImage,
  { mostTicks = MOST_TICKS, usesBot = false }: TimedRun = {},
): Promise<FrameReport | undefined> {
  const { plan } = image;
  const board = await image.start(rigFor(plan, image.storageBytes, plan.hasSensor ? 'bmx055' : undefined));
  const timer = FrameTimer.of(board, image.owners);
  if (!timer) return undefined;
  const pad = image.pad?.() ?? padOf(plan.wiring);
  const session = usesBot && plan.setup.games[0].definition.bot ? new Session(plan.setup) : undefined;
  const inputs = session ? botInput(session) : byButtons();
  for (let ticks = 0; ticks <= Math.min(mostTicks, MOST_TICKS) && timer.milliseconds < MOST_BUSY_MILLISECONDS; ) {
    const mark = board.runToMark(PATIENCE_MILLISECONDS);
    if (mark === undefined) break;
    timer.note(mark);
    if (mark !== MARK_TICK) continue;
    const wanted: InputFrame = inputs.next().value;
    const { held, read } = pad(wanted.buttons);
    const input = sensed({ ...wanted, buttons: read }, plan);
    board.setButtons(held);
    board.setTilt(input.tiltX, input.tiltY);
    session?.tick(input);
    ticks++;
  }
  return timer.report();
}

/** Random input from its first press on, since tilt alone does not get past a title. */
function* byButtons(): Generator<InputFrame> {
  let hasPressed = false;
  for (const input of randomInput(1)) {
    hasPressed ||= input.buttons !== 0;
    if (hasPressed) yield input;
  }
}
