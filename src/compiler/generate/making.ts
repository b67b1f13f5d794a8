// Writes the making of objects, on the stack or in the heap, and the resizing of lists.
import type ts from 'typescript';
import { type HeapObject, isList, type Slot } from '../analysis/objects.ts';
import type { Term, TermOf } from '../analysis/terms.ts';
import { NO_RESULT, NOTHING } from '../analysis/values.ts';
import { type Field, type ListShape, type RecordShape, TAG } from '../layout/shapes.ts';
import { BLOCK, MOST_HEAP_BYTES } from '../library/heap.ts';
import {
  addressOf,
  assign,
  binary,
  call,
  convert,
  counting,
  elementOf,
  load,
  localPlace,
  memberOf,
  number,
  pointer,
  sizeOf,
  targetOf,
} from '../low/build.ts';
import type { Call, DataType, Expression, Member, Place, Struct } from '../low/ir.ts';
import { Sizes, THIRTY_TWO_BIT } from '../low/sizes.ts';
import { listType } from './data.ts';
import { itemsOf, listShapeOf, objectAt, wantAddress } from './memory.ts';
import { isPackage, spanOf } from './unit.ts';
import type { Wanted, Writer } from './writer.ts';

type Making = TermOf<'record' | 'list'>;

/** Gives the object's address. */
export function make(writer: Writer, term: Making): Expression {
  const { homes, shapes } = writer.layout;
  if (homes.of(term.made) === 'flash') return addressOf(writer.unit.data.placeOf(term.made), 'flash');
  const shape = shapes.of(term.made);
  return shape.kind === 'record' ? makeRecord(writer, term, shape) : makeList(writer, term as TermOf<'list'>, shape);
}

/** The collector does not look at the stack, so what an object there holds is also kept in a root. */
function wantPart(writer: Writer, made: HeapObject, part: Term, holder: Field | ListShape | undefined): Wanted {
  const { homes, representations } = writer.layout;
  const write = (): Expression => {
    if (!holder?.value) {
      writer.run(part);
      return number(0, 'u8');
    }
    const value = writer.as(part, representations.of(holder.value));
    return homes.of(made) === 'stack' && writer.layout.mayBeCollected(part.value)
      ? writer.unit.pin(writer.keep(value, true, 'held'))
      : value;
  };
  return [part, write];
}

function makeRecord(writer: Writer, term: Making, shape: RecordShape): Expression {
  const { shapes, representations } = writer.layout;
  const { made } = term;
  const slots: readonly Slot[] = isList(made) ? made.places : [...made.slots.values()];
  const fields = term.operands.map((_, at) =>
    shapes.fieldOf(term.kind === 'list' ? slots[at] : term.made.slots.get(term.names[at])),
  );
  const values = writer.inOrder(...term.operands.map((part, at) => wantPart(writer, made, part, fields[at])));
  const isComplete = shape.fields.every((field) => fields.includes(field));
  const [address, place] = allocate(writer, made, shape.type, sizeOf(shape.type), !isComplete);
  for (const [at, field] of fields.entries()) {
    if (field) writer.emit(assign(memberOf(place, field.member), values[at]));
    else writer.keep(values[at]);
  }
  for (const slot of slots) {
    const field = shapes.fieldOf(slot);
    const isAbsent = field && !fields.includes(field) && !isList(made) && !made.keys.includes(slot.name);
    if (isAbsent)
      writer.emit(
        assign(memberOf(place, field.member), writer.unit.data.constant(representations.of(field.value), NO_RESULT)),
      );
  }
  return address;
}

function makeList(writer: Writer, term: TermOf<'list'>, shape: ListShape): Expression {
  const { made, length, operands } = term;
  const holder = writer.layout.liveness.isLive(made) ? shape : undefined;
  const isInHeap = writer.layout.homes.of(made) === 'heap';
  const [count, ...values] = writer.inOrder(
    [length, () => writer.integer(length, 'u16')],
    ...operands.map((part) => wantPart(writer, made, part, holder)),
  );
  const kept = writer.keep(count, false, 'length');
  const hasItemsInside = shape.items !== undefined && !shape.isResized;
  const size = hasItemsInside && isInHeap ? bytesFor(shape.type as Struct, shape, kept, length) : sizeOf(shape.type);
  const type = isInHeap ? shape.type : listType(shape, length.value.high);
  const [address, place] = allocate(writer, made, type, size, made.typed !== undefined);
  if (shape.isResized && length.value.high > 0) {
    const block = allocation(
      writer,
      call(writer.unit.heap.allocate, bytesFor(shape.block as Struct, shape, kept, length), number(BLOCK, 'u8')),
      made.origin.node,
    );
    writer.emit(assign(memberOf(place, shape.items as Member), block));
  }
  if (shape.length) writer.emit(assign(memberOf(place, shape.length), kept));
  if (holder?.value)
    writer.emit(...values.map((value, at) => assign(elementOf(itemsOf(shape, place, 'ram'), at), value)));
  return address;
}

/** A length that no heap could hold still gives too many bytes, and does not wrap round. */
function bytesFor(header: Struct, { item }: ListShape, count: Expression, { value }: Term): Expression {
  const isSafe = value.high * new Sizes({ ...THIRTY_TWO_BIT, pointerBytes: 8 }).of(item) <= 2 * MOST_HEAP_BYTES;
  const most = binary('+', binary('/', number(MOST_HEAP_BYTES, 'u16'), sizeOf(item)), 1);
  const start: Expression = {
    kind: 'offsetOf',
    of: header,
    member: header.members[header.members.length - 1],
    type: 'u16',
  };
  const items = isSafe ? count : binary('min', count, most);
  return binary(
    '+',
    start,
    item === 'u8' || item === 'i8' || item === 'bool' ? items : binary('*', items, sizeOf(item)),
  );
}

function allocate(
  writer: Writer,
  made: HeapObject,
  type: DataType,
  size: Expression,
  needsZeros: boolean,
): [address: Expression, place: Place] {
  const { homes, tags } = writer.layout;
  if (homes.of(made) === 'heap') {
    const request = call(writer.unit.heap.allocate, size, number(tags.of(made), 'u8'));
    const address = allocation(writer, request, made.origin.node, type);
    return [address, targetOf(address, type)];
  }
  const local = { name: made.origin.name, type };
  const place = localPlace(local);
  writer.reserveStack(made, local);
  if (needsZeros) writer.emit({ kind: 'clear', place });
  if (tags.has(made)) writer.emit(assign(memberOf(place, TAG), tags.of(made)));
  return [addressOf(place, 'ram'), place];
}

function allocation(writer: Writer, request: Expression & Call, line: ts.Node, type?: DataType): Expression {
  const allocatesFor = { ...spanOf(line), role: isPackage(writer.frame.role) ? ('inside' as const) : undefined };
  return writer.keep(convert({ ...request, allocatesFor }, pointer('ram', type)), true, 'made');
}

export function resize(writer: Writer, { object, length, how, node }: TermOf<'resize'>): void {
  const shape = listShapeOf(writer, object);
  const written = writer.inOrder(wantAddress(writer, object), [length, () => writer.integer(length, 'u16')]);
  const [address, count] = written.map((each) => writer.repeatable(each, writer.layout.mayBeCollected(object.value)));
  const list = objectAt(writer, address, object.value.objects);
  const lengthPlace = memberOf(list, shape.length as Member);
  if (how === 'grow' && shape.isResized) {
    const block = memberOf(list, shape.items as Member);
    const request = call(writer.unit.heap.reserve, load(block), bytesFor(shape.block as Struct, shape, count, length));
    writer.emit(assign(block, allocation(writer, request, writer.frame.entrance ?? node, shape.block)));
  } else if (shape.items && !shape.isResized && writer.layout.mayBeCollected(object.value)) {
    // The heap takes zeros for free bytes.
    const zero = writer.unit.data.constant(writer.layout.representations.of(shape.value ?? NOTHING), NOTHING);
    writer.emit(
      ...counting(count, load(lengthPlace), (index) => [assign(elementOf(itemsOf(shape, list, 'ram'), index), zero)]),
    );
  }
  writer.emit(assign(lengthPlace, count));
}
