// What each byte would cost in each place, in words weighted by how often they run. No place is forbidden: a low register
// needs a helper for a constant, a pointer outside X and Z needs a move, and a register that a callee changes needs a push.
import { ALLOCATABLE, FIRST_SLOT, has, isRegister, MIDDLE, UPPER, X, Z } from '../machine/registers.ts';
import type { Unit } from '../machine/unit.ts';
import { type Byte, isLiteral, type Step } from '../select/steps.ts';
import type { Conflicts } from './conflicts.ts';
import { FLAGS, isVirtual, type Liveness } from './liveness.ts';

/** Stands for any slot in RAM. */
export const SPILLED = FIRST_SLOT;

export interface Node {
  readonly id: number;
  /** By register, and then for `SPILLED`. */
  readonly costs: Float64Array;
  /** What it costs not to share a register with another. */
  readonly copies: Map<Node, number>;
  /** What it costs not to be the low byte of a pair, by the node that should be the high one. */
  readonly highs: Map<Node, number>;
  neighbours: Node[];
  place: number;
}

export interface Convention {
  readonly unit: Unit;
  /** Whether the places of the operands are settled already. */
  readonly isFixed: boolean;
  /** For each byte of the operands: whether it is the low one of two, and how many calls pass a constant other than 0. */
  readonly bytes: readonly { readonly isLow: boolean; readonly constantCount: number }[];
}

const TAKES_CONSTANT = new Set(['mov', 'sub', 'sbc', 'and', 'or', 'cp']);

export class Costs {
  readonly nodes = new Map<number, Node>();
  private previous?: Step;

  constructor(
    liveness: Liveness,
    private readonly conflicts: Conflicts,
    private readonly convention: Convention,
  ) {
    liveness.forEachStep((step, live, { weight }) => this.note(step, live, weight));
    for (const node of this.nodes.values()) {
      node.neighbours = [...conflicts.neighbours[node.id]].map((other) => this.nodeOf(other) as Node);
    }
  }

  nodeOf(byte: Byte | undefined): Node | undefined {
    if (!isVirtual(byte)) return undefined;
    const id = this.conflicts.nodeOf(byte);
    let node = this.nodes.get(id);
    if (!node) {
      node = {
        id,
        costs: new Float64Array(SPILLED + 1),
        copies: new Map(),
        highs: new Map(),
        neighbours: [],
        place: -1,
      };
      this.nodes.set(id, node);
    }
    return node;
  }

  private note(step: Step, live: ReadonlySet<number>, weight: number): void {
    const { op, writes, reads } = step;
    const [target, source] = [this.nodeOf(writes[0]), this.nodeOf(reads[0])];
    if (op === 'define' || (op === 'mov' && target && target === source)) return;
    const isMove = op === 'mov' || op === 'call' || op === 'return' || op === 'enter';
    for (const byte of [...writes, ...reads]) this.charge(byte, SPILLED, weight * (isMove ? 1.3 : 1.9));
    const constant = reads[reads.length - 1];
    const isStep = op === 'sub' && !live.has(FLAGS) && (isLiteral(constant, 1) || isLiteral(constant, 255));
    if (TAKES_CONSTANT.has(op) && isLiteral(constant) && constant.k !== 0 && !isStep)
      this.confine(writes[0] ?? reads[0], UPPER, weight);
    if (op === 'muls' || op === 'mulsu')
      for (const byte of reads) this.confine(byte, op === 'muls' ? UPPER : MIDDLE, weight);
    if (op === 'mov') this.noteMove(step, weight);
    else if (op === 'load' || op === 'loadFlash' || op === 'store') this.noteAccess(step, live, weight);
    else if (op === 'call') this.noteCall(step, live, weight);
    else if (op === 'return') this.prefer(reads, this.convention.unit.results, weight);
    else if (op === 'enter') this.noteEntry(writes);
    else if ((op === 'sub' || op === 'cp') && isLiteral(constant)) this.noteWord(step, weight);
    this.previous = step;
  }

  private charge(byte: Byte, place: number, cost: number): void {
    const node = this.nodeOf(byte);
    if (node) node.costs[place] += cost;
  }

  private confine(byte: Byte, mask: number, cost: number): void {
    for (const register of ALLOCATABLE) if (!has(mask, register)) this.charge(byte, register, cost);
    this.charge(byte, SPILLED, cost / 4);
  }

  private pairUp(lowByte: Byte, highByte: Byte, cost: number): void {
    const [low, high] = [this.nodeOf(lowByte), this.nodeOf(highByte)];
    if (low && high && low !== high) low.highs.set(high, (low.highs.get(high) ?? 0) + cost);
  }

  /** For bytes that are moved to or from fixed places. */
  private prefer(bytes: readonly Byte[], places: readonly number[], weight: number): void {
    for (const [index, place] of places.entries()) {
      if (!isRegister(place)) continue;
      const partner = index + (place % 2 === 0 ? 1 : -1);
      const isPaired = places[partner] === (place ^ 1) && isVirtual(bytes[partner]);
      this.charge(bytes[index], place, isPaired ? -weight / 2 : -weight);
      if (isPaired && partner > index) this.pairUp(bytes[index], bytes[partner], weight);
    }
  }

  private noteMove({ writes, reads }: Step, weight: number): void {
    const [to, from] = [this.nodeOf(writes[0]), this.nodeOf(reads[0])];
    if (to && from) {
      to.copies.set(from, (to.copies.get(from) ?? 0) + weight * 0.7);
      from.copies.set(to, to.copies.get(from) ?? 0);
    }
    const next = this.previous;
    if (next?.op !== 'mov' || isLiteral(reads[0]) || isLiteral(next.reads[0])) return;
    this.pairUp(writes[0], next.writes[0], weight * 0.6);
    this.pairUp(reads[0], next.reads[0], weight * 0.6);
  }

  /** `adiw` and `sbiw` do both bytes at once, in the top pairs. */
  private noteWord({ op, reads }: Step, weight: number): void {
    const next = this.previous;
    if (next?.op !== `${op === 'sub' ? 'sb' : op}c` || !(isLiteral(next.reads[1], 0) || isLiteral(next.reads[1], 255)))
      return;
    this.pairUp(reads[0], next.reads[0], weight * 0.3);
    for (const low of [24, X, Z])
      for (const half of [0, 1]) this.charge(half ? next.reads[0] : reads[0], low + half, -weight * 0.2);
  }

  private noteAccess({ op, writes, reads, k }: Step, live: ReadonlySet<number>, weight: number): void {
    const isKept = reads.slice(0, 2).some((byte) => live.has(byte as number));
    const moves = k !== 0 || writes.length > 1 || reads.length > 3;
    const inX = op === 'loadFlash' ? 0 : 1 - Number(k !== 0) - Number(isKept && moves);
    this.pairUp(reads[0], reads[1], weight);
    for (const half of [0, 1]) {
      this.charge(reads[half], Z + half, -weight * 0.6);
      this.charge(reads[half], X + half, -weight * 0.6 * Math.max(inX, 0));
    }
    const pointer = reads.slice(0, 2).map((byte) => this.nodeOf(byte));
    for (const register of new Set([...live, ...reads.slice(2)])) {
      if (pointer.includes(this.nodeOf(register)) || (writes.length === 1 && register === writes[0])) continue;
      for (const half of [0, 1]) {
        this.charge(register, Z + half, weight * (op === 'loadFlash' ? 1 : k === 0 ? 0.1 : 0.5));
        if (op !== 'loadFlash') this.charge(register, X + half, weight * 0.1);
      }
    }
  }

  private noteCall({ writes, reads, callee }: Step, live: ReadonlySet<number>, weight: number): void {
    const unit = callee as Unit;
    this.prefer(reads, unit.parameters, weight);
    this.prefer(writes, unit.results, weight);
    for (const register of live) {
      if (!isVirtual(register) || writes.includes(register)) continue;
      for (const place of ALLOCATABLE) {
        const index = unit.parameters.indexOf(place);
        const isOverwritten = index >= 0 && this.nodeOf(reads[index]) !== this.nodeOf(register);
        if (isOverwritten || has(unit.clobbers, place))
          this.charge(register, place, savingCost(unit, place, isOverwritten, weight));
      }
    }
  }

  private noteEntry(parameters: readonly number[]): void {
    const { unit, isFixed, bytes } = this.convention;
    if (isFixed) this.prefer(parameters, unit.parameters, 1);
    else {
      for (const [index, parameter] of parameters.entries()) {
        const { isLow, constantCount } = bytes[index];
        this.confine(parameter, UPPER, constantCount + unit.callCount / 8);
        this.charge(parameter, SPILLED, constantCount + unit.callCount * 1.5);
        if (isLow) this.pairUp(parameter, parameters[index + 1], (unit.callCount - constantCount) * 0.6);
      }
    }
  }
}

/** A push and a pop. Where the callee may do them, its calls share the flash. */
function savingCost(callee: Unit, register: number, isOverwritten: boolean, weight: number): number {
  const isShared = callee.canSave && !isOverwritten && callee.callCount > 1 && !callee.results.includes(register);
  const words = isShared ? (callee.keptAcross[register] > 0 ? 0.4 : 1.2) : 2;
  return words + 0.5 + (weight - 1) * 2.5;
}
