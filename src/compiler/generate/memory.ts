// Writes the reading and writing of fields and items.
import type { HeapObject, ListObject, Slot } from '../analysis/objects.ts';
import type { Term, TermOf } from '../analysis/terms.ts';
import {
  isConstant,
  joinAll,
  NO_RESULT,
  NOTHING,
  UNDEFINED,
  type Value,
  wholeRange,
  withoutFlags,
} from '../analysis/values.ts';
import { clamp, hull } from '../intervals.ts';
import { integerType, type Representation } from '../layout/representations.ts';
import type { Field, ListShape } from '../layout/shapes.ts';
import { isCodeOfCharacter, slotsOf } from '../liveness/prune.ts';
import {
  addressOf,
  assign,
  compare,
  convert,
  elementOf,
  load,
  localPlace,
  memberOf,
  number,
  pointer,
  targetOf,
} from '../low/build.ts';
import { INTEGER_BITS } from '../low/integers.ts';
import type { DataType, Expression, IntegerType, Member, Place, Pointer, Struct } from '../low/ir.ts';
import { Sizes } from '../low/sizes.ts';
import { exactType } from './arithmetic.ts';
import { converted, ranged } from './conversions.ts';
import { itemsIn } from './data.ts';
import type { Typed, Wanted, Writer } from './writer.ts';

const ON_PC = new Sizes({ pointerBytes: 8, isPacked: false });

type Access = TermOf<'field' | 'element'>;

/** The object that a term is sure to be, if that has a place of its own. */
function ownPlace(writer: Writer, { objects }: Value): Place | undefined {
  if (objects.length !== 1) return undefined;
  const [object] = objects;
  if (writer.layout.homes.isFixed(object)) return writer.unit.data.placeOf(object);
  const local = writer.stackObjects.get(object);
  return local && !writer.layout.liveness.isRecursive(writer.frame) ? localPlace(local) : undefined;
}

export function wantAddress(writer: Writer, term: Term): Wanted {
  const write = (): Expression => {
    const to = writer.layout.representations.pointerTo(term.value);
    const place = ownPlace(writer, term.value);
    if (!place) return writer.as(term, to);
    writer.run(term);
    return addressOf(place, (to.type as Pointer).space);
  };
  return [term, write];
}

/** The object at an address, seen as the struct that asks least of its alignment. */
export function objectAt(writer: Writer, address: Expression, objects: readonly HeapObject[]): Place {
  if (address.kind === 'addressOf') return address.place;
  const types = new Set<DataType>(objects.map((object) => writer.layout.shapes.of(object).type));
  const [type] = [...types].sort((a, b) => ON_PC.alignmentOf(a) - ON_PC.alignmentOf(b));
  return targetOf(convert(address, pointer((address.type as Pointer).space, type)), type);
}

export function listShapeOf(writer: Writer, { value }: Term): ListShape {
  return writer.layout.shapes.of(value.objects[0]) as ListShape;
}

export function itemsOf(shape: ListShape, list: Place, space: Pointer['space']): Place {
  if (!shape.isResized) return itemsIn(list);
  const block = convert(load(memberOf(list, shape.items as Member)), pointer(space, shape.block));
  return itemsIn(targetOf(block, shape.block as Struct));
}

function fieldOf(writer: Writer, access: Access): Field | undefined {
  if (access.kind === 'field') return writer.layout.shapes.fieldOf(slotsOf(access)[0]);
  const list = access.object.value.objects[0] as ListObject;
  const slot: Slot | undefined =
    writer.layout.shapes.of(list).kind === 'record' ? list.places[access.index.value.low] : undefined;
  return writer.layout.shapes.fieldOf(slot);
}

function wantIndex(writer: Writer, index: Term, shape: ListShape): Wanted {
  const longest = Math.max(...shape.lists.map(({ length }) => length.value.high));
  const range = clamp(wholeRange(index.value), { low: 0, high: Math.max(longest - 1, 0) });
  return [index, () => ranged(writer.integer(index, integerType(range)), range)];
}

/** Works out a place and then, in order, some more terms. */
function locate(
  writer: Writer,
  access: Access,
  ...more: ((held: Representation) => Wanted)[]
): [Place, Representation, ...Expression[]] {
  const { representations } = writer.layout;
  const { object } = access;
  const field = fieldOf(writer, access);
  if (field || access.kind === 'field') {
    const held = representations.of((field as Field).value);
    const index: Wanted[] = access.kind === 'element' ? [[access.index, () => writer.integer(access.index, 'u8')]] : [];
    const [address, ...rest] = writer.inOrder(wantAddress(writer, object), ...index, ...more.map((want) => want(held)));
    return [
      memberOf(objectAt(writer, address, object.value.objects), (field as Field).member),
      held,
      ...rest.slice(index.length),
    ];
  }
  const shape = listShapeOf(writer, object);
  const held = representations.of(shape.value ?? NOTHING);
  const [address, index, ...rest] = writer.inOrder(
    wantAddress(writer, object),
    wantIndex(writer, access.index, shape),
    ...more.map((want) => want(held)),
  );
  return [elementAt(writer, object, address, index), held, ...rest];
}

function elementAt(writer: Writer, object: Term, address: Expression, index: Expression): Place {
  const list = objectAt(writer, address, object.value.objects);
  return elementOf(itemsOf(listShapeOf(writer, object), list, (address.type as Pointer).space), index);
}

export function readPlace(writer: Writer, access: Access): Typed {
  if (access.kind === 'element' && isCodeOfCharacter(access)) {
    const representation = writer.layout.representations.of(access.object.value);
    const expression = writer.as(access.object, representation);
    writer.run(access.index);
    return { expression, representation: { form: 'integer', type: representation.type, value: access.value } };
  }
  const [place, held] = locate(writer, access);
  return loaded(writer, access, place, held);
}

function loaded(writer: Writer, access: Access, place: Place, held: Representation): Typed {
  if (access.kind === 'field') return { expression: load(place), representation: held };
  const value = withoutFlags(access.value, UNDEFINED);
  if (access.asCharacter) {
    const representation = writer.layout.representations.of(value);
    return { expression: convert(load(place), representation.type), representation };
  }
  if (typeof place.type === 'string' || place.type.kind === 'pointer')
    return { expression: load(place), representation: held };
  const representation = writer.layout.representations.pointerTo(value);
  return { expression: addressOf(place, (representation.type as Pointer).space), representation };
}

/** A read that may be past the end. */
export function readGuarded(writer: Writer, access: TermOf<'element'>, to: Representation): Expression {
  const { object, index } = access;
  const holdsHeap = writer.layout.mayBeCollected(object.value);
  const lengths = joinAll(object.value.objects.map((list) => (list as ListObject).length.value));
  const range = wholeRange(index.value);
  const type = exactType(hull(range, lengths));
  const written = writer.inOrder(wantAddress(writer, object), [index, () => writer.integer(index, type)]);
  const [address, position] = written.map((each) => writer.repeatable(each, holdsHeap));
  const length = isConstant(lengths) ? number(lengths.low, type) : convert(lengthAt(writer, object, address), type);
  // Without its sign, a negative index is too large.
  const unsigned = `u${INTEGER_BITS[type]}` as IntegerType;
  const isBelow =
    range.high < lengths.low
      ? compare('>=', position, 0)
      : compare('<', convert(position, unsigned), convert(length, unsigned));
  const found = (): Expression => {
    const shape = listShapeOf(writer, object);
    const narrow = convert(position, integerType({ low: 0, high: Math.max(Math.min(range.high, lengths.high), 0) }));
    const typed = loaded(
      writer,
      access,
      elementAt(writer, object, address, narrow),
      writer.layout.representations.of(shape.value ?? NOTHING),
    );
    return converted(writer, typed, to, typed.representation.value);
  };
  return writer.choose(isBelow, writer.layout.mayBeCollected(to.value), found, () =>
    writer.unit.data.constant(to, NO_RESULT),
  );
}

export function lengthAt(writer: Writer, object: Term, address: Expression): Expression {
  const [list] = object.value.objects;
  if (writer.layout.analysis.setUp.isSpare(list.source)) return { kind: 'setting', setting: 'spareBytes', type: 'u16' };
  return load(memberOf(objectAt(writer, address, [list]), listShapeOf(writer, object).length as Member));
}

export function writePlace(writer: Writer, target: Access, operand: Term): void {
  const [place, , value] = locate(writer, target, (held) => [operand, () => writer.as(operand, held)]);
  writer.emit(assign(place, value));
}
