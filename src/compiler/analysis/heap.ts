// The snapshot as the analysis sees it. A program makes no objects while it runs, so these are all that it ever has.
import type ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import { ANY_32_BITS, fits, I8, I16, I32, type Interval, spanning, U8, U16, U32 } from '../intervals.ts';
import { MESSAGES } from '../messages.ts';
import { booleanValue, Cell, join, NONE, numberValue, referenceTo, type Value } from './values.ts';

/** Thrown for a value or an operation that a board cannot have. Whoever catches it knows where it was written. */
export class Refusal extends Error {
  constructor(
    readonly reason: Message,
    readonly node?: ts.Node,
  ) {
    super(reason.problem);
  }
}

/** No object on an AVR can be larger. */
const MOST_ITEMS = 32_767;
const MOST_IN_TUPLE = 16;

const TYPED_ARRAYS: Readonly<Record<string, Interval>> = {
  Uint8Array: U8,
  Buffer: U8,
  Int8Array: I8,
  Uint16Array: U16,
  Int16Array: I16,
  Uint32Array: U32,
  Int32Array: I32,
};

/** A cell that begins with a value of the snapshot. */
export class Slot extends Cell {
  isWritten = false;

  constructor(readonly initial: Value) {
    super();
    this.add(initial);
  }
}

export class RecordObject {
  readonly kind = 'record';
  /** Only those that the program touches. */
  readonly fields = new Map<string, Slot>();

  constructor(
    private readonly heap: Heap,
    readonly source: object,
    readonly name: string,
  ) {}

  /** Empty for an object literal. */
  get className(): string {
    const name = Object.getPrototypeOf(this.source)?.constructor?.name ?? 'Object';
    return name === 'Object' || name === 'Array' ? '' : name.replace(/^_/, '');
  }

  /** For a module's name for a board's C functions, their prefix. */
  get nativePrefix(): string | undefined {
    return Reflect.get(this.source, Symbol.for('oledcade.native'));
  }

  /** The getter and setter of a property that has them. */
  accessors(name: string): PropertyDescriptor | undefined {
    for (let owner = this.source; owner; owner = Object.getPrototypeOf(owner)) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      if (descriptor) return descriptor;
    }
    return undefined;
  }

  field(name: string): Slot {
    const known = this.fields.get(name);
    if (known) return known;
    if (!(name in this.source)) throw new Refusal(MESSAGES.absent(name));
    const value = Reflect.get(this.source, name);
    const isInstance = value instanceof Object && !isList(value) && value.constructor !== Object;
    const slot = new Slot(this.heap.valueOf(value, isInstance ? name : `${this.name}_${name}`, name));
    this.fields.set(name, slot);
    return slot;
  }
}

/** An array, or a string as an array of its character codes. */
export class ListObject {
  readonly items: readonly Value[];
  /** Covers every item, and all that the program stores. */
  readonly slot: Slot;
  /** What stores into a typed array wrap round to. */
  readonly wrapsTo: Interval | undefined;

  constructor(
    heap: Heap,
    readonly kind: 'array' | 'text',
    readonly source: ArrayLike<unknown>,
    readonly name: string,
  ) {
    if (source.length > MOST_ITEMS) throw new Refusal(MESSAGES.tooLong(source.length, MOST_ITEMS));
    const items = typeof source === 'string' ? source.split('').map((unit) => unit.charCodeAt(0)) : Array.from(source);
    this.items = items.map((item, index) => heap.valueOf(item, `${name}_${index}`, `${name}[${index}]`));
    this.slot = new Slot(joinAll(this.items));
    this.wrapsTo = TYPED_ARRAYS[source.constructor.name];
  }
}

export type HeapObject = RecordObject | ListObject;

export class Heap {
  readonly objects = new Map<unknown, HeapObject>();

  /** `name` is for C, and `spelling` for messages. */
  valueOf(value: unknown, name: string, spelling = name): Value {
    if (typeof value === 'boolean') return booleanValue(!value, value);
    if (typeof value === 'number') {
      if (Number.isFinite(value) && !Number.isInteger(value)) throw new Refusal(MESSAGES.fraction(value));
      if (!fits(spanning(value), ANY_32_BITS)) throw new Refusal(MESSAGES.tooLarge(value));
      return numberValue(spanning(value));
    }
    if (value === undefined || value === null)
      throw new Refusal(MESSAGES.nothing(`\`${spelling}\` is ${value} after set-up`));
    const object = this.objects.get(value) ?? this.describe(value, name);
    this.objects.set(value, object);
    return referenceTo([object]);
  }

  private describe(value: NonNullable<unknown>, name: string): HeapObject {
    if (typeof value === 'string')
      return new ListObject(
        this,
        'text',
        value,
        `text_${value
          .replace(/[^\w ]/g, '')
          .trim()
          .slice(0, 20)}`,
      );
    if (isTuple(value)) return new RecordObject(this, value, name);
    if (isList(value)) return new ListObject(this, 'array', value, name);
    const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (tag !== 'Object' && tag !== 'Function' && tag !== 'Module') throw new Refusal(MESSAGES.collection(tag));
    return new RecordObject(this, value, name);
  }
}

function isList(value: NonNullable<unknown>): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && value.constructor.name in TYPED_ARRAYS);
}

/** An array such as `['Easy', 3]`, which C can hold only as a struct. */
function isTuple(value: unknown): value is unknown[] {
  if (!Array.isArray(value) || value.length > MOST_IN_TUPLE) return false;
  const kindOf = (item: unknown): string => (typeof item === 'boolean' ? 'number' : typeof item);
  return value.some((item) => kindOf(item) !== kindOf(value[0]));
}

/** Like joining one by one, but in linear time for a long array of objects. */
export function joinAll(values: readonly Value[]): Value {
  if (!values.every((value) => value.kind === 'reference')) return values.reduce(join, NONE);
  const objects = values.flatMap((value) => [...value.objects]);
  return objects.every(({ kind }) => kind === objects[0].kind) ? referenceTo(objects) : values.reduce(join, NONE);
}
