// Appends values to a block, each in its simplest form.
import type { Origin } from '../origin.ts';
import type { DataSymbol } from '../symbols.ts';
import { possibleBits } from './bits.ts';
import { type Access, type Block, constant, type Op, Value } from './graph.ts';

/** The constant at an offset in a flash object, where it is known before linking. */
export type FlashReader = (symbol: DataSymbol, offset: number, size: number) => Value | undefined;
/** Gives a simpler value that is equal, or nothing. It may also change the value in place. */
export type Folder = (value: Value, emitter: Emitter) => Value | undefined;

export class Emitter {
  origin?: Origin;

  constructor(
    public block: Block,
    private readonly fold: Folder,
    readonly readFlash: FlashReader = () => undefined,
  ) {}

  add(value: Value): Value {
    value.bits = possibleBits(value);
    const simpler = this.fold(value, this);
    if (simpler) return simpler;
    value.block = this.block;
    value.origin ??= this.origin;
    this.block.values.push(value);
    return value;
  }

  make(op: Op, size: number, ...inputs: Value[]): Value {
    return this.add(new Value(op, size, inputs));
  }

  /** An operation whose result is as wide as its first input. */
  binary(op: Op, left: Value, right: Value | number): Value {
    const size = op.startsWith('shift') ? 1 : left.size;
    return this.make(op, left.size, left, typeof right === 'number' ? constant(right, size) : right);
  }

  compare(op: Op, left: Value, right: Value | number): Value {
    return this.make(op, 1, left, typeof right === 'number' ? constant(right, left.size) : right);
  }

  not(condition: Value): Value {
    return this.binary('xor', condition, 1);
  }

  negate(value: Value): Value {
    return this.binary('subtract', constant(0, value.size), value);
  }

  resize(value: Value, size: number, isSigned = false): Value {
    if (size === value.size) return value;
    return this.make(size < value.size ? 'cut' : isSigned ? 'extendSigned' : 'extend', size, value);
  }

  load(address: Value, size: number, access: Access): Value {
    const value = new Value('load', size, [address]);
    value.access = access;
    return this.add(value);
  }

  store(address: Value, stored: Value, access: Access): void {
    const value = new Value('store', 0, [address, stored]);
    value.access = access;
    this.add(value);
  }
}
