// Which virtual registers hold a value that is still needed, and which steps nothing needs.
import { NOWHERE, Y } from '../machine/registers.ts';
import type { CodeBlock } from '../machine/unit.ts';
import { FIRST_VIRTUAL, type Step } from '../select/steps.ts';

/** The flags count as one more register. */
export const FLAGS = Y;
const READ_FLAGS = new Set(['adc', 'sbc', 'cpc', 'ror']);
const WRITE_FLAGS = new Set([...READ_FLAGS, 'add', 'sub', 'cp', 'bst', 'neg', 'asr', 'lsr']);

export const isVirtual = (byte: unknown): byte is number => typeof byte === 'number' && byte >= FIRST_VIRTUAL;

function isNeeded(step: Step, live: ReadonlySet<number>): boolean {
  return step.hasEffect || step.writes.some((each) => live.has(each)) || (WRITE_FLAGS.has(step.op) && live.has(FLAGS));
}

function stepBack(step: Step, live: Set<number>): void {
  for (const register of step.writes) live.delete(register);
  if (WRITE_FLAGS.has(step.op)) live.delete(FLAGS);
  if (READ_FLAGS.has(step.op)) live.add(FLAGS);
  for (const byte of step.reads) if (typeof byte === 'number') live.add(byte);
}

export class Liveness {
  private readonly atStart: Map<CodeBlock<Step>, Set<number>>;

  /** Drops the steps that only dead steps need, even round a loop, and marks the bytes that are written in vain. */
  constructor(private readonly blocks: readonly CodeBlock<Step>[]) {
    this.atStart = new Map(blocks.map((block) => [block, new Set<number>()]));
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const block of blocks.toReversed()) {
        const live = this.atEnd(block);
        for (const step of block.items.toReversed()) if (isNeeded(step, live)) stepBack(step, live);
        hasGrown ||= live.size !== this.atStart.get(block)?.size;
        this.atStart.set(block, live);
      }
    }
    for (const block of blocks) this.dropDead(block);
  }

  private atEnd({ exit, successors }: CodeBlock<Step>): Set<number> {
    const live = new Set(successors.length > 0 ? this.atStart.get(successors[0]) : undefined);
    if (exit === 'branch') for (const register of this.atStart.get(successors[1]) ?? []) live.add(register);
    return exit === 'branch' ? live.add(FLAGS) : live;
  }

  private dropDead(block: CodeBlock<Step>): void {
    const live = this.atEnd(block);
    const kept = block.items.toReversed().filter((step) => {
      if (!isNeeded(step, live)) return false;
      const isOptional = step.op === 'call' || step.op === 'enter' || (step.op.startsWith('load') && !step.hasEffect);
      if (isOptional) step.writes = step.writes.map((register) => (live.has(register) ? register : NOWHERE));
      stepBack(step, live);
      return true;
    });
    block.items = kept.reverse();
  }

  /** Visits each block's steps from last to first, with what is live after each. */
  forEachStep(visit: (step: Step, liveAfter: ReadonlySet<number>, block: CodeBlock<Step>) => void): void {
    for (const block of this.blocks) {
      const live = this.atEnd(block);
      for (const step of block.items.toReversed()) {
        visit(step, live, block);
        stepBack(step, live);
      }
    }
  }
}
