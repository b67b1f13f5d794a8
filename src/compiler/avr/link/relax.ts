// Picks the shortest form of each jump, call and branch. Each starts short, and grows while it does not reach.
import type { Resolved } from '../machine/encoding.ts';
import { type Condition, type Instruction, type Label, opposite, wordsOf } from '../machine/instructions.ts';

const BRANCH_REACH = 64;
const JUMP_REACH = 2048;
/** The longest jump's reach. An image past it fits no chip, but must still link so that its parts can be named. */
export const LAST_WORD = 0xffff;

export interface Relaxed {
  /** In words. */
  readonly addresses: readonly number[];
  readonly labels: ReadonlyMap<Label | undefined, number>;
  readonly end: number;
  /** What the jump, call or branch at an index has become. */
  formOf(index: number): Resolved[];
}

export function relax(code: readonly Instruction[], start: number): Relaxed {
  const sizes = code.map(wordsOf);
  const addresses: number[] = [];
  const labels = new Map<Label | undefined, number>();
  const jumps = [...code.keys()].filter((index) => code[index].label && code[index].op !== 'label');
  const targetOf = (index: number) => labels.get(code[index].label) as number;
  const reaches = (index: number, size: number, reach: number) => {
    const distance = targetOf(index) - addresses[index] - size;
    return distance >= -reach && distance < reach;
  };
  const isLongEnough = (index: number): boolean => {
    const size = sizes[index];
    if (code[index].op !== 'branch') return size === 2 || reaches(index, 1, JUMP_REACH);
    return size === 3 || reaches(index, size, size === 1 ? BRANCH_REACH : JUMP_REACH);
  };
  let end = start;
  for (
    let tooShort: number[] | undefined;
    tooShort?.length !== 0;
    tooShort = jumps.filter((index) => !isLongEnough(index))
  ) {
    for (const index of tooShort ?? []) sizes[index]++;
    end = start;
    for (const [index, { op, label }] of code.entries()) {
      addresses[index] = end;
      if (op === 'label') labels.set(label, end);
      end += sizes[index];
    }
  }
  const formOf = (index: number): Resolved[] => {
    const { op, condition } = code[index];
    const size = sizes[index];
    const k = targetOf(index) - addresses[index] - size;
    if (op === 'gosub') return [size === 1 ? { op: 'rcall', k } : { op: 'call', k: targetOf(index) & LAST_WORD }];
    if (op === 'branch' && size === 1) return [{ op: condition as Condition, k }];
    const jump: Resolved =
      size === (op === 'goto' ? 1 : 2) ? { op: 'rjmp', k } : { op: 'jmp', k: targetOf(index) & LAST_WORD };
    return op === 'goto' ? [jump] : [{ op: opposite(condition as Condition), k: size - 1 }, jump];
  };
  return { addresses, labels, end, formOf };
}
