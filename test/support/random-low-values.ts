// Seeded random expressions of the low IR, each defined for every input. random-low-program.ts makes programs of them.
import { fits, spanning } from '../../src/compiler/intervals.ts';
import { INTEGER_BITS, INTEGER_RANGES } from '../../src/compiler/low/integers.ts';
import { Random } from '../../src/kit/random.ts';
import { binary, conditional, convert, number, ranged, unary } from './low-ir.ts';

export const INTEGERS = ['u8', 'u8', 'i8', 'u16', 'i16', 'i16', 'u32', 'i32'];
export const NUMBERS = [...INTEGERS, 'bool', 'f32'];

const SIZES = [
  0,
  1,
  1,
  2,
  3,
  7,
  8,
  10,
  15,
  65,
  100,
  127,
  128,
  255,
  256,
  1000,
  32767,
  32768,
  65535,
  65536,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
];
const FRACTIONS = [0, 0.1, 0.5, 1, 1.5, 3, 1 / 3, 255.9, 1e-3, 1e-20, 1e-40, 12345.678, 1e9];
/** No float is larger, so that no step overflows and none gives NaN. */
const LARGEST = 1e10;
const EXACT = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<<': (a, b) => a * 2 ** b,
  min: Math.min,
  max: Math.max,
};

export function valuesOf(expression) {
  return expression.kind === 'number'
    ? spanning(expression.value)
    : (expression.range ?? INTEGER_RANGES[expression.type]);
}

export abstract class ValueMaker {
  private readonly random = new Random();

  constructor(seed) {
    this.random.seed(seed);
  }

  /** A value of any type but a pointer that is not a constant: a load, or a call with no effect. */
  protected abstract variable(depth);
  protected abstract otherTest(depth);

  protected below = (count) => this.random.below(count);
  protected oneIn = (count) => this.random.oneIn(count);
  protected pick = (list) => list[this.below(list.length)];

  protected literal(type) {
    if (type === 'f32') return number(type, this.pick(FRACTIONS) * this.pick([1, -1]));
    const { low, high } = INTEGER_RANGES[type];
    const value = this.pick([...SIZES, ...SIZES.map((size) => 0 - size)].filter((each) => each >= low && each <= high));
    return {
      ...number(type, value),
      style: this.pick([undefined, undefined, 'hex', 'character']),
      name: this.oneIn(12) ? 'limit' : undefined,
    };
  }

  protected value(type, depth) {
    if (depth <= 0 || this.oneIn(8)) return this.converted(type, this.variable(depth));
    if (this.oneIn(12))
      return conditional(this.value('bool', depth - 1), this.value(type, depth - 1), this.operand(type, depth - 1));
    if (this.oneIn(5)) return this.converted(type, this.value(this.pick(NUMBERS), depth - 1));
    if (type === 'bool') return this.test(depth - 1);
    return type === 'f32' ? this.float(depth - 1) : this.integer(type, depth - 1);
  }

  protected operand(type, depth) {
    return this.oneIn(3) ? this.literal(type) : this.value(type, depth);
  }

  /** From 0 to `count - 1`. */
  protected under(count, depth, type = this.pick(['u8', 'u8', 'u16', 'u32'])) {
    if (this.oneIn(4)) return number(type, this.below(count));
    const isMask = (count & (count - 1)) === 0;
    return this.promised(
      binary(this.value(type, depth), isMask ? '&' : '%', isMask ? count - 1 : count),
      spanning(0, count - 1),
    );
  }

  protected clamped(expression, { low, high }) {
    return binary(binary(expression, 'min', high), 'max', low);
  }

  /** A back end must be right with a range and without. */
  private promised(expression, values) {
    return values && fits(values, INTEGER_RANGES[expression.type]) && !this.oneIn(6)
      ? ranged(expression, values.low, values.high)
      : expression;
  }

  private converted(type, operand) {
    if (operand.type === type) return operand;
    if (type === 'bool')
      return this.oneIn(3) && operand.type !== 'f32' ? convert(type, binary(operand, '&', 1)) : binary(operand, '>', 1);
    if (type === 'f32') return convert(type, operand);
    if (operand.type !== 'f32') return this.promised(convert(type, operand), valuesOf(operand));
    const { low, high } = INTEGER_RANGES[type];
    // The ends of 32 bits are no floats.
    return convert(type, this.clamped(operand, { low, high: high > 65535 ? high - 255 : high }));
  }

  private test(depth) {
    const choice = this.below(8);
    if (choice === 0) return unary('!', this.value('bool', depth));
    if (choice === 1) return this.otherTest(depth);
    if (choice < 4) return binary(this.value('bool', depth), this.pick(['&&', '||']), this.value('bool', depth));
    const type = this.pick([...INTEGERS, 'f32']);
    return binary(this.value(type, depth), this.pick(['<', '<=', '>', '>=', '==', '!=']), this.operand(type, depth));
  }

  private float(depth) {
    const left = this.value('f32', depth);
    const operator = this.pick(['+', '-', '*', '/', 'min', 'max', 'negate', 'abs', 'fromBits']);
    if (operator === 'negate' || operator === 'abs') return unary(operator, left);
    if (operator === 'fromBits') return unary(operator, binary(this.value('u32', depth), '&', 0xc3ffffff));
    const right = this.operand('f32', depth);
    const result = binary(left, operator, operator === '/' ? binary(unary('abs', right), 'max', 1e-9) : right);
    // A product goes straight into a sum now and then, where a compiler might fuse the two.
    return this.clamped(this.oneIn(3) ? binary(result, '+', this.operand('f32', 0)) : result, {
      low: -LARGEST,
      high: LARGEST,
    });
  }

  private integer(type, depth) {
    const operator = this.pick([
      '+',
      '+',
      '-',
      '-',
      '*',
      '*',
      '/',
      '%',
      '&',
      '&',
      '|',
      '^',
      '<<',
      '>>',
      'min',
      'max',
      'negate',
      '~',
      'abs',
      'toBits',
    ]);
    // Adding 0 hides the sign of a zero, which `min` and `max` leave open.
    if (operator === 'toBits') return this.converted(type, unary(operator, binary(this.value('f32', depth), '+', 0)));
    if (['negate', '~', 'abs'].includes(operator)) return this.unary(operator, this.value(type, depth));
    const isSwapped = this.oneIn(6);
    const left = isSwapped ? this.literal(type) : this.value(type, depth);
    let right = isSwapped ? this.value(type, depth) : this.operand(type, depth);
    if (operator === '<<' || operator === '>>') right = this.under(this.pick([4, INTEGER_BITS[type]]), depth, 'u8');
    if (operator === '/' || operator === '%') right = this.divisor(right);
    return this.promised(binary(left, operator, right), resultsOf(operator, valuesOf(left), valuesOf(right)));
  }

  private divisor(expression) {
    return expression.kind === 'number' ? { ...expression, value: expression.value || 1 } : binary(expression, '|', 1);
  }

  private unary(operator, operand) {
    const { type } = operand;
    const { low, high } = valuesOf(operand);
    if (operator === '~') return unary(operator, operand);
    if (operator === 'negate') return this.promised(unary(operator, operand), spanning(-low, -high));
    const size = this.promised(
      unary(operator, operand, this.pick([type, type.replace('i', 'u')])),
      spanning(0, Math.abs(low), Math.abs(high)),
    );
    return this.converted(type, size);
  }
}

function resultsOf(operator, left, right) {
  if (operator === '&') return right.low >= 0 ? spanning(0, right.high) : undefined;
  if (operator === '>>' || operator === '%' || (operator === '/' && right.low > 0))
    return spanning(0, left.low, left.high);
  const apply = EXACT[operator];
  return (
    apply && spanning(...[left.low, left.high].flatMap((first) => [apply(first, right.low), apply(first, right.high)]))
  );
}
