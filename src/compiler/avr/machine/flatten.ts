// Lays a routine's blocks end to end, with the jumps, skips and tail calls between them.
import { BIT_IO_END, IO_START } from '../chips.ts';
import { endsFlow, type Instruction, isSkip, type Label, opposite, type Skip } from './instructions.ts';
import { LiveRegisters } from './peephole.ts';
import { bit } from './registers.ts';
import { type CodeBlock, HOT } from './unit.ts';

export interface Flattening {
  readonly label: Label;
  readonly returnOp: 'ret' | 'reti';
  readonly atReturn: number;
}

export function flatten(blocks: readonly CodeBlock[], { label, returnOp, atReturn }: Flattening): Instruction[] {
  const liveness = new LiveRegisters(blocks, atReturn);
  const labels = new Map(blocks.map((block): [CodeBlock, Label] => [block, {}]));
  const justReturns = ({ exit, items }: CodeBlock) => exit === 'return' && items.length === 0;
  const jumpTo = (block: CodeBlock): Instruction =>
    justReturns(block) ? { op: returnOp } : { op: 'goto', label: labels.get(block) };
  const code = blocks.flatMap((block, index): Instruction[] => {
    const items: Instruction[] = [{ op: 'label', label: labels.get(block) }, ...block.items];
    const next = blocks[index + 1];
    const [yes, no] = block.successors;
    const last = items[items.length - 1];
    const returns = block.exit === 'return' || (block.exit === 'jump' && justReturns(yes));
    if (returns && returnOp === 'ret' && last.op === 'gosub' && !last.isRecursive)
      items[items.length - 1] = { ...last, op: 'goto' };
    else if (block.exit === 'return' || block.exit === 'stop')
      items.push({ op: block.exit === 'stop' ? 'stop' : returnOp });
    else if (block.exit === 'jump') items.push(...(yes === next ? [] : [jumpTo(yes)]));
    else {
      const [taken, other] = yes === next ? [no, yes] : [yes, no];
      const condition = yes === next ? opposite(block.condition) : block.condition;
      if (last.op === 'bst') items.push(skipUnless(condition === 'brts', items, liveness.atEnd(block)), jumpTo(taken));
      else items.push({ op: 'branch', condition, label: labels.get(taken) });
      if (other !== next) items.push(jumpTo(other));
    }
    // A handler's cycles are taken from whatever it interrupts, and a device may be waiting for it.
    return block.weight < HOT && returnOp === 'ret' ? items : items.map((each) => ({ ...each, isHot: true }));
  });
  return [{ op: 'label', label }, ...withoutUnused(skipSingles(withoutUnused(code)))];
}

/** Takes the `bst` off the end, with the `in` before it if the skip can test the chip's register itself. */
function skipUnless(isSet: boolean, items: Instruction[], live: number): Instruction {
  const { r = 0, b, origin } = items.pop() as Instruction;
  const { op, d, k } = items[items.length - 1];
  if (op !== 'in' || d !== r || live & bit(r) || (k as number) >= BIT_IO_END - IO_START)
    return { op: isSet ? 'sbrc' : 'sbrs', r, b, origin };
  items.pop();
  return { op: isSet ? 'sbic' : 'sbis', k, b, origin };
}

function withoutUnused(code: readonly Instruction[]): Instruction[] {
  const used = new Set(code.map(({ op, label }) => (op === 'label' ? undefined : label)));
  let isReached = true;
  return code.filter((instruction, index) => {
    const isKept = instruction.op === 'label' ? used.has(instruction.label) : isReached;
    if (isKept) isReached = !endsFlow(instruction) || isSkip(code[index - 1] ?? instruction);
    return isKept;
  });
}

/** A jump over one instruction becomes a skip of it. */
function skipSingles(code: readonly Instruction[]): Instruction[] {
  const result: Instruction[] = [];
  for (const [index, jump] of code.entries()) {
    const test = result[result.length - 1];
    const [single, after] = [code[index + 1], code[index + 2]];
    const isOverOne =
      after?.op === 'label' &&
      after.label === jump.label &&
      !['label', 'branch', 'stop'].includes(single.op) &&
      !isSkip(single);
    if (isOverOne && jump.op === 'goto' && test && isSkip(test) && test.op !== 'cpse') {
      result[result.length - 1] = { ...test, op: opposite(test.op as Skip) };
    } else if (isOverOne && jump.condition === 'breq' && test?.op === 'cp')
      result[result.length - 1] = { ...test, op: 'cpse' };
    else result.push(jump);
  }
  return result;
}
