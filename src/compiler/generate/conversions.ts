// Moves a value from one representation to another. Its numbers or its pointers are converted as a whole, and each of
// its other members by a comparison, where the two give it different codes.
import { BOOLEAN, FRACTION, has, meet, NUMBER, UNSIGNED, type Value, wholeRange } from '../analysis/values.ts';
import { clamp, fits, type Interval, overlaps } from '../intervals.ts';
import { ATOMS, type Form, integerType, type Member, type Representation } from '../layout/representations.ts';
import { binary, call, compare, conditional, convert, isSameType, number, read } from '../low/build.ts';
import { INTEGER_RANGES } from '../low/integers.ts';
import type { Expression, ExpressionOf, IntegerType, Local, Pointer, SwitchCase } from '../low/ir.ts';
import type { Unit } from './unit.ts';
import type { Typed, Writer } from './writer.ts';

const NUMBERS: readonly Form[] = ['integer', 'float', 'floatBits'];
/** With more members than this, a conversion becomes a procedure. */
const MOST_COMPARED = 4;

/** Its numbers are listed one by one, so there must be few. */
export function membersOf(value: Value): Member[] {
  const count = has(value, NUMBER) ? value.high - value.low + 1 || 1 : 0;
  const numbers = Array.from({ length: value.low === value.high ? 1 : count }, (_, index) => ({
    number: value.low + index,
  }));
  return [...ATOMS.filter((flag) => has(value, flag)).map((flag) => ({ flag })), ...numbers, ...value.objects];
}

/** For an operation that does not wrap round. */
export function exactly(expression: Expression, range: Interval): Expression {
  const limit = INTEGER_RANGES[expression.type as IntegerType];
  return expression.kind === 'number' || !overlaps(range, limit)
    ? expression
    : { ...expression, range: clamp(range, limit) };
}

/** For any integer. One that may have got there by wrapping round is left alone. */
export function ranged(expression: Expression, range: Interval): Expression {
  const from = expression.kind === 'convert' ? INTEGER_RANGES[expression.operand.type as IntegerType] : undefined;
  const mayWrap =
    expression.kind === 'binary' ||
    expression.kind === 'unary' ||
    (from && !fits(from, INTEGER_RANGES[expression.type as IntegerType]));
  return mayWrap ? expression : exactly(expression, range);
}

/** The whole number in something that holds one now. */
export function wholeIn(writer: Writer, typed: Typed, value: Value): Expression {
  const { form } = typed.representation;
  const range = wholeRange(value);
  // What may be negative and may be a large `u32`, as in `--count`, is kept with a sign, so it may have wrapped round.
  if (form === 'integer' && typed.expression.type === 'i32' && has(value, UNSIGNED)) return typed.expression;
  if (form === 'integer') return ranged(typed.expression, range);
  if (form === 'boolean' || form === 'flag') return ranged(convert(typed.expression, 'u8'), { low: 0, high: 1 });
  if (form !== 'pointer') return ranged(convert(floatIn(writer, typed, value), integerType(range)), range);
  return converted(writer, typed, writer.layout.representations.of(value), value);
}

export function floatIn(writer: Writer, typed: Typed, value: Value): Expression {
  const { expression, representation } = typed;
  if (representation.form === 'float') return expression;
  if (representation.form === 'floatBits')
    return { kind: 'unary', operator: 'fromBits', operand: expression, type: 'f32' };
  const range = wholeRange(has(value, FRACTION) ? representation.value : value);
  return convert(
    ranged(convert(wholeIn(writer, typed, { ...value, flags: NUMBER, ...range }), integerType(range)), range),
    'f32',
  );
}

/** `given` is what the expression may be here. */
export function converted(writer: Writer, typed: Typed, to: Representation, given: Value): Expression {
  const from = typed.representation;
  if (from.form === to.form && isSameType(from.type, to.type)) return typed.expression;
  const value = meet(given, to.value);
  const [whole, rest] = mainPartOf(writer, from, to, value);
  const isCarried =
    whole !== undefined &&
    from.form === 'pointer' &&
    to.form === 'pointer' &&
    [from, to].filter(isInFlash).length !== 1;
  const members = isCarried ? [] : membersOf(rest);
  if (members.length === 0) return whole?.(typed.expression) ?? dropped(writer, typed, to);
  const { data } = writer.unit;
  if (!whole && members.length > MOST_COMPARED && from.form !== 'pointer')
    return call(lookUp(writer.unit, from, to, members), typed.expression);
  const held = writer.repeatable(typed.expression, writer.layout.mayBeCollected(given));
  const otherwise = whole?.(held) ?? data.code(to, members.pop() as Member);
  return members.reduceRight(
    (no, member) => conditional(compare('==', held, data.code(from, member)), data.code(to, member), no),
    otherwise,
  );
}

/** Nothing that it may be has a code, so a promise is broken if this runs. */
function dropped(writer: Writer, { expression }: Typed, { type }: Representation): Expression {
  writer.keep(expression);
  return number(0, type);
}

function isInFlash({ type }: Representation): boolean {
  return (type as Pointer).space === 'flash';
}

/** How to convert what can be converted as a whole, and what is left of the value. */
function mainPartOf(
  writer: Writer,
  from: Representation,
  to: Representation,
  value: Value,
): [((held: Expression) => Expression) | undefined, Value] {
  const plain = (held: Expression): Expression => convert(held, to.type);
  if (has(value, NUMBER) && NUMBERS.includes(from.form) && NUMBERS.includes(to.form)) {
    const numbers = { ...value, objects: [] };
    const rest = { ...value, flags: value.flags & ~NUMBER, low: Infinity, high: -Infinity };
    return [(expression) => numberAs(writer, { expression, representation: from }, to, numbers), rest];
  }
  if (value.objects.length > 0 && from.form === to.form && !NUMBERS.includes(to.form))
    return [
      plain,
      { ...value, objects: value.objects.filter(({ source }) => to.form === 'character' && source === '') },
    ];
  const areFlags = [from, to].every(({ form }) => form === 'boolean' || form === 'flag');
  return areFlags && has(value, BOOLEAN) ? [plain, { ...value, flags: value.flags & ~BOOLEAN }] : [undefined, value];
}

function numberAs(writer: Writer, typed: Typed, { form, type }: Representation, value: Value): Expression {
  if (form === 'integer') return convert(wholeIn(writer, typed, value), type);
  const float = floatIn(writer, typed, value);
  if (form === 'float') return float;
  // Adding zero turns -0 into 0, so that equal numbers have equal bits.
  const operand = typed.representation.form === 'float' ? binary('+', float, 0) : float;
  return { kind: 'unary', operator: 'toBits', operand, type };
}

/** Shared by all conversions of the same members between the same representations. */
function lookUp(
  unit: Unit,
  from: Representation,
  to: Representation,
  members: readonly Member[],
): ReturnType<Unit['helper']> {
  const keyOf = (member: Member): unknown => ('id' in member ? member.id : member);
  const key = JSON.stringify([
    from.form,
    from.type,
    to.form,
    typeof to.type === 'string' ? to.type : to.type.space,
    members.map(keyOf),
  ]);
  const code: Local = { name: 'code', type: from.type };
  const type = typeof to.type === 'string' ? to.type : { ...to.type, to: undefined };
  return unit.helper(key, `${from.form}_as_${to.form}`, [code], type, () => {
    const cases = members.map(
      (member, index): SwitchCase => ({
        value: index < members.length - 1 ? (unit.data.code(from, member) as ExpressionOf<'number'>) : undefined,
        body: [{ kind: 'return', value: convert(unit.data.code(to, member), type) }],
      }),
    );
    return [{ kind: 'switch', label: {}, subject: read(code), cases }, { kind: 'unreachable' }];
  });
}
