// Follows the making, reading and changing of lists, and the reading of strings, which are lists of codes.
import type ts from 'typescript';
import { clamp, fits, type Interval, overlaps, U8, wrap } from '../intervals.ts';
import type { Operand } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { byObjects, choose, compareNumbers, dispatch, testAmong } from './conditions.ts';
import { ANY_ITEM } from './facts.ts';
import { asFloat, numeric, onWholes, rounded, stored, truncated, whole } from './numbers.ts';
import { COUNT, isList, ListObject, MOST_IN_TUPLE, Slot, TYPED_ARRAYS } from './objects.ts';
import { inOrder, narrowed, partsOf, type Term, type TermOf } from './terms.ts';
import {
  exactly,
  FRACTION,
  flagged,
  has,
  isConstant,
  isEmpty,
  isWhole,
  join,
  joinAll,
  NO_RESULT,
  NOTHING,
  numberValue,
  referenceTo,
  TRUE,
  UNKNOWN,
  UNSIGNED,
  type Value,
} from './values.ts';
import type { Walk } from './walk.ts';

/** A constant table is looked at item by item when an index reaches no more than this many. */
const MOST_TOLD_APART = 32;
const ITEMS = new Set([ANY_ITEM]);

export function listsIn({ objects }: Value): ListObject[] {
  return objects.filter(isList);
}

export function lengthOf(walk: Walk, object: Term, node: ts.Node): Term {
  return { kind: 'length', object, value: joinAll(listsIn(object.value).map((list) => walk.read(list.length))), node };
}

export interface ListForm {
  readonly kind?: 'text';
  readonly typed?: string;
}

export function makeList(
  walk: Walk,
  length: Term,
  items: readonly Term[],
  node: ts.Node,
  { kind, typed }: ListForm = {},
): TermOf<'list'> {
  const places = items.length <= MOST_IN_TUPLE && !typed ? items.length : 0;
  const made = walk.make(node, `${kind} ${typed} ${places}`, kind ?? 'list', (birth) => {
    const list = new ListObject(birth, kind ?? 'list', typed);
    list.places = Array.from({ length: places }, (_, index) => new Slot(list, String(index)));
    return list;
  });
  const count = narrowed(length, numberValue(clamp(length.value, COUNT)));
  const place = walk.placeOf(node);
  made.length.addFrom(place, count.value, COUNT);
  if (typed) made.rest.add(exactly(0));
  const operands = items.map((item) => stored(walk, item, 'inferred'));
  for (const [index, { value }] of operands.entries())
    (made.places[index] ?? made.rest).addFrom(`${place} ${index}`, value);
  return { kind: 'list', made, length: count, operands, value: referenceTo([made]), node };
}

export function listOf(walk: Walk, items: readonly Term[], node: ts.Node): Term {
  return walk.given(items, node, () => makeList(walk, whole(items.length, node), items, node));
}

/** `[a, ...b]`. What is spread is a list or a string by now. */
export function gather(walk: Walk, operands: readonly Operand<Term>[], node: ts.Node): Term {
  const parts = operands.map(({ part, isSpread }) => (isSpread ? asList(walk, part) : part));
  if (!operands.some(({ isSpread }) => isSpread)) return listOf(walk, parts, node);
  return walk.given(parts, node, () =>
    walk.holding(parts, (held) => {
      const counts = held.map((part, index) =>
        operands[index].isSpread ? lengthOf(walk, part, node) : whole(1, node),
      );
      const sum = (terms: readonly Term[]): Term => terms.reduce((a, b) => onWholes(walk, '+', [a, b], node));
      const [list, step] = walk.hold(makeList(walk, sum(counts), [], node), 'list');
      const copies = held.map((part, index) => {
        const at = index === 0 ? whole(0, node) : sum(counts.slice(0, index));
        if (operands[index].isSpread) return walk.library('lists.copyInto', [list, at, part], part.node);
        return storeItem(walk, list, at, part, 'inferred', part.node);
      });
      return inOrder([step, ...copies, list], node);
    }),
  );
}

/** A list is spread only when all the operands have run, so one that a later operand could change is copied first. */
export function withEarlyCopies(walk: Walk, operands: readonly Operand<Term>[]): Operand<Term>[] {
  if (!operands.slice(0, -1).some(({ isSpread }) => isSpread)) return [...operands];
  const lastChange = operands.findLastIndex(({ part }) => mayChangeItems(part));
  return operands.map((operand, index) => {
    if (!operand.isSpread || index >= lastChange) return operand;
    return { ...operand, part: walk.within('copy', () => gather(walk, [operand], operand.part.node)) };
  });
}

function mayChangeItems(term: Term): boolean {
  const isCall = term.kind === 'call' && term.frame.storedNames.has(ANY_ITEM);
  const access = term.kind === 'assign' ? term.target : term;
  const isStore = access.kind === 'resize' || (access !== term && access.kind === 'element');
  const isOfList = isStore && access.object.value.objects.some(({ kind }) => kind === 'list');
  return isCall || isOfList || partsOf(term).some(mayChangeItems);
}

/** A string becomes a list of its characters. */
export function asList(walk: Walk, term: Term): Term {
  if (!term.value.objects.some(({ kind }) => kind === 'text')) return term;
  const convert = (subject: Term, kind: string): Term =>
    kind === 'text' ? walk.library('text.charactersOf', [subject], term.node) : subject;
  return walk.holding([term], ([held]) =>
    dispatch(
      walk,
      held,
      byObjects(term.value, ({ kind }) => kind, convert),
    ),
  );
}

/** The strings of one character that a string may have within a range. */
export function charactersOf(walk: Walk, text: ListObject, { low, high }: Interval = COUNT): Value {
  if (text.site) return walk.read(text.characters);
  const units = new Set((text.source as string).slice(Math.max(low, 0), high + 1).split(''));
  return joinAll([...units].map((unit) => walk.constant(unit, text.origin.node).value));
}

export function itemsWithin(walk: Walk, list: ListObject, range: Interval = COUNT): Value {
  const items = walk.analysis.snapshot.itemsOf(list);
  const [first, end] = [Math.max(range.low, 0), Math.max(range.high + 1, 0)];
  if (list.places.length > 0)
    return joinAll([...list.places.slice(first, end), list.rest].map((slot) => walk.read(slot)));
  const isTable = !list.site && isEmpty(walk.read(list.isStoredInto));
  if (isTable && Math.min(end, items.length) - first <= MOST_TOLD_APART) return joinAll(items.slice(first, end));
  const value = walk.read(list.rest);
  if (list.kind !== 'text' || !list.site || isEmpty(value)) return value;
  // The code that fills a string serves all strings, so its own characters say more.
  const codes = walk.read(list.characters).objects.map(({ source }) => (source as string).charCodeAt(0));
  return numberValue(clamp(value, { low: 0, high: Math.max(U8.high, ...codes) }));
}

export interface Reading {
  /** Whether the index is known to be inside the list. */
  readonly isInside?: boolean;
  /** Whether a string gives a character, and not its code. */
  readonly asCharacter?: boolean;
}

export function readItem(walk: Walk, object: Term, given: Term, node: ts.Node, reading: Reading = {}): Term {
  const index = numeric(walk, given);
  return walk.given([object, index], node, () => {
    if (isWhole(index.value)) return readWholeIndex(walk, object, index, node, reading);
    // A fraction is the index of nothing.
    return walk.holding([object, index], ([list, fraction]) => {
      const [cut, step] = walk.hold(rounded(walk, 'trunc', fraction, node), 'index');
      const found = (): Term => readItem(walk, list, cut, node, reading);
      return inOrder(
        [step, choose(walk, compareNumbers(walk, '==', fraction, cut, node), found, () => walk.nothing(node))],
        node,
      );
    });
  });
}

function readWholeIndex(
  walk: Walk,
  object: Term,
  index: Term,
  node: ts.Node,
  { isInside, asCharacter }: Reading,
): Term {
  const lists = listsIn(object.value);
  const shortest = lengthOf(walk, object, node).value.low;
  const isTrusted = isInside || walk.scope.role !== 'author';
  const mayMiss = !isTrusted && !fits(index.value, { low: 0, high: shortest - 1 });
  const codes = lists.map((list) => itemsWithin(walk, list, index.value));
  const items = asCharacter ? lists.map((list) => charactersOf(walk, list, index.value)) : codes;
  if (!asCharacter && lists[0]?.kind === 'text') walk.analysis.noteRead(walk.frame, lists);
  const value = joinAll(mayMiss ? [...items, NO_RESULT] : items);
  return { kind: 'element', object, index, mayMiss, asCharacter, value, node };
}

export interface Storing {
  /** Whether the index is written as the list's length. */
  readonly appends?: boolean;
}

export function writeItem(
  walk: Walk,
  object: Term,
  given: Term,
  operand: Term,
  limit: Limit,
  node: ts.Node,
  { appends }: Storing = {},
): Term {
  const index = truncated(walk, numeric(walk, given));
  return walk.given([object, index, operand], node, () => {
    const lists = listsIn(object.value);
    const length = lengthOf(walk, object, node).value;
    const mayGrow = walk.scope.role === 'author' && lists.every(({ typed }) => !typed) && (appends || length.low === 0);
    if (mayGrow) return walk.library('lists.put', [object, index, stored(walk, operand, limit)], node);
    const store = storeItem(walk, object, index, operand, limit, node);
    const isOutside = walk.scope.role === 'author' && !overlaps(index.value, { low: 0, high: length.high - 1 });
    return isOutside ? inOrder([walk.refusal(node, MESSAGES.outOfBounds(length.high)), store], node) : store;
  });
}

export function storeItem(walk: Walk, object: Term, index: Term, given: Term, limit: Limit, node: ts.Node): Term {
  const lists = listsIn(object.value);
  const kinds = new Set(lists.map(({ typed }) => typed && TYPED_ARRAYS[typed]));
  const [kind] = kinds;
  const fitsAll =
    isWhole(given.value) && [...kinds].every((each) => typeof each !== 'object' || fits(given.value, each));
  if (kinds.size > 1 && !fitsAll) {
    const store = (list: Term, at: Term, item: Term): Term => storeItem(walk, list, at, item, limit, node);
    return walk.holding([object, index, given], ([list, at, item]) =>
      dispatch(
        walk,
        list,
        byObjects(
          list.value,
          (each) => isList(each) && each.typed && TYPED_ARRAYS[each.typed],
          (alike) => store(alike, at, item),
        ),
      ),
    );
  }
  const operand =
    kind && !fitsAll ? inTypedArray(walk, given, kind) : stored(walk, given, kind === 'float' ? 'inferred' : limit);
  return walk.given([object, index, operand], node, () => {
    for (const list of lists) {
      walk.analysis.snapshot.itemsOf(list);
      list.isStoredInto.add(flagged(TRUE));
      if (list.kind === 'list') walk.storingInto(ITEMS);
      const slot = (isConstant(index.value) && list.places[index.value.low]) || list.rest;
      const range = list.typed ? TYPED_ARRAYS[list.typed] : limit;
      slot.addFrom(walk.placeOf(node), operand.value, typeof range === 'object' ? range : undefined);
    }
    const target: Term = { kind: 'element', object, index, value: NOTHING, node };
    return { kind: 'assign', target, operand, value: NO_RESULT, node };
  });
}

function inTypedArray(walk: Walk, given: Term, kind: Interval | 'float'): Term {
  const number = numeric(walk, given);
  if (isEmpty(number.value) || has(number.value, UNKNOWN)) return number;
  if (kind === 'float') return asFloat(number, number.node);
  const cut = truncated(walk, number);
  if (has(cut.value, FRACTION | UNKNOWN) || fits(cut.value, kind)) return cut;
  const value = numberValue(wrap(cut.value, kind), UNSIGNED);
  return { kind: 'operation', operator: 'wrap', operands: [cut], isFloat: false, range: kind, value, node: cut.node };
}

export function resize(walk: Walk, object: Term, given: Term, how: TermOf<'resize'>['how'], node: ts.Node): Term {
  const length = narrowed(given, numberValue(clamp(given.value, COUNT)));
  for (const list of listsIn(object.value)) {
    walk.analysis.snapshot.itemsOf(list);
    if (how !== 'shorten') walk.storingInto(ITEMS);
    const longest = walk.read(list.length).high;
    if (how === 'grow') list.length.add(numberValue(COUNT));
    else list.length.add(numberValue({ low: how === 'cut' ? 0 : Math.min(length.value.low, longest), high: longest }));
  }
  return { kind: 'resize', object, length, how, value: NO_RESULT, node };
}

/** What a loop, a spread or a pattern goes through. */
export function iterable(walk: Walk, term: Term, node: ts.Node): Term {
  const { objects } = term.value;
  const formOf = (object: Value['objects'][number]): unknown => {
    if (!isList(object)) return walk.analysis.isCollection(object) ? 'collection' : 'other';
    // A loop over a string takes both halves of an emoji at once.
    return typeof object.source === 'string' && /[\ud800-\udbff]/.test(object.source) ? object : object.kind;
  };
  const hasEmoji = objects.some((object) => formOf(object) === object);
  const convert = (subject: Term, form: unknown): Term => {
    if (form === 'collection') return walk.callMethod(subject, 'toList', [], node);
    if (form === 'other') return walk.refuse(node, MESSAGES.notIterable(), [subject]);
    return form instanceof ListObject ? walk.constant(walk.analysis.codePointsOf(form), node) : subject;
  };
  if (!hasEmoji && objects.every(isList))
    return narrowed(term, join(referenceTo(objects), flagged(term.value.flags & UNKNOWN)));
  const keyOf = (object: Value['objects'][number]): unknown =>
    hasEmoji && typeof object.source === 'string' ? object : formOf(object);
  return walk.holding([term], ([held]) => dispatch(walk, held, byObjects(term.value, keyOf, convert)));
}

/** `operand`, or `fallback` where that is `undefined`. */
export function orDefault(walk: Walk, operand: Term, fallback: () => Term): Term {
  if (!has(operand.value, NO_RESULT.flags)) return operand;
  return walk.holding([operand], ([held]) =>
    choose(walk, testAmong(walk, held, NO_RESULT), fallback, () => walk.again(held)),
  );
}
