// Simplifies a routine until little changes: folds values, computes and loads nothing twice, and tidies the branches.
import { addTo } from '../flow.ts';
import { possibleBits } from './bits.ts';
import { tidyBranches } from './branches.ts';
import { Emitter, type FlashReader } from './emitter.ts';
import { fold } from './fold.ts';
import { type Block, constant, current, isSame, type Routine, type Value } from './graph.ts';
import { KnownMemory } from './memory.ts';
import { putInOrder, sweep } from './order.ts';

const MOST_ROUNDS = 8;

export function simplify(routine: Routine, readFlash: FlashReader): void {
  putInOrder(routine);
  sweep(routine);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const hasFolded = new Simplifier(routine, readFlash).run();
    sweep(routine);
    if (!tidyBranches(routine) && !hasFolded) break;
  }
  const returned = routine.blocks.find(({ exit }) => exit === 'return')?.operand;
  if (returned && routine.role === 'plain') routine.resultBits = returned.bits;
}

/** One walk over the blocks, each after its dominator. */
class Simplifier {
  private readonly emit: Emitter;
  private readonly computed = new Map<string, Value[]>();
  /** The blocks that only one way out of a branch leads to. */
  private readonly decided = new Map<Value, { block: Block; outcome: number }[]>();
  private readonly memories = new Map<Block, KnownMemory>();
  private memory = new KnownMemory();
  private count = 0;
  private hasChanged = false;

  constructor(
    private readonly routine: Routine,
    readFlash: FlashReader,
  ) {
    this.emit = new Emitter(routine.blocks[0], (value, emit) => fold(value, emit) ?? this.reuse(value), readFlash);
  }

  run(): boolean {
    for (const parameter of this.routine.parameters) parameter.id = ++this.count;
    for (const block of this.routine.blocks) this.visit(block);
    return this.hasChanged;
  }

  private visit(block: Block): void {
    const { values, phis } = block;
    this.emit.block = block;
    this.memory = KnownMemory.commonTo(block.predecessors.map((each) => this.memories.get(each)));
    block.values = [];
    for (const phi of phis) this.replace(phi, this.simplifyPhi(phi));
    for (const value of values) {
      value.inputs = value.inputs.map(current);
      this.emit.origin = value.origin;
      this.replace(value, this.emit.add(value));
    }
    this.memories.set(block, this.memory);
    block.operand &&= current(block.operand);
    if (block.exit === 'branch') this.simplifyBranch(block);
  }

  private replace(value: Value, replacement: Value): void {
    if (replacement === value) return;
    value.replacement = replacement;
    this.hasChanged = true;
  }

  private simplifyPhi(phi: Value): Value {
    phi.id = ++this.count;
    phi.inputs = phi.inputs.map(current);
    phi.bits = possibleBits(phi);
    const others = phi.inputs.filter((input) => input !== phi);
    const [first = others[0]] = others.filter((input) => input.op !== 'anything');
    const isAvailable = !first.block || (first.block !== phi.block && first.block.dominates(phi.block as Block));
    return others.every((input) => isSame(input, first) || (input.op === 'anything' && isAvailable)) ? first : phi;
  }

  /** An earlier value that is equal. */
  private reuse(value: Value): Value | undefined {
    value.id = ++this.count;
    const readsRam = value.op === 'load' && value.access?.space !== 'flash';
    if (value.hasEffect || readsRam) return this.memory.note(value);
    const key = `${value.op} ${value.size} ${keyOf(value.inputs[0])} ${value.inputs.length > 1 ? keyOf(value.inputs[1]) : ''}`;
    const earlier = this.computed.get(key)?.findLast((each) => each.block?.dominates(this.emit.block));
    if (!earlier) addTo(this.computed, key, value);
    return earlier;
  }

  private simplifyBranch(block: Block): void {
    let condition = block.operand as Value;
    if (condition.op === 'xor' && condition.inputs[1].is(1)) {
      condition = condition.inputs[0];
      block.successors.reverse();
    }
    const known = this.decided.get(condition)?.find((each) => each.block.dominates(block));
    block.operand = known ? constant(known.outcome, 1) : condition;
    for (const [index, successor] of block.successors.entries()) {
      if (successor.predecessors.length === 1) addTo(this.decided, condition, { block: successor, outcome: 1 - index });
    }
  }
}

function keyOf(value: Value): string | number {
  return value.op === 'constant' ? `${value.number}:${value.size}:${value.symbol?.id}` : value.id;
}
