// Which accesses to RAM may touch the same bytes, and what RAM is known to hold at a point.
import { isSame, type Region, splitAddress, type Value } from './graph.ts';

/** More would only keep values in registers for longer than a second load costs. */
const MOST_REMEMBERED = 24;

const sizeOfAccess = (value: Value): number => (value.op === 'store' ? value.inputs[1].size : value.size);

function regionOf(access: Value): Region | undefined {
  const { base, offset } = splitAddress(access.inputs[0]);
  if (base || offset.symbol?.space !== 'ram') return access.access?.region;
  return { symbol: offset.symbol, start: offset.number, end: offset.number + sizeOfAccess(access) };
}

export function mayOverlap(first: Value, second: Value): boolean {
  const [a, b] = [splitAddress(first.inputs[0]), splitAddress(second.inputs[0])];
  if (a.base === b.base && a.offset.symbol === b.offset.symbol) {
    const distance = (b.offset.number - a.offset.number) & 0xffff;
    return distance < sizeOfAccess(first) || 0x10000 - distance < sizeOfAccess(second);
  }
  const [one, other] = [regionOf(first), regionOf(second)];
  if (one && other) return one.symbol === other.symbol && one.start < other.end && other.start < one.end;
  const known = one ?? other;
  return !known || known.symbol.isPointedAt === true;
}

/** Whether a value with an effect may change what a load gives. */
export function mayChange(effect: Value, load: Value): boolean {
  if (load.access?.space === 'flash' || effect.op === 'load' || effect.access?.space === 'io') return false;
  return effect.op !== 'store' || mayOverlap(effect, load);
}

export class KnownMemory {
  /** Loads and stores whose bytes have not changed since. */
  constructor(private accesses: readonly Value[] = []) {}

  /** A predecessor that has not been visited knows nothing. */
  static commonTo(memories: readonly (KnownMemory | undefined)[]): KnownMemory {
    const isCommon = (access: Value) => memories.every((memory) => memory?.accesses.includes(access));
    return new KnownMemory(memories[0]?.accesses.filter(isCommon));
  }

  /** Takes in a load or an effect. Returns the value of a load where that is known. */
  note(value: Value): Value | undefined {
    if (value.op === 'load' && !value.isVolatile) {
      const earlier = this.accesses.find(
        (each) => isSame(each.inputs[0], value.inputs[0]) && sizeOfAccess(each) === value.size,
      );
      if (earlier) return earlier.op === 'store' ? earlier.inputs[1] : earlier;
    }
    this.accesses = this.accesses.filter((each) => !mayChange(value, each));
    if (value.access && !value.isVolatile) this.accesses = [...this.accesses.slice(-MOST_REMEMBERED), value];
    return undefined;
  }
}
