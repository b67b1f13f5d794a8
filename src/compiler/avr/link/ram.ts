// Gives each object in RAM its address. The most used bytes go where Y reaches them, and what a setting sizes goes last.
import { sum } from '../flow.ts';
import type { Instruction } from '../machine/instructions.ts';
import type { Section } from '../machine/unit.ts';
import type { DataSymbol } from '../symbols.ts';

const WINDOW_BYTES = 64;

/** One global, or all the local structs and arrays. */
export interface Area {
  readonly name: string;
  readonly symbols: readonly DataSymbol[];
  /** Missing where a setting decides. */
  readonly bytes?: number;
}

export function areasOf(symbols: readonly DataSymbol[], bytesOf: (symbol: DataSymbol) => number | undefined): Area[] {
  const locals = symbols.filter(({ frameOffset }) => frameOffset !== undefined);
  const areas: Area[] = symbols
    .filter(({ frameOffset }) => frameOffset === undefined)
    .map((symbol) => ({ name: symbol.name, symbols: [symbol], bytes: bytesOf(symbol) }));
  const bytes = Math.max(0, ...locals.map(({ frameOffset = 0, bytes }) => frameOffset + bytes));
  return [...areas, { name: 'local objects', symbols: locals, bytes }];
}

function directAddressOf({ op, k }: Instruction): { symbol: DataSymbol; offset: number } | undefined {
  const isDirect = (op === 'lds' || op === 'sts') && typeof k === 'object';
  return isDirect ? { symbol: k.symbol, offset: k.offset + (k.symbol.frameOffset ?? 0) } : undefined;
}

/** Returns the areas in the order of their addresses, and makes the accesses that Y reaches use it. */
export function arrangeRam(areas: readonly Area[], sections: readonly Section[]): Area[] {
  const areaOf = new Map(areas.flatMap((area) => area.symbols.map((symbol) => [symbol, area])));
  const uses = new Map(areas.map((area) => [area, [] as number[]]));
  for (const address of sections.flatMap(({ code }) => code.map(directAddressOf))) {
    if (address) uses.get(areaOf.get(address.symbol) as Area)?.push(address.offset);
  }
  const fixed = areas.filter(({ bytes }) => bytes !== undefined);
  const order = [...new Set([...bestWindow(fixed, uses), ...fixed, ...areas])];
  const starts = new Map<Area | undefined, number>();
  order.reduce((start, area) => {
    if (area.bytes !== undefined) starts.set(area, start);
    return start + (area.bytes ?? 0);
  }, 0);
  for (const section of sections) {
    section.code = section.code.map((instruction) => {
      const address = directAddressOf(instruction);
      const k = address ? (starts.get(areaOf.get(address.symbol)) ?? WINDOW_BYTES) + address.offset : WINDOW_BYTES;
      return k < WINDOW_BYTES ? { ...instruction, op: instruction.op === 'lds' ? 'lddY' : 'stdY', k } : instruction;
    });
  }
  return order;
}

/** Whole areas, by uses for each byte, and then the start of one more. */
function bestWindow(areas: readonly Area[], uses: ReadonlyMap<Area, readonly number[]>): Area[] {
  const countIn = (area: Area, bytes = area.bytes ?? 0) =>
    sum(uses.get(area) ?? [], (offset) => Number(offset < bytes));
  const counts = new Map(areas.map((area) => [area, countIn(area)]));
  const density = (area: Area) => (counts.get(area) ?? 0) / (area.bytes || 1);
  const used = areas.filter((area) => counts.get(area)).sort((a, b) => density(b) - density(a));
  let best = { count: 0, window: [] as Area[] };
  for (const last of used) {
    for (let share = 0; share <= Math.min(WINDOW_BYTES, last.bytes ?? 0); share += 2) {
      let room = WINDOW_BYTES - share;
      const window = used.filter((area) => {
        const fits = area !== last && (area.bytes ?? 0) <= room;
        if (fits) room -= area.bytes ?? 0;
        return fits;
      });
      const count = sum(window, (area) => counts.get(area) ?? 0) + countIn(last, room + share);
      if (count > best.count) best = { count, window: [...window, last] };
    }
  }
  return best.window;
}
