// Playing a session as a person would.
import type { Button } from '../../src/kit/index.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import type { Session } from '../../src/runtime/session.ts';

/** Presses each button for one tick, in turn. */
export function tap(session: Session, ...buttons: Button[]): void {
  for (const button of buttons) {
    const frame = inputFrom({ buttons: [button] });
    session.tick({ ...frame, again: frame.buttons });
  }
}

/** Tilts for one tick and levels for another. */
export function nudge(session: Session, tiltX: number, tiltY: number): void {
  session.tick(inputFrom({ tiltX, tiltY }));
  session.tick();
}

export function wait(session: Session, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) session.tick();
}

/** Runs until something is true, with no input or with the bot's, and returns how many ticks that took. */
export function runUntil(session: Session, isDone: () => boolean, player?: 'bot'): number {
  for (let ticks = 0; ticks < 1_000_000; ticks++) {
    if (isDone()) return ticks;
    session.tick(player && session.botInput());
  }
  throw new Error('Still waiting after 1,000,000 ticks.');
}
