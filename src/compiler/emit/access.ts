// Writes reads and stores of fields and elements.
import type { HeapObject, ListObject } from '../analysis/heap.ts';
import { keysOf, readField } from '../analysis/memory.ts';
import {
  exactRanges,
  isConstant,
  type NumberValue,
  narrowed,
  objectsOf,
  referenceTo,
  type Value,
} from '../analysis/values.ts';
import { clamp, fits } from '../intervals.ts';
import { type Expression, type ExpressionOf, partsOf } from '../ir.ts';
import { assignment, binary, type Code, cast, conditional, integerType, literal, postfix, prefix } from './code.ts';
import type { Writer } from './writer.ts';

type Indexing = ExpressionOf<'element' | 'charCode'>;

export function writeField(writer: Writer, object: Expression, name: string): Code {
  const { layout } = writer.unit;
  const objects = objectsOf(writer.valueOf(object));
  const { member, type } =
    objects[0].kind === 'record'
      ? layout.field(objects, name, () => typeNameOf(writer, object))
      : { member: 'length', type: layout.readLength(objects) };
  return postfix(pointerTo(writer, object), `->${member}`, type);
}

function typeNameOf({ unit }: Writer, { node }: Expression): string | undefined {
  const type = unit.analysis.routines.checker.getTypeAtLocation(node);
  const name = (type.aliasSymbol ?? type.getSymbol())?.name;
  return name && /^[A-Z]/.test(name) && !name.endsWith('Array') ? name : undefined;
}

export function writeElement(writer: Writer, element: Indexing): Code {
  const { layout } = writer.unit;
  const objects = objectsOf(writer.valueOf(element.object));
  if (objects[0].kind === 'record') return writeLookUp(writer, element, objects);
  return writer.inOrder(partsOf(element), () => {
    const item = itemAt(writer, element);
    return layout.holdsRecords(objects[0]) ? prefix('&', item, layout.typeOf(layout.itemValue(objects[0]))) : item;
  });
}

function itemAt(writer: Writer, { object, index }: Indexing): Code {
  const { layout } = writer.unit;
  const lists = objectsOf(writer.valueOf(object)) as ListObject[];
  layout.readItems(lists);
  // An index is promised to be within the array, so it can be worked out in as few bits as that takes.
  const last = Math.max(0, ...lists.map(({ items }) => items.length - 1));
  const value = writer.valueOf(index) as NumberValue;
  const position = writer.exact(index, narrowed(value, clamp(value, { low: 0, high: last })));
  return postfix(layout.itemsOf(pointerTo(writer, object), lists[0]), `[${position.text}]`, layout.itemType(lists[0]));
}

/** `STEP[way]` becomes `way == WORD_left ? -1 : way == WORD_right ? 1 : 0`. */
function writeLookUp(writer: Writer, element: Indexing, objects: readonly HeapObject[]): Code {
  const { layout } = writer.unit;
  const key = writer.valueOf(element.index);
  const result = writer.valueOf(element);
  const type = layout.typeOf(result);
  layout.typeOf(key);
  const choices = (): Code[] =>
    keysOf(key, objects).map((name) => {
      const value = readField(objects[0], name);
      const code =
        objects.length === 1 && isConstant(value)
          ? layout.constant(value, result)
          : writeField(writer, element.object, name);
      return code.literal === undefined ? cast(type, code) : code;
    });
  const isKey = (index: number): Code =>
    key.kind === 'number'
      ? binary(writer.exact(element.index, key), '==', literal(key.low + index), 'bool')
      : binary(writer.write(element.index), '==', layout.address(objectsOf(key)[index]), 'bool');
  const build = (): Code =>
    cast(
      type,
      choices().reduceRight((rest, choice, index) => conditional(isKey(index), choice, rest, '')),
    );
  return writer.inOrder(partsOf(element), build, { repeated: partsOf(element) });
}

/** A variable that holds objects of several classes is a `void *`, though only one class may reach this use. */
function pointerTo(writer: Writer, object: Expression): Code {
  const type = writer.unit.layout.typeOf(writer.valueOf(object));
  const code = writer.write(object);
  return code.type.endsWith('void *') ? cast(type, code) : code;
}

export function writeStore(
  writer: Writer,
  store: ExpressionOf<'assign'>,
  target: ExpressionOf<'field' | 'element'>,
): Code {
  const { layout } = writer.unit;
  const objects = objectsOf(writer.valueOf(target.object));
  layout.write(objects);
  return writer.inOrder(partsOf(store), () => {
    if (target.kind === 'field') {
      const place = writeField(writer, target.object, target.name);
      return assignment(place, writer.forPlace(store.value, layout.fieldOf(objects[0], target.name).value));
    }
    const place = itemAt(writer, target);
    const { wrapsTo } = objects[0] as ListObject;
    const value = writer.valueOf(store.value);
    const code = writer.forPlace(store.value, layout.itemValue(objects[0]));
    const mustWrap = wrapsTo && value.kind === 'number' && !fits(value, wrapsTo);
    return assignment(place, mustWrap ? cast(integerType(wrapsTo), code) : code);
  });
}

/** The range in which a number is switched on or chosen from. */
export function wholeRange(value: Value): NumberValue {
  return (exactRanges([value as NumberValue]) ?? [value as NumberValue])[0];
}

/** Compares references in the one form that both sides can take. */
export function writeReferenceComparison(writer: Writer, { left, operator, right }: ExpressionOf<'compare'>): Code {
  const values = [left, right].map((side) => writer.valueOf(side));
  const place = values.find(({ kind }) => kind === 'identity') ?? referenceTo(values.flatMap(objectsOf));
  const type = writer.unit.layout.typeOf(place);
  const [a, b] = [left, right].map((side) => writer.forPlace(side, place));
  return binary(type.endsWith('void *') ? cast(type, a) : a, operator, b, 'bool');
}
