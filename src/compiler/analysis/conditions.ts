// Follows tests and choices, and what each tells of the values in it.
import type ts from 'typescript';
import { I32, type Interval, U32 } from '../intervals.ts';
import type { Comparison } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { assuming, type Facts, merge } from './facts.ts';
import { isBuiltText, type ListObject } from './objects.ts';
import { constantTerm, inOrder, isCalm, narrowed, type Term, type TermShape } from './terms.ts';
import {
  BOOLEAN,
  booleanValue,
  exactly,
  except,
  FALSE,
  FRACTION,
  flagged,
  has,
  IDENTITY,
  isConstant,
  isEmpty,
  isOnly,
  join,
  joinAll,
  MISSING,
  meet,
  NOTHING,
  NUMBER,
  numberValue,
  referenceTo,
  UNKNOWN,
  UNSIGNED,
  type Value,
} from './values.ts';
import type { Branch, Walk } from './walk.ts';

const OPPOSITE = { '<': '>=', '<=': '>', '>': '<=', '>=': '<', '==': '!=', '!=': '==' } as const;
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=', '==': '==', '!=': '!=' } as const;

export function branchOn(shape: TermShape, node: ts.Node, yes: Facts, no: Facts): Branch {
  return { test: { ...shape, value: booleanValue(no !== undefined, yes !== undefined), node }, yes, no };
}

export function negated({ test, yes, no }: Branch): Branch {
  return branchOn({ kind: 'not', operand: test }, test.node, no, yes);
}

/** The same branch, after some steps. */
export function preceded(steps: readonly Term[], branch: Branch): Branch {
  return { ...branch, test: inOrder([...steps, branch.test], branch.test.node) };
}

export function both(walk: Walk, operator: '&&' | '||', left: Branch, follow: () => Branch): Branch {
  const isAnd = operator === '&&';
  walk.facts = isAnd ? left.yes : left.no;
  if (!walk.facts) return left;
  const right = follow();
  const shape: TermShape = { kind: 'logical', operator, left: left.test, right: right.test };
  const { node } = left.test;
  return isAnd
    ? branchOn(shape, node, right.yes, merge(left.no, right.no))
    : branchOn(shape, node, merge(left.yes, right.yes), right.no);
}

/** A condition as a boolean. */
export function settled(walk: Walk, { test, yes, no }: Branch): Term {
  walk.facts = merge(yes, no);
  return test;
}

export function choose(walk: Walk, { test, ...facts }: Branch, ifYes: () => Term, ifNo: () => Term): Term {
  const follow = (start: Facts, side: () => Term): [Term, Facts] => {
    walk.facts = start;
    const term = start ? side() : constantTerm(NOTHING, test.node);
    return [term, isEmpty(term.value) ? undefined : walk.facts];
  };
  const [yes, afterYes] = follow(facts.yes, ifYes);
  const [no, afterNo] = follow(facts.no, ifNo);
  walk.facts = merge(afterYes, afterNo);
  if (!facts.yes || !facts.no) return inOrder([...(isCalm(test) ? [] : [test]), facts.yes ? yes : no], test.node);
  return { kind: 'conditional', test, yes, no, value: join(yes.value, no.value), node: test.node };
}

/** Some of the values that a term may have, and what to do for those. */
export type Case = readonly [among: Value, follow: (subject: Term) => Term];

/** Chooses by the value of a term that can be read again. That it is in one of the cases is the author's promise. */
export function dispatch(walk: Walk, subject: Term, all: readonly Case[]): Term {
  const cases = all.filter(([among]) => !isEmpty(among));
  if (cases.length === 0) return narrowed(subject, NOTHING);
  const [[among, follow], ...rest] = cases;
  const first = (): Term => follow(narrowed(subject, among));
  if (rest.length === 0) return first();
  const possible = narrowed(subject, joinAll(cases.map(([each]) => each)));
  return choose(walk, testAmong(walk, possible, among), first, () => dispatch(walk, subject, rest));
}

/** Dispatches on a term's objects, with one case for all that have the same key. */
export function byObjects<Key>(
  value: Value,
  keyOf: (object: Value['objects'][number]) => Key,
  follow: (subject: Term, key: Key) => Term,
): Case[] {
  const groups = new Map<Key, Value['objects'][number][]>();
  for (const object of value.objects) {
    const key = keyOf(object);
    if (!groups.get(key)?.push(object)) groups.set(key, [object]);
  }
  return [...groups].map(([key, objects]) => [referenceTo(objects), (subject) => follow(subject, key)]);
}

/** After a refusal both ways are followed, so that one run reports the mistakes in them too. */
export function undecided(walk: Walk, term: Term): Branch {
  const copy = (): Facts => (walk.facts && !isEmpty(term.value) ? new Map(walk.facts) : undefined);
  return branchOn({ kind: 'not', operand: term }, term.node, copy(), copy());
}

export function testAmong(walk: Walk, operand: Term, among: Value): Branch {
  const { value, node } = operand;
  if (has(value, UNKNOWN)) return undecided(walk, operand);
  const [yes, no] = [meet(value, among), except(value, among)].map((part) => assuming(walk.facts, operand, part));
  return branchOn({ kind: 'is', operand, among }, node, yes, no);
}

export function truthy(walk: Walk, term: Term): Branch {
  const { value, node } = term;
  if (isOnly(value, NUMBER)) return compareNumbers(walk, '!=', term, constantTerm(exactly(0), node), node);
  const falsy = joinAll([flagged(FALSE | MISSING), exactly(0), walk.constant('', node).value]);
  const built = value.objects.filter(
    (object) => isBuiltText(object) && walk.read((object as ListObject).length).low === 0,
  );
  if (built.length === 0) {
    const branch = negated(testAmong(walk, term, falsy));
    return isOnly(value, BOOLEAN) ? { ...branch, test: term } : branch;
  }
  const [[held], steps] = walk.holdAll([term]);
  const object = narrowed(held, referenceTo(built));
  const length: Term = {
    kind: 'length',
    object,
    value: joinAll(built.map((text) => (text as ListObject).length.value)),
    node,
  };
  const isBlank = (): Branch =>
    both(walk, '&&', testAmong(walk, walk.again(held), object.value), () => negated(truthy(walk, length)));
  return preceded(steps, negated(both(walk, '||', testAmong(walk, held, falsy), isBlank)));
}

/** The ranges in which whole numbers are compared or divided. Undefined when a `u32` meets one that may be negative. */
export function exactValues(values: readonly Value[]): Value[] | undefined {
  if (values.some((value) => has(value, FRACTION))) return [...values];
  const isSigned = values.some(({ low }) => low < 0);
  if (isSigned && values.some((value) => has(value, UNSIGNED))) return undefined;
  const { low, high } = isSigned ? I32 : U32;
  const within = (number: number): number => Math.min(Math.max(number, low), high);
  return values.map((value) =>
    numberValue({ low: within(value.low), high: within(value.high) }, value.flags, value.origin),
  );
}

export function compareNumbers(walk: Walk, operator: Comparison, first: Term, second: Term, node: ts.Node): Branch {
  const values = exactValues([first.value, second.value]);
  if (!values) return undecided(walk, inOrder([first, second, walk.refusal(node, MESSAGES.mixedSigns())], node));
  const [left, right] = [narrowed(first, values[0]), narrowed(second, values[1])];
  // The right side may have changed what the left side read.
  const known = isCalm(right) ? left : undefined;
  const [yes, no] = [operator, OPPOSITE[operator]].map((each) => {
    const facts = assuming(walk.facts, known, satisfying(left.value, each, right.value));
    return assuming(facts, right, satisfying(right.value, MIRRORED[each], left.value));
  });
  return branchOn({ kind: 'compare', operator, left, right }, node, yes, no);
}

/** The part of `left` for which the comparison with `right` can be true. */
function satisfying(left: Value, operator: Comparison, right: Value): Value {
  // A whole number that meets a float is rounded, and past 2²⁴ that may move it.
  const isRounded = (value: Value): boolean => !has(value, FRACTION) && Math.max(-value.low, value.high) > 2 ** 24;
  if (has(join(left, right), FRACTION) && (isRounded(left) || isRounded(right))) return left;
  if (operator === '==') return meet(left, right);
  if (operator === '!=') return isConstant(right) ? except(left, right) : left;
  const isBelow = operator.startsWith('<');
  const isStrict = operator.length === 1;
  if (isStrict && (isBelow ? left.low >= right.high : left.high <= right.low)) return NOTHING;
  const step = isStrict && !has(left, FRACTION);
  const range: Interval = isBelow
    ? { low: -Infinity, high: step ? Math.ceil(right.high) - 1 : right.high }
    : { low: step ? Math.floor(right.low) + 1 : right.low, high: Infinity };
  return meet(left, numberValue(range, FRACTION));
}

export function testEqual(walk: Walk, left: Term, right: Term, node: ts.Node): Branch {
  const values = [left.value, right.value];
  if (values.some((value) => has(value, UNKNOWN) || isEmpty(value)))
    return undecided(walk, walk.unknown([left, right], node));
  if (values.every((value) => isOnly(value, NUMBER))) return compareNumbers(walk, '==', left, right, node);
  const areTexts = values.every(({ objects }) => objects.some(({ kind }) => kind === 'text'));
  if (areTexts && values.some(({ objects }) => objects.some(isBuiltText))) return testSameText(walk, left, right, node);
  return testIdentical(walk, left, right, node);
}

function testSameText(walk: Walk, left: Term, right: Term, node: ts.Node): Branch {
  const areOnlyTexts = [left, right].every(
    ({ value }) => value.flags === 0 && value.objects.every(({ kind }) => kind === 'text'),
  );
  return truthy(walk, walk.library(areOnlyTexts ? 'text.isSameText' : 'text.isSameValue', [left, right], node));
}

export function testIdentical(walk: Walk, left: Term, right: Term, node: ts.Node): Branch {
  if (isConstant(right.value) && isCalm(right) && !has(left.value, IDENTITY)) return testAmong(walk, left, right.value);
  if (isConstant(left.value) && !has(right.value, IDENTITY))
    return preceded([left], testAmong(walk, right, left.value));
  const known = isCalm(right) ? left : undefined;
  const common = has(join(left.value, right.value), IDENTITY) ? left.value : meet(left.value, right.value);
  const yes = assuming(assuming(walk.facts, known, common), right, common);
  return branchOn({ kind: 'compare', operator: '==', left, right }, node, yes, walk.facts && new Map(walk.facts));
}
