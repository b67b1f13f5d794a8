// Drops dead instructions, and joins neighbours that one instruction can do.
import { hasEffect, type Instruction, readsOf, writesOf } from './instructions.ts';
import { bit, FLAGS, pair, X, Z, ZERO } from './registers.ts';
import type { CodeBlock } from './unit.ts';

const FURTHEST_LOOK = 40;
const LARGEST_WORD_STEP = 63;

/** The registers that are live at the start of each block, and at its end. */
export class LiveRegisters {
  private readonly starts = new Map<CodeBlock, number>();

  constructor(
    blocks: readonly CodeBlock[],
    private readonly atReturn: number,
  ) {
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const block of blocks.toReversed()) {
        const live = block.items.reduceRight(before, this.atEnd(block));
        hasGrown ||= live !== this.atStart(block);
        this.starts.set(block, live);
      }
    }
  }

  atStart(block: CodeBlock): number {
    return this.starts.get(block) ?? 0;
  }

  atEnd({ exit, successors }: CodeBlock): number {
    const own = exit === 'return' ? this.atReturn : exit === 'branch' ? FLAGS : 0;
    return successors.reduce((live, successor) => live | this.atStart(successor), own);
  }
}

const isDead = (instruction: Instruction, live: number): boolean =>
  !(writesOf(instruction) & live) && !hasEffect(instruction);

function before(live: number, instruction: Instruction): number {
  return isDead(instruction, live) ? live : (live & ~writesOf(instruction)) | readsOf(instruction);
}

const touches = (instruction: Instruction, mask: number): boolean =>
  ((readsOf(instruction) | writesOf(instruction)) & mask) !== 0;

/** Rewrites what ends at `index`, given what is live after it. Returns whether it did, and then leaves one item fewer. */
type Rule = (items: Instruction[], index: number, live: number) => boolean;

function lastTouching(items: readonly Instruction[], index: number, mask: number): number {
  for (let earlier = index - 1; earlier >= Math.max(0, index - FURTHEST_LOOK); earlier--)
    if (touches(items[earlier], mask)) return earlier;
  return -1;
}

const dropDead: Rule = (items, index, live) => isDead(items[index], live) && items.splice(index, 1).length > 0;

const joinMoves: Rule = (items, index) => {
  const { op, d = 0, r = 0, origin } = items[index];
  const isZero = (instruction: Instruction) => instruction.op === 'mov' && instruction.r === ZERO;
  if (op !== 'mov' || (d % 2 !== r % 2 && r !== ZERO)) return false;
  const earlier = lastTouching(items, index, pair(d & ~1));
  const other = items[earlier];
  if (other?.op !== 'mov' || other.d !== (d ^ 1) || !(r === ZERO ? isZero(other) : other.r === (r ^ 1))) return false;
  const isChanged = (register: number) =>
    items.slice(earlier + 1, index).some((each) => writesOf(each) & bit(register));
  if (isChanged(r) && isChanged(r ^ 1)) return false;
  const [kept, dropped] = isChanged(r) ? [index, earlier] : [earlier, index];
  items[kept] = { op: 'movw', d: d & ~1, r: r & ~1, origin };
  items.splice(dropped, 1);
  return true;
};

const joinWord: Rule = (items, index, live) => {
  const [low, high] = [items[index - 1], items[index]];
  const { d = 0, origin } = low ?? {};
  if (d < 24 || d % 2 !== 0 || high.d !== d + 1) return false;
  const k = low.op === 'cp' && low.r === ZERO ? 0 : low.k;
  const isCompare =
    (low.op === 'cp' || low.op === 'cpi') && high.op === 'cpc' && high.r === ZERO && (k === 0 || !(live & pair(d)));
  const isSubtraction = low.op === 'subi' && high.op === 'sbc' && high.r === ZERO;
  const isAddition = low.op === 'subi' && high.op === 'sbci' && high.k === 255 && !(live & FLAGS);
  if (typeof k !== 'number' || !(isCompare || isSubtraction || isAddition)) return false;
  const step = isAddition ? 256 - k : k;
  if (step > LARGEST_WORD_STEP) return false;
  items.splice(index - 1, 2, { op: isAddition ? 'adiw' : 'sbiw', d, k: step, origin });
  return true;
};

const ADVANCING = { lpm: 'lpm+', ldX: 'ldX+', stX: 'stX+', lddZ: 'ldZ+', stdZ: 'stZ+' } as const;

const stepOf = ({ op, k }: Instruction): number =>
  op === 'adiw' ? Number(k) : op === 'sbiw' ? -Number(k) : Number.NaN;

/** A step of a pointer joins the step before it, or the access before it. */
const joinStep: Rule = (items, index, live) => {
  const { d = 0, origin } = items[index];
  const step = stepOf(items[index]);
  if (Number.isNaN(step) || live & FLAGS) return false;
  if (step === 0) return items.splice(index, 1).length > 0;
  const earlier = lastTouching(items, index, pair(d));
  const other = items[earlier];
  if (!other) return false;
  const total = step + stepOf(other);
  const readsFlags = items.slice(earlier + 1, index).some((each) => readsOf(each) & FLAGS);
  if (other.d === d && Math.abs(total) <= LARGEST_WORD_STEP && !readsFlags) {
    items[index] = { op: total < 0 ? 'sbiw' : 'adiw', d, k: Math.abs(total), origin };
    items.splice(earlier, 1);
    return true;
  }
  const op = ADVANCING[other.op as keyof typeof ADVANCING];
  if (!op || step !== 1 || other.k || d !== (other.op.endsWith('X') ? X : Z) || ((other.d ?? other.r ?? 0) & ~1) === d)
    return false;
  items[earlier] = { ...other, op, k: undefined };
  items.splice(index, 1);
  return true;
};

/** A value that is kept across two calls stays on the stack between them. */
function dropPopsAndPushes(items: Instruction[], index: number, live: number): boolean {
  const { op, r = 0 } = items[index];
  if (op !== 'push') return false;
  const earlier = items.findLastIndex(
    (each, place) => place < index && (touches(each, bit(r)) || ['push', 'pop', 'gosub', 'in'].includes(each.op)),
  );
  if (items[earlier]?.op !== 'pop' || items[earlier].d !== r || live & bit(r)) return false;
  items.splice(index, 1);
  items.splice(earlier, 1);
  return true;
}

const RULES = [dropDead, joinMoves, joinWord, joinStep];

export function joinNeighbours(blocks: readonly CodeBlock[], atReturn: number): void {
  const liveness = new LiveRegisters(blocks, atReturn);
  for (const block of blocks) {
    const { items } = block;
    let live = liveness.atEnd(block);
    for (let index = items.length - 1; index >= 0; index--) {
      if (RULES.some((rule) => rule(items, index, live))) continue;
      live = before(live, items[index]);
    }
    keepOnStack(block, liveness.atEnd(block));
    reuseFlags(block);
  }
}

function keepOnStack({ items }: CodeBlock, atEnd: number): void {
  for (let index = 0; index < items.length; index++) {
    if (
      items[index].op === 'push' &&
      dropPopsAndPushes(items, index, items.slice(index + 1).reduceRight(before, atEnd))
    )
      index -= 2;
  }
}

const SETS_ZERO = new Set([
  'add',
  'adc',
  'sub',
  'subi',
  'and',
  'andi',
  'or',
  'ori',
  'eor',
  'com',
  'neg',
  'inc',
  'dec',
  'asr',
  'lsr',
  'ror',
]);

/** A branch on a result's sign, or on whether it is 0, needs no test of its own. */
function reuseFlags(block: CodeBlock): void {
  const { items, condition } = block;
  const test = items[items.length - 1];
  if (block.exit !== 'branch' || !test) return;
  const asksForZero = condition === 'breq' || condition === 'brne';
  const step = items[items.length - 2];
  if (asksForZero && stepOf(test) === 0 && step?.d === test.d && !Number.isNaN(stepOf(step))) {
    items.pop();
    return;
  }
  const isZeroTest = test.op === 'cp' && test.r === ZERO && asksForZero;
  const isSignTest = test.op === 'bst' && test.b === 7;
  if (!isZeroTest && !isSignTest) return;
  const register = (isZeroTest ? test.d : test.r) as number;
  const setter = items.slice(0, -1).findLast((each) => writesOf(each) & (FLAGS | bit(register)));
  const setsIt = setter && (SETS_ZERO.has(setter.op) || (isSignTest && (setter.op === 'sbc' || setter.op === 'sbci')));
  if (!setsIt || setter.d !== register) return;
  items.pop();
  if (isSignTest) block.condition = condition === 'brts' ? 'brmi' : 'brpl';
}
