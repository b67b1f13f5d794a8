// Turns steps into instructions, now that each byte has a place.
import { IO_END, IO_START } from '../chips.ts';
import type { Instruction, Mnemonic } from '../machine/instructions.ts';
import { has, isRegister, MIDDLE, maskOfPlaces, NOWHERE, UPPER, WRITABLE } from '../machine/registers.ts';
import type { CodeBlock, Unit } from '../machine/unit.ts';
import { type Byte, isLiteral, type Selection, type Step } from '../select/steps.ts';
import type { DataSymbol, Immediate } from '../symbols.ts';
import { access, type Placed } from './accesses.ts';
import { FLAGS, type Liveness } from './liveness.ts';
import { Mover } from './mover.ts';

const WITH_CONSTANT: Partial<Record<Step['op'], Mnemonic>> = {
  sub: 'subi',
  sbc: 'sbci',
  and: 'andi',
  or: 'ori',
  cp: 'cpi',
};

export interface Rewriting {
  readonly unit: Unit;
  /** The units that may call this one back. */
  readonly cycle: ReadonlySet<Unit>;
  readonly spills: DataSymbol;
  readonly changed: number;
  placeOf(register: number): number;
}

export function rewrite({ blocks }: Selection, liveness: Liveness, rewriting: Rewriting): CodeBlock[] {
  const { placeOf, spills, changed } = rewriting;
  const twins = new Map(
    blocks.map((block): [CodeBlock<Step>, CodeBlock] => [block, { ...block, items: [], successors: [] }]),
  );
  liveness.forEachStep((step, live, block) => {
    const writes = step.writes.map(placeOf);
    const reads = step.reads.map((byte) => (typeof byte === 'number' ? placeOf(byte) : byte));
    const keptPlaces = [...live].filter((register) => !step.writes.includes(register)).map(placeOf);
    const placed = { step, writes, reads, kept: maskOfPlaces(keptPlaces) & WRITABLE, areFlagsLive: live.has(FLAGS) };
    const isTransfer = step.op === 'call' || step.op === 'enter' || step.op === 'return';
    const named = isTransfer ? 0 : maskOfPlaces([...writes, ...reads.filter((byte) => typeof byte === 'number')]);
    const out = new Mover(spills, changed, placed.kept, named, step.origin);
    if (step.op === 'call') call(placed, keptPlaces, out, rewriting);
    else out.borrowing(() => rewriteStep(placed, out, rewriting.unit));
    twins.get(block)?.items.push(...out.code.reverse());
  });
  for (const [block, twin] of twins) {
    twin.items.reverse();
    twin.successors = block.successors.map((successor) => twins.get(successor) as CodeBlock);
  }
  return [...twins.values()];
}

function movesBetween(to: readonly number[], from: readonly Byte[]): [number, Byte][] {
  return to.flatMap((place, index): [number, Byte][] => (place === NOWHERE ? [] : [[place, from[index]]]));
}

const isIo = (address?: Immediate): address is number =>
  typeof address === 'number' && address >= IO_START && address < IO_END;

function rewriteStep(placed: Placed, out: Mover, unit: Unit): unknown {
  const { step, writes, reads } = placed;
  const { op, k } = step;
  switch (op) {
    case 'define':
      return undefined;
    case 'mov':
      return out.move(writes[0], reads[0]);
    case 'plain':
      return out.emit(step.instruction as Instruction);
    case 'enter':
      return out.moveAll(movesBetween(writes, unit.parameters));
    case 'return':
      return out.moveAll(movesBetween(unit.results, reads));
    case 'lds':
      return out.into(writes[0], (d) =>
        out.emit(isIo(k) ? { op: 'in', d, k: k - IO_START } : { op, d, k, isVolatile: step.hasEffect }),
      );
    case 'sts': {
      const r = out.inRegister(reads[0]);
      return out.emit(isIo(k) ? { op: 'out', r, k: k - IO_START } : { op, r, k });
    }
    case 'load':
    case 'loadFlash':
    case 'store':
      return access(placed, out);
    case 'bst':
      return out.emit({ op, r: out.inRegister(reads[0]), b: k as number });
    case 'mul':
    case 'muls':
    case 'mulsu': {
      const [d, r] = reads.map((byte) =>
        out.inRegister(byte, op === 'mul' ? WRITABLE : op === 'muls' ? UPPER : MIDDLE),
      );
      return out.emit({ op, d, r });
    }
    default:
      return arithmetic(placed, out);
  }
}

function arithmetic({ step, writes, reads, areFlagsLive }: Placed, out: Mover): void {
  const [first, second] = reads;
  const op = step.op as Mnemonic;
  const short = second !== undefined && isLiteral(second) && second.k !== 0 ? WITH_CONSTANT[step.op] : undefined;
  const d = out.inRegister(first, short && !isRegister(first as number) ? UPPER : WRITABLE);
  if (second === undefined) out.emit({ op, d });
  else if (op === 'sub' && !areFlagsLive && (isLiteral(second, 1) || isLiteral(second, 255)))
    out.emit({ op: second.k === 1 ? 'dec' : 'inc', d });
  else if (short && isLiteral(second) && has(UPPER, d)) out.emit({ op: short, d, k: second.k });
  else out.emit({ op, d, r: second === first ? d : out.inRegister(second) });
  if (writes.length > 0) out.move(writes[0], d);
}

function call(
  { step, writes, reads, kept }: Placed,
  keptPlaces: readonly number[],
  out: Mover,
  { cycle }: Rewriting,
): void {
  const callee = step.callee as Unit;
  const moves = movesBetween(callee.parameters, reads);
  const overwritten = kept & maskOfPlaces(moves.filter(([to, from]) => to !== from).map(([to]) => to));
  const isRecursive = cycle.has(callee);
  const slots = isRecursive ? [...new Set(keptPlaces.filter((place) => !isRegister(place)))] : [];
  const site = { callee, kept, overwritten, slots };
  out.emit({ op: 'save', site });
  out.moveAll(moves);
  out.emit({ op: 'gosub', label: callee.label, callee, isRecursive });
  out.moveAll(movesBetween(writes, callee.results));
  out.emit({ op: 'restore', site });
}
