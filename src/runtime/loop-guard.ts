// Stops set-up code that never ends. The loops that `guardLoops` has rewritten call it on each round.

const MOST_MILLISECONDS = 5000;
/** A loop that fills a list must be stopped before 112 million items, where V8 ends the process. */
const MOST_ROUNDS = 105_000_000;
/** A loop that counts or walks a list is mostly innocent, so it gets this much more, for one round it to be named. */
const GRACE = 1.05;
/** Reading the clock takes longer than a round of most loops. */
const ROUNDS_BETWEEN_LOOKS = 64;

export class LoopGuard {
  private startTime: number | undefined;
  private rounds = 0;
  private nextLook = 0;

  start(): void {
    this.startTime = Date.now();
    this.rounds = 0;
    this.nextLook = 0;
  }

  stop(): void {
    this.startTime = undefined;
  }

  /** Throws once set-up has had its share. The error's stack trace leads to the loop. */
  round(isCounted: boolean): void {
    if (this.startTime === undefined || ++this.rounds < this.nextLook) return;
    const used = Math.max((Date.now() - this.startTime) / MOST_MILLISECONDS, this.rounds / MOST_ROUNDS);
    if (used < 1) this.nextLook = this.rounds + ROUNDS_BETWEEN_LOOKS;
    else if (!isCounted || used >= GRACE) {
      const rounds = this.rounds.toLocaleString('en');
      throw new Error(
        `This loop does not end: set-up has run ${rounds} rounds. What goes on for ever belongs in \`update\`.`,
      );
    }
  }
}
