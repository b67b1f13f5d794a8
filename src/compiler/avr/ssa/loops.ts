// Speeds up the loops that call nothing: what cannot change moves out, and an indexed address becomes a moving pointer.

import { isCall } from '../runtime/calls.ts';
import { Emitter } from './emitter.ts';
import { fold } from './fold.ts';
import { type Block, constant, type Routine, signed, splitAddress, type Value } from './graph.ts';
import { mayChange } from './memory.ts';
import { type Loop, loopsOf, putInOrder, sweep } from './order.ts';

/** Each byte that moves out holds a register for the whole loop. */
const MOST_HOISTED_BYTES = 8;
/** X and Z. */
const MOST_POINTERS = 2;

export function optimiseLoops(routine: Routine): void {
  const loops = loopsOf(routine);
  for (const loop of loops) {
    const isInnermost = loops.every(({ head }) => head === loop.head || !loop.blocks.has(head));
    const entries = loop.head.predecessors.filter((each) => !loop.blocks.has(each));
    if (!isInnermost || entries.length !== 1 || valuesOf(loop).some(isCall)) continue;
    const [entry] = entries;
    const before = entry.exit === 'jump' ? entry : entry.splitEdge(entry.successors.indexOf(loop.head));
    for (const outer of loops) if (outer !== loop && outer.blocks.has(loop.head)) outer.blocks.add(before);
    putInOrder(routine);
    hoist(loop, before);
    addPointers(loop, before);
    sweep(routine);
  }
}

function inOrder({ blocks }: Loop): Block[] {
  return [...blocks].sort((a, b) => a.index - b.index);
}

const valuesOf = (loop: Loop): Value[] => inOrder(loop).flatMap(({ values }) => values);
const isOutside = (value: Value, { blocks }: Loop): boolean => !value.block || !blocks.has(value.block);

function runsEachRound(block: Block, { head, blocks }: Loop): boolean {
  return head.predecessors.every((latch) => !blocks.has(latch) || block.dominates(latch));
}

function hoist(loop: Loop, before: Block): void {
  const effects = valuesOf(loop).filter((value) => value.hasEffect);
  let bytes = 0;
  for (const block of inOrder(loop).filter((each) => runsEachRound(each, loop))) {
    block.values = block.values.filter((value) => {
      const isFree = value.op === 'extend' || value.op === 'cut' || value.isComparison;
      if (value.hasEffect || (!isFree && bytes + value.size > MOST_HOISTED_BYTES)) return true;
      if (!value.inputs.every((input) => isOutside(input, loop))) return true;
      // A pointer that the loop would never have followed may be the address of a register of the chip.
      const isSafe = value.access?.space === 'flash' || value.inputs[0].op === 'constant' || block === loop.head;
      if (value.op === 'load' && (!isSafe || effects.some((effect) => mayChange(effect, value)))) return true;
      if (!isFree) bytes += value.size;
      value.block = before;
      before.values.push(value);
      return false;
    });
  }
}

interface Progression {
  start(emit: Emitter): Value;
  readonly step: number;
}

/**
 * How a value moves from round to round, if it adds the same number each time. `isConfined` says that it is part of an
 * address that stays within fewer bytes than a byte's wrapping round would move it.
 */
function progressionOf(value: Value, loop: Loop, isConfined: boolean): Progression | undefined {
  if (isOutside(value, loop)) return { start: () => value, step: 0 };
  const { op, size, inputs } = value;
  if (op === 'phi') {
    const [first, next] = loop.blocks.has(loop.head.predecessors[0]) ? inputs.toReversed() : inputs;
    const counts =
      value.block === loop.head && next.op === 'add' && next.inputs[0] === value && next.inputs[1].isNumber;
    return counts ? { start: () => first, step: signed(next.inputs[1].number, size) } : undefined;
  }
  const scales = (op === 'multiply' || op === 'shiftLeft') && inputs[1].isNumber;
  if (op !== 'add' && op !== 'extend' && op !== 'cut' && !scales) return undefined;
  const [left, right] = inputs.map((input) => progressionOf(input, loop, isConfined));
  if (!left) return undefined;
  if (op === 'extend' || op === 'cut') {
    const cannotWrap = isConfined ? Math.abs(left.step) === 1 : left.step === 1 && staysBelowALimit(inputs[0], loop);
    return op === 'cut' || cannotWrap
      ? { start: (emit) => emit.resize(left.start(emit), size), step: left.step }
      : undefined;
  }
  if (!right) return undefined;
  const step = scales
    ? left.step * (op === 'multiply' ? inputs[1].number : 1 << inputs[1].number)
    : left.step + right.step;
  return { start: (emit) => emit.binary(op, left.start(emit), right.start(emit)), step: signed(step, size) };
}

/** Whether the loop ends before a byte that counts up by one can wrap round. */
function staysBelowALimit(counter: Value, { head, blocks }: Loop): boolean {
  const test = head.operand;
  return test?.op === 'below' && test.inputs[0] === counter && !blocks.has(head.successors[1]);
}

function addPointers(loop: Loop, before: Block): void {
  const { head } = loop;
  if (head.predecessors.length !== 2) return;
  const entryIndex = head.predecessors.indexOf(before);
  const latch = head.predecessors[1 - entryIndex];
  const accesses = valuesOf(loop).filter((value) => value.access && splitAddress(value.inputs[0]).base);
  const addresses = new Set(accesses.map(({ inputs }) => splitAddress(inputs[0]).base));
  if (addresses.size > MOST_POINTERS || latch.exit !== 'jump') return;
  const pointers: { base?: Value; offset: Value; pointer: Value }[] = [];
  for (const access of accesses) {
    const { base, offset } = splitAddress(access.inputs[0]);
    let known = pointers.find((each) => each.base === base && each.offset.symbol === offset.symbol);
    if (!known) {
      const { start = 0, end = Number.POSITIVE_INFINITY } = access.access?.region ?? {};
      const progression = progressionOf(access.inputs[0], loop, end - start < 255);
      if (!progression || progression.step === 0) continue;
      if (pointers.length === MOST_POINTERS || !runsEachRound(access.block as Block, loop)) continue;
      const [early, late] = [before, latch].map((block) =>
        Object.assign(new Emitter(block, fold), { origin: access.origin }),
      );
      const pointer = head.addPhi(2, []);
      pointer.inputs[entryIndex] = progression.start(early);
      pointer.inputs[1 - entryIndex] = late.binary('add', pointer, progression.step);
      known = { base, offset, pointer };
      pointers.push(known);
    }
    const block = access.block as Block;
    const rest = block.values.splice(block.values.indexOf(access));
    access.inputs[0] = new Emitter(block, fold).binary(
      'add',
      known.pointer,
      constant(offset.number - known.offset.number, 2),
    );
    block.values.push(...rest);
  }
}
