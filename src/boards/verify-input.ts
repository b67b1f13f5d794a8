// Streams of input for `verifyFirmware`.
import { buttonBit } from '../kit/input.ts';
import { Random } from '../kit/random.ts';
import { type InputFrame, NO_INPUT } from '../runtime/input-frame.ts';
import type { Session } from '../runtime/session.ts';

/** Long enough to see the last card, and for the save to be written. */
const TICKS_AFTER_THE_END = 120;
const STEEPEST_RANDOM_TILT = 600;
const COMMON_BUTTONS = (['up', 'down', 'left', 'right', 'a', 'b'] as const).map(buttonBit);

/** The bot's moves, for ever. Each is chosen only when it is asked for, so the bot sees what the input before led to. */
export function* botInput(session: Session): Generator<InputFrame> {
  for (;;) yield session.botInput();
}

/** The bot's moves until shortly after its first win or loss. */
export function* botGame(session: Session): Generator<InputFrame> {
  while (session.context.outcome === 'playing') yield session.botInput();
  yield* firstTicks(botInput(session), TICKS_AFTER_THE_END);
}

/** Endless presses and tilts of all lengths, with now and then a pause or End. It begins with tilt alone. */
export function* randomInput(seed: number): Generator<InputFrame> {
  const random = new Random();
  random.seed(seed);
  const tilt = (): number => (random.oneIn(3) ? 0 : random.between(-STEEPEST_RANDOM_TILT, STEEPEST_RANDOM_TILT));
  const button = (): number => (random.oneIn(2) ? 0 : COMMON_BUTTONS[random.below(COMMON_BUTTONS.length)]);
  // The first press ends steering by tilt for good.
  for (let movesByTilt = random.between(10, 30); ; movesByTilt--) {
    let buttons = movesByTilt > 0 ? 0 : button() | button();
    if (movesByTilt <= 0 && random.oneIn(30)) buttons |= buttonBit(random.oneIn(3) ? 'end' : 'pause');
    const frame = { ...NO_INPUT, buttons, tiltX: tilt(), tiltY: tilt() };
    for (let ticks = random.between(1, 30); ticks > 0; ticks--) yield frame;
  }
}

/** A pin cannot come up and go down within one tick, so a button that a replay presses `again` comes up a tick early. */
export function* replayInput(frames: Iterable<InputFrame>): Generator<InputFrame> {
  let waiting: InputFrame | undefined;
  let heldBefore = 0;
  for (const frame of frames) {
    if (waiting) {
      // A button that has only just gone down keeps that press.
      heldBefore = waiting.buttons & ~(frame.again & heldBefore);
      yield { ...waiting, buttons: heldBefore };
    }
    waiting = frame;
  }
  if (waiting) yield waiting;
}

export function* firstTicks(frames: Iterable<InputFrame>, ticks: number): Generator<InputFrame> {
  if (ticks <= 0) return;
  let count = 0;
  for (const frame of frames) {
    yield frame;
    if (++count === ticks) return;
  }
}

/** How long a trial run is: a minute. */
export const USUAL_TICKS = 3600;
