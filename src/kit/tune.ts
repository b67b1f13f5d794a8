// Making tunes. All of this is set-up code. Slides and noise become a note a tick, so a board needs no code for them.
import type { u16 } from './numbers.ts';

/** Notes in a row. Make one with `tune`. */
export interface Tune {
  /** @internal Hertz and ticks of each note, then a note of no ticks. */
  readonly notes: Uint16Array;
  /** @internal Covers every index of `notes`. While all its tunes are short, this lets a board count in one byte. */
  readonly indexMask: u16;
}

type Note = readonly [hertz: number, ticks: number];

const MAX_NOTES = 4000;
const MAX_HERTZ = 20_000;
export const MAX_TICKS = 255;
export const DEFAULT_BEAT = 8;
const SEMITONES_ABOVE_A: Readonly<Record<string, number>> = { c: -9, d: -7, e: -5, f: -4, g: -2, a: 0, b: 2 };
/** The pitch round which noise hisses when it names none. */
export const NOISE_PITCH = 'C4';
export const WORDS = /[^\s|,]+/g;
const WORD = /^(?:-|(?<noise>~)?(?:(?<from>[a-g][#b]?\d)(?:>(?<to>[a-g][#b]?\d))?)?)(?::(?<beats>\d*\.?\d+))?$/i;

/** Makes a tune at set-up from notes that are each `[hertz, ticks]`. 0 Hz is a rest. */
export function tune(...notes: readonly (readonly [hertz: number, ticks: number])[]): Tune;
/**
 * Makes a tune at set-up from note names, such as `'C4 F#4:2 - C5>C3 ~'`: a note, one of two beats, a rest, a slide
 * and noise. A beat lasts 8 ticks unless you say otherwise.
 */
export function tune(notes: string, ticksPerBeat?: number): Tune;
export function tune(...given: readonly (Note | string | number | undefined)[]): Tune {
  const notes = typeof given[0] === 'string' ? readNotes(given[0], given[1] as number | undefined) : (given as Note[]);
  checkCount(notes.length);
  for (const [hertz, ticks] of notes) {
    if (!(hertz >= 0 && hertz <= MAX_HERTZ && ticks >= 1 && ticks <= MAX_TICKS)) {
      throw new Error(`A note is 0 to 20000 Hz and lasts 1 to 255 ticks, but this one is [${hertz}, ${ticks}].`);
    }
  }
  const numbers = Uint16Array.from([...notes.flat(), 0, 0]);
  return { notes: numbers, indexMask: numbers.length <= 0x100 ? 0xff : 0xffff };
}

function checkCount(count: number): void {
  if (count > MAX_NOTES) throw new Error(`A tune has at most ${MAX_NOTES} notes. A slide or a noise takes one a tick.`);
}

function readNotes(text: string, beat = DEFAULT_BEAT): Note[] {
  if (!(beat > 0)) throw new Error(`A beat lasts more than 0 ticks, not ${beat}.`);
  const notes: Note[] = [];
  let beats = 0;
  for (const [index, word] of (text.match(WORDS) ?? []).entries()) {
    const where = `Note ${index + 1} of this tune, "${word}",`;
    const parts = partsOf(word);
    if (!parts)
      throw new Error(`${where} is not like C4, F#5:2 (two beats), - (a rest), C4>C6 (a slide) or ~ (noise).`);
    // Rounding the time since the start keeps short notes from shifting the beat.
    const start = Math.round(beats * beat);
    beats += Number(parts.beats ?? 1);
    const ticks = Math.round(beats * beat) - start;
    if (!(ticks >= 1 && ticks <= MAX_TICKS))
      throw new Error(`${where} lasts ${ticks} ticks, and a note lasts 1 to 255.`);
    if (parts.noise || parts.to)
      notes.push(...sweep(parts.from ?? NOISE_PITCH, parts.to, !!parts.noise, ticks, notes.length));
    else append(notes, parts.from ? hertzOf(pitchOf(parts.from)) : 0, ticks);
    checkCount(notes.length);
  }
  return notes;
}

/** It is undefined for a word that is no note. A rest has no `noise` and no `from`. */
export function partsOf(word: string): Partial<Record<'noise' | 'from' | 'to' | 'beats', string>> | undefined {
  return word.startsWith(':') ? undefined : WORD.exec(word)?.groups;
}

/** A note that repeats the one before takes that one's last tick for a rest, or the two would sound as one. */
function append(notes: Note[], hertz: number, ticks: number): void {
  const last = notes.at(-1);
  if (last && hertz > 0 && last[0] === hertz && last[1] > 1) notes.splice(-1, 1, [hertz, last[1] - 1], [0, 1]);
  notes.push([hertz, ticks]);
}

/** A buzzer has only square waves, so its noise is a pitch that leaps about, up to an octave either way. */
function sweep(from: string, to: string | undefined, isNoise: boolean, ticks: number, salt: number): Note[] {
  const [first, last] = [pitchOf(from), pitchOf(to ?? from)];
  return Array.from({ length: ticks }, (_, tick) => {
    const step = salt + tick;
    const leap = isNoise ? (step % 2 === 0 ? 1 : -1) * (2 + ((step * step * 7 + step * 3 + 5) % 11)) : 0;
    return [hertzOf(first + ((last - first) * tick) / Math.max(ticks - 1, 1) + leap), 1];
  });
}

/** In semitones above A4. */
export function pitchOf(name: string): number {
  const accidental = name.length < 3 ? 0 : name[1] === '#' ? 1 : -1;
  return SEMITONES_ABOVE_A[name[0].toLowerCase()] + accidental + 12 * (Number(name.at(-1)) - 4);
}

export function hertzOf(pitch: number): number {
  return Math.min(Math.round(440 * 2 ** (pitch / 12)), MAX_HERTZ);
}
