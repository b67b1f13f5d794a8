// Keeps values across calls. A register is pushed round the one call that needs it, or once by a callee whose calls often do.
import { IO_START, SPH, SPL, SREG } from '../chips.ts';
import { type Instruction, writesOf } from '../machine/instructions.ts';
import { bit, maskOfPlaces, PRODUCT, registersIn, WRITABLE, X } from '../machine/registers.ts';
import type { CallSite, CodeBlock, Unit } from '../machine/unit.ts';
import type { DataSymbol } from '../symbols.ts';
import { addressOfSlot } from './mover.ts';

/** Pushes in a callee slow all its calls, so this share of them must gain. */
const LEAST_SHARE = 1 / 4;

/** Counts what a routine's calls need kept, and asks callees to keep it where that is cheaper. */
export function askCalleesToSave(blocks: readonly CodeBlock[]): void {
  for (const { op, site } of blocks.flatMap(({ items }) => items)) {
    if (op !== 'save' || !site?.callee.canSave) continue;
    const { callee, kept, overwritten } = site;
    for (const register of registersIn(kept & callee.clobbers & ~overwritten & ~maskOfPlaces(callee.results))) {
      if (++callee.keptAcross[register] < Math.max(2, callee.callCount * LEAST_SHARE)) continue;
      callee.saved |= bit(register);
      callee.clobbers &= ~bit(register);
    }
  }
}

export function changedBy(blocks: readonly CodeBlock[]): number {
  let mask = 0;
  for (const { items } of blocks) for (const instruction of items) mask |= writesOf(instruction);
  return mask & WRITABLE;
}

const pushes = (mask: number): Instruction[] => registersIn(mask).map((r) => ({ op: 'push', r }));
const pops = (mask: number): Instruction[] =>
  registersIn(mask)
    .reverse()
    .map((d) => ({ op: 'pop', d }));

/** Needs the callees' last word on what they change. */
export function saveRoundCalls(blocks: readonly CodeBlock[], spills: DataSymbol): void {
  const expand = (op: string, { callee, kept, overwritten, slots }: CallSite): Instruction[] => {
    const mask = (kept & callee.clobbers) | overwritten;
    const addresses = slots.map((slot) => addressOfSlot(slot, spills));
    return op === 'save'
      ? [
          ...addresses.flatMap((k): Instruction[] => [{ op: 'lds', d: PRODUCT, k }, ...pushes(bit(PRODUCT))]),
          ...pushes(mask),
        ]
      : [
          ...pops(mask),
          ...addresses.reverse().flatMap((k): Instruction[] => [...pops(bit(PRODUCT)), { op: 'sts', r: PRODUCT, k }]),
        ];
  };
  for (const block of blocks) {
    block.items = block.items.flatMap((each) =>
      each.site ? expand(each.op, each.site).map((instruction) => ({ ...instruction, origin: each.origin })) : [each],
    );
  }
}

/** No interrupt may come between the two bytes, and none comes in the instruction after they are allowed again. */
function moveStack(bytes: number): Instruction[] {
  if (bytes === 0) return [];
  const [low, high, status] = [SPL, SPH, SREG].map((address) => address - IO_START);
  return [
    { op: 'in', d: X, k: low },
    { op: 'in', d: X + 1, k: high },
    { op: 'subi', d: X, k: bytes & 0xff },
    { op: 'sbci', d: X + 1, k: (bytes >> 8) & 0xff },
    { op: 'in', d: PRODUCT, k: status },
    { op: 'cli' },
    { op: 'out', k: high, r: X + 1 },
    { op: 'out', k: status, r: PRODUCT },
    { op: 'out', k: low, r: X, stackBytes: bytes },
  ];
}

export function wrap(
  blocks: readonly CodeBlock[],
  before: readonly Instruction[],
  after: readonly Instruction[],
): void {
  blocks[0].items.unshift(...before);
  for (const block of blocks) if (block.exit === 'return') block.items.push(...after);
}

export function addStackFrame(blocks: readonly CodeBlock[], bytes: number): void {
  wrap(blocks, moveStack(bytes), moveStack(-bytes));
}

/** Pushes what callers asked for and the routine still changes, and settles what a call of it changes. */
export function saveForCallers(blocks: readonly CodeBlock[], unit: Unit): void {
  const changed = changedBy(blocks);
  unit.saved &= changed;
  unit.clobbers = changed & ~unit.saved;
  wrap(blocks, pushes(unit.saved), pops(unit.saved));
}

export function saveForInterrupt(blocks: readonly CodeBlock[]): void {
  const changed = changedBy(blocks) | bit(PRODUCT);
  const k = SREG - IO_START;
  const before: Instruction[] = [...pushes(changed), { op: 'in', d: PRODUCT, k }, { op: 'push', r: PRODUCT }];
  wrap(blocks, before, [{ op: 'pop', d: PRODUCT }, { op: 'out', k, r: PRODUCT }, ...pops(changed)]);
}
