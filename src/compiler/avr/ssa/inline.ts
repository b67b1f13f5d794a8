// Copies a callee into a caller, and guesses what routines and calls cost in words of flash.
import { sum } from '../flow.ts';
import { inlinedAt } from '../origin.ts';
import { Block, current, type Routine, splitAddress, Value } from './graph.ts';

/** A copy of a routine's blocks, with `operands` for its parameters. */
export function copyBlocks({ blocks, parameters }: Routine, operands: readonly Value[]): Block[] {
  const values = new Map(parameters.map((parameter, index) => [parameter, operands[index]]));
  const copies = new Map(blocks.map((block) => [block, new Block()]));
  const copyOfBlock = (block: Block) => copies.get(block) as Block;
  const copyOfValue = (value: Value) => values.get(value) ?? value;
  for (const [block, copy] of copies) {
    [copy.phis, copy.values] = [block.phis, block.values].map((list) =>
      list.map((value) => {
        const twin = value.copyFor(copy);
        values.set(value, twin);
        return twin;
      }),
    );
  }
  for (const [block, copy] of copies) {
    for (const value of [...copy.phis, ...copy.values]) value.inputs = value.inputs.map(copyOfValue);
    copy.exit = block.exit;
    copy.operand = block.operand && copyOfValue(block.operand);
    copy.successors = block.successors.map(copyOfBlock);
    copy.predecessors = block.predecessors.map(copyOfBlock);
  }
  return [...copies.values()];
}

/** The caller must be simplified afterwards. */
export function inline(call: Value): void {
  const block = call.block as Block;
  const rest = block.splitAt(block.values.indexOf(call) + 1);
  block.values.pop();
  const blocks = copyBlocks(call.callee as Routine, call.inputs.map(current));
  const twinOf = inlinedAt(call.origin);
  for (const { values } of blocks) for (const value of values) value.origin &&= twinOf(value.origin);
  const last = blocks.find(({ exit }) => exit === 'return');
  call.replacement = last?.operand ?? new Value('anything', call.size);
  block.jump(blocks[0]);
  last?.jump(rest);
}

/** With the moves that put its operands in place and take its result. */
export function wordsOfCall({ inputs, size }: Value): number {
  return 1.5 + sum(inputs, (input) => (input.op === 'constant' ? input.size : 0.7)) + (size > 0 ? 0.5 : 0);
}

function wordsOfValue(value: Value): number {
  const { op, size, inputs } = value;
  if (op === 'extend' || op === 'cut') return 0;
  if (op === 'load' || op === 'store') {
    const bytes = op === 'load' ? size : inputs[1].size;
    return splitAddress(inputs[0]).base ? bytes + 1 : bytes * 1.5;
  }
  if (value.isComparison) return inputs[0].size;
  if (op === 'multiply') return size * 3;
  if (op.startsWith('shift')) return inputs[1].isNumber ? Math.min(inputs[1].number % 8, 3) * size + 0.5 : size + 4;
  const isCall = value.hasEffect || op.startsWith('float') || op.startsWith('divide') || op.startsWith('remainder');
  return isCall ? wordsOfCall(value) : size;
}

export function wordsOf({ blocks }: Routine): number {
  return sum(
    blocks,
    ({ phis, values, exit }) =>
      sum(values, wordsOfValue) + sum(phis, ({ size }) => size) + (exit === 'branch' ? 1.2 : exit === 'jump' ? 0.3 : 0),
  );
}
