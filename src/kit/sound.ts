import { type Clamped, clamped, type u8, type u16 } from './numbers.ts';

/** A few notes in a row. Make one with `tune`. */
export interface Tune {
  /** @internal Hertz and ticks of each note, then a note of no ticks. */
  readonly notes: Uint16Array;
}

const MAX_NOTES = 126;

/** Makes a tune at set-up from up to 126 notes, each `[hertz, ticks]`. 0 Hz is a rest. */
export function tune(...notes: readonly (readonly [hertz: number, ticks: number])[]): Tune {
  if (notes.length > MAX_NOTES) throw new Error(`A tune has at most ${MAX_NOTES} notes, not ${notes.length}.`);
  for (const [hertz, ticks] of notes) {
    if (!(hertz >= 0 && hertz <= 20_000 && ticks >= 1 && ticks <= 255)) {
      throw new Error(`A note is 0 to 20000 Hz and lasts 1 to 255 ticks, but this one is [${hertz}, ${ticks}].`);
    }
  }
  return { notes: Uint16Array.from([...notes.flat(), 0, 0]) };
}

const SILENCE = tune();

/** One square-wave voice. A new sound replaces the one that is playing. */
export class Sound {
  /** @internal What sounds during this tick; 0 is silence. */
  hertz: u16 = 0;
  private ticksLeft: u8 = 0;
  private playing: Tune = SILENCE;
  private position: u8 = 0;

  /** Plays one note, for up to 255 ticks. Fractions are rounded down. */
  tone(hertz: Clamped<0, 65535>, ticks: Clamped<0, 255>): void {
    hertz = clamped(hertz, 0, 65535);
    ticks = clamped(ticks, 0, 255);
    this.playing = SILENCE;
    this.position = 0;
    this.hertz = ticks > 0 ? hertz : 0;
    this.ticksLeft = ticks;
  }

  /** Plays a tune once. */
  play(tune: Tune): void {
    this.playing = tune;
    this.position = 0;
    this.nextNote();
  }

  /** Ends the note or the tune that is playing. */
  stop(): void {
    this.play(SILENCE);
  }

  /** @internal */
  tick(): void {
    if (this.ticksLeft === 0) return;
    this.ticksLeft--;
    if (this.ticksLeft === 0) this.nextNote();
  }

  private nextNote(): void {
    this.hertz = this.playing.notes[this.position];
    this.ticksLeft = this.playing.notes[this.position + 1];
    this.position += 2;
  }
}
