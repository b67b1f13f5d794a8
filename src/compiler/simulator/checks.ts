// What the translated program calls wherever the low IR could be undefined. `site` numbers the procedure that asks.
import { FIRST_ADDRESS, FLASH_MARK, type Procedure } from '../low/ir.ts';
import type { Memory } from './memory.ts';

/** Says that a program did something for which the low IR has no meaning. */
export class Trap extends Error {
  constructor(
    readonly reason: string,
    readonly procedure: Procedure,
  ) {
    const { name, source } = procedure;
    super(`${reason}, in ${name}${source ? ` (${source.file}:${source.line})` : ''}.`);
  }
}

export type Checks = ReturnType<typeof checksFor>;

export function checksFor(memory: Memory, sites: readonly Procedure[]) {
  const { ends } = memory;
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);

  function trap(site: number, reason: string): never {
    throw new Trap(reason, sites[site]);
  }

  function outside(site: number, pointer: number, offset: number, size: number): never {
    if (pointer < FIRST_ADDRESS) trap(site, `The pointer ${pointer} is no address`);
    return trap(site, `${size} B at 0x${pointer.toString(16)} + ${offset} are outside the pointer's object`);
  }

  function real(site: number, value: number): number {
    return Number.isNaN(value) ? trap(site, 'A float is NaN') : value;
  }

  return {
    trap,
    real,
    // These three give the address of some bytes in the object that a pointer points into.
    ram: (site: number, pointer: number, offset: number, size: number): number =>
      pointer < FLASH_MARK && pointer + offset + size <= ends[pointer]
        ? pointer + offset
        : outside(site, pointer, offset, size),
    flash: (site: number, pointer: number, offset: number, size: number): number => {
      const start = pointer + FLASH_MARK;
      return start + offset + size <= ends[start] ? start + offset : outside(site, pointer, offset, size);
    },
    either: (site: number, pointer: number, offset: number, size: number): number =>
      pointer + offset + size <= ends[pointer] ? pointer + offset : outside(site, pointer, offset, size),
    index: (site: number, index: number, last: number): number =>
      index >= 0 && index <= last ? index : trap(site, `The index ${index} is outside 0 to ${last}`),
    within: (site: number, value: number, low: number, high: number): number =>
      value >= low && value <= high ? value : trap(site, `The value ${value} is outside ${low} to ${high}`),
    divisor: (site: number, value: number): number =>
      value === 0 ? trap(site, 'A whole number is divided by zero') : value,
    push: (site: number, size: number): number => memory.push(size) || trap(site, 'The stack is full'),
    pop: (address: number): void => memory.pop(address),
    toBits: (value: number): number => {
      float[0] = value;
      return bits[0];
    },
    fromBits: (site: number, value: number): number => {
      bits[0] = value;
      return real(site, float[0]);
    },
  };
}
