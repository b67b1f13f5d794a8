// Who takes a board's memory, in the author's terms. The compiler knows the data, and whose each symbol of the code is.
import type { PrintedC } from '../compiler/c/index.ts';
import type { Compilation } from '../compiler/index.ts';
import type { MemoryOwner } from '../compiler/report.ts';
import type { MemoryUse } from './board.ts';

export interface MemoryPart extends MemoryOwner {
  readonly bytes: number;
}

/** The C compiler merges into these the functions that have one caller. */
const MAIN_LOOP = { name: "the game's code with the main loop" };
const OTHER_CODE = { name: "the board's own code" };

/** Largest first. Without a measured image, they are only the data. */
export function partsOf(
  memory: 'flash' | 'RAM',
  compilation: Compilation,
  { symbols }: PrintedC,
  measured?: MemoryUse,
): MemoryPart[] {
  const data = compilation.data.filter((each) => each.memory === memory.toLowerCase());
  const { heap, owners } = compilation;
  if (memory === 'RAM') {
    const atLaunch = heap ? [{ name: 'the objects that a launch makes', bytes: heap.launchBytes }] : [];
    return totals([...data, ...atLaunch, ...(measured ? [{ name: 'the stack', bytes: measured.stack }] : [])]);
  }
  const ownerOf = new Map(
    // The built-in compiler knows a thing by its own name, and gcc by its symbol.
    [...symbols].flatMap(([thing, symbol]) =>
      [thing.name, symbol].map(
        (name) => [name, 'space' in thing ? undefined : (owners.get(thing) ?? OTHER_CODE)] as const,
      ),
    ),
  );
  for (const name of ['boot', 'step', 'main', 'game_main']) ownerOf.set(name, MAIN_LOOP);
  const code = (measured?.flashUsers ?? []).flatMap(({ name, bytes }) => {
    const owner = ownerOf.has(name) ? ownerOf.get(name) : OTHER_CODE;
    return owner ? [{ ...owner, bytes }] : [];
  });
  return totals([...data, ...code]);
}

function totals(parts: readonly MemoryPart[]): MemoryPart[] {
  const byName = new Map<string, MemoryPart>();
  for (const part of parts) byName.set(part.name, { ...part, bytes: part.bytes + (byName.get(part.name)?.bytes ?? 0) });
  return [...byName.values()].filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}
