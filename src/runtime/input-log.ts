import { quote, UserError } from './errors.ts';
import { type InputFrame, MAX_TILT } from './input-frame.ts';

/** Eleven and a half hours. */
export const MAX_REPLAY_TICKS = 2_500_000;

/** A run is its ticks, buttons, again, tiltX and tiltY. */
const RUN_LENGTH = 5;
const RUN_TEXT = /^\d{1,7}(,\d{1,3}){0,2}$|^\d{1,7}(,\d{1,3}){2}(,-?\d{1,4}){1,2}$/;

/** The input of many ticks, kept as runs of equal frames. */
export class InputLog {
  ticks = 0;
  private runs = new Int32Array(RUN_LENGTH * 64);
  private used = 0;

  static of(frames: Iterable<InputFrame>): InputLog {
    const log = new InputLog();
    for (const frame of frames) log.add(frame);
    return log;
  }

  /** Reads what `toString` wrote. */
  static parse(text: string): InputLog {
    const log = new InputLog();
    for (const [run] of text.matchAll(/\S+/g)) {
      const [ticks = 0, buttons = 0, again = 0, tiltX = 0, tiltY = 0] = RUN_TEXT.test(run)
        ? run.split(',').map(Number)
        : [];
      if (
        ticks < 1 ||
        buttons > 255 ||
        (again & ~buttons) !== 0 ||
        Math.max(Math.abs(tiltX), Math.abs(tiltY)) > MAX_TILT
      ) {
        throw new UserError({
          en: `This replay is damaged: the input at tick ${log.ticks + 1} is ${quote(run)}.`,
          ru: `Файл записи повреждён: ввод на такте ${log.ticks + 1} — ${quote(run)}.`,
        });
      }
      log.add({ buttons, again, tiltX, tiltY }, ticks);
    }
    return log;
  }

  /** A host that records without end should stop when the log is full, because `add` then throws. */
  get isFull(): boolean {
    return this.ticks >= MAX_REPLAY_TICKS;
  }

  add({ buttons, again, tiltX, tiltY }: InputFrame, ticks = 1): void {
    if (this.ticks + ticks > MAX_REPLAY_TICKS) {
      throw new UserError({
        en: `A replay holds at most ${MAX_REPLAY_TICKS.toLocaleString('en')} ticks.`,
        ru: `Слишком много тактов: предел — ${MAX_REPLAY_TICKS}.`,
      });
    }
    this.ticks += ticks;
    const last = this.used - RUN_LENGTH;
    const values = [buttons, again, tiltX, tiltY];
    if (last >= 0 && values.every((value, index) => this.runs[last + 1 + index] === value)) {
      this.runs[last] += ticks;
      return;
    }
    if (this.used === this.runs.length) {
      const larger = new Int32Array(this.used * 2);
      larger.set(this.runs);
      this.runs = larger;
    }
    this.runs.set([ticks, ...values], this.used);
    this.used += RUN_LENGTH;
  }

  *[Symbol.iterator](): Generator<InputFrame, undefined> {
    for (let start = 0; start < this.used; start += RUN_LENGTH) {
      const [ticks, buttons, again, tiltX, tiltY] = this.runs.subarray(start, start + RUN_LENGTH);
      const frame = { buttons, again, tiltX, tiltY };
      for (let tick = 0; tick < ticks; tick++) yield frame;
    }
  }

  /** Runs between spaces, each its numbers between commas without the zeros at its end: "30 5,8 2,0,0,-150". */
  toString(): string {
    const runs: string[] = [];
    for (let start = 0; start < this.used; start += RUN_LENGTH) {
      let end = start + RUN_LENGTH;
      while (this.runs[end - 1] === 0) end--;
      runs.push(this.runs.subarray(start, end).join(','));
    }
    return runs.join(' ');
  }
}
