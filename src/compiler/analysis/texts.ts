// Follows the building of strings. Each place that builds one knows how long it may get, so that it can often stay on
// the stack, and which characters it may have, so that the font is still trimmed.
import type ts from 'typescript';
import { MESSAGES } from '../messages.ts';
import { byObjects, type Case, dispatch } from './conditions.ts';
import { charactersOf, itemsWithin, lengthOf, listsIn, makeList, readItem, resize, storeItem } from './lists.ts';
import { onWholes, whole } from './numbers.ts';
import { type HeapObject, isList, type RecordObject } from './objects.ts';
import { inOrder, narrowed, type Term } from './terms.ts';
import {
  FALSE,
  FRACTION,
  flagged,
  has,
  isConstant,
  isOnly,
  isWhole,
  joinAll,
  NULL,
  NUMBER,
  numbersOf,
  referenceTo,
  TRUE,
  UNDEFINED,
  type Value,
  wholeRange,
  withoutFlags,
} from './values.ts';
import type { Walk } from './walk.ts';

const WORDS = [
  [FALSE, 'false'],
  [TRUE, 'true'],
  [NULL, 'null'],
] as const;

export function isText({ flags, objects }: Value): boolean {
  return flags === 0 && objects.length > 0 && objects.every(({ kind }) => kind === 'text');
}

/** A template, or `+` on strings. */
export function joinTexts(walk: Walk, parts: readonly Term[], node: ts.Node): Term {
  return walk.given(parts, node, () => {
    const pieces = withWrittenJoined(walk, parts, node).map((part) => pieceOf(walk, part));
    return walk.given(pieces, node, () => {
      if (pieces.length === 1 && isText(pieces[0].value)) return pieces[0];
      return walk.holding(pieces, (held) => build(walk, held, node));
    });
  });
}

/** Constants that stand side by side become one. Others may only seem constant so far. */
function withWrittenJoined(walk: Walk, parts: readonly Term[], node: ts.Node): Term[] {
  const pieces: (Term | string)[] = [''];
  for (const part of parts) {
    const isWritten = part.kind === 'constant' && isConstant(part.value) && (isText(part.value) || isWhole(part.value));
    if (isWritten) pieces.push(`${pieces.pop()}${part.value.objects[0]?.source ?? part.value.low}`);
    else pieces.push(part, '');
  }
  const kept = pieces.length > 1 ? pieces.filter((piece) => piece !== '') : pieces;
  return kept.map((piece) => (typeof piece === 'string' ? walk.constant(piece, node) : piece));
}

/** A string, or a whole number, whose digits are written in place. That it is not `undefined` is the author's promise. */
function pieceOf(walk: Walk, part: Term): Term {
  const term = narrowed(part, withoutFlags(part.value, UNDEFINED));
  const { value, node } = term;
  if (isText(value) || isWhole(value)) return term;
  const number = (subject: Term): Term =>
    has(value, FRACTION) ? walk.library('number-text.fractionText', [subject], node) : joinTexts(walk, [subject], node);
  const cases: Case[] = [
    ...WORDS.map(([flag, word]): Case => [flagged(value.flags & flag), () => walk.constant(word, node)]),
    [numbersOf(value), number],
    ...byObjects(
      value,
      (object) => conversionOf(walk, object),
      (subject, how) => convert(walk, subject, how),
    ),
  ];
  return isOnly(value, NUMBER) ? number(term) : walk.holding([term], ([held]) => dispatch(walk, held, cases));
}

function conversionOf(walk: Walk, object: HeapObject): string {
  if (isList(object)) return object.kind;
  const member = walk.analysis.snapshot.memberOf(object as RecordObject, 'toString');
  return member.kind === 'method' && !walk.analysis.setUp.reflection.codeOf(member.value) ? 'none' : 'toString';
}

function convert(walk: Walk, subject: Term, how: string): Term {
  const { node } = subject;
  if (how === 'none') return walk.refuse(node, MESSAGES.objectAsText(), [subject]);
  return how === 'text' ? subject : walk.callMethod(subject, how === 'list' ? 'join' : how, [], node);
}

function build(walk: Walk, pieces: readonly Term[], node: ts.Node): Term {
  const rooms = pieces.map((piece) =>
    isWhole(piece.value) ? whole(mostDigits(piece.value), node) : lengthOf(walk, piece, node),
  );
  const room = rooms.reduce((a, b) => onWholes(walk, '+', [a, b], node));
  const [text, start] = walk.hold(newText(walk, room, pieces, node), 'text');
  let length = whole(0, node);
  const steps = pieces.flatMap((piece) => {
    const [next, step] = walk.hold(append(walk, text, length, piece), 'length');
    length = next;
    return step;
  });
  return inOrder([start, ...steps, finishText(walk, text, length, node)], node);
}

/** Gives the place after the piece. */
function append(walk: Walk, text: Term, at: Term, piece: Term): Term {
  const { value, node } = piece;
  if (isWhole(value)) return walk.library('number-text.appendWhole', [text, at, piece], node);
  if (!value.objects.every(({ source }) => typeof source === 'string' && source.length === 1))
    return walk.library('text.append', [text, at, piece], node);
  const code = readItem(walk, piece, whole(0, node), node, { isInside: true });
  return inOrder(
    [storeItem(walk, text, at, code, 'inferred', node), onWholes(walk, '+', [at, whole(1, node)], node)],
    node,
  );
}

function mostDigits(value: Value): number {
  const { low, high } = wholeRange(value);
  return Math.max(String(low).length, String(high).length);
}

/** Room for a string, which may have the characters of its sources. */
export function newText(walk: Walk, room: Term, sources: readonly Term[], node: ts.Node): Term {
  const text = makeList(walk, room, [], node, { kind: 'text' });
  text.made.characters.add(joinAll(sources.map(({ value }) => charactersFrom(walk, value, node))));
  return text;
}

export function charactersFrom(walk: Walk, value: Value, node: ts.Node): Value {
  const digits = has(value, NUMBER) ? [walk.constant(`0123456789${value.low < 0 ? '-' : ''}`, node).value] : [];
  const texts = joinAll([value, ...digits]).objects.filter(isList);
  return joinAll(
    texts.map((text) =>
      text.kind === 'text' ? charactersOf(walk, text) : charactersFrom(walk, itemsWithin(walk, text), node),
    ),
  );
}

export function finishText(walk: Walk, text: Term, length: Term, node: ts.Node): Term {
  const buffer = narrowed(text, referenceTo(listsIn(text.value)));
  return walk.given([length], node, () => inOrder([resize(walk, buffer, length, 'shorten', node), buffer], node));
}
