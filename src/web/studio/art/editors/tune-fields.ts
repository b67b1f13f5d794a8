// Beside the piano roll: the tempo, the length, the chosen note, and changes to the whole tune.
import { MAX_TICKS, pitchOf } from '../../../../kit/tune.ts';
import { button, hint, selectField, setText, switchField } from '../../../dom.ts';
import {
  HIGHEST_PITCH,
  LOWEST_PITCH,
  lengthOf,
  type Note,
  nameOf,
  placed,
  silenced,
  startsOf,
  transposed,
  withLength,
  withTime,
} from '../notes.ts';
import { quoteIn } from '../source/insert.ts';
import type { Score } from '../source/score.ts';
import type { Board } from './board.ts';
import { group, iconButton, NumberField } from './controls.ts';
import type { Session } from './session.ts';

const STEPS = { 1: '1', 0.5: '½', 0.25: '¼' };
const TICKS_A_MINUTE = 3600;
const LONGEST = 20_000;

export class TuneFields {
  readonly element: HTMLElement;
  private readonly grid: HTMLLabelElement;
  private readonly beat: NumberField;
  private readonly tempo = hint('');
  private readonly length: NumberField;
  private readonly noteLength: NumberField;
  private readonly slide: HTMLLabelElement;
  private readonly noise: HTMLElement;
  private readonly pairs: HTMLElement;
  private chosenStep: number | undefined;
  private score!: Score;
  private chosen = -1;

  constructor(
    private readonly session: Session,
    board: Board,
    onStep: () => void,
  ) {
    const { words } = session;
    const pitches = Array.from({ length: HIGHEST_PITCH - LOWEST_PITCH + 1 }, (_, index) => HIGHEST_PITCH - index);
    const ends = Object.fromEntries([['', '—'], ...pitches.map((pitch) => [nameOf(pitch), nameOf(pitch)])]);
    this.grid = selectField(words.step, STEPS, '1', (step) => {
      this.chosenStep = Number(step);
      onStep();
    });
    this.beat = new NumberField(words.beat, { min: 1, max: MAX_TICKS, step: 'any' }, (beat) =>
      session.write(() => this.score.writeBeat(beat)),
    );
    this.length = new NumberField(words.beats, { min: 0, max: LONGEST, step: 'any' }, (beats) =>
      this.write(withLength(this.score.notes, beats, this.score.beat)),
    );
    this.noteLength = new NumberField(words.noteLength, { min: 0, max: MAX_TICKS, step: 'any' }, (beats) =>
      this.changeNote({ beats }),
    );
    this.slide = selectField(words.slideTo, ends, '', (name) =>
      this.changeNote({ endPitch: name ? pitchOf(name) : undefined }),
    );
    this.noise = switchField(words.tool.noise, false, ({ checked }) => this.changeNote({ isNoise: checked }));
    const useNames = (): void => {
      session.write(() => this.score.writeNames(quoteIn(session.literal.source)));
      board.element.focus();
    };
    this.pairs = group('art-pairs', undefined, hint(words.pairs), button(words.useNames, useNames));
    const transpose = (semitones: number): void =>
      this.write(this.score.notes.map((note) => transposed(note, semitones)));
    const buttons = [
      iconButton('up', words.higher, () => transpose(1)),
      iconButton('down', words.lower, () => transpose(-1)),
      iconButton('addTime', words.addTime, () => this.changeTime(this.step)),
      iconButton('cutTime', words.cutTime, () => this.changeTime(-this.step)),
      iconButton('zoomOut', words.zoomOut, () => board.zoomBy(-1)),
      iconButton('zoom', words.zoomIn, () => board.zoomBy(1)),
    ];
    this.element = group(
      'art-side',
      undefined,
      group('art-fields', undefined, this.beat.element, this.tempo, this.length.element, this.grid),
      group('art-fields', undefined, this.noteLength.element, this.slide, this.noise),
      group('art-buttons', undefined, ...buttons),
      this.pairs,
    );
  }

  /** Beats to a column. At first it is the longest that every note begins on. */
  get step(): number {
    if (!this.score.hasNames) return 1;
    const fits = (step: number): boolean => this.score.notes.every(({ beats }) => Number.isInteger(beats / step));
    this.chosenStep ??= [1, 0.5].find(fits) ?? 0.25;
    return this.chosenStep;
  }

  show(score: Score, chosen: number): void {
    const { words } = this.session;
    const { hasNames, notes, beat } = score;
    const note = notes[chosen]?.pitch === undefined ? undefined : notes[chosen];
    this.score = score;
    this.chosen = chosen;
    for (const part of [this.beat.element, this.tempo, this.grid, this.slide, this.noise]) part.hidden = !hasNames;
    this.pairs.hidden = !score.canTakeNames;
    this.beat.show(beat);
    setText(this.tempo, words.perMinute(Math.round(TICKS_A_MINUTE / beat)));
    setText(this.length.element.firstChild as Node, hasNames ? words.beats : words.ticks);
    this.length.show(lengthOf(notes));
    this.noteLength.show(note?.beats);
    Object.assign(this.grid.lastChild as Node, { value: this.step });
    Object.assign(this.slide.lastChild as Node, {
      value: note?.endPitch === undefined ? '' : nameOf(note.endPitch),
      disabled: !note,
    });
    Object.assign(this.noise.lastChild as Node, { checked: !!note?.isNoise, disabled: !note });
  }

  private write(notes: readonly Note[]): void {
    this.session.write(() => this.score.write(notes));
  }

  private changeNote(change: Partial<Note>): void {
    const { notes, beat } = this.score;
    const { chosen } = this;
    const others = silenced(notes, chosen);
    this.write(
      change.beats === 0 ? others : placed(others, { ...notes[chosen], ...change }, startsOf(notes)[chosen], beat),
    );
  }

  /** At the start of the chosen note. */
  private changeTime(beats: number): void {
    const { notes } = this.score;
    this.write(withTime(notes, startsOf(notes)[this.chosen] ?? lengthOf(notes), beats));
  }
}
