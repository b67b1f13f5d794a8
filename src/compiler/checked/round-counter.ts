// Tells a loop in play that does not end, by its rounds or, where each of them draws or logs, by its time.

/** An Uno would take seconds over this many rounds of the author's loops, in a call that has a sixtieth of one. */
const MOST_ROUNDS = 10_000_000;
const MOST_MILLISECONDS = 3000;
/** Reading the clock takes longer than a round of most loops. */
const ROUNDS_BETWEEN_LOOKS = 64;
/** A longer gap between two looks was a breakpoint or a sleeping computer. */
const LONGEST_GAP = 500;

export class RoundCounter {
  rounds = 0;
  private milliseconds = 0;
  private lastLook: number | undefined;

  /** At the start of each call of the game. */
  reset(): void {
    this.rounds = this.milliseconds = 0;
    this.lastLook = undefined;
  }

  /** Counts a round, and returns whether the call has had its share. */
  isOver(): boolean {
    if (++this.rounds % ROUNDS_BETWEEN_LOOKS === 0) {
      const now = Date.now();
      this.milliseconds += Math.min(now - (this.lastLook ?? now), LONGEST_GAP);
      this.lastLook = now;
    }
    return this.rounds >= MOST_ROUNDS || this.milliseconds > MOST_MILLISECONDS;
  }
}
