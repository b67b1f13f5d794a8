// The package's own functions that the compiler knows by name, because TypeScript cannot say what they do.
import type ts from 'typescript';
import { clamp, U32 } from '../intervals.ts';
import type { SetUp } from '../set-up/set-up.ts';
import { taking } from './built-in-math.ts';
import type { BuiltIn, Call } from './calls.ts';
import { byObjects, dispatch, settled, testIdentical } from './conditions.ts';
import { ANY_FIELD } from './facts.ts';
import { makeList, readItem, resize } from './lists.ts';
import { clampedTo, numeric, operation, truncated, withNumbersOf } from './numbers.ts';
import { isList } from './objects.ts';
import { constantTerm, inOrder, type Term } from './terms.ts';
import { charactersFrom, finishText, newText } from './texts.ts';
import {
  ANY_NUMBER,
  booleanValue,
  FLEETING,
  flagged,
  has,
  IDENTITY,
  isEmpty,
  NO_RESULT,
  rangeValue,
} from './values.ts';
import type { Walk } from './walk.ts';

/** The font has nothing beyond Cyrillic and some signs, but a string still needs room for any code. */
const LAST_LISTED_CODE = 0x4ff;

export function intrinsics(setUp: SetUp): [unknown, BuiltIn][] {
  const count = (walk: Walk, term: Term): Term => truncated(walk, numeric(walk, term));
  const resizing = (how: 'grow' | 'cut' | 'shorten'): BuiltIn =>
    taking(2, (walk, terms, node) =>
      walk.holding(terms, ([list, length]) =>
        inOrder([resize(walk, list, count(walk, length), how, node), list], node),
      ),
    );
  const ofLibrary: Record<string, BuiltIn> = {
    newList: taking(1, (walk, [length], node) => makeList(walk, count(walk, length), [], node)),
    newListLike: taking(2, (walk, terms, node) =>
      walk.holding(terms, ([model, length]) => listLike(walk, model, count(walk, length), node)),
    ),
    resize: resizing('grow'),
    cut: resizing('cut'),
    shorten: resizing('shorten'),
    newText: textRoom,
    inEitherCase: taking(1, inEitherCase),
    withCode: taking(1, withCode),
    finishText: taking(2, (walk, terms, node) =>
      walk.holding(terms, ([text, length]) => finishText(walk, text, count(walk, length), node)),
    ),
    characterAt: taking(2, (walk, [text, index], node) => readItem(walk, text, index, node, { asCharacter: true })),
    codeAt: taking(2, (walk, [text, index], node) => readItem(walk, text, truncated(walk, numeric(walk, index)), node)),
    isSame: taking(2, (walk, [a, b], node) => settled(walk, testIdentical(walk, a, b, node))),
    bitsOf: taking(1, (_, terms, node) => operation('bitsOf', terms, rangeValue(U32), node)),
    floatFrom: taking(1, (_, terms, node) => operation('floatFrom', terms, ANY_NUMBER, node)),
  };
  const ofBoards: Record<string, BuiltIn> = {
    restore: taking(1, restore),
    attempt: taking(1, attempt),
    abandon: taking(0, (walk, _, node) => walk.analysis.abandonment(node)),
    tidyHeap: taking(0, (walk, _, node) =>
      isEmpty(walk.read(walk.analysis.usesHeap)) ? walk.nothing(node) : walk.library('heap.tidy', [], node),
    ),
    isFleeting: taking(1, isFleeting),
  };
  const clamped = taking(3, (walk, terms, node) =>
    withNumbersOf(walk, terms, node, ([number, low, high]) =>
      clampedTo(walk, number, { low: low.value.low, high: high.value.high }),
    ),
  );
  return [
    ...Object.entries(ofLibrary).map(([name, builtIn]): [unknown, BuiltIn] => [
      setUp.library(`intrinsics.${name}`),
      builtIn,
    ]),
    ...Object.entries(ofBoards).map(([name, builtIn]): [unknown, BuiltIn] => [
      setUp.library(`native.${name}`),
      builtIn,
    ]),
    [setUp.library('numbers.clamped'), clamped],
  ];
}

function listLike(walk: Walk, model: Term, length: Term, node: ts.Node): Term {
  const kinds = byObjects(
    model.value,
    (list) => (isList(list) ? list.typed : undefined),
    (_, typed) => makeList(walk, length, [], node, { typed }),
  );
  return dispatch(walk, model, kinds);
}

function textRoom(walk: Walk, { operands, node }: Call): Term {
  const [room, ...sources] = operands.map(({ part }) => part);
  return walk.given([room], node, () => newText(walk, truncated(walk, room), sources, node));
}

/** These two stand for the characters that they may give, and are never run. */
function inEitherCase(walk: Walk, [text]: Term[], node: ts.Node): Term {
  const all = charactersFrom(walk, text.value, node).objects.map(({ source }) => source as string);
  return walk.constant(all.map((each) => each.toLowerCase() + each.toUpperCase()).join(''), node);
}

function withCode(walk: Walk, [code]: Term[], node: ts.Node): Term {
  const { low, high } = clamp(code.value, { low: 0, high: 0xffff });
  const first = Math.min(low, high - Math.min(high - low, LAST_LISTED_CODE));
  const codes = Array.from({ length: Math.min(high - first, LAST_LISTED_CODE) + 1 }, (_, index) => first + index);
  return walk.constant(String.fromCharCode(...codes, high), node);
}

function restore(walk: Walk, [object]: Term[], node: ts.Node): Term {
  walk.storingInto(new Set([ANY_FIELD]));
  return { kind: 'restore', object, value: NO_RESULT, node };
}

function attempt(walk: Walk, [work]: Term[], node: ts.Node): Term {
  const facts = walk.facts;
  const operand = walk.invoke(work, undefined, [], node);
  walk.facts ??= facts;
  if (isEmpty(walk.read(walk.analysis.mayAbandon))) return inOrder([operand, walk.constant(true, node)], node);
  walk.storingInto(new Set([ANY_FIELD]));
  return { kind: 'attempt', operand, value: booleanValue(true, true), node };
}

function isFleeting(walk: Walk, [identity]: Term[], node: ts.Node): Term {
  if (!has(identity.value, FLEETING)) return walk.constant(false, node);
  const right = constantTerm(flagged(IDENTITY | FLEETING), node);
  return { kind: 'compare', operator: '==', left: identity, right, value: booleanValue(true, true), node };
}
