import { type Clamped, clamped, type u8, type u16 } from './numbers.ts';
import { type Tune, tune } from './tune.ts';

const SILENCE = tune();

/** One square-wave voice. A new tone or tune replaces the one that is playing, and music fills the time between them. */
export class Sound {
  private effectHertz: u16 = 0;
  private ticksLeft: u8 = 0;
  private playing: Tune = SILENCE;
  private position: u16 = 0;
  /** It stays false in a game without music, and then a board has no code for any. */
  private hasMusic = false;
  private looping: Tune = SILENCE;
  private musicHertz: u16 = 0;
  private musicTicksLeft: u8 = 0;
  private musicPosition: u16 = 0;

  /** @internal What sounds during this tick; 0 is silence. */
  get hertz(): u16 {
    return this.hasMusic && this.ticksLeft === 0 ? this.musicHertz : this.effectHertz;
  }

  /** Plays one note, for up to 255 ticks. Fractions are rounded down. */
  tone(hertz: Clamped<0, 65535>, ticks: Clamped<0, 255>): void {
    hertz = clamped(hertz, 0, 65535);
    ticks = clamped(ticks, 0, 255);
    this.playing = SILENCE;
    this.position = 0;
    this.effectHertz = ticks > 0 ? hertz : 0;
    this.ticksLeft = ticks;
  }

  /** Plays a tune once. */
  play(tune: Tune): void {
    this.playing = tune;
    this.position = 0;
    this.nextNote();
  }

  /** Plays a tune over and over, and keeps its beat while `tone` or `play` is heard. The same tune again just goes on. */
  music(tune: Tune): void {
    if (this.hasMusic && tune === this.looping) return;
    this.hasMusic = tune.notes.length > 2;
    this.looping = tune;
    this.musicPosition = 0;
    this.musicTicksLeft = tune.notes[1];
    this.musicHertz = tune.notes[0];
  }

  /** Ends the music, and the note or the tune that is playing. */
  stop(): void {
    this.stopMusic();
    this.play(SILENCE);
  }

  /** @internal */
  stopMusic(): void {
    this.hasMusic = false;
  }

  /** @internal */
  tick(isPaused = false): void {
    if (this.hasMusic) this.tickMusic(isPaused);
    if (this.ticksLeft === 0) return;
    this.ticksLeft--;
    if (this.ticksLeft === 0) this.nextNote();
  }

  private nextNote(): void {
    const { notes, indexMask } = this.playing;
    this.effectHertz = notes[this.position];
    this.ticksLeft = notes[this.position + 1];
    this.position = (this.position + 2) & indexMask;
  }

  private tickMusic(isPaused: boolean): void {
    const notes = this.looping.notes;
    if (!isPaused) this.musicTicksLeft--;
    if (this.musicTicksLeft === 0) {
      this.musicPosition = this.musicPosition + 4 < notes.length ? this.musicPosition + 2 : 0;
      this.musicTicksLeft = notes[this.musicPosition + 1];
    }
    this.musicHertz = isPaused ? 0 : notes[this.musicPosition];
  }
}
