// Orders the sections so that most calls are near enough for `rcall`, which is half the size of `call` and a cycle quicker.
import { sum } from '../flow.ts';
import { type Label, wordsOf } from '../machine/instructions.ts';
import type { Section } from '../machine/unit.ts';

/** A little under the true 2048 words, as some instructions will grow. */
const REACH = 1980;
const ROUNDS = 3;
const PLACES_TRIED = 12;

/** Sections that stay together. */
interface Piece {
  readonly sections: readonly Section[];
  readonly words: number;
  readonly calls: Call[];
  start: number;
}

interface Point {
  readonly piece: Piece;
  readonly offset: number;
}

type Call = readonly [from: Point, to: Point];

const addressOf = ({ piece, offset }: Point): number => piece.start + offset;
const isFar = ([from, to]: Call): number => Number(Math.abs(addressOf(from) - addressOf(to)) > REACH);

export function orderSections(groups: readonly (readonly Section[])[]): Section[] {
  let pieces = groups.map(
    (sections): Piece => ({ sections, words: sum(sections, ({ code }) => sum(code, wordsOf)), calls: [], start: 0 }),
  );
  const calls = callsBetween(pieces);
  const countFar = (order: readonly Piece[]): number => {
    let start = 0;
    for (const piece of order) {
      piece.start = start;
      start += piece.words;
    }
    return sum(calls, isFar);
  };
  let far = countFar(pieces);
  for (let round = 0; round < ROUNDS; round++) {
    for (const piece of [...pieces]) {
      for (const order of ordersToTry(piece, pieces)) {
        const count = countFar(order);
        if (count < far) [far, pieces] = [count, order];
      }
      countFar(pieces);
    }
  }
  return pieces.flatMap(({ sections }) => sections);
}

/** The few places where the piece's own calls would do best. */
function ordersToTry(piece: Piece, pieces: readonly Piece[]): Piece[][] {
  const now = sum(piece.calls, isFar);
  if (now === 0) return [];
  const { start } = piece;
  const others = pieces.filter((each) => each !== piece);
  const starts = [0, ...others.map((each) => each.start + each.words)];
  const places = starts.map((each, place) => {
    piece.start = each - piece.words / 2;
    return { place, far: sum(piece.calls, isFar) };
  });
  piece.start = start;
  const better = places.filter(({ far }) => far < now).sort((a, b) => a.far - b.far);
  const best = better.filter(({ far }) => far === better[0].far);
  const stride = Math.ceil((best.length * 3) / PLACES_TRIED);
  return best
    .filter((_, index) => index % stride === stride >> 1)
    .map(({ place }) => others.toSpliced(place, 0, piece));
}

function callsBetween(pieces: readonly Piece[]): Call[] {
  const targets = new Map<Label, Point>();
  const sources: [Label, Point][] = [];
  for (const piece of pieces) {
    let offset = 0;
    for (const instruction of piece.sections.flatMap(({ code }) => code)) {
      const { op, label } = instruction;
      if (label?.name && op === 'label') targets.set(label, { piece, offset });
      else if (label?.name) sources.push([label, { piece, offset }]);
      offset += wordsOf(instruction);
    }
  }
  return sources.flatMap(([label, from]): Call[] => {
    const to = targets.get(label) as Point;
    if (to.piece === from.piece) return [];
    for (const { piece } of [from, to]) piece.calls.push([from, to]);
    return [[from, to]];
  });
}
