// Follows the operators whose meaning depends on what their operands are.
import type ts from 'typescript';
import type { Comparison, SourceOperator } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import {
  byObjects,
  type Case,
  choose,
  compareNumbers,
  dispatch,
  negated,
  preceded,
  testAmong,
  testEqual,
  undecided,
} from './conditions.ts';
import { arithmetic, divide, numeric, onBits, power, remainder, whole, withNumbersOf } from './numbers.ts';
import { type HeapObject, isList } from './objects.ts';
import { inOrder, narrowed, type Term } from './terms.ts';
import { isText, joinTexts } from './texts.ts';
import {
  BOOLEAN,
  flagged,
  has,
  isConstant,
  isEmpty,
  joinAll,
  MISSING,
  NULL,
  NUMBER,
  numbersOf,
  referenceTo,
  UNDEFINED,
  UNKNOWN,
  type Value,
  withoutFlags,
} from './values.ts';
import type { Branch, Walk } from './walk.ts';

/** The operand of each `typeof`, so that comparing its result tells of the operand and needs no string. */
const typed = new WeakMap<Term, Term>();

export function operate(walk: Walk, operator: SourceOperator, terms: readonly Term[], node: ts.Node): Term {
  if (operator === '+' && terms.some(({ value }) => value.objects.length > 0))
    return walk.given(terms, node, () => add(walk, terms, node));
  return withNumbersOf(walk, terms, node, (numbers) => {
    const [left, right] = numbers;
    if (operator === '+' || operator === '-' || operator === '*' || operator === 'negate')
      return arithmetic(walk, operator, numbers, node);
    if (operator === '/') return divide(left, right, node);
    if (operator === '%') return remainder(walk, left, right, node);
    if (operator === '**') return power(walk, left, right, node);
    return operator === 'plus' ? left : onBits(walk, operator, numbers, node);
  });
}

/** With a string on either side it joins. Otherwise that depends on which of its kinds an operand has. */
function add(walk: Walk, terms: readonly Term[], node: ts.Node): Term {
  if (terms.some(({ value }) => value.objects.length > 0 && !has(value, NUMBER))) return joinTexts(walk, terms, node);
  const mixed = terms.findIndex(({ value }) => value.objects.length > 0);
  return walk.holding(terms, (held) => {
    const again = (subject: Term): Term => operate(walk, '+', held.with(mixed, subject), node);
    const { value } = held[mixed];
    return dispatch(walk, held[mixed], [
      [numbersOf(value), again],
      [referenceTo(value.objects), again],
    ]);
  });
}

export function compare(walk: Walk, operator: Comparison, left: Term, right: Term, node: ts.Node): Branch {
  if (operator === '==')
    return testTypeName(walk, left, right) ?? testTypeName(walk, right, left) ?? testEqual(walk, left, right, node);
  if (operator === '!=') return negated(compare(walk, '==', left, right, node));
  const texts = [left, right].map((term) => narrowed(term, withoutFlags(term.value, MISSING)));
  const operands = texts.every(({ value }) => isText(value))
    ? [walk.library('text.order', texts, node), whole(0, node)]
    : [left, right].map((term) => (has(term.value, UNKNOWN) ? term : numeric(walk, term)));
  if (operands.some(({ value }) => isEmpty(value) || has(value, UNKNOWN)))
    return undecided(walk, walk.unknown(operands, node));
  return compareNumbers(walk, operator, operands[0], operands[1], node);
}

function typeNameOf({ kind }: HeapObject): string {
  return kind === 'text' ? 'string' : kind === 'function' ? kind : 'object';
}

/** The parts of a value, each with what `typeof` says of it. */
function byTypeName(value: Value): [among: Value, name: string][] {
  const objects = ['string', 'function', 'object'].map((name): [Value, string] => [
    referenceTo(value.objects.filter((object) => typeNameOf(object) === name)),
    name,
  ]);
  const others: [Value, string][] = [
    [flagged(value.flags & UNDEFINED), 'undefined'],
    [flagged(value.flags & NULL), 'object'],
    [flagged(value.flags & BOOLEAN), 'boolean'],
    [numbersOf(value), 'number'],
  ];
  return [...others, ...objects];
}

export function typeOf(walk: Walk, operand: Term, node: ts.Node): Term {
  return walk.given([operand], node, () => {
    const facts = walk.facts && new Map(walk.facts);
    const cases = byTypeName(operand.value).map(([among, name]): Case => [among, () => walk.constant(name, node)]);
    const name = { ...walk.holding([operand], ([held]) => dispatch(walk, held, cases)) };
    walk.facts = facts;
    typed.set(name, operand);
    return name;
  });
}

export function operandOfTypeOf(term: Term): Term | undefined {
  return typed.get(term);
}

function testTypeName(walk: Walk, name: Term, wanted: Term): Branch | undefined {
  const operand = typed.get(name);
  if (!operand || wanted.kind !== 'constant' || !isConstant(wanted.value)) return undefined;
  const parts = byTypeName(operand.value).filter(([, each]) => each === wanted.value.objects[0]?.source);
  return testAmong(walk, walk.again(operand), joinAll(parts.map(([among]) => among)));
}

export function testInstance(walk: Walk, left: Term, right: Term, node: ts.Node): Branch {
  const isOf = (source: unknown): Value => {
    const prototypes = walk.analysis.setUp.prototypesOf(source);
    const prototypeOf = (object: HeapObject): object | null =>
      isList(object)
        ? object.kind === 'text'
          ? null
          : Reflect.get(globalThis, object.typed ?? 'Array').prototype
        : object.prototype;
    const inherits = (from: object | null): boolean =>
      from !== null && (prototypes.includes(from) || inherits(Object.getPrototypeOf(from)));
    return referenceTo(left.value.objects.filter((object) => inherits(prototypeOf(object))));
  };
  if (has(right.value, UNKNOWN) || right.value.objects.some(({ site }) => site)) {
    const fix = 'Put a class on its right.';
    return undecided(
      walk,
      has(right.value, UNKNOWN)
        ? walk.unknown([left, right], node)
        : walk.refuse(node, MESSAGES.unsupported('This `instanceof`', fix), [left]),
    );
  }
  const [[held, heldClass], steps] = right.kind === 'constant' ? [[left, right], []] : walk.holdAll([left, right]);
  if (isConstant(right.value)) return preceded(steps, testAmong(walk, held, isOf(right.value.objects[0].source)));
  const answer = (source: unknown): Term =>
    choose(
      walk,
      testAmong(walk, held, isOf(source)),
      () => walk.constant(true, node),
      () => walk.constant(false, node),
    );
  const result = dispatch(
    walk,
    heldClass,
    byObjects(
      right.value,
      ({ source }) => source,
      (_, source) => answer(source),
    ),
  );
  return testAmong(walk, inOrder([...steps, result], node), walk.constant(true, node).value);
}
