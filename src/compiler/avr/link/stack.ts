// The most stack that a routine can take, found by following every path through the finished code.
import { endsFlow, type Instruction, isSkip, type Label } from '../machine/instructions.ts';

export const RETURN_ADDRESS_BYTES = 2;

export interface StackUse {
  /** With no recursive call under way. */
  readonly fixed: number;
  /** What each recursive call adds at most, and 0 in a program that makes none. */
  readonly perLevel: number;
}

export class StackMeter {
  perLevel = 0;
  private readonly places = new Map<Label | undefined, number>();
  private readonly peaks = new Map<Label | undefined, number>();

  constructor(private readonly code: readonly Instruction[]) {
    for (const [place, { op, label }] of code.entries()) if (op === 'label') this.places.set(label, place);
  }

  /** With its return address. */
  ofCallTo(entry: Label | undefined): number {
    const peak = this.peaks.get(entry) ?? this.walk(entry);
    this.peaks.set(entry, peak);
    return peak;
  }

  private walk(entry: Label | undefined): number {
    const depths = new Map<number, number>();
    const reach = (place: number | undefined, depth: number) => {
      if (place !== undefined && !depths.has(place)) depths.set(place, depth);
    };
    reach(this.places.get(entry), RETURN_ADDRESS_BYTES);
    let peak = 0;
    for (const [place, depth] of depths) {
      const instruction = this.code[place];
      const { op, label, isRecursive, stackBytes = 0 } = instruction;
      peak = Math.max(peak, op === 'gosub' && !isRecursive ? depth + this.ofCallTo(label) : depth);
      if (isRecursive) {
        this.perLevel = Math.max(this.perLevel, depth);
        reach(this.places.get(label), RETURN_ADDRESS_BYTES);
      }
      if (op === 'goto' || op === 'branch') reach(this.places.get(label), depth);
      if (isSkip(instruction)) reach(place + 2, depth);
      if (!endsFlow(instruction)) reach(place + 1, depth + Number(op === 'push') - Number(op === 'pop') + stackBytes);
    }
    return peak;
  }
}
