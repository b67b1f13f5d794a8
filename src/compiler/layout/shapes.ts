// The structs of records and lists. Their members get their types last, as those depend on every other decision.
import ts from 'typescript';
import { type HeapObject, isList, type ListObject, type RecordObject, type Slot } from '../analysis/objects.ts';
import { isConstant, joinAll, NOTHING, type Value } from '../analysis/values.ts';
import type { ArrayType, DataType, IntegerType, Member, Pointer, Struct } from '../low/ir.ts';
import { groupedBy } from './groups.ts';
import type { Homes } from './homes.ts';
import { connected, ordered } from './members.ts';
import { integerType, type Representations } from './representations.ts';
import type { Survey } from './survey.ts';

type Open<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** The member that serves some slots. */
export interface Field {
  readonly member: Open<Member>;
  readonly slots: readonly Slot[];
  readonly value: Value;
}

/** For a record, or for a list that is only reached at constant indexes. */
export interface RecordShape {
  readonly kind: 'record';
  readonly type: Open<Struct>;
  readonly fields: readonly Field[];
  readonly objects: readonly HeapObject[];
}

/** For a family of lists. One that is resized has its items in a block of their own. */
export interface ListShape {
  readonly kind: 'list';
  /** A bare array when there is neither a tag nor a length. */
  type: Open<Struct> | ArrayType;
  readonly lists: readonly ListObject[];
  /** Covers every item. Missing when nothing reads them. */
  readonly value?: Value;
  readonly isResized: boolean;
  length?: Member & { readonly type: IntegerType };
  /** The array, or the pointer to the block. */
  items?: Member;
  block?: Struct;
  item: DataType;
  /** When the lists hold their records themselves, and not pointers to them. */
  inline?: RecordShape;
}

export type Shape = RecordShape | ListShape;

export const TAG: Member = { name: 'tag', type: 'u8' };
/** A block says how many bytes it has, so that the heap can step over it without knowing its items. */
export const BLOCK_HEADER: readonly Member[] = [TAG, { name: 'sizeLow', type: 'u8' }, { name: 'sizeHigh', type: 'u8' }];
const UNUSED: Member = { name: 'unused', type: 'u8' };

export class Shapes {
  /** The records that are stored inside a list. */
  readonly inlined = new Map<HeapObject, { readonly list: ListObject; readonly index: number }>();
  private readonly shapes = new Map<HeapObject, Shape>();
  private readonly fields = new Map<Slot, Field>();

  constructor(
    private readonly survey: Survey,
    private readonly homes: Homes,
    objects: readonly HeapObject[],
    private readonly checker: ts.TypeChecker,
  ) {
    const families = new Set(objects.filter(isList).map((list) => survey.families.of(list)));
    const tuples = new Set([...families].filter((family) => this.isOfTuples(family)).flat());
    for (const { lists, index } of survey.placesTouched)
      if (tuples.has(lists[0])) survey.members.unite(lists.map(({ places }) => places[index]));
    this.shapeRecords(objects.filter((object) => !isList(object) || tuples.has(object)));
    for (const family of families) if (!tuples.has(family[0])) this.shapeLists(family);
  }

  of(object: HeapObject): Shape {
    return this.shapes.get(object) as Shape;
  }

  fieldOf(slot: Slot | undefined): Field | undefined {
    return slot && this.fields.get(slot);
  }

  get all(): Shape[] {
    return [...new Set(this.shapes.values())];
  }

  /** What the members hold. */
  get values(): [Value, HeapObject][] {
    return this.all.flatMap((shape): [Value, HeapObject][] =>
      shape.kind === 'record'
        ? shape.fields.map(({ value, slots }) => [value, slots[0].owner])
        : [[shape.value ?? NOTHING, shape.lists[0]]],
    );
  }

  /** Gives every struct its members. Objects that share a member all have a tag if one needs it. */
  finish(representations: Representations, needsTag: (object: HeapObject) => boolean): void {
    const records = this.all.filter((shape) => shape.kind === 'record');
    const lists = this.all.filter((shape) => shape.kind === 'list');
    for (const shape of lists) this.openList(shape, shape.lists.some(needsTag));
    for (const family of connected(records, ({ fields }) => fields)) {
      const hasTag = family.some(({ objects }) => objects.some(needsTag));
      for (const { type, fields } of family) {
        const members = [...(hasTag ? [TAG] : []), ...fields.map(({ member }) => member)];
        type.members = members.length > 0 ? members : [UNUSED];
        type.isAliased = hasTag || family.length > 1;
      }
    }
    for (const { member, value } of new Set(this.fields.values())) member.type = representations.of(value).type;
    for (const shape of lists) this.finishList(shape, representations);
  }

  private isOfTuples(family: readonly ListObject[]): boolean {
    const { indexed, placesTouched } = this.survey;
    const fit = ({ lists, index }: (typeof placesTouched)[number]): boolean =>
      !family.includes(lists[0]) || lists.every(({ places }) => places[index]);
    return family.every((list) => list.places.length > 0 && !indexed.has(list)) && placesTouched.every(fit);
  }

  private shapeRecords(objects: readonly HeapObject[]): void {
    const { members, liveness } = this.survey;
    const fieldsOf = (object: HeapObject): Field[] =>
      slotsInOrder(object)
        .filter((slot) => members.has(slot))
        .map((slot) => {
          const slots = members.of(slot);
          const valueIn = (each: Slot): Value => liveness.valueOf(each, isList(each.owner) ? each.owner : each);
          const field = this.fields.get(slot) ?? {
            member: { name: memberName(slot), type: 'u8' },
            slots,
            value: joinAll(slots.map(valueIn)),
          };
          if (!this.fields.has(slot)) for (const each of slots) this.fields.set(each, field);
          return field;
        });
    const numbers = new Map<Field, number>();
    const numberOf = (field: Field): number => numbers.get(field) ?? numbers.set(field, numbers.size).size - 1;
    const equal = [...groupedBy(objects, (object) => fieldsOf(object).map(numberOf).sort().join() || object).values()];
    // Objects of one class that share a member get one struct, so that their code needs no casts.
    const keysOf = (same: readonly HeapObject[]): string[] =>
      same.flatMap((object) =>
        !isList(object) && object.className
          ? fieldsOf(object).map((field) => `${object.className} ${numberOf(field)}`)
          : [],
      );
    const alike = connected(equal, (same) => [...new Set(keysOf(same))]).map((parts) => parts.flat());
    const sets = new Map(alike.map((same) => [new Set(same.flatMap(fieldsOf)) as ReadonlySet<Field>, same]));
    for (const [set, fields] of ordered([...sets.keys()])) {
      const same = sets.get(set) as HeapObject[];
      const shape: RecordShape = {
        kind: 'record',
        type: { kind: 'struct', name: this.typeNameOf(same) ?? structName(same[0]), members: [] },
        fields,
        objects: same,
      };
      for (const object of same) this.shapes.set(object, shape);
    }
  }

  /** For object literals, the interface that they are read through. */
  private typeNameOf([object]: readonly HeapObject[]): string | undefined {
    const node = object.kind === 'record' && !object.className ? this.survey.uses.get(object) : undefined;
    const type = node && ts.isExpression(node) ? this.checker.getTypeAtLocation(node).getNonNullableType() : undefined;
    const name = (type?.aliasSymbol ?? type?.getSymbol())?.name;
    return name?.startsWith('__') ? undefined : name;
  }

  private shapeLists(lists: readonly ListObject[]): void {
    const { liveness, resized } = this.survey;
    const values = lists.flatMap((list) =>
      liveness.isLive(list) ? list.slots.map((slot) => liveness.valueOf(slot, list)) : [],
    );
    const value = values.length > 0 ? joinAll(values) : undefined;
    const type: Open<Struct> = { kind: 'struct', name: structName(lists[0]), members: [], isAliased: true };
    const isResized = value !== undefined && lists.some((list) => resized.has(list));
    const shape: ListShape = { kind: 'list', type, lists, value, isResized, item: 'u8' };
    for (const list of lists) this.shapes.set(list, shape);
    if (value && !isResized) this.tryToInline(shape);
  }

  /** A list that never changes can hold its records itself, when they are alike and each has no other home. */
  private tryToInline(shape: ListShape): void {
    const { homes, survey } = this;
    const places = shape.lists.flatMap((list) =>
      (list.initialItems ?? []).map((item, index) => ({ item, list, index })),
    );
    const records = places.map(({ item }) => item.objects[0]);
    const [first] = records;
    const isInRam = records.some((record) => record && homes.of(record) !== 'flash');
    const canInline =
      first !== undefined &&
      this.of(first)?.kind === 'record' &&
      (this.of(first) as RecordShape).fields.length > 0 &&
      new Set(records).size === records.length &&
      shape.lists.every(
        (list) =>
          !list.site && homes.isFixed(list) && !survey.written.has(list) && (isInRam || homes.of(list) === 'flash'),
      ) &&
      places.every(
        ({
          item: {
            objects: [record],
          },
          list,
        }) =>
          record &&
          homes.isFixed(record) &&
          this.of(record) === this.of(first) &&
          !this.inlined.has(record) &&
          (!isInRam || homes.owners.of(record) === homes.owners.of(list)),
      );
    if (!canInline) return;
    shape.inline = this.of(first) as RecordShape;
    if (isInRam) homes.moveToRam([...shape.lists, ...records]);
    for (const { item, list, index } of places) this.inlined.set(item.objects[0], { list, index });
  }

  /** Settles whether it is a struct, which pointers to it have to know. */
  private openList(shape: ListShape, hasTag: boolean): void {
    const { lists, value, isResized } = shape;
    const lengths = joinAll(lists.map(({ length }) => length.value));
    const needsSize = value && lists.some((list) => this.homes.isCollected(list) && !isConstant(list.length.value));
    // The length of the spare RAM is a setting, and no part of it.
    const isAsked = lists.some((list) => this.survey.liveness.isLive(list.length) && list !== this.homes.spare);
    if (isResized || needsSize || isAsked)
      shape.length = { name: 'length', type: integerType({ low: 0, high: lengths.high }) };
    if (!hasTag && !shape.length && value) shape.type = { kind: 'array', item: 'u8' };
    else (shape.type as Open<Struct>).members = [...(hasTag ? [TAG] : []), ...(shape.length ? [shape.length] : [])];
  }

  private finishList(shape: ListShape, representations: Representations): void {
    const { type, value, lists } = shape;
    if (value) shape.item = shape.inline?.type ?? representations.of(value).type;
    if (type.kind === 'array') {
      (type as Open<ArrayType>).item = shape.item;
      return;
    }
    const array: ArrayType = { kind: 'array', item: shape.item };
    if (shape.isResized) {
      shape.block = {
        kind: 'struct',
        name: `${type.name}_block`,
        members: [...BLOCK_HEADER, { name: 'items', type: array, isAligned: true }],
        isAliased: true,
      };
      const { space } = representations.pointerTo({ ...NOTHING, objects: lists }).type as Pointer;
      shape.items = { name: 'block', type: { kind: 'pointer', space, to: shape.block } };
    } else if (value) {
      shape.items = { name: 'items', type: array };
    }
    const members = [...type.members, ...(shape.items ? [shape.items] : [])];
    type.members = members.length > 0 ? members : [UNUSED];
  }
}

/** In the order in which the author declared them. */
function slotsInOrder(object: HeapObject): readonly Slot[] {
  if (isList(object)) return object.places;
  const placeOf = ({ name }: Slot): number =>
    object.keys.includes(name) ? object.keys.indexOf(name) : object.keys.length;
  return [...object.slots.values()].sort((a, b) => placeOf(a) - placeOf(b));
}

function memberName({ name, owner }: Slot): string {
  return isList(owner) ? `item${name}` : name.replace(/^[#^]| \d+$/g, '');
}

function structName(object: HeapObject): string {
  if (object.kind === 'text') return 'Text';
  const { name } = object.origin;
  const className = isList(object) ? '' : (object as RecordObject).className;
  return className || (object.site ? name : `${name.replace(/_\d+$/, '')}_${object.kind}`);
}
