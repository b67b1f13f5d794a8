// `Math`, and the other built-in functions of numbers.
import type ts from 'typescript';
import type { Interval } from '../intervals.ts';
import { MESSAGES } from '../messages.ts';
import { type BuiltIn, type Call, spreading } from './calls.ts';
import { choose, compareNumbers, settled, testAmong, truthy } from './conditions.ts';
import { gather, lengthOf } from './lists.ts';
import {
  arithmetic,
  asFloat,
  extreme,
  fromLibrary,
  numeric,
  onBits,
  onWholes,
  power,
  rounded,
  truncated,
  whole,
  withNumbersOf,
} from './numbers.ts';
import { inOrder, narrowed, type Term } from './terms.ts';
import { charactersFrom, isText, joinTexts } from './texts.ts';
import {
  ANY_NUMBER,
  FRACTION,
  has,
  isConstant,
  isWhole,
  meet,
  numbersOf,
  numberValue,
  UNDEFINED,
  withoutFlags,
} from './values.ts';
import type { Walk } from './walk.ts';

const ANY: Interval = ANY_NUMBER;
const UNIT: Interval = { low: -1, high: 1 };
const POSITIVE: Interval = { low: 0, high: Infinity };
const TURN: Interval = { low: -3.25, high: 3.25 };

/** The functions of one float that the library has, each with its range. */
const RANGES: Readonly<Record<string, Interval>> = {
  ...{ sin: UNIT, cos: UNIT, tanh: UNIT, asin: TURN, acos: TURN, atan: TURN, exp: POSITIVE, cosh: POSITIVE },
  ...{ tan: ANY, cbrt: ANY, log: ANY, log2: ANY, log10: ANY, sinh: ANY },
};

/** Takes the first operands as plain terms. A callback gets more than it wants, and the rest are only run. */
export function taking(count: number, follow: (walk: Walk, terms: Term[], node: ts.Node) => Term): BuiltIn {
  return (walk, call) =>
    spreading(walk, call, count, (operands) => {
      const { node } = call;
      const parts = operands.map(({ part }) => part);
      if (operands.some(({ isSpread }) => isSpread)) return walk.refuse(node, MESSAGES.unevenSpread(), parts);
      const first = (terms: readonly Term[]): Term[] =>
        Array.from({ length: count }, (_, at) => terms[at] ?? walk.nothing(node));
      return walk.given(parts, node, () =>
        parts.length > count
          ? walk.holding(parts, (held) => follow(walk, first(held), node))
          : follow(walk, first(parts), node),
      );
    });
}

function ofNumbers(count: number, follow: (walk: Walk, numbers: Term[], node: ts.Node) => Term): BuiltIn {
  return taking(count, (walk, terms, node) =>
    withNumbersOf(walk, terms, node, (numbers) => follow(walk, numbers, node)),
  );
}

function ofAll(walk: Walk, call: Call, ofList: string | undefined, follow: (numbers: Term[]) => Term): Term {
  return spreading(walk, call, -1, (operands) => {
    const { node } = call;
    if (!operands.some(({ isSpread }) => isSpread))
      return withNumbersOf(
        walk,
        operands.map(({ part }) => part),
        node,
        follow,
      );
    if (!ofList)
      return walk.refuse(
        node,
        MESSAGES.unevenSpread(),
        operands.map(({ part }) => part),
      );
    // With a number beside the list, the result is never infinite, and so can be whole.
    const single = operands.find(({ isSpread }) => !isSpread);
    if (operands.length === 1) return walk.library(ofList, [operands[0].part], node);
    return walk.library(single ? `${ofList}Item` : ofList, [gather(walk, operands, node)], node);
  });
}

function extremeOf(operator: 'min' | 'max'): BuiltIn {
  return (walk, call) =>
    ofAll(walk, call, operator === 'min' ? 'lists.least' : 'lists.greatest', (numbers) => {
      if (numbers.length === 0) return walk.constant(Math[operator](), call.node);
      return numbers.reduce((left, right) => extreme(walk, operator, left, right, call.node));
    });
}

function hypot(walk: Walk, call: Call): Term {
  const { node } = call;
  return ofAll(walk, call, undefined, (numbers) => {
    if (numbers.length < 2) return numbers.length === 0 ? whole(0, node) : arithmetic(walk, 'abs', numbers, node);
    if (numbers.length > 3)
      return walk.refuse(node, MESSAGES.builtIn('Math.hypot of more than three numbers'), numbers);
    const high = numbers.reduce((sum, { value }) => sum + Math.max(-value.low, value.high), 0) * 1.001;
    return fromLibrary(walk, numbers.length === 2 ? 'hypot' : 'hypot3', numbers, { low: 0, high }, node);
  });
}

function sign(walk: Walk, [number]: Term[], node: ts.Node): Term {
  if (isWhole(number.value)) return onWholes(walk, 'sign', [number], node);
  return walk.holding([number], ([held]) => {
    const against = (operator: '<' | '>', result: number, otherwise: () => Term): Term =>
      choose(walk, compareNumbers(walk, operator, held, whole(0, node), node), () => whole(result, node), otherwise);
    return against('>', 1, () => against('<', -1, () => whole(0, node)));
  });
}

/** A test that is false for what is no number. */
function numberTest(follow: (walk: Walk, number: Term, node: ts.Node) => Term): BuiltIn {
  return taking(1, (walk, terms, node) =>
    walk.holding(terms, ([held]) => {
      const test = (): Term =>
        has(held.value, FRACTION) ? follow(walk, walk.again(held), node) : walk.constant(true, node);
      return choose(walk, testAmong(walk, held, numbersOf(held.value)), test, () => walk.constant(false, node));
    }),
  );
}

function parseInteger(walk: Walk, [text, radix]: Term[], node: ts.Node): Term {
  const base = isWhole(radix.value) ? radix : whole(10, node);
  const digits = joinTexts(walk, [text], node);
  const result = walk.library('number-text.parseInteger', [digits, base], node);
  if (!isWhole(result.value)) return result;
  const most = base.value.high ** lengthOf(walk, digits, node).value.high - 1;
  const mayBeNegative = charactersFrom(walk, digits.value, node).objects.some(({ source }) => source === '-');
  return narrowed(result, meet(result.value, numberValue({ low: mayBeNegative ? -most : 0, high: most })));
}

/** `Number('7')` needs no floats when no string that can get there has a point, an exponent or a prefix. */
function toNumber(walk: Walk, [term]: Term[], node: ts.Node): Term {
  const text = narrowed(term, withoutFlags(term.value, UNDEFINED));
  const isPlain =
    isText(text.value) &&
    !charactersFrom(walk, text.value, node).objects.some(({ source }) => /[.a-z]/i.test(source as string));
  return isPlain ? parseInteger(walk, [text, whole(10, node)], node) : numeric(walk, term);
}

const isInteger = numberTest((walk, number, node) => walk.library('quotients.isInteger', [number], node));
const isBounded = numberTest((walk, number, node) => walk.library('quotients.isBounded', [number], node));
/** A checked run stops where NaN arises, so a board never has one. */
const isNotANumber = taking(1, (walk, terms, node) => inOrder([...terms, walk.constant(false, node)], node));

export function mathBuiltIns(): [unknown, BuiltIn][] {
  const roundings = (['floor', 'ceil', 'round', 'trunc'] as const).map((how): [unknown, BuiltIn] => [
    Math[how],
    ofNumbers(1, (walk, [number], node) => rounded(walk, how, number, node)),
  ]);
  const simple = Object.entries(RANGES).map(([name, range]): [unknown, BuiltIn] => [
    Reflect.get(Math, name),
    ofNumbers(1, (walk, numbers, node) => fromLibrary(walk, name, numbers, range, node)),
  ]);
  const root = (walk: Walk, [number]: Term[], node: ts.Node): Term =>
    fromLibrary(
      walk,
      'sqrt',
      [number],
      { low: 0, high: Math.fround(Math.sqrt(Math.max(Math.fround(number.value.high), 0))) },
      node,
    );
  return [
    ...roundings,
    ...simple,
    [Math.sqrt, ofNumbers(1, root)],
    [Math.atan2, ofNumbers(2, (walk, numbers, node) => fromLibrary(walk, 'atan2', numbers, TURN, node))],
    [Math.pow, ofNumbers(2, (walk, [base, exponent], node) => power(walk, base, exponent, node))],
    [Math.hypot, hypot],
    [Math.min, extremeOf('min')],
    [Math.max, extremeOf('max')],
    [Math.abs, ofNumbers(1, (walk, numbers, node) => arithmetic(walk, 'abs', numbers, node))],
    [Math.sign, ofNumbers(1, sign)],
    [Math.imul, ofNumbers(2, (walk, numbers, node) => onBits(walk, 'imul', numbers, node))],
    [Math.fround, ofNumbers(1, (_, [number], node) => asFloat(number, node))],
    [Math.clz32, ofNumbers(1, (walk, [number], node) => walk.library('math.clz32', [truncated(walk, number)], node))],
    [Number, taking(1, toNumber)],
    [Boolean, taking(1, (walk, [term]) => settled(walk, truthy(walk, term)))],
    [Number.parseInt, taking(2, parseInteger)],
    [Number.parseFloat, taking(1, toNumber)],
    [Number.isInteger, isInteger],
    [Number.isFinite, isBounded],
    [Reflect.get(globalThis, 'isFinite'), isBounded],
    [Number.isNaN, isNotANumber],
    [Reflect.get(globalThis, 'isNaN'), isNotANumber],
  ];
}

/** `toString` and `toFixed`. */
export function numberMethod(walk: Walk, name: string, call: Call): Term {
  const self = call.self as Term;
  return taking(2, (_, [number, given], node) => {
    const detail = isWhole(given.value) ? given : undefined;
    if (name === 'toFixed') {
      const digits = detail ?? whole(0, node);
      return walk.library(
        `number-text.${isWhole(number.value) ? 'wholeFixedText' : 'fixedText'}`,
        [number, digits],
        node,
      );
    }
    if (name === 'valueOf') return number;
    if (name !== 'toString') return walk.refuse(node, MESSAGES.builtIn(name), [number]);
    if (!detail || (isConstant(detail.value) && detail.value.low === 10)) return joinTexts(walk, [number], node);
    return walk.library('number-text.radixText', [truncated(walk, number), detail], node);
  })(walk, { ...call, operands: [{ part: self }, ...call.operands] });
}
