export const TICKS_PER_SECOND = 60;
const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the game goes on from where it was, and does not race ahead unseen. */
const MAX_CATCH_UP = 8;
/** Frames of a 60 Hz screen come a little early or late. Without slack they would run 0 and 2 ticks by turns. */
const SLACK_MS = 2;

/** Turns time into ticks, 60 a second however often it is asked. */
export class TickClock {
  private nextTickAt: number | undefined;

  /** How many ticks to run now. */
  due(nowMs: number): number {
    this.nextTickAt ??= nowMs;
    const ticks = Math.max(Math.floor((nowMs + SLACK_MS - this.nextTickAt) / TICK_MS) + 1, 0);
    this.nextTickAt += ticks * TICK_MS;
    return Math.min(ticks, MAX_CATCH_UP);
  }

  msUntilNext(nowMs: number): number {
    return Math.max((this.nextTickAt ?? nowMs) - nowMs, 0);
  }

  /** Forgets the time that passed while the host was not running the game. */
  reset(): void {
    this.nextTickAt = undefined;
  }
}
