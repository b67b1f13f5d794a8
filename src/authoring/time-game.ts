// Plays a game's real image for a few seconds on the emulated board, to time its frames.
import type { Board } from '../boards/board.ts';
import type { BuiltFirmware } from '../boards/build.ts';
import { type FrameReport, FrameTimer } from '../boards/frame-times.ts';
import { padOf, rigFor, sensed } from '../boards/verify.ts';
import { botInput, randomInput } from '../boards/verify-input.ts';
import { MARK_TICK } from '../drivers/hardware.ts';
import type { InputFrame } from '../runtime/input-frame.ts';
import { Session } from '../runtime/session.ts';

/** Emulating takes about as long as the board is busy, so a busy game is timed for fewer ticks. */
const MOST_TICKS = 900;
const MOST_BUSY_MILLISECONDS = 2000;
/** A board that is silent for this long has hung, which checked runs explain. */
const PATIENCE_MILLISECONDS = 2000;

export interface TimedRun {
  readonly mostTicks?: number;
  /** Whether the game's own code may be run in this process, for its bot to see. */
  readonly usesBot?: boolean;
}

/** Gives nothing for a board without an emulator that counts cycles. The build's files must still be there. */
export async function timeGame(
  { emulation }: Board,
  built: BuiltFirmware,
  { mostTicks = MOST_TICKS, usesBot = false }: TimedRun = {},
): Promise<FrameReport | undefined> {
  if (!emulation || !built.memory || mostTicks === 0) return undefined;
  const { plan } = built;
  const rig = rigFor(plan, emulation.storageBytes, plan.hasSensor ? 'bmx055' : undefined);
  const board = await emulation.start(built.files[0], rig);
  const timer = FrameTimer.of(board, built);
  if (!timer) return undefined;
  const pad = emulation.pad?.() ?? padOf(plan.wiring);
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
  return timer.report(built);
}

/** Random input from its first press on, since tilt alone does not get past a title. */
function* byButtons(): Generator<InputFrame> {
  let hasPressed = false;
  for (const input of randomInput(1)) {
    hasPressed ||= input.buttons !== 0;
    if (hasPressed) yield input;
  }
}
