// How a value is kept in a register or in memory. `null` and the like take codes that nothing else there has.
import { type HeapObject, isCharacter } from '../analysis/objects.ts';
import {
  BOOLEAN,
  FALSE,
  FRACTION,
  has,
  IDENTITY,
  isOnly,
  NULL,
  NUMBER,
  TRUE,
  UNDEFINED,
  type Value,
  wholeRange,
} from '../analysis/values.ts';
import { fits, I32, type Interval, U8, U16 } from '../intervals.ts';
import { INTEGER_RANGES } from '../low/integers.ts';
import { type DataType, FIRST_ADDRESS, type IntegerType, type Scalar, type Space } from '../low/ir.ts';
import { Groups } from './groups.ts';
import type { Homes } from './homes.ts';
import type { Survey } from './survey.ts';

/**
 * A 'flag' is a boolean that may be missing. 'floatBits' is a float that may be something else, whose code is no number.
 * A 'character' is a string of one, kept as its code. A 'word' numbers constants that are only told apart.
 */
export type Form =
  'boolean' | 'flag' | 'integer' | 'float' | 'floatBits' | 'character' | 'word' | 'pointer' | 'identity';

export interface Representation {
  readonly form: Form;
  readonly type: Scalar;
  /** All that it has a code for. */
  readonly value: Value;
}

/** One of a value's flags, one of its numbers or one of its objects. */
export type Member = { readonly flag: number } | { readonly number: number } | HeapObject;

export const ATOMS = [UNDEFINED, NULL, FALSE, TRUE];
/** In a pointer, `null` is zero, and small numbers come after the others. */
const POINTER_ATOMS = [NULL, UNDEFINED, FALSE, TRUE];
const SMALL_NUMBERS: Interval = { low: -1, high: FIRST_ADDRESS - POINTER_ATOMS.length - 2 };
const MOST_OBJECTS_AMONG_NUMBERS = 100;
const AWAY_FROM_END = 0x5a5a;
const INTEGER_TYPES: readonly IntegerType[] = ['u8', 'i8', 'u16', 'i16', 'i32', 'u32'];

export function integerType(range: Interval): IntegerType {
  return INTEGER_TYPES.find((type) => fits(range, INTEGER_RANGES[type])) ?? (range.low < 0 ? 'i32' : 'u32');
}

export class Representations {
  private readonly groups = new Groups<HeapObject>();
  /** For each group whose objects need no addresses, their codes. */
  private readonly words = new Map<readonly HeapObject[], ReadonlyMap<HeapObject, number>>();
  /** The objects that share a place with numbers. */
  private readonly amongNumbers = new Map<HeapObject, number>();
  private readonly known = new WeakMap<Value, Representation>();

  /** `values` are all that the program holds or computes. */
  constructor(
    values: Iterable<Value>,
    survey: Survey,
    private readonly homes: Homes,
    private readonly typeOf: (object: HeapObject) => DataType | undefined,
  ) {
    for (const value of values) {
      if (this.isNumbered(value))
        for (const object of value.objects)
          this.amongNumbers.set(object, this.amongNumbers.get(object) ?? this.amongNumbers.size);
      else if (!value.objects.every(isCharacter)) this.groups.unite(value.objects);
    }
    for (const group of this.groups.all) {
      if (group.every((object) => homes.isFixed(object) && !survey.solid.has(object)))
        this.words.set(group, new Map(group.toSorted((a, b) => a.id - b.id).map((object, code) => [object, code])));
    }
  }

  /** Whether numbers and objects meet in a way that no representation has room for. */
  isConflict(value: Value): boolean {
    const mixes = has(value, NUMBER) && value.objects.length > 0 && !this.isNumbered(value);
    return mixes && (has(value, FRACTION) || !fits(value, SMALL_NUMBERS));
  }

  /** It can be asked before the structs are settled, as `of` cannot. */
  isPointer(value: Value): boolean {
    return this.choose(value).form === 'pointer';
  }

  of(value: Value): Representation {
    const representation = this.known.get(value) ?? { ...this.choose(value), value };
    this.known.set(value, representation);
    return representation;
  }

  /** For objects that are read or written, whatever else they could be kept as. */
  pointerTo(value: Value): Representation {
    const { objects } = value;
    const inFlash = objects.filter((object) => this.homes.of(object) === 'flash').length;
    const space: Space = inFlash === 0 ? 'ram' : inFlash === objects.length ? 'flash' : 'either';
    const types = new Set(objects.map(this.typeOf));
    return {
      form: 'pointer',
      type: { kind: 'pointer', space, to: types.size === 1 ? [...types][0] : undefined },
      value,
    };
  }

  /** Undefined for an object in a pointer, whose code is its address. */
  codeOf({ form, type }: Representation, member: Member): number | undefined {
    if ('number' in member)
      return form === 'pointer' ? member.number - SMALL_NUMBERS.low + POINTER_ATOMS.length : member.number;
    if (form === 'pointer') return 'flag' in member ? POINTER_ATOMS.indexOf(member.flag) : undefined;
    if ('flag' in member) {
      const isPlain = (form === 'boolean' || form === 'flag') && member.flag & BOOLEAN;
      return isPlain ? Number(member.flag === TRUE) : spareCode(type, ATOMS.indexOf(member.flag));
    }
    if (form === 'word') return this.words.get(this.groups.of(member))?.get(member);
    if (form === 'character')
      return member.source === '' ? spareCode(type, ATOMS.length) : (member.source as string).charCodeAt(0);
    return spareCode(type, ATOMS.length + (this.amongNumbers.get(member) ?? 0));
  }

  private isNumbered(value: Value): boolean {
    const { objects } = value;
    return (
      has(value, NUMBER) &&
      objects.length <= MOST_OBJECTS_AMONG_NUMBERS &&
      objects.every((object) => this.homes.isFixed(object))
    );
  }

  private choose(value: Value): Omit<Representation, 'value'> {
    const { objects } = value;
    if (has(value, IDENTITY)) return { form: 'identity', type: 'address' };
    if (this.isNumbered(value)) return this.forNumbers(value);
    if (objects.length === 0)
      return isOnly(value, BOOLEAN) ? { form: 'boolean', type: 'bool' } : { form: 'flag', type: 'u8' };
    if (objects.every(isCharacter)) {
      const highest = Math.max(...objects.map(({ source }) => (source as string).charCodeAt(0) || 0));
      return { form: 'character', type: highest + ATOMS.length < U8.high ? 'u8' : 'u16' };
    }
    const codes = this.words.get(this.groups.of(objects[0]));
    return codes ? { form: 'word', type: codes.size + ATOMS.length <= U8.high ? 'u8' : 'u16' } : this.pointerTo(value);
  }

  private forNumbers(value: Value): Omit<Representation, 'value'> {
    const places = value.objects.map((object) => ATOMS.length + (this.amongNumbers.get(object) ?? 0));
    const spare =
      Math.max(
        ATOMS.findLastIndex((atom) => has(value, atom)),
        ...places,
      ) + 1;
    if (has(value, FRACTION)) return spare > 0 ? { form: 'floatBits', type: 'u32' } : { form: 'float', type: 'f32' };
    const range = wholeRange(value);
    const roomy = { low: range.low, high: range.high + spare };
    const isWide = !fits(roomy, U16) && roomy.high > INTEGER_RANGES.i16.high;
    return { form: 'integer', type: isWide ? (fits(range, I32) ? 'i32' : 'u32') : integerType(roomy) };
  }
}

/** The codes are at the top of a type. 32 bits may have none to spare, so there they avoid masks such as `1 << 31`. */
function spareCode(type: Scalar, index: number): number {
  if (type === 'i32') return I32.low + AWAY_FROM_END + index;
  return INTEGER_RANGES[type as IntegerType].high - (type === 'u32' ? AWAY_FROM_END : 0) - index;
}
