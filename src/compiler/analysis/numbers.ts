// Follows arithmetic. What is always whole stays an integer, and anything else is a float32.
import type ts from 'typescript';
import {
  ANY_32_BITS,
  clamp,
  fits,
  I32,
  type Interval,
  isSingle,
  needsExactOperands,
  type Operator,
  operate,
  operateOnFloats,
  overlaps,
  U32,
} from '../intervals.ts';
import type { BitOperator } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { choose, dispatch, exactValues, testAmong } from './conditions.ts';
import { constantTerm, inOrder, isCalm, narrowed, type Term, type TermOperator } from './terms.ts';
import {
  ANY_NUMBER,
  BOOLEAN,
  exactly,
  FALSE,
  FLEETING,
  FRACTION,
  flagged,
  has,
  IDENTITY,
  isConstant,
  isEmpty,
  isWhole,
  NUMBER,
  numbersOf,
  numberValue,
  referenceTo,
  TRUE,
  UNSIGNED,
  type Value,
  wholeRange,
  withNumbers,
} from './values.ts';
import type { Walk } from './walk.ts';

export type Rounding = 'floor' | 'ceil' | 'round' | 'trunc';

/** Past this, JavaScript's own numbers lose digits, and a checked run stops. */
const SAFE: Interval = { low: -(2 ** 53), high: 2 ** 53 };
/** A float holds each of these exactly. */
const EXACT_IN_FLOAT: Interval = { low: -(2 ** 24), high: 2 ** 24 };

export function whole(number: number, node: ts.Node): Term {
  return constantTerm(exactly(number), node);
}

/** A term as a number. That it is not `null` or `undefined` here is the author's promise. */
export function numeric(walk: Walk, term: Term): Term {
  const { value, node } = term;
  if (!has(value, NUMBER | BOOLEAN) && value.objects.length > 0) {
    const isText = value.objects.every(({ kind }) => kind === 'text');
    if (isText) return walk.library('number-text.numberFrom', [narrowed(term, referenceTo(value.objects))], node);
    return walk.refuse(node, MESSAGES.notANumber(), [term]);
  }
  if (!has(value, BOOLEAN)) return narrowed(term, numbersOf(value));
  const booleans = flagged(value.flags & BOOLEAN);
  const range = { low: has(value, FALSE) ? 0 : 1, high: has(value, TRUE) ? 1 : 0 };
  const counted = (operand: Term): Term => operation('plus', [narrowed(operand, booleans)], numberValue(range), node);
  if (!has(value, NUMBER)) return counted(term);
  return walk.holding([term], ([held]) =>
    dispatch(walk, held, [
      [booleans, counted],
      [numbersOf(value), (number) => number],
    ]),
  );
}

/** Hands over the terms as numbers, if they all have a value. */
export function withNumbersOf(walk: Walk, terms: readonly Term[], node: ts.Node, use: (numbers: Term[]) => Term): Term {
  return walk.given(terms, node, () => {
    const numbers = terms.map((term) => numeric(walk, term));
    return walk.given(numbers, node, () => use(numbers));
  });
}

export function operation(
  operator: TermOperator,
  operands: readonly Term[],
  value: Value,
  node: ts.Node,
  isFloat = false,
): Term {
  return { kind: 'operation', operator, operands, isFloat, range: value, value, node };
}

export function onFloats(
  operator: Parameters<typeof operateOnFloats>[0],
  operands: readonly Term[],
  node: ts.Node,
): Term {
  const [a, b] = operands.map(({ value }) => value);
  return operation(operator, operands, numberValue(operateOnFloats(operator, a, b), FRACTION, node), node, true);
}

export function onWholes(
  walk: Walk,
  operator: Exclude<Operator, 'floor' | '/'>,
  given: readonly Term[],
  node: ts.Node,
): Term {
  const values = needsExactOperands(operator)
    ? exactValues(given.map(({ value }) => value))
    : given.map(({ value }) => value);
  if (!values) return walk.refuse(node, MESSAGES.mixedSigns(), given);
  const [a, b] = values;
  const isUnsigned = operator === '>>>' || values.some((value) => has(value, UNSIGNED));
  const value = numberValue(clamp(operate(operator, a, b), SAFE), isUnsigned ? UNSIGNED : 0, node);
  const operands = given.map((term, index) => narrowed(term, values[index]));
  // A later visit may find other divisors, so what follows must not be cut off.
  if ((operator === 'truncate' || operator === '%') && b.low === 0 && b.high === 0)
    return inOrder([...operands, walk.refusal(node, MESSAGES.divisionByZero()), whole(0, node)], node);
  return operation(operator, operands, value, node);
}

export function arithmetic(
  walk: Walk,
  operator: '+' | '-' | '*' | 'negate' | 'abs',
  operands: readonly Term[],
  node: ts.Node,
): Term {
  if (operands.some(({ value }) => has(value, FRACTION))) return onFloats(operator, operands, node);
  return onWholes(walk, operator, operands, node);
}

export function extreme(walk: Walk, operator: 'min' | 'max', left: Term, right: Term, node: ts.Node): Term {
  const wins = (a: Value, b: Value): boolean => (operator === 'min' ? a.high <= b.low : a.low >= b.high);
  if (wins(left.value, right.value) && isCalm(right)) return left;
  if (wins(right.value, left.value)) return inOrder([...(isCalm(left) ? [] : [left]), right], node);
  const isFloat = has(left.value, FRACTION) || has(right.value, FRACTION);
  return isFloat ? onFloats(operator, [left, right], node) : onWholes(walk, operator, [left, right], node);
}

export function divide(left: Term, right: Term, node: ts.Node): Term {
  return onFloats('/', [left, right], node);
}

export function remainder(walk: Walk, left: Term, right: Term, node: ts.Node): Term {
  if (isWhole(left.value) && isWhole(right.value)) return onWholes(walk, '%', [left, right], node);
  const largest = Math.max(-right.value.low, right.value.high);
  const range = {
    low: Math.max(Math.min(left.value.low, 0), -largest),
    high: Math.min(Math.max(left.value.high, 0), largest),
  };
  return fromLibrary(walk, 'remainder', [left, right], range, node);
}

/** A function of floats. Its code cannot show its range, so that is given. */
export function fromLibrary(walk: Walk, name: string, operands: readonly Term[], range: Interval, node: ts.Node): Term {
  const isWritten = (term: Term): boolean =>
    term.kind === 'constant' || (term.kind === 'operation' && term.operands.every(isWritten));
  if (operands.every((term) => isWritten(term) && isConstant(term.value))) {
    const result = (walk.analysis.setUp.library(`math.${name}`) as (...all: number[]) => number)(
      ...operands.map(({ value }) => value.low),
    );
    if (!Number.isNaN(result)) return constantTerm(exactly(result, node), node);
  }
  return narrowed(walk.library(`math.${name}`, operands.map(asAnyFloat), node), numberValue(range, FRACTION, node));
}

/** One copy of such a function serves every call, so it is followed once, for any number. */
function asAnyFloat(term: Term): Term {
  return operation('plus', [term], ANY_NUMBER, term.node, true);
}

export function power(walk: Walk, base: Term, exponent: Term, node: ts.Node): Term {
  const [a, b] = [base.value, exponent.value];
  if (isConstant(b) && b.low === 2 && isCalm(exponent))
    return walk.holding([base], ([held]) => {
      const square = arithmetic(walk, '*', [held, held], node);
      return narrowed(
        square,
        numberValue({ low: Math.max(square.value.low, 0), high: square.value.high }, square.value.flags, node),
      );
    });
  const largest = Math.max(-a.low, a.high, 1) ** b.high;
  if (isWhole(a) && isWhole(b) && b.low >= 0) {
    if (isConstant(a) && isConstant(b))
      return inOrder([base, exponent, constantTerm(exactly(a.low ** b.low, node), node)], node);
    const range = clamp({ low: a.low < 0 ? -largest : Math.min(a.low, 1), high: largest }, a.low < 0 ? I32 : U32);
    return narrowed(walk.library('math.wholePower', [base, exponent], node), numberValue(range, 0, node));
  }
  return fromLibrary(walk, 'pow', [base, exponent], { low: a.low >= 0 ? 0 : -Infinity, high: Infinity }, node);
}

/** The two sides of `a / b`, when both are whole. */
function wholeDivision(term: Term): readonly Term[] | undefined {
  const isDivision = term.kind === 'operation' && term.operator === '/';
  return isDivision && term.operands.every(({ value }) => isWhole(value)) ? term.operands : undefined;
}

export function rounded(walk: Walk, how: Rounding, term: Term, node: ts.Node): Term {
  const division = wholeDivision(term);
  if (division) return quotient(walk, how, division, node);
  const { value } = term;
  if (!has(value, FRACTION)) return term;
  const range = numberValue(clamp({ low: Math[how](value.low), high: Math[how](value.high) }, I32), 0, node);
  const isCut = how === 'trunc' || (how === 'floor' && value.low >= 0) || (how === 'ceil' && value.high <= 0);
  if (isConstant(value) || (isCut && value.low > I32.low && value.high < I32.high))
    return operation('plus', [term], range, node);
  return narrowed(walk.library(`math.${how}Of`, [asAnyFloat(term)], node), range);
}

function quotient(walk: Walk, how: Rounding, operands: readonly Term[], node: ts.Node): Term {
  const values = exactValues(operands.map(({ value }) => value));
  if (!values || how === 'trunc' || (how === 'floor' && values.every(({ low }) => low >= 0)))
    return onWholes(walk, 'truncate', operands, node);
  const [a, b] = values;
  const shift = Math.log2(b.low);
  if (how === 'floor' && isSingle(b) && Number.isInteger(shift) && isCalm(operands[1]))
    return onWholes(walk, '>>', [narrowed(operands[0], a), whole(shift, node)], node);
  const result = walk.library(`quotients.${how}`, operands, node);
  if (!isWhole(result.value)) return result;
  const below = operate('floor', a, b);
  const range = clamp(result.value, { low: below.low, high: below.high + (how === 'floor' ? 0 : 1) });
  return narrowed(result, numberValue(range, result.value.flags, node));
}

/** What a bit operator or a typed array makes of a number. */
export function truncated(walk: Walk, term: Term): Term {
  const { value, node } = term;
  if (wholeDivision(term)) return rounded(walk, 'trunc', term, node);
  return has(value, FRACTION) ? operation('plus', [term], numberValue(wholeRange(value), 0, node), node) : term;
}

export function onBits(walk: Walk, operator: BitOperator | 'imul', given: readonly Term[], node: ts.Node): Term {
  const operands = given.map((term) => truncated(walk, term));
  return walk.given(operands, node, () => {
    const isShift = operator === '<<' || operator.startsWith('>>');
    if (isShift && !fits(operands[1].value, { low: 0, high: 31 }))
      operands[1] = onWholes(walk, '&', [operands[1], whole(31, node)], node);
    return onWholes(walk, operator, operands, node);
  });
}

/** `Math.fround(a * b)` is a float's product even where both are whole. */
export function asFloat(term: Term, node: ts.Node): Term {
  const isSimple =
    term.kind === 'operation' && (term.operator === '+' || term.operator === '-' || term.operator === '*');
  if (fits(term.value, EXACT_IN_FLOAT) || has(term.value, FRACTION)) return term;
  const isExact = isSimple && (areExactInFloat(term.operands) || !fits(term.value, ANY_32_BITS));
  return isExact ? onFloats(term.operator, term.operands, node) : onFloats('plus', [term], node);
}

function areExactInFloat(operands: readonly Term[]): boolean {
  return operands.every(({ value }) => fits(value, EXACT_IN_FLOAT));
}

/** Rounds any number down and brings it within a range, as the kit does with what it is asked to draw. */
export function clampedTo(walk: Walk, term: Term, range: Interval): Term {
  const { node } = term;
  const division = wholeDivision(term);
  // Dividing as whole numbers is quicker, and gives the same unless the divisor is zero or a float would round.
  const isSafe = !division || (areExactInFloat(division) && !overlaps(division[1].value, { low: 0, high: 0 }));
  const floored = rounded(walk, 'floor', isSafe ? term : onFloats('plus', [term], node), node);
  if (!isWhole(floored.value)) return floored;
  const known = wholeRange(floored.value);
  if (fits(known, range)) return floored;
  const bounds = [whole(range.low, node), whole(range.high, node)];
  const result = walk.library(`quotients.${known.high > I32.high ? 'atMost' : 'within'}`, [floored, ...bounds], node);
  return narrowed(result, numberValue(clamp(known, range), 0, node));
}

/** What a place holds after a term is stored in it. That a number keeps to the limit is the author's promise. */
export function stored(walk: Walk, term: Term, limit: Limit, isKit = walk.scope.role === 'kit'): Term {
  const { value, node } = term;
  if (limit === 'identity' && isKit && !has(value, IDENTITY) && !isEmpty(value)) return identityOf(walk, term);
  if (!has(value, NUMBER)) return term;
  if (typeof limit === 'object' && limit !== I32) {
    const range = clamp(
      has(value, FRACTION) ? { low: Math.ceil(value.low), high: Math.floor(value.high) } : value,
      limit,
    );
    const kept = narrowed(
      term,
      withNumbers(value, numberValue(range.low <= range.high ? range : limit, UNSIGNED, value.origin)),
    );
    if (overlaps(value, limit)) return kept;
    const number = isSingle(value) ? String(value.low) : 'This number';
    return inOrder([walk.refusal(node, MESSAGES.outOfRange(number, limit.low, limit.high)), kept], node);
  }
  if (has(value, FRACTION) || fits(value, I32)) return term;
  const range = clamp(value, has(value, UNSIGNED) ? ANY_32_BITS : wholeRange(value));
  const kept = narrowed(term, withNumbers(value, numberValue(range, value.flags, value.origin)));
  return overlaps(value, ANY_32_BITS) ? kept : inOrder([walk.refusal(node, MESSAGES.tooLarge()), kept], node);
}

function identityOf(walk: Walk, term: Term): Term {
  const { node } = term;
  const made = referenceTo(term.value.objects.filter(({ site }) => site));
  const fleeting = (): Term => constantTerm(flagged(IDENTITY | FLEETING), node);
  const lasting = (held: Term): Term => ({
    kind: 'identity',
    object: walk.again(held),
    value: flagged(IDENTITY),
    node,
  });
  if (made.objects.length === 0) return lasting(term);
  return walk.holding([term], ([held]) => choose(walk, testAmong(walk, held, made), fleeting, () => lasting(held)));
}
