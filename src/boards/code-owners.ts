// Tells in which functions an address of an AVR's image lies, also where they have been inlined. It uses no Node API.
import { type CodeMap, proceduresOf } from '../compiler/avr/index.ts';
import type { MemoryOwner } from '../compiler/report.ts';
import type { Translation } from './translation.ts';

export interface CodeOwners {
  /** The addresses of the jumps that stand for a call and a return. */
  readonly tailCalls?: ReadonlySet<number>;
  /** For each address, from the innermost. */
  at(addresses: readonly number[]): Promise<Map<number, MemoryOwner[]>>;
}

/** For an image from the built-in compiler. */
export function ownersInMap({ origins, tailCalls }: CodeMap, { compilation }: Translation): CodeOwners {
  const ownersAt = (address: number): MemoryOwner[] =>
    proceduresOf(origins.get(address)).flatMap((procedure) => compilation.owners.get(procedure) ?? []);
  return { tailCalls, at: async (addresses) => new Map(addresses.map((address) => [address, ownersAt(address)])) };
}
