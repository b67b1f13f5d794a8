// The analysis of arithmetic, of comparisons, and of storing a number where a type limits it.
import {
  ANY_32_BITS,
  clamp,
  I32,
  type Interval,
  isSingle,
  needsExactOperands,
  type Operator,
  operate,
  overlaps,
} from '../intervals.ts';
import type { Comparison } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { Refusal } from './heap.ts';
import {
  exactRanges,
  IDENTITY,
  isConstant,
  NONE,
  type NumberValue,
  narrowed,
  numberValue,
  referenceTo,
  type Value,
} from './values.ts';

const DIVISIONS: readonly Operator[] = ['/', 'truncate', 'floor', '%'];
/** Past this, JavaScript's own numbers lose digits, and a checked run stops. */
const SAFE: Interval = { low: -(2 ** 53), high: 2 ** 53 };

export const OPPOSITE: Readonly<Record<Comparison, Comparison>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '==': '!=',
  '!=': '==',
};
export const MIRRORED: Readonly<Record<Comparison, Comparison>> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
  '==': '==',
  '!=': '!=',
};

export function exact(operands: readonly NumberValue[]): NumberValue[] {
  const excessive = operands.find((operand) => !overlaps(operand, ANY_32_BITS));
  if (excessive) throw new Refusal(MESSAGES.tooLarge(excessive.low));
  const ranges = exactRanges(operands);
  if (!ranges) throw new Refusal(MESSAGES.mixedSigns());
  return ranges;
}

export function operateOn(operator: Operator, values: readonly Value[]): Value {
  if (values.some(({ kind }) => kind === 'none')) return NONE;
  if (!values.every((value) => value.kind === 'number')) throw new Refusal(MESSAGES.stringBuilding());
  const [a, b] = needsExactOperands(operator) ? exact(values) : values;
  if (DIVISIONS.includes(operator) && b.low === 0 && b.high === 0) throw new Refusal(MESSAGES.divisionByZero());
  if (operator === '/' && !(isSingle(a) && isSingle(b) && a.low % b.low === 0)) throw new Refusal(MESSAGES.division());
  const result = clamp(operate(operator, a, b), SAFE);
  return numberValue(result, operator === '>>>' || a.isUnsigned || b?.isUnsigned === true);
}

/** What a place holds after a value is stored in it. That the value keeps to the limit is the author's promise. */
export function stored(value: Value, limit: Limit): Value {
  if (limit === 'identity' && value.kind === 'number') throw new Refusal(MESSAGES.mixedKinds());
  if (limit === 'identity') return value.kind === 'reference' ? IDENTITY : value;
  if (value.kind !== 'number' || value.isBoolean) return value;
  if (limit === 'inferred') return exact([value])[0];
  if (limit === I32 && value.isUnsigned) throw new Refusal(MESSAGES.unsignedInNumber());
  return numberValue(clamp(possiblyWithin(value, limit), limit));
}

function possiblyWithin(value: NumberValue, range: Interval): NumberValue {
  if (overlaps(value, range)) return value;
  throw new Refusal(MESSAGES.outOfRange(isSingle(value) ? String(value.low) : 'This number', range.low, range.high));
}

/** The part of `left` for which the comparison with `right` can be true. */
export function satisfying(left: Value, operator: Comparison, right: Value): Value {
  if (left.kind === 'none' || right.kind === 'none') return NONE;
  if (left.kind === 'reference' && right.kind === 'reference') {
    if (operator === '!=' && !isConstant(right)) return left;
    return referenceTo([...left.objects].filter((object) => right.objects.has(object) === (operator === '==')));
  }
  if ((left.kind === 'number') !== (right.kind === 'number')) throw new Refusal(MESSAGES.mixedKinds());
  if (left.kind !== 'number' || right.kind !== 'number') return left;
  const [a, b] = exact([left, right]);
  const { low, high } = allowedRange(a, operator, b);
  const range = { low: Math.max(a.low, low), high: Math.min(a.high, high) };
  return range.low <= range.high ? narrowed(a, range) : NONE;
}

function allowedRange(a: Interval, operator: Comparison, b: Interval): Interval {
  switch (operator) {
    case '<':
      return { low: a.low, high: b.high - 1 };
    case '<=':
      return { low: a.low, high: b.high };
    case '>':
      return { low: b.low + 1, high: a.high };
    case '>=':
      return { low: b.low, high: a.high };
    case '==':
      return b;
    case '!=':
      if (!isSingle(b)) return a;
      return { low: a.low + Number(a.low === b.low), high: a.high - Number(a.high === b.low) };
  }
}
