// Writes comparisons, and tests of which kind of thing a value is.
import type { HeapObject } from '../analysis/objects.ts';
import type { TermOf } from '../analysis/terms.ts';
import {
  except,
  FRACTION,
  has,
  isConstant,
  isOnly,
  join,
  meet,
  NUMBER,
  numbersOf,
  TRUE,
  type Value,
  wholeRange,
} from '../analysis/values.ts';
import { hull } from '../intervals.ts';
import type { Member } from '../layout/representations.ts';
import { sidesOf } from '../layout/tags.ts';
import { compare, convert, load, logical, not, number, pointer, targetOf } from '../low/build.ts';
import { INTEGER_BITS } from '../low/integers.ts';
import { type Expression, FIRST_ADDRESS, type Pointer } from '../low/ir.ts';
import { asFloats, exactType, inType } from './arithmetic.ts';
import { converted, membersOf } from './conversions.ts';
import type { Typed, Wanted, Writer } from './writer.ts';

export function comparison(writer: Writer, { operator, left, right, node }: TermOf<'compare'>): Expression {
  const terms = [left, right];
  const value = join(left.value, right.value);
  const written = (): Expression[] => {
    if (!isOnly(value, NUMBER)) {
      const common = writer.layout.representations.of(value);
      return writer.inOrder(...terms.map((term): Wanted => [term, () => writer.as(term, common)]));
    }
    if (has(value, FRACTION)) return asFloats(writer, terms);
    const type = exactType(hull(wholeRange(left.value), wholeRange(right.value)));
    if (INTEGER_BITS[type] === 32) writer.unit.noteWide(node);
    return inType(writer, terms, type);
  };
  const [first, second] = written();
  return compare(operator, first, second);
}

export function testAmong(writer: Writer, term: TermOf<'is'>): Expression {
  const { value } = term.operand;
  const typed = writer.typed(term.operand);
  const [inside, outside] = [meet(value, term.among), except(value, term.among)];
  const { form } = typed.representation;
  if (form === 'boolean') return has(inside, TRUE) ? typed.expression : not(typed.expression);
  if (form === 'pointer' && inside.objects.length > 0 && outside.objects.length > 0) {
    const sides = sidesOf(term, writer.layout.homes);
    if (!sides.byAddress) return testTag(writer, typed, inside, outside);
    return sides.byAddress === sides.inside ? isAnyOf(writer, typed, inside) : not(isAnyOf(writer, typed, outside));
  }
  // What is left of a range of numbers when one is taken out cannot be listed.
  const costOf = (side: Value): number =>
    (has(side, NUMBER) && !isConstant(numbersOf(side))) || (form === 'pointer' && side.objects.length > 0)
      ? Infinity
      : membersOf(side).length;
  const isInsideListed =
    costOf(inside) <= costOf(outside) && (costOf(inside) < Infinity || inside.objects.length === 0);
  return isInsideListed ? isAnyOf(writer, typed, inside) : not(isAnyOf(writer, typed, outside));
}

function codeIn(writer: Writer, { representation }: Typed, member: Member): Expression {
  return writer.unit.data.code(representation, member);
}

function anyOf(tests: readonly Expression[]): Expression {
  return tests.reduce((left, right) => logical('||', left, right), number(0, 'bool'));
}

function isAnyOf(writer: Writer, typed: Typed, value: Value): Expression {
  const members = membersOf(value);
  const held = members.length === 1 ? typed.expression : writer.repeatable(typed.expression);
  return anyOf(members.map((member) => compare('==', held, codeIn(writer, typed, member))));
}

function testTag(writer: Writer, given: Typed, inside: Value, outside: Value): Expression {
  const { representations, tags } = writer.layout;
  const typed = { ...given, expression: writer.repeatable(given.expression) };
  const all = join(inside, outside);
  const objects = { ...all, flags: 0, low: Infinity, high: -Infinity };
  const address = converted(writer, typed, representations.pointerTo(objects), objects);
  const tag = load(targetOf(convert(address, pointer((address.type as Pointer).space, 'u8')), 'u8'));
  const tagsOf = (side: readonly HeapObject[]): number[] => [...new Set(side.map((object) => tags.of(object)))];
  const [wanted, others] = [tagsOf(inside.objects), tagsOf(outside.objects)];
  const hasAny = (list: readonly number[]): Expression => anyOf(list.map((each) => compare('==', tag, each)));
  const byTag = wanted.length <= others.length ? hasAny(wanted) : not(hasAny(others));
  if (all.flags === 0) return byTag;
  const isObject = compare('>=', convert(typed.expression, 'address'), FIRST_ADDRESS);
  return logical('||', logical('&&', isObject, byTag), isAnyOf(writer, typed, { ...inside, objects: [] }));
}
