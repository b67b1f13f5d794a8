// Plays a tune as a game would: the kit's `Sound`, a tick at a time, through the handheld's beeper.
import { Sound } from '../../../../kit/sound.ts';
import type { Tune } from '../../../../kit/tune.ts';
import { Beeper } from '../../../player/beeper.ts';
import { startLoop } from '../../../player/loop.ts';
import { settings } from '../../../settings.ts';

const SAMPLE_TICKS = 10;

export class TunePlayer {
  /** How far the tune has got, while it plays. */
  tick: number | undefined;
  private readonly sound = new Sound();
  private readonly beeper: Beeper;
  private length = 0;

  /** `onTick` is called while the tune plays, and once when it has ended. */
  constructor(
    private readonly onTick: (hasEnded: boolean) => void,
    signal: AbortSignal,
  ) {
    this.beeper = new Beeper(signal);
    startLoop((ticks) => this.advance(ticks), signal);
    // A hidden page gets no ticks, so its note would never end.
    document.addEventListener('visibilitychange', () => this.stop(), { signal });
  }

  /** Goes on from the tick that it has reached, so that a change is heard in its place. */
  play(tune: Tune): void {
    this.length = tune.notes.reduce((sum, value, index) => sum + (index % 2) * value, 0);
    this.tick = this.tick !== undefined && this.tick < this.length ? this.tick : 0;
    this.sound.play(tune);
    for (let tick = 0; tick < this.tick; tick++) this.sound.tick();
  }

  /** A taste of one pitch, unless the tune is playing or the player has turned sound off. */
  sample(hertz: number): void {
    if (this.tick === undefined && !settings().muted) this.sound.tone(hertz, SAMPLE_TICKS);
  }

  stop(): void {
    this.tick = undefined;
    this.sound.stop();
    this.beeper.play(0);
    this.onTick(false);
  }

  private advance(ticks: number): void {
    for (let count = 0; count < ticks; count++) {
      this.beeper.play(this.sound.hertz);
      this.sound.tick();
      if (this.tick === undefined) continue;
      const hasEnded = ++this.tick >= this.length;
      if (hasEnded) this.tick = undefined;
      if (hasEnded || count === ticks - 1) this.onTick(hasEnded);
    }
  }
}
