// A routine as its callers see it. There is no fixed calling convention: callees are compiled first, and each says where
// it wants its operands and which registers it changes.
import type { Condition, Instruction, Label } from './instructions.ts';
import { maskOfPlaces } from './registers.ts';

export class Unit {
  /** The place of each byte of each operand, lowest first. */
  parameters: readonly number[] = [];
  results: readonly number[] = [];
  /** The registers that a call may change. */
  clobbers = 0;
  /** Those that it pushes and pops for its callers' sake. */
  saved = 0;
  /** Whether it can be asked to do that. */
  canSave = false;
  callCount = 0;
  /** For each register, the calls so far across which it must be kept. */
  readonly keptAcross = new Array<number>(32).fill(0);
  /** It and its callees spill only to slots below this. */
  slotsEnd = 0;

  constructor(readonly label: Label) {}

  get reads(): number {
    return maskOfPlaces(this.parameters);
  }
}

export interface CallSite {
  readonly callee: Unit;
  /** The registers whose values are needed after the call. */
  readonly kept: number;
  /** Those of them that the operands take. */
  readonly overwritten: number;
  /** The spilled bytes that a recursive call would change. */
  readonly slots: readonly number[];
}

export interface CodeBlock<Item = Instruction> {
  items: Item[];
  exit: 'jump' | 'branch' | 'return' | 'stop';
  /** When a branch goes to its first successor. */
  condition: Condition;
  successors: CodeBlock<Item>[];
  /** What a word here costs, in flash and time together, against one that runs once. */
  readonly weight: number;
}

/** The weight from which a block counts as an inner loop. */
export const HOT = 4;

export function predecessorsOf<Item>(blocks: readonly CodeBlock<Item>[]): Map<CodeBlock<Item>, CodeBlock<Item>[]> {
  const predecessors = new Map(blocks.map((block) => [block, [] as CodeBlock<Item>[]]));
  for (const block of blocks) for (const successor of block.successors) predecessors.get(successor)?.push(block);
  return predecessors;
}

/** Instructions that lie together in flash. */
export interface Section {
  readonly name: string;
  code: Instruction[];
  /** Whether it is a run that several places had in common. */
  readonly isShared?: boolean;
}
