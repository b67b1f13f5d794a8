// The graph of a routine's bytes: which may not share a register, and which are copies and become one node.
import type { Step } from '../select/steps.ts';
import { isVirtual, type Liveness } from './liveness.ts';

interface Copy {
  readonly to: number;
  readonly from: number;
  readonly weight: number;
}

export class Conflicts {
  readonly neighbours: Set<number>[];
  private readonly leaders: number[];
  private readonly crossesCall: boolean[];
  private readonly parameters = new Set<number>();

  constructor(liveness: Liveness, count: number) {
    this.neighbours = Array.from({ length: count }, () => new Set());
    this.leaders = [...Array(count).keys()];
    this.crossesCall = new Array(count).fill(false);
    const copies: Copy[] = [];
    liveness.forEachStep((step, live, { weight }) => {
      this.note(step, live);
      const [[to], [from]] = [step.writes, step.reads];
      if (step.op === 'mov' && isVirtual(to) && isVirtual(from)) copies.push({ to, from, weight });
    });
    for (const copy of copies.sort((a, b) => b.weight - a.weight)) this.merge(copy);
  }

  /** The node that a virtual register belongs to. */
  nodeOf(register: number): number {
    let node = register;
    while (this.leaders[node] !== node) node = this.leaders[node];
    this.leaders[register] = node;
    return node;
  }

  private note({ op, writes, reads }: Step, live: ReadonlySet<number>): void {
    for (const written of writes.filter(isVirtual)) {
      if (op === 'enter') this.parameters.add(written);
      for (const other of writes.length > 1 ? [...live, ...writes] : live) {
        if (!isVirtual(other) || other === written || (op === 'mov' && other === reads[0])) continue;
        this.neighbours[written].add(other);
        this.neighbours[other].add(written);
      }
    }
    if (op === 'call') for (const register of live) this.crossesCall[register] ||= !writes.includes(register);
  }

  private merge({ to, from }: Copy): void {
    const [kept, lost] = [this.nodeOf(from), this.nodeOf(to)];
    if (kept === lost || this.neighbours[kept].has(lost)) return;
    // Callers want an operand in a register that takes a constant, and a value that outlives a call wants another.
    const isParameter = this.parameters.has(kept) || this.parameters.has(lost);
    if (isParameter && (this.crossesCall[kept] || this.crossesCall[lost])) return;
    this.leaders[lost] = kept;
    this.crossesCall[kept] ||= this.crossesCall[lost];
    if (isParameter) this.parameters.add(kept);
    for (const other of this.neighbours[lost]) {
      this.neighbours[other].delete(lost);
      this.neighbours[other].add(kept);
      this.neighbours[kept].add(other);
    }
    this.neighbours[lost].clear();
  }
}
