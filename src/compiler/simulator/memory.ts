// An AVR's RAM and flash, and where each object in them ends. Inside the simulator, an address is an 'either' pointer.
import { isScalar } from '../low/data-types.ts';
import {
  type DataType,
  FIRST_ADDRESS,
  FLASH_MARK,
  type Global,
  type Initial,
  type Scalar,
  type Settings,
  type Space,
} from '../low/ir.ts';
import { AVR, Sizes } from '../low/sizes.ts';

/** A scalar is a number, an array a list, and a struct or a union has a property for each member. */
export type Data = number | Data[] | { [member: string]: Data };

/** After each object, so that a pointer which runs off its end meets no other. */
const GAP = 1;
/** What a local holds before it is set. */
const RUBBISH = 0xa5;

const ACCESSORS = {
  bool: 'Uint8',
  u8: 'Uint8',
  i8: 'Int8',
  u16: 'Uint16',
  i16: 'Int16',
  u32: 'Uint32',
  i32: 'Int32',
  f32: 'Float32',
  address: 'Uint16',
} as const;

/** The name of a `DataView`'s methods for a type, after `get` or `set`. */
export function accessorOf(type: Scalar): (typeof ACCESSORS)[keyof typeof ACCESSORS] {
  return ACCESSORS[typeof type === 'string' ? type : 'address'];
}

/** Says that a program's objects need more addresses than an AVR's pointers have. */
export class TooLargeToSimulate extends Error {
  constructor(readonly space: 'ram' | 'flash') {
    super(`The program's objects take more than ${FLASH_MARK / 1024} KB of ${space === 'ram' ? 'RAM' : 'flash'}.`);
  }
}

export class Memory {
  readonly bytes = new Uint8Array(2 * FLASH_MARK);
  readonly view = new DataView(this.bytes.buffer);
  /** For each byte, the address after its object, or 0 where there is none. */
  readonly ends = new Int32Array(this.bytes.length);
  readonly sizes: Sizes;
  private readonly addresses = new Map<Global, number>();
  /** The stack grows upwards from the last global. */
  private top: number;

  constructor(
    globals: readonly Global[],
    readonly settings: Settings,
  ) {
    this.sizes = new Sizes(AVR, settings);
    const next = { ram: FIRST_ADDRESS, flash: FIRST_ADDRESS };
    for (const global of globals) {
      const size = this.sizeWith(global.type, global.initial);
      const address = startOf(global.space) + next[global.space];
      next[global.space] += size + GAP;
      if (next[global.space] > FLASH_MARK) throw new TooLargeToSimulate(global.space);
      this.addresses.set(global, address);
      this.ends.fill(address + size, address, address + size);
    }
    this.top = next.ram;
  }

  addressOf(global: Global): number {
    const address = this.addresses.get(global);
    if (address === undefined) throw new Error(`The program does not list the global ${global.name}.`);
    return address;
  }

  lengthOf({ length }: Extract<DataType, { kind: 'array' }>): number | undefined {
    return typeof length === 'string' ? this.settings[length] : length;
  }

  /** Room on the stack, or 0 if there is none. */
  push(size: number): number {
    const address = this.top;
    if (address + size + GAP > FLASH_MARK) return 0;
    this.top += size + GAP;
    for (let at = address; at < address + size; at++) {
      this.bytes[at] = RUBBISH;
      this.ends[at] = address + size;
    }
    return address;
  }

  pop(address: number): void {
    for (let at = address; at < this.top; at++) this.ends[at] = 0;
    this.top = address;
  }

  /** An array with no length reads as empty. */
  read(type: DataType, address: number): Data {
    if (isScalar(type)) return this.view[`get${accessorOf(type)}`](address, true);
    if (type.kind === 'array') {
      const step = this.sizes.of(type.item);
      return Array.from({ length: this.lengthOf(type) ?? 0 }, (_, index) =>
        this.read(type.item, address + index * step),
      );
    }
    return Object.fromEntries(
      type.members.map((member) => [member.name, this.read(member.type, address + this.sizes.offsetOf(type, member))]),
    );
  }

  write(type: Scalar, address: number, value: number): void {
    this.view[`set${accessorOf(type)}`](address, value, true);
  }

  /** An array with no length is as long as its initial value. */
  private sizeWith(type: DataType, initial: Initial | undefined): number {
    const size = this.sizes.of(type);
    if (isScalar(type) || !Array.isArray(initial)) return size;
    if (type.kind === 'array') return type.length === undefined ? initial.length * this.sizes.of(type.item) : size;
    const last = type.members.at(-1);
    if (!last || type.isUnion) return size;
    return this.sizes.offsetOf(type, last) + this.sizeWith(last.type, initial[type.members.length - 1]);
  }
}

/** What turns a pointer to a space into an address. */
export function startOf(space: Space): number {
  return space === 'flash' ? FLASH_MARK : 0;
}
