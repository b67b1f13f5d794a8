// The most stack that a routine can take, found by following every path through the finished code.
import { sum } from '../flow.ts';
import { endsFlow, type Instruction, isSkip, type Label } from '../machine/instructions.ts';

const RETURN_ADDRESS_BYTES = 2;

export interface StackUse {
  /** With no counted call under way. The program counts enough of its recursive calls for each cycle to have one. */
  readonly fixed: number;
  /** What each counted call adds at most, and 0 in a program that makes none. */
  readonly perLevel: number;
}

/** A routine's stack, from its return address on. */
interface Walk {
  /** With all its calls but the recursive ones. */
  readonly peak: number;
  /** The most at one of those. */
  readonly atRecursion: number;
  readonly recursesTo: ReadonlySet<Label | undefined>;
}

export class StackMeter {
  perLevel = 0;
  private readonly places = new Map<Label | undefined, number>();
  private readonly walks = new Map<Label | undefined, Walk>();

  constructor(private readonly code: readonly Instruction[]) {
    for (const [place, { op, label }] of code.entries()) if (op === 'label') this.places.set(label, place);
  }

  /** With its return address. */
  ofCallTo(entry: Label | undefined): number {
    const { peak, atRecursion, recursesTo } = this.walkFrom(entry);
    const cycle = new Set(recursesTo);
    for (const member of cycle) for (const next of this.walkFrom(member).recursesTo) cycle.add(next);
    // A routine that ends in a jump to a cycle is no part of it.
    if (!cycle.has(entry))
      return Math.max(peak, ...[...recursesTo].map((member) => atRecursion + this.ofCallTo(member)));
    // Between two counted calls, each routine of a cycle runs once at most.
    const walks = [...cycle].map((member) => this.walkFrom(member));
    const round = sum(walks, (walk) => walk.atRecursion);
    this.perLevel = Math.max(this.perLevel, round);
    return Math.max(...walks.map((walk) => round - walk.atRecursion + walk.peak));
  }

  private walkFrom(entry: Label | undefined): Walk {
    const walk = this.walks.get(entry) ?? this.walk(entry);
    this.walks.set(entry, walk);
    return walk;
  }

  private walk(entry: Label | undefined): Walk {
    const depths = new Map<number, number>();
    const reach = (place: number | undefined, depth: number) => {
      if (place !== undefined && !depths.has(place)) depths.set(place, depth);
    };
    reach(this.places.get(entry), RETURN_ADDRESS_BYTES);
    const walk = { peak: 0, atRecursion: 0, recursesTo: new Set<Label | undefined>() };
    for (const [place, depth] of depths) {
      const instruction = this.code[place];
      const { op, label, isRecursive, stackBytes = 0 } = instruction;
      walk.peak = Math.max(walk.peak, op === 'gosub' && !isRecursive ? depth + this.ofCallTo(label) : depth);
      if (isRecursive) {
        walk.atRecursion = Math.max(walk.atRecursion, depth);
        walk.recursesTo.add(label);
      }
      if (op === 'goto' || op === 'branch') reach(this.places.get(label), depth);
      if (isSkip(instruction)) reach(place + 2, depth);
      if (!endsFlow(instruction)) reach(place + 1, depth + Number(op === 'push') - Number(op === 'pop') + stackBytes);
    }
    return walk;
  }
}
