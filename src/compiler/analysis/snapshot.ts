// Turns the values that set-up left into those of the analysis, as the program comes to each.
import { U8 } from '../intervals.ts';
import { MOST_HEAP_BYTES } from '../library/heap.ts';
import type { SetUp } from '../set-up/set-up.ts';
import {
  COUNT,
  type HeapObject,
  ListObject,
  MOST_IN_TUPLE,
  type Origin,
  RecordObject,
  Slot,
  TYPED_ARRAYS,
} from './objects.ts';
import {
  exactly,
  FALSE,
  flagged,
  joinAll,
  NO_RESULT,
  NULL,
  numberValue,
  referenceTo,
  TRUE,
  type Value,
} from './values.ts';

/** How a record comes by a property. One that it lacks counts as its own, and is `undefined`. */
export type Member =
  | { readonly kind: 'own' }
  | { readonly kind: 'accessor'; readonly get?: unknown; readonly set?: unknown }
  | { readonly kind: 'method'; readonly value: unknown }
  | { readonly kind: 'inherited'; readonly from: object };

const OWN: Member = { kind: 'own' };

export class Snapshot {
  private readonly objects = new Map<unknown, HeapObject>();
  private count = 0;

  /** `dictionaries` are the objects, and the literals, whose keys come and go. */
  constructor(
    private readonly setUp: SetUp,
    readonly dictionaries: ReadonlySet<unknown>,
  ) {}

  nextId(): number {
    return this.count++;
  }

  get known(): Iterable<HeapObject> {
    return this.objects.values();
  }

  valueOf(source: unknown, origin: Origin): Value {
    if (source === undefined) return NO_RESULT;
    if (source === null) return flagged(NULL);
    if (typeof source === 'boolean') return flagged(source ? TRUE : FALSE);
    if (typeof source === 'number' && !Number.isNaN(source)) return exactly(source, origin.node);
    return referenceTo([this.objectOf(source, origin)]);
  }

  objectOf(source: NonNullable<unknown>, origin: Origin): HeapObject {
    const object = this.objects.get(source) ?? this.describe(source, origin);
    this.objects.set(source, object);
    return object;
  }

  /** `near` is where the program uses the field. */
  slotOf(record: RecordObject, name: string, near: Origin['node']): Slot {
    const known = record.slots.get(name);
    if (known) return known;
    const slot = new Slot(record, name, this.initialOf(record, name, near));
    if (record.site && !record.keys.includes(name)) slot.add(NO_RESULT);
    record.slots.set(name, slot);
    return slot;
  }

  memberOf(record: RecordObject, name: string): Member {
    const { reflection } = this.setUp;
    const own = record.site ? record.keys.includes(name) && {} : reflection.ownProperty(record.source as object, name);
    if (own) return this.accessorIn(own) ?? OWN;
    for (let from = record.prototype; from; from = Object.getPrototypeOf(from)) {
      const property = reflection.ownProperty(from, name);
      if (!property) continue;
      const isMethod = typeof property.value === 'function' && Object.hasOwn(from, 'constructor');
      return (
        this.accessorIn(property) ??
        (isMethod ? { kind: 'method', value: property.value } : { kind: 'inherited', from })
      );
    }
    return OWN;
  }

  hasOwn(record: RecordObject, name: string): boolean {
    if (record.site) return record.keys.includes(name);
    return this.setUp.reflection.ownProperty(record.source as object, name) !== undefined;
  }

  /** The first look at a list's items puts them in its slots. */
  itemsOf(list: ListObject): readonly Value[] {
    if (list.initialItems || list.site) return list.initialItems ?? [];
    const { source, origin } = list;
    const items =
      typeof source === 'string' ? source.split('').map((unit) => unit.charCodeAt(0)) : (source as unknown[]);
    const values = Array.from(items, (item, index) =>
      this.valueOf(item, { ...origin, name: `${origin.name}_${index}` }),
    );
    list.initialItems = values;
    const isShort = list.kind === 'list' && !list.typed && values.length <= MOST_IN_TUPLE;
    if (isShort) list.places = values.map((value, index) => new Slot(list, String(index), value));
    else list.rest.add(joinAll(values));
    return values;
  }

  /** A module's exports are getters, but with no source, and are read like fields. */
  private accessorIn({ get, set }: PropertyDescriptor): Member | undefined {
    return this.setUp.reflection.codeOf(get ?? set) ? { kind: 'accessor', get, set } : undefined;
  }

  private initialOf(record: RecordObject, name: string, near: Origin['node']): Value | undefined {
    if (record.site) return undefined;
    const source = record.source as object;
    const property = this.setUp.reflection.ownProperty(source, name);
    const value = property?.get ? Reflect.get(source, name) : property?.value;
    const plain = name.replace(/^[#^]| \d+$/g, '');
    const isInstance =
      value instanceof Object && !Array.isArray(value) && !ArrayBuffer.isView(value) && value.constructor !== Object;
    const isPart = !this.setUp.isGame(source) && record.kind !== 'function';
    const origin = isPart ? record.origin : { label: plain, node: near };
    return this.valueOf(value, { ...origin, name: isInstance ? plain : `${record.origin.name}_${plain}` });
  }

  private describe(given: NonNullable<unknown>, origin: Origin): HeapObject {
    const source = this.setUp.portable(given, this.dictionaries.has(given));
    const id = this.nextId();
    const typed = ArrayBuffer.isView(source) ? source.constructor.name : undefined;
    const isList =
      typeof source === 'string' || Array.isArray(source) || (typed !== undefined && typed in TYPED_ARRAYS);
    const { length } = source as unknown[];
    if (isList && length <= COUNT.high) {
      const name =
        typeof source === 'string'
          ? `text_${source
              .replace(/[^\w ]/g, '')
              .trim()
              .slice(0, 20)}`
          : origin.name;
      const list = new ListObject(
        { id, origin: { ...origin, name }, source },
        typeof source === 'string' ? 'text' : 'list',
        typed,
      );
      // How much RAM is spare is known only when the image is linked.
      const isSpare = this.setUp.isSpare(source);
      list.length.add(isSpare ? numberValue({ low: 0, high: MOST_HEAP_BYTES }) : exactly(length));
      if (isSpare) list.isStoredInto.add(flagged(TRUE));
      if (isSpare) list.rest.add(numberValue(U8));
      return list;
    }
    const tag = Object.prototype.toString.call(source).slice('[object '.length, -1);
    const isPlain = /^(Object|Module|Error|Math|JSON|Reflect|console)$/.test(tag);
    const kind = typeof source === 'function' ? 'function' : isPlain ? 'record' : 'foreign';
    const keys = kind === 'foreign' ? [] : Object.keys(source);
    const code = this.setUp.reflection.codeOf(source);
    return new RecordObject({ id, origin, source }, { kind, prototype: Object.getPrototypeOf(source), keys, code });
  }
}
