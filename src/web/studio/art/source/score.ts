// A tune, read from the code and written back to it. Bar lines, line breaks and spellings stay as they were.
import { DEFAULT_BEAT, hertzOf, NOISE_PITCH, partsOf, pitchOf, tune, WORDS } from '../../../../kit/tune.ts';
import { exact, type Note, nameOf, nearestPitch, startsOf } from '../notes.ts';
import { numbersOf, writeNumbers } from './arguments.ts';
import { askKit, computed, scattered, unknownNumber } from './refusals.ts';
import { isEvenlyQuoted } from './rows.ts';
import { decode } from './strings.ts';
import { type Change, itemsOf, type Node, type Source, type Span } from './syntax.ts';
import { numberIn, type Text, type Use } from './values.ts';

export class Score {
  readonly notes: readonly Note[];
  /** In ticks. Notes that are given as hertz and ticks have a beat of one. */
  readonly beat: number = 1;
  readonly hasNames: boolean;
  private readonly source: Source;
  private readonly spans: readonly Span[];
  /** Where the notes of an empty tune go. */
  private readonly start: number;
  /** Whether the pairs stand in a list of their own, which is spread into the call. */
  private readonly isSpread: boolean = false;

  /** `art` is the text of the notes, or the node that lists the pairs. */
  constructor(
    art: Text | { readonly kind: 'pairs'; readonly source: Source; readonly node: Node },
    private readonly use: Use,
  ) {
    this.source = art.source;
    this.hasNames = art.kind === 'text';
    if (art.kind === 'text') {
      this.beat = numbersOf(use)[0] ?? DEFAULT_BEAT;
      askKit(() => tune(art.text, this.beat));
      const words = wordsIn(art);
      this.spans = words;
      this.notes = words.map(({ word }) => noteOfWord(word));
      this.start = art.strings[0].from + 1;
    } else {
      this.spans = itemsOf(art.node);
      this.notes = notesOfPairs(use);
      this.start = art.node.from + 1;
      this.isSpread = art.node.name !== 'ArgList';
      if (this.spans.length !== this.notes.length) throw computed();
      this.tuneOf(this.notes);
    }
  }

  /** The beats before the first bar line, if there is one. */
  get bar(): number | undefined {
    const { spans, source } = this;
    const isAfterLine = ({ from }: Span, index: number): boolean =>
      index > 0 && source.text.slice(spans[index - 1].to, from).includes('|');
    return startsOf(this.notes)[spans.findIndex(isAfterLine)];
  }

  get canTakeNames(): boolean {
    return !this.hasNames && !this.isSpread;
  }

  /** As the kit makes it. Throws a UserError for notes that it refuses. */
  tuneOf(notes: readonly Note[], beat = this.beat): ReturnType<typeof tune> {
    return askKit(() =>
      this.hasNames ? tune(notes.map((note) => wordOf(note)).join(' '), beat) : tune(...notes.map(pairOf)),
    );
  }

  write(next: readonly Note[]): Change[] {
    this.tuneOf(next);
    const { notes, spans, source } = this;
    const prefersFlats = notes.some(({ word }) => /[a-g]b\d/i.test(word ?? ''));
    const textOf = (note: Note): string => {
      const index = notes.indexOf(note);
      if (index >= 0) return source.textOf(spans[index]);
      return this.hasNames ? wordOf(note, prefersFlats) : `[${pairOf(note).join(', ')}]`;
    };
    const gaps = this.gapsFor(next);
    const text = next.map((note, index) => (index === 0 ? '' : gaps[index]) + textOf(note)).join('');
    const whole = { from: spans[0]?.from ?? this.start, to: spans.at(-1)?.to ?? this.start };
    // A comma after the last pair cannot stand alone.
    const comma = next.length === 0 && !this.hasNames ? /^\s*,/.exec(source.text.slice(whole.to)) : null;
    return source.replace({ ...whole, to: whole.to + (comma?.[0].length ?? 0) }, text);
  }

  writeBeat(beat: number): Change[] {
    this.tuneOf(this.notes, beat);
    return beat === this.beat ? [] : writeNumbers(this.use, [beat], this.source);
  }

  /** Turns pairs into the nearest note names, with the longest beat that all their lengths are multiples of. */
  writeNames(quote: string): Change[] {
    const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
    const beat = this.notes.map(({ beats }) => Math.floor(beats)).reduce(divisor, 0) || DEFAULT_BEAT;
    const words = this.notes.map(({ beats, pitch }) => wordOf({ pitch, beats: Math.floor(beats) / beat }));
    const whole = { from: this.spans[0]?.from ?? this.start, to: this.spans.at(-1)?.to ?? this.start };
    return this.source.replace(whole, `${quote}${words.join(' ')}${quote}, ${beat}`);
  }

  /** What goes before each note. A note that stays keeps its own, and a new one takes what stood at its time. */
  private gapsFor(next: readonly Note[]): string[] {
    const { notes, spans, source } = this;
    const gaps = spans.map(({ from }, index) => (index === 0 ? '' : source.text.slice(spans[index - 1].to, from)));
    const plain =
      gaps.find((gap) => (this.hasNames ? /^,? ?$/ : /^,\s*$/).test(gap) && gap) ?? (this.hasNames ? ' ' : ', ');
    const [oldStarts, starts] = [startsOf(notes), startsOf(next)];
    const result = next.map((note) => gaps[notes.indexOf(note)] || plain);
    notes.forEach((note, index) => {
      if (index === 0 || gaps[index] === plain || next.includes(note)) return;
      const heir = starts.findIndex((start) => start >= oldStarts[index]);
      if (result[heir] === plain) result[heir] = gaps[index];
    });
    return result;
  }
}

function wordsIn({ source, strings, text }: Text): (Span & { word: string })[] {
  const words = strings.flatMap((string) => {
    const { text, offsetOf } = decode(source, string);
    return [...text.matchAll(WORDS)].map(({ 0: word, index }) => ({
      word,
      from: offsetOf(index),
      to: offsetOf(index + word.length),
    }));
  });
  const isWhole = words.map(({ word }) => word).join() === (text.match(WORDS) ?? []).join();
  if (!isWhole || (strings.length > 1 && !isEvenlyQuoted(source, strings))) throw scattered();
  return words;
}

function noteOfWord(word: string): Note {
  const { noise, from = noise && NOISE_PITCH, to, beats = 1 } = partsOf(word) ?? {};
  const [pitch, endPitch] = [from, to].map((name) => (name ? pitchOf(name) : undefined));
  return { word, beats: Number(beats), pitch, endPitch, isNoise: !!noise };
}

function notesOfPairs({ given }: Use): Note[] {
  return given.map((pair) => {
    const [hertz, beats] = pair?.kind === 'list' ? pair.items.map(numberIn) : [];
    if (hertz === undefined || beats === undefined) throw unknownNumber();
    return { beats, hertz, pitch: hertz > 0 ? nearestPitch(hertz) : undefined };
  });
}

/** A note that has only been moved or stretched keeps the hertz that it was written with. */
function pairOf({ pitch, hertz, beats }: Note): [number, number] {
  if (pitch === undefined) return [hertz !== undefined && hertz < 0 ? hertz : 0, beats];
  return [hertz && nearestPitch(hertz) === pitch ? hertz : hertzOf(pitch), beats];
}

/** A pitch that has not changed keeps its spelling. */
function wordOf({ word, pitch, endPitch, isNoise, beats }: Note, prefersFlats = false): string {
  const old = partsOf(word ?? '-') ?? {};
  const spell = (at: number, name?: string): string => (name && pitchOf(name) === at ? name : nameOf(at, prefersFlats));
  const length = beats === 1 ? '' : `:${exact(beats)}`;
  if (pitch === undefined) return `-${length}`;
  return `${isNoise ? '~' : ''}${spell(pitch, old.from)}${endPitch === undefined ? '' : `>${spell(endPitch, old.to)}`}${length}`;
}
