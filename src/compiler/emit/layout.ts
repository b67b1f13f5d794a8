// Decides how the snapshot looks in C: which fields exist, what goes to flash, and the type of every pointer. The code
// tells it what it needs while it is written, and is written again until no new need turns up. So a field that nothing
// reads takes no room, and the stores to it vanish.
import { type HeapObject, joinAll, type ListObject, type RecordObject, Refusal } from '../analysis/heap.ts';
import { objectsOf, type Value } from '../analysis/values.ts';
import { MESSAGES } from '../messages.ts';
import type { Ownership } from '../ownership.ts';
import { atom, type Code, call, cast, integerType, literal, numberLiteral, postfix, prefix } from './code.ts';
import { type Field, fieldKey, fieldsOf } from './fields.ts';
import { type Group, Groups } from './groups.ts';
import { memberName, Names } from './names.ts';

// Facts about a group of arrays or strings. Strings with neither are words: small numbers that are only compared.
const HAS_ITEMS = 'items';
const HAS_LENGTH = 'length';
const IN_RAM = 'in RAM';

export class Layout {
  /** Whether the pass under way has learnt something that may change what it wrote earlier. */
  hasChanged = false;
  /** The objects whose address the code takes. */
  readonly used = new Set<HeapObject>();
  readonly words = new Map<HeapObject, string>();
  /** The records that are stored inside an array, in place of a pointer to each. */
  private readonly homes = new Map<HeapObject, { list: ListObject; index: number }>();
  private readonly shapes = new Groups(() => this.change());
  /** A pointer is either to flash or to RAM, so a constant that shares one with a variable moves to RAM. */
  private readonly spaces = new Groups(() => this.change());
  private readonly globals = new Names();
  /** The global names that would also replace a struct's tag. */
  private readonly macros = new Names();
  private readonly live = new Set<unknown>();
  private readonly gameMembers = new Map<object, Names>();
  /** For object literals, the interface that they were read through. */
  private readonly typeNames = new Map<HeapObject, string>();
  private tags = new Names();
  private readonly named = new Set<Group>();
  // Remembered, as every object of a group asks the same.
  private readonly fields = new Map<Group, readonly Field[]>();
  private readonly itemValues = new Map<Group, Value>();

  constructor(readonly ownership: Ownership) {}

  beginPass(): void {
    this.hasChanged = false;
    this.tags = new Names(this.macros);
    this.named.clear();
    this.words.clear();
    this.homes.clear();
    const lists = [...this.used].filter((object) => object.kind === 'array');
    for (const group of new Set(lists.map((list) => this.shapes.of(list)))) this.tryToInline(group);
  }

  /** Notes that a variable or a result is read. */
  keep(cell: unknown): void {
    if (!this.live.has(cell)) this.change();
    this.live.add(cell);
  }

  isKept(cell: unknown): boolean {
    return this.live.has(cell);
  }

  globalName(key: unknown, wanted: string): string {
    const before = this.globals.count;
    const name = this.globals.of(key, wanted);
    // A local variable may have taken the name earlier in this pass.
    if (this.globals.count !== before) this.change();
    return name;
  }

  macroName(key: unknown, wanted: string): string {
    const name = this.globalName(key, wanted);
    return this.macros.of(name, name);
  }

  localNames(): Names {
    return new Names(this.globals);
  }

  typeOf(value: Value): string {
    if (value.kind === 'conflict') throw new Refusal(MESSAGES.mixedKinds());
    if (value.kind === 'number') return value.isBoolean ? 'bool' : integerType(value);
    if (value.kind !== 'reference') return value.kind === 'identity' ? 'Identity' : 'uint8_t';
    const objects = objectsOf(value);
    const [first] = objects;
    this.spaces.unite(objects);
    if (first.kind !== 'record') this.shapes.unite(objects);
    if (this.isWord(first)) return 'Word';
    if (first.kind !== 'record')
      return this.pointerTo(this.hasLength(first) ? this.structOf(first) : this.itemType(first), first);
    for (const alike of byClass(objects as RecordObject[])) this.shapes.unite(alike);
    const isOneShape = objects.every((object) => this.shapes.of(object) === this.shapes.of(first));
    return this.pointerTo(isOneShape ? this.structOf(first) : 'void', first);
  }

  /** A constant reference. */
  address(object: HeapObject): Code {
    const type = this.typeOf({ kind: 'reference', objects: new Set([object]) });
    if (type === 'Word') {
      this.words.set(object, this.globalName(`word ${object.source}`, `WORD_${String(object.source).slice(0, 20)}`));
      return atom(this.words.get(object) as string, 'Word');
    }
    const storage = this.storageOf(object);
    if (object.kind !== 'record' && !this.hasLength(object)) return { ...storage, type };
    // Inside the union of games an array has a fixed size, and so a type of its own.
    return object.kind !== 'record' && this.gameOf(object)
      ? cast(type, prefix('&', storage, ''))
      : prefix('&', storage, type);
  }

  /** A constant, as it is stored in a place that may hold any of `place`. */
  constant(value: Value, place: Value): Code {
    const [object] = objectsOf(value);
    if (!object) return value.kind === 'number' ? numberLiteral(value) : literal(0);
    if (place.kind !== 'identity') return this.address(object);
    // Zero needs no initialiser in flash.
    if (object.source === '') return literal(0);
    if (object.kind === 'text') this.readItems([object]);
    return this.identity(this.address(object), object);
  }

  /** The C object that holds an object of the snapshot. */
  storageOf(object: HeapObject): Code {
    if (!this.used.has(object)) this.change();
    this.used.add(object);
    const home = this.homes.get(object);
    if (home) return postfix(this.itemsOf(this.address(home.list), home.list), `[${home.index}]`, '');
    const game = this.gameOf(object);
    const name = this.nameOf(object);
    return atom(game ? `games.${this.gameName(game)}.${name}` : name, '');
  }

  nameOf(object: HeapObject): string {
    const game = this.gameOf(object);
    if (!game) return this.globalName(object, object.name);
    const members = this.gameMembers.get(game) ?? new Names();
    this.gameMembers.set(game, members);
    return members.of(object, memberName(object.source === game ? 'state' : object.name.replace(/^game_[^_]+_/, '')));
  }

  gameName(game: object): string {
    return this.globalName(
      game,
      game.constructor.name.replace(/^_/, '').replace(/^./, (first) => first.toLowerCase()),
    );
  }

  /** The game whose part of the shared RAM holds an object. */
  gameOf(object: HeapObject): object | undefined {
    return this.isInRam(object) ? this.ownership.ownerOf(object) : undefined;
  }

  // Records

  field(
    objects: readonly HeapObject[],
    name: string,
    typeName: () => string | undefined,
  ): { member: string; type: string } {
    const key = fieldKey(objects[0], name);
    if (objects.some((object) => fieldKey(object, name) !== key)) throw new Refusal(MESSAGES.mixedKinds());
    const [first] = this.shapes.learn(objects, key).objects as RecordObject[];
    const found = first.className || this.typeNames.has(first) ? undefined : typeName();
    if (found) {
      this.typeNames.set(first, found);
      this.change();
    }
    const { member, value } = this.fieldOf(objects[0], name);
    return { member, type: this.typeOf(value) };
  }

  /** Whether anything reads a field, or with no name the items, of any of these objects. */
  isRead(objects: readonly HeapObject[], name?: string): boolean {
    return objects.some((object) => this.shapes.knows(object, name === undefined ? HAS_ITEMS : fieldKey(object, name)));
  }

  fieldsOf(object: HeapObject): readonly Field[] {
    const group = this.shapes.of(object);
    const fields = this.fields.get(group) ?? fieldsOf(group);
    this.fields.set(group, fields);
    return fields;
  }

  /** For a field that the code has asked for. */
  fieldOf(object: HeapObject, name: string): Field {
    const key = fieldKey(object, name);
    return this.fieldsOf(object).find((field) => field.key === key) as Field;
  }

  structOf(object: HeapObject): string {
    const group = this.shapes.of(object);
    const [first] = group.objects;
    this.named.add(group);
    const className =
      first.kind === 'record' ? first.className || this.typeNames.get(first) : first.kind === 'text' ? 'Text' : '';
    return `struct ${this.tags.of(group, className || `${first.name.replace(/_\d+$/, '')}_${first.kind}`)}`;
  }

  /** One object for each struct that the code has named. */
  get structs(): HeapObject[] {
    return [...this.named].map(({ objects }) => objects[0]);
  }

  // Arrays and strings

  readItems(objects: readonly HeapObject[]): void {
    this.shapes.learn(objects, HAS_ITEMS);
  }

  readLength(objects: readonly HeapObject[]): string {
    this.shapes.learn(objects, HAS_LENGTH);
    return this.lengthType(objects[0]);
  }

  hasLength(list: HeapObject): boolean {
    return this.shapes.knows(list, HAS_LENGTH);
  }

  lengthType(list: HeapObject): string {
    return integerType({ low: 0, high: Math.max(...this.listsLike(list).map(({ items }) => items.length)) });
  }

  /** Covers the items of every array that is laid out like this one. */
  itemValue(list: HeapObject): Value {
    const group = this.shapes.of(list);
    const value = this.itemValues.get(group) ?? joinAll(this.listsLike(list).map(({ slot }) => slot.value));
    this.itemValues.set(group, value);
    return value;
  }

  itemType(list: HeapObject): string {
    if (!this.isRead([list])) return 'uint8_t';
    const pointer = this.typeOf(this.itemValue(list));
    return this.holdsRecords(list) ? this.structOf(objectsOf(this.itemValue(list))[0]) : pointer;
  }

  holdsRecords(list: HeapObject): boolean {
    const [first] = objectsOf(this.itemValue(list));
    const home = first && this.homes.get(first);
    return home !== undefined && this.shapes.of(home.list) === this.shapes.of(list);
  }

  itemsOf(pointer: Code, list: HeapObject): Code {
    return this.hasLength(list) ? postfix(pointer, '->items', '') : pointer;
  }

  // Flash and RAM

  write(objects: readonly HeapObject[]): void {
    this.spaces.learn(objects, IN_RAM);
  }

  isInRam(object: HeapObject): boolean {
    return this.spaces.knows(object, IN_RAM);
  }

  /** The array that a record is stored inside. */
  homeOf(object: HeapObject): ListObject | undefined {
    return this.homes.get(object)?.list;
  }

  /** A type as it is stored where an object is. */
  qualified(type: string, object: HeapObject): string {
    if (this.isInRam(object)) return type;
    return type.endsWith('*') ? `${type}const FLASH` : `const FLASH ${type}`;
  }

  /** Flash and RAM are numbered apart on an AVR, so an address alone would not tell two objects apart. */
  identity(pointer: Code, object: HeapObject): Code {
    return call(this.isInRam(object) ? 'IDENTITY_IN_RAM' : 'IDENTITY_IN_FLASH', [pointer], 'Identity');
  }

  private pointerTo(type: string, object: HeapObject): string {
    const stored = this.qualified(type, object);
    return stored.endsWith('*') ? `${stored}*` : `${stored} *`;
  }

  private isWord(object: HeapObject): boolean {
    return object.kind === 'text' && this.shapes.of(object).facts.size === 0;
  }

  private listsLike(list: HeapObject): ListObject[] {
    return this.shapes.of(list).objects as ListObject[];
  }

  /** An array that never changes can hold its records themselves, when they are alike and each has no other home. */
  private tryToInline(group: Group): void {
    const lists = group.objects as ListObject[];
    const places = lists.flatMap((list) =>
      list.items.map((item, index) => ({ record: objectsOf(item)[0], list, index })),
    );
    const canInline = places.every(
      ({ record, list }) =>
        record?.kind === 'record' &&
        !list.slot.isWritten &&
        !this.homes.has(record) &&
        this.shapes.of(record) === this.shapes.of(places[0].record) &&
        (!this.isInRam(record) || this.ownership.ownerOf(record) === this.ownership.ownerOf(list)),
    );
    const records = new Set(places.map(({ record }) => record));
    if (!canInline || !group.facts.has(HAS_ITEMS) || records.size < places.length || records.size === 0) return;
    this.spaces.unite([...lists, ...records]);
    for (const { record, list, index } of places) this.homes.set(record, { list, index });
  }

  private change(): void {
    this.hasChanged = true;
    this.fields.clear();
    this.itemValues.clear();
  }
}

function byClass(records: readonly RecordObject[]): Iterable<RecordObject[]> {
  const classes = new Map<unknown, RecordObject[]>();
  for (const record of records) {
    const prototype = Object.getPrototypeOf(record.source);
    if (!classes.get(prototype)?.push(record)) classes.set(prototype, [record]);
  }
  return classes.values();
}
