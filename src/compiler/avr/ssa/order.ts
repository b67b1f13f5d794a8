// Puts a routine's blocks in order, and finds its dominators, its loops and its dead values.
import { reversePostorder } from '../flow.ts';
import { type Block, current, type Routine, type Value } from './graph.ts';

/** Drops the blocks that nothing reaches, numbers the rest, and finds the dominator of each. */
export function putInOrder(routine: Routine, successorsOf = (block: Block) => block.successors): void {
  const blocks = reversePostorder(routine.blocks[0], successorsOf);
  for (const [index, block] of blocks.entries()) {
    block.index = index;
    block.dominator = undefined;
  }
  for (const block of blocks) {
    for (const predecessor of block.predecessors.filter((each) => blocks[each.index] !== each)) {
      block.removePredecessor(predecessor);
    }
  }
  // Every loop is entered at its head, so the edges that go back change no dominator.
  for (const block of blocks.slice(1)) {
    block.dominator = block.predecessors.filter((each) => each.index < block.index).reduce(commonDominator);
  }
  routine.blocks = blocks;
}

export function commonDominator(first: Block, second: Block): Block {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.index > b.index) a = a.dominator as Block;
    else b = b.dominator as Block;
  }
  return a;
}

export interface Loop {
  readonly head: Block;
  readonly blocks: Set<Block>;
}

export function isLoopHead(block: Block): boolean {
  return block.predecessors.some((each) => each.index >= block.index);
}

/** Each loop comes before those round it. */
export function loopsOf(routine: Routine): Loop[] {
  return routine.blocks
    .filter(isLoopHead)
    .reverse()
    .map((head) => {
      const blocks = new Set([head, ...head.predecessors.filter((each) => each.index >= head.index)]);
      for (const block of blocks) if (block !== head) for (const each of block.predecessors) blocks.add(each);
      return { head, blocks };
    });
}

/** Follows replacements, counts uses, and drops the values that nothing needs. */
export function sweep(routine: Routine): void {
  const needed: Value[] = [];
  const use = (input: Value): Value => {
    const value = current(input);
    if (value.uses++ === 0 && !value.hasEffect) needed.push(value);
    return value;
  };
  for (const parameter of routine.parameters) parameter.uses = 0;
  for (const block of routine.blocks) {
    for (const phi of block.phis) phi.uses = 0;
    for (const value of block.values) {
      value.uses = 0;
      if (value.hasEffect) needed.push(value);
    }
  }
  for (const block of routine.blocks) block.operand &&= use(block.operand);
  for (const { inputs } of needed)
    for (let index = 0; index < inputs.length; index++) inputs[index] = use(inputs[index]);
  for (const block of routine.blocks) {
    block.phis = block.phis.filter((phi) => phi.uses > 0);
    block.values = block.values.filter((value) => value.uses > 0 || value.hasEffect);
  }
}
