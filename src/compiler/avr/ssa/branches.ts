// Tidies the edges between blocks: decides branches, skips empty blocks and joins straight runs.
import { type Block, current, isSame, type Routine, type Value } from './graph.ts';
import { isLoopHead, putInOrder, sweep } from './order.ts';

/** Needs fresh counts of uses, and leaves the routine in order and swept. Returns whether anything changed. */
export function tidyBranches(routine: Routine): boolean {
  let hasChanged = false;
  for (const tidy of [threadThrough, decideBranch, skipEmpty, joinSuccessor]) {
    if (routine.blocks.filter(tidy).length === 0) continue;
    hasChanged = true;
    putInOrder(routine);
    sweep(routine);
  }
  return hasChanged;
}

const isUnreachable = (block: Block): boolean => block.exit === 'stop' && block.values.length === 0;

function decideBranch(block: Block): boolean {
  if (block.exit !== 'branch') return false;
  const [yes, no] = block.successors;
  const condition = block.operand as Value;
  const isKnown = condition.isNumber || condition.op === 'anything';
  if (!isKnown && yes !== no && !isUnreachable(yes) && !isUnreachable(no)) return false;
  const [kept, dropped] = (isKnown ? condition.number !== 0 : isUnreachable(no)) ? [yes, no] : [no, yes];
  dropped.removePredecessor(block);
  block.exit = 'jump';
  block.operand = undefined;
  block.successors = [kept];
  return true;
}

/** Adds an edge from a predecessor of `block` to a successor, with what would have flowed through `block`. */
function addBypass(predecessor: Block, block: Block, target: Block): void {
  const from = block.predecessors.indexOf(predecessor);
  for (const phi of target.phis) {
    const input = phi.inputs[target.predecessors.indexOf(block)];
    phi.inputs.push(input.block === block ? input.inputs[from] : input);
  }
  target.predecessors.push(predecessor);
}

/** Two edges between the same blocks must carry the same values. */
function bypass(predecessor: Block, block: Block, target: Block): boolean {
  const existing = target.predecessors.indexOf(predecessor);
  const through = target.predecessors.indexOf(block);
  if (existing >= 0 && !target.phis.every(({ inputs }) => isSame(inputs[existing], inputs[through]))) return false;
  addBypass(predecessor, block, target);
  predecessor.successors[predecessor.successors.indexOf(block)] = target;
  block.removePredecessor(predecessor);
  return true;
}

/** Whether its phis are used only by its own test and by the phis that it leads to. */
function keepsPhisToItself(block: Block, tested?: Value): boolean {
  const passed = block.successors.flatMap((next) =>
    next.phis.map(({ inputs }) => inputs[next.predecessors.indexOf(block)]),
  );
  return block.phis.every((phi) => phi.uses === passed.filter((each) => each === phi).length + Number(phi === tested));
}

function skipEmpty(block: Block): boolean {
  if (block.exit !== 'jump' || block.values.length > 0 || isLoopHead(block)) return false;
  const [target] = block.successors;
  if (isLoopHead(target) || !keepsPhisToItself(block)) return false;
  return [...block.predecessors].filter((each) => bypass(each, block, target)).length > 0;
}

/** Where a block only tests a phi, as after an inlined `return true`, each way in goes straight to its outcome. */
function threadThrough(block: Block): boolean {
  if (block.exit !== 'branch' || isLoopHead(block) || block.successors[0] === block.successors[1]) return false;
  const condition = block.operand as Value;
  const isCompared = condition.isComparison && condition.uses === 1 && condition.inputs[1].isNumber;
  const phi = isCompared ? condition.inputs[0] : condition;
  if (phi.op !== 'phi' || phi.block !== block || block.values.some((value) => value !== condition)) return false;
  const outcomeFrom = (predecessor: Block): boolean | undefined => {
    const input = phi.inputs[block.predecessors.indexOf(predecessor)];
    if (isCompared) return outcomeOf(condition, input);
    return input.isNumber ? input.number !== 0 : foundOnEdge(predecessor, block, input);
  };
  if (block.predecessors.some((each) => outcomeFrom(each) !== undefined))
    for (const next of block.successors) relayPhis(block, next);
  if (!keepsPhisToItself(block, phi) || block.successors.some(isLoopHead)) return false;
  return (
    [...block.predecessors].filter((predecessor) => {
      const input = phi.inputs[block.predecessors.indexOf(predecessor)];
      const outcome = outcomeFrom(predecessor);
      if (outcome !== undefined) {
        const target = block.successors[outcome ? 0 : 1];
        return bypass(predecessor, block, target) || bypass(edgeInto(block, predecessor), block, target);
      }
      if (isCompared || predecessor.exit !== 'jump' || block.predecessors.length === 1) return false;
      for (const target of block.successors) addBypass(predecessor, block, target);
      block.removePredecessor(predecessor);
      predecessor.exit = 'branch';
      predecessor.operand = input;
      predecessor.successors = [...block.successors];
      return true;
    }).length > 0
  );
}

/** What a branch has just found a value to be, as with the left side of an `&&` whose right side has an effect. */
function foundOnEdge(
  { exit, operand, successors: [yes, no] }: Block,
  target: Block,
  value: Value,
): boolean | undefined {
  const isNegated = value.op === 'xor' && value.inputs[1].is(1);
  if (exit !== 'branch' || yes === no || operand !== (isNegated ? value.inputs[0] : value)) return undefined;
  return target === (isNegated ? no : yes);
}

/** An empty block stays before a loop's head. With phis of its own, it can take more edges than the one from `block`. */
function relayPhis(block: Block, relay: Block): void {
  if (relay.exit !== 'jump' || relay.values.length > 0 || relay.predecessors.length > 1) return;
  const [target] = relay.successors;
  const place = target.predecessors.indexOf(relay);
  for (const { inputs, size } of target.phis) {
    if (inputs[place].op !== 'phi' || inputs[place].block !== block) continue;
    inputs[place] = relay.addPhi(size, [inputs[place]]);
    inputs[place].uses = 1;
  }
}

function edgeInto(block: Block, predecessor: Block): Block {
  return predecessor.splitEdge(predecessor.successors.indexOf(block));
}

function outcomeOf({ op, inputs }: Value, input: Value): boolean | undefined {
  const { number, size } = inputs[1];
  if (!input.isNumber) return undefined;
  const shift = 32 - size * 8;
  if (op === 'less') return input.number << shift < number << shift;
  return op === 'equal' ? input.number === number : input.number < number;
}

function joinSuccessor(block: Block): boolean {
  let hasJoined = false;
  while (block.exit === 'jump' && block.successors[0].predecessors.length === 1) {
    const [next] = block.successors;
    for (const phi of next.phis) phi.replacement ??= current(phi.inputs[0]);
    for (const value of next.values) {
      value.block = block;
      block.values.push(value);
    }
    next.handExitTo(block);
    hasJoined = true;
  }
  return hasJoined;
}
