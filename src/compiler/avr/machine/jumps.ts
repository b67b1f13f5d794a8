// Saves jumps and repeated instructions between the blocks of a routine.
import { addTo, reversePostorder } from '../flow.ts';
import { type Instruction, keyOf, readsOf, writesOf } from './instructions.ts';
import { LiveRegisters } from './peephole.ts';
import { FLAGS } from './registers.ts';
import { type CodeBlock, HOT, predecessorsOf } from './unit.ts';

const MOST_HOISTED = 2;

/** Sends edges past empty blocks, joins straight runs, and drops what nothing reaches. The order stays. */
export function tidyJumps(blocks: CodeBlock[]): CodeBlock[] {
  for (const block of blocks) {
    block.successors = block.successors.map(pastEmpty);
    if (block.exit !== 'branch' || block.successors[0] !== block.successors[1]) continue;
    block.exit = 'jump';
    block.successors.pop();
  }
  const reachable = () => {
    const reached = new Set(reversePostorder(blocks[0], ({ successors }) => successors));
    return blocks.filter((block) => reached.has(block));
  };
  const predecessors = predecessorsOf(reachable());
  const joined = new Set<CodeBlock>();
  for (const block of predecessors.keys()) {
    while (!joined.has(block) && block.exit === 'jump' && predecessors.get(block.successors[0])?.length === 1) {
      const [next] = block.successors;
      if (next === block || next.weight !== block.weight) break;
      Object.assign(block, next, { items: [...block.items, ...next.items] });
      joined.add(next);
    }
  }
  return reachable();
}

function pastEmpty(first: CodeBlock): CodeBlock {
  const seen = new Set<CodeBlock>();
  let block = first;
  while (block.exit === 'jump' && block.items.length === 0 && !seen.has(block)) {
    seen.add(block);
    [block] = block.successors;
  }
  return block;
}

const isMove = ({ op }: Instruction): boolean => op === 'mov' || op === 'movw' || op === 'ldi';
const isTest = (instruction: Instruction): boolean => writesOf(instruction) === FLAGS && instruction.op !== 'gosub';

/** `a ? 1 : 2` loads one side's value before the branch, where the other side will overwrite it. */
export function hoistSides(blocks: readonly CodeBlock[], atReturn: number): void {
  const liveness = new LiveRegisters(blocks, atReturn);
  const predecessors = predecessorsOf(blocks);
  for (const block of blocks.filter(({ exit }) => exit === 'branch')) {
    const side = block.successors.findLast((each, index) => {
      const { items, exit } = each;
      if (
        exit !== 'jump' ||
        items.length > MOST_HOISTED ||
        predecessors.get(each)?.length !== 1 ||
        !items.every(isMove)
      )
        return false;
      return items.every((move) => !(writesOf(move) & liveness.atStart(block.successors[1 - index])));
    });
    if (!side) continue;
    const written = side.items.reduce((mask, move) => mask | writesOf(move), 0);
    const place = block.items.findLastIndex((each) => !isTest(each) || readsOf(each) & written) + 1;
    block.items.splice(place, 0, ...side.items.splice(0));
  }
}

/** What both sides of a branch begin with is done before it. */
export function shareHeads(blocks: readonly CodeBlock[]): void {
  const predecessors = predecessorsOf(blocks);
  for (const block of blocks.filter(({ exit }) => exit === 'branch')) {
    if (block.successors.some((each) => predecessors.get(each)?.length !== 1)) continue;
    const [yes, no] = block.successors.map(({ items }) => items);
    while (yes.length > 0 && no.length > 0 && isMove(yes[0]) && keyOf(yes[0]) === keyOf(no[0])) {
      const place = block.items.findLastIndex((each) => !isTest(each) || readsOf(each) & writesOf(yes[0])) + 1;
      block.items.splice(place, 0, yes[0]);
      yes.shift();
      no.shift();
    }
  }
}

/** Blocks that end alike and go to the same place keep one copy of their ending. */
export function shareTails(blocks: CodeBlock[]): void {
  const waiting = [...predecessorsOf(blocks)];
  for (const [target, predecessors] of waiting) {
    const alike = new Map<string, CodeBlock[]>();
    for (const block of predecessors) {
      const last = block.items[block.items.length - 1];
      if (block.exit === 'jump' && last && block.weight < HOT) addTo(alike, keyOf(last), block);
    }
    for (const group of alike.values()) {
      if (group.length < 2) continue;
      const last = group.reduce((a, b) => (blocks.indexOf(a) > blocks.indexOf(b) ? a : b));
      const tail: CodeBlock = { ...last, items: last.items.slice(-1), successors: [target] };
      for (const block of group) {
        block.items.pop();
        block.successors = [tail];
      }
      blocks.splice(blocks.indexOf(last) + 1, 0, tail);
      waiting.push([tail, group]);
    }
  }
}

/** A short test is made again at the bottom of its loop, where the step may already have set the flags for it. */
export function repeatLoopTests(blocks: readonly CodeBlock[]): void {
  for (const [place, latch] of blocks.entries()) {
    const [head] = latch.successors;
    if (latch.exit !== 'jump' || head.exit !== 'branch' || blocks.indexOf(head) >= place || latch.weight < HOT)
      continue;
    if (head.items.length > 1 || !head.items.every(isTest)) continue;
    Object.assign(latch, head, { items: [...latch.items, ...head.items], successors: [...head.successors] });
  }
}

/** Moves the test of a loop from its top to its bottom, which saves a jump each round. */
export function rotateLoops(blocks: CodeBlock[]): void {
  for (const latch of [...blocks]) {
    const [head] = latch.successors;
    const [start, end] = [blocks.indexOf(head), blocks.indexOf(latch)];
    if (latch.exit !== 'jump' || start <= 0 || start >= end || head.exit !== 'branch') continue;
    if (!head.successors.includes(blocks[end + 1]) || !head.successors.includes(blocks[start + 1])) continue;
    blocks.splice(end, 0, ...blocks.splice(start, 1));
  }
}
