// What the tools do to a tune. It has one voice, so a note takes the place of whatever sounded at its time.

import { clamp } from '../../../kit/numbers.ts';
import { MAX_TICKS, pitchOf } from '../../../kit/tune.ts';

export interface Note {
  readonly beats: number;
  /** In semitones above A4. A rest has none. */
  readonly pitch?: number;
  /** Where a slide ends. */
  readonly endPitch?: number;
  readonly isNoise?: boolean;
  /** How it was written, in a tune of names or in one of pairs. */
  readonly word?: string;
  readonly hertz?: number;
}

export const LOWEST_PITCH = pitchOf('C0');
export const HIGHEST_PITCH = pitchOf('B9');
const SHARPS = 'C C# D D# E F F# G G# A A# B'.split(' ');
const FLATS = 'C Db D Eb E F Gb G Ab A Bb B'.split(' ');

export function nameOf(pitch: number, prefersFlats = false): string {
  const steps = playable(pitch) - LOWEST_PITCH;
  return (prefersFlats ? FLATS : SHARPS)[steps % 12] + Math.floor(steps / 12);
}

export function playable(pitch: number): number {
  return clamp(pitch, LOWEST_PITCH, HIGHEST_PITCH);
}

export function nearestPitch(hertz: number): number {
  return playable(Math.round(12 * Math.log2(hertz / 440)));
}

/** Without the dust that adding fractions leaves. */
export function exact(beats: number): number {
  return Number(beats.toFixed(6));
}

export function startsOf(notes: readonly Note[]): number[] {
  let time = 0;
  return notes.map(({ beats }) => {
    const start = time;
    time = exact(time + beats);
    return start;
  });
}

export function lengthOf(notes: readonly Note[]): number {
  return exact(notes.reduce((sum, { beats }) => sum + beats, 0));
}

/** The index of the note or rest at this time, or -1 past the end. */
export function indexAt(notes: readonly Note[], time: number): number {
  return startsOf(notes).findIndex((start, index) => time >= start && time < exact(start + notes[index].beats));
}

/** What lies between two times. A note that is cut is shortened, and the others stay the same objects. */
function between(notes: readonly Note[], from: number, to: number): Note[] {
  const starts = startsOf(notes);
  return notes.flatMap((note, index) => {
    const beats = exact(Math.min(starts[index] + note.beats, to) - Math.max(starts[index], from));
    return beats <= 0 ? [] : beats === exact(note.beats) ? note : { ...note, beats };
  });
}

/** Cut short, or filled up with rests that are no longer than the kit allows. `beat` is in ticks. */
export function withLength(notes: readonly Note[], length: number, beat: number): Note[] {
  const result = between(notes, 0, length);
  const longest = Math.max(Math.floor((MAX_TICKS - 1) / beat), 1);
  for (let left = exact(length - lengthOf(result)); left > 0; left = exact(left - longest))
    result.push({ beats: Math.min(left, longest) });
  return result;
}

export function placed(notes: readonly Note[], note: Note, start: number, beat: number): Note[] {
  return [...withLength(notes, start, beat), note, ...between(notes, exact(start + note.beats), Infinity)];
}

/** The note becomes a rest, so the others keep their time. */
export function silenced(notes: readonly Note[], index: number): readonly Note[] {
  return notes[index]?.pitch === undefined ? notes : notes.with(index, { beats: notes[index].beats });
}

/** Pushes what follows `start` back by a rest, or for negative `beats` pulls it forward. */
export function withTime(notes: readonly Note[], start: number, beats: number): Note[] {
  const rest = beats > 0 ? [{ beats }] : [];
  return [...between(notes, 0, start), ...rest, ...between(notes, exact(start - Math.min(beats, 0)), Infinity)];
}

export function transposed(note: Note, semitones: number): Note {
  if (note.pitch === undefined || semitones === 0) return note;
  const endPitch = note.endPitch === undefined ? undefined : playable(note.endPitch + semitones);
  return { ...note, pitch: playable(note.pitch + semitones), endPitch };
}
