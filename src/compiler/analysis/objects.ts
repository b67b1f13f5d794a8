// Objects as the analysis sees them. One stands for an object of the snapshot, or for all that one place makes in play.
import type ts from 'typescript';
import { I8, I16, I32, type Interval, U8, U16, U32 } from '../intervals.ts';
import type { Code } from '../ir.ts';
import { Cell } from './cells.ts';
import type { Frame } from './frame.ts';
import type { Value } from './values.ts';

/** A length. No object on an AVR can be longer. */
export const COUNT: Interval = { low: 0, high: 32_767 };
/** A list up to this long may be a tuple, so its items are told apart. */
export const MOST_IN_TUPLE = 8;

/** What each kind of typed array makes of a number that is stored in it. */
export const TYPED_ARRAYS: Readonly<Record<string, Interval | 'float'>> = {
  Uint8Array: U8,
  Buffer: U8,
  Int8Array: I8,
  Uint16Array: U16,
  Int16Array: I16,
  Uint32Array: U32,
  Int32Array: I32,
  Float32Array: 'float',
  Float64Array: 'float',
};

export interface Origin {
  /** For the C. */
  readonly name: string;
  /** What the author calls it, or the larger thing that it is a part of. */
  readonly label: string;
  /** Where it is made or, for an object of the snapshot, where that name is used. */
  readonly node: ts.Node;
}

/** Where objects are made in play. */
export interface Site {
  readonly frame: Frame;
  readonly node: ts.Node;
}

/** A field of a record, one item of a tuple, or all the other items of a list. */
export class Slot extends Cell {
  constructor(
    readonly owner: HeapObject,
    readonly name: string,
    /** What the snapshot has there. */
    readonly initial?: Value,
  ) {
    super(initial);
  }
}

export interface Birth {
  readonly id: number;
  readonly origin: Origin;
  readonly site?: Site;
  /** The object of the snapshot. */
  readonly source?: unknown;
}

abstract class Born implements Birth {
  readonly id: number;
  readonly origin: Origin;
  readonly site?: Site;
  readonly source?: unknown;

  constructor(birth: Birth) {
    this.id = birth.id;
    this.origin = birth.origin;
    this.site = birth.site;
    this.source = birth.source;
  }
}

export interface RecordShape {
  /** A 'foreign' object is one that a board cannot have, such as a `Date`. It is refused where it is used. */
  readonly kind: 'record' | 'function' | 'foreign';
  readonly prototype: object | null;
  /** The fields that it has from the start, in order. */
  readonly keys: readonly string[];
  readonly code?: Code;
}

export class RecordObject extends Born implements RecordShape {
  readonly kind: RecordShape['kind'];
  readonly prototype: object | null;
  readonly keys: readonly string[];
  readonly code?: Code;
  /** Only those that the program touches. */
  readonly slots = new Map<string, Slot>();
  /** The names of the fields that come and go. Such a field counts as absent while it is `undefined`. */
  readonly optionalKeys = new Cell();

  constructor(birth: Birth, shape: RecordShape) {
    super(birth);
    this.kind = shape.kind;
    this.prototype = shape.prototype;
    this.keys = shape.keys;
    this.code = shape.code;
  }

  /** Empty for an object literal. */
  get className(): string {
    const name = this.kind === 'function' ? '' : (this.prototype?.constructor?.name ?? '');
    return name === 'Object' ? '' : name.replace(/^_/, '');
  }
}

/** An array, or a string as an array of its character codes. */
export class ListObject extends Born {
  readonly length = new Cell();
  /** For a short list, one for each item that it starts with. */
  places: readonly Slot[] = [];
  /** Covers what the places do not. */
  readonly rest = new Slot(this, 'items');
  /** Whether `rest` holds more than the snapshot's items. */
  readonly isStoredInto = new Cell();
  /** For a string that is built in play, the strings of one character that it may be made of. */
  readonly characters = new Cell();
  /** The snapshot's items, once they have been looked at. */
  initialItems: readonly Value[] | undefined;

  constructor(
    birth: Birth,
    readonly kind: 'list' | 'text',
    /** For a typed array, the name of its class. */
    readonly typed?: string,
  ) {
    super(birth);
  }

  get slots(): readonly Slot[] {
    return [...this.places, this.rest];
  }
}

export type HeapObject = RecordObject | ListObject;

export function isList(object: HeapObject): object is ListObject {
  return object instanceof ListObject;
}

/** Whether it is a constant string of one character or none, which a board can keep as a character code. */
export function isCharacter({ source }: HeapObject): boolean {
  return typeof source === 'string' && source.length <= 1;
}

export function isBuiltText(object: HeapObject): boolean {
  return object.kind === 'text' && object.site !== undefined;
}

export function isSingleCharacter({ source }: HeapObject): boolean {
  return typeof source === 'string' && source.length === 1;
}
