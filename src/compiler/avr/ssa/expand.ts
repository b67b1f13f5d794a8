// The last changes before instructions are chosen: what the chip has no instruction for becomes simpler values and loops.
import { addTo } from '../flow.ts';
import { isCall } from '../runtime/calls.ts';
import { bitsUpTo, isPowerOfTwo, trailingZeros } from './bits.ts';
import { Emitter } from './emitter.ts';
import { fold } from './fold.ts';
import { Block, constant, current, type Routine, signBitOf, splitAddress, Value } from './graph.ts';
import { commonDominator, loopsOf, putInOrder, sweep } from './order.ts';

/** `ldd` and `std` reach 63 bytes past their pointer, and an access may be 4 bytes long. */
export const FURTHEST_DISPLACEMENT = 60;

/** Division by a constant, as shifts and products. Returns whether there was any. */
export function expandDivisions(routine: Routine): boolean {
  let hasChanged = false;
  for (const block of routine.blocks) {
    const emit = new Emitter(block, fold);
    for (const value of block.values.splice(0)) {
      emit.origin = value.origin;
      value.replacement = value.inputs[1]?.isNumber ? byConstant(value, emit) : undefined;
      if (value.replacement) hasChanged = true;
      else block.values.push(value);
    }
  }
  return hasChanged;
}

function byConstant({ op, inputs }: Value, emit: Emitter): Value | undefined {
  const [dividend, divisor] = inputs.map(current);
  const quotient =
    op === 'divide' || op === 'remainder'
      ? byReciprocal(dividend, divisor.number, emit)
      : op === 'divideSigned' || op === 'remainderSigned'
        ? byPowerOfTwo(dividend, divisor.number, emit)
        : undefined;
  if (!quotient || op.startsWith('divide')) return quotient;
  return emit.binary('subtract', dividend, emit.binary('multiply', quotient, divisor));
}

/** The top of a product with the divisor's reciprocal, rounded up, if some reciprocal of a byte or two is exact. */
function byReciprocal(dividend: Value, divisor: number, emit: Emitter): Value | undefined {
  for (let size = dividend.size; size <= 2 && divisor > 1; size++) {
    for (let shift = size * 8; shift < size * 16; shift++) {
      const scale = (1 << shift) >>> 0;
      const reciprocal = Math.ceil(scale / divisor);
      if (reciprocal >= 1 << (size * 8) || (reciprocal * divisor - scale) * dividend.bits >= scale) continue;
      const product = emit.binary('multiply', emit.resize(dividend, size * 2), reciprocal);
      return emit.resize(emit.binary('shiftRight', product, shift), dividend.size);
    }
  }
  return undefined;
}

/** A shift rounds down, so a negative number is first raised by one less than the divisor. */
function byPowerOfTwo(dividend: Value, divisor: number, emit: Emitter): Value | undefined {
  if (!isPowerOfTwo(divisor) || divisor >= signBitOf(dividend.size)) return undefined;
  const bias = emit.binary('and', emit.binary('shiftSigned', dividend, dividend.size * 8 - 1), divisor - 1);
  return emit.binary('shiftSigned', emit.binary('add', dividend, bias), trailingZeros(divisor));
}

/** After this a routine must not be simplified again. */
export function prepareForSelection(routine: Routine): void {
  shareBases(routine);
  const needed = new Set(routine.blocks.flatMap(valuesNeededAsBytes));
  for (const value of routine.values) {
    if (value.op.startsWith('shift') && !value.inputs[1].isNumber && !isCall(value)) shiftInLoop(value);
    else if (needed.has(value) && conditionOf(value)) setByBranch(value);
  }
  putInOrder(routine);
  sweep(routine);
  for (const block of routine.blocks.filter(({ exit }) => exit === 'branch')) {
    for (const [index, { phis }] of block.successors.entries()) if (phis.length > 0) block.splitEdge(index);
  }
  putInOrder(routine);
  keepLoopsTogether(routine);
}

function conditionOf(value: Value): Value | undefined {
  const condition = value.op === 'xor' && value.inputs[1].is(1) ? value.inputs[0] : value;
  return condition.isComparison ? condition : undefined;
}

/** A branch makes its own comparison, and needs no byte for it. */
function valuesNeededAsBytes({ phis, values, exit, operand }: Block): Value[] {
  const inputs = [...phis, ...values].flatMap((value) =>
    value.op === 'xor' && conditionOf(value) ? [] : value.inputs,
  );
  return operand && (exit === 'return' || !operand.isComparison) ? [...inputs, operand] : inputs;
}

function splitAround(value: Value): [before: Block, after: Block] {
  const block = value.block as Block;
  return [block, block.splitAt(block.values.indexOf(value) + 1)];
}

function setByBranch(value: Value): void {
  const condition = conditionOf(value) as Value;
  const [block, after] = splitAround(value);
  const test = new Value(condition.op, 1, [...condition.inputs]);
  test.origin = value.origin;
  test.block = block;
  block.values.push(test);
  const sides = [new Block(), new Block()];
  block.leave('branch', test, sides);
  for (const side of sides) side.jump(after);
  const outcomes = condition === value ? [1, 0] : [0, 1];
  value.replacement = after.addPhi(
    1,
    outcomes.map((outcome) => constant(outcome, 1)),
  );
  value.replacement.bits = 1;
}

// while (--count >= 0) value <<= 1;
function shiftInLoop(value: Value): void {
  const [block, after] = splitAround(value);
  const [head, body] = [new Block(), new Block()];
  const [shifted, count] = value.inputs.map((input) => head.addPhi(input.size, [input]));
  shifted.bits = value.op === 'shiftRight' ? bitsUpTo(value.inputs[0].bits, value.size) : shifted.bits;
  const [inHead, inBody] = [head, body].map((each) => Object.assign(new Emitter(each, fold), { origin: value.origin }));
  count.inputs.push(inHead.binary('add', count, -1));
  shifted.inputs.push(inBody.binary(value.op, shifted, 1));
  block.jump(head);
  head.leave('branch', inHead.compare('less', count.inputs[1], 0), [after, body]);
  body.jump(head);
  value.replacement = shifted;
}

/** The members of an item of an array are reached from one pointer, and a small offset is left to the instruction. */
function shareBases(routine: Routine): void {
  const families = new Map<Value, Value[]>();
  for (const access of routine.values.filter((value) => value.access)) {
    const { base, offset } = splitAddress(access.inputs[0]);
    if (base && offset.symbol && access.access?.space === 'ram') addTo(families, base, access);
    else if (base && offset.isNumber && offset.number <= FURTHEST_DISPLACEMENT && access.access?.space !== 'either') {
      access.inputs[0] = base;
      access.number = offset.number;
    }
  }
  for (const [base, accesses] of families) {
    const offsetOf = (access: Value) => access.inputs[0].inputs[1];
    let waiting = accesses.toSorted((a, b) => offsetOf(a).number - offsetOf(b).number);
    while (waiting.length > 0) {
      const lowest = offsetOf(waiting[0]);
      const isNear = (each: Value) =>
        offsetOf(each).symbol === lowest.symbol && offsetOf(each).number - lowest.number <= FURTHEST_DISPLACEMENT;
      const near = waiting.filter(isNear);
      waiting = waiting.filter((each) => !isNear(each));
      if (new Set(near.map(({ inputs }) => inputs[0])).size === 1) continue;
      const [own] = near[0].inputs;
      const pointer = near.every((each) => comesBefore(own, each))
        ? own
        : insertBefore(near, new Value('add', 2, [base, lowest]));
      for (const access of near) {
        access.number = offsetOf(access).number - lowest.number;
        access.inputs[0] = pointer;
      }
    }
  }
}

function comesBefore(first: Value, second: Value): boolean {
  const block = second.block as Block;
  if (first.block !== block) return first.block?.dominates(block) === true;
  return block.values.indexOf(first) < block.values.indexOf(second);
}

/** Puts a value in the last place that comes before all its users. */
function insertBefore(users: readonly Value[], value: Value): Value {
  const block = users.map((user) => user.block as Block).reduce(commonDominator);
  const first = block.values.findIndex((each) => users.includes(each));
  block.values.splice(first < 0 ? block.values.length : first, 0, value);
  value.block = block;
  value.origin = users[0].origin;
  return value;
}

/** Orders the blocks so that what leaves a loop comes after all of it. */
function keepLoopsTogether(routine: Routine): void {
  const loops = loopsOf(routine);
  putInOrder(routine, (block) => {
    const loop = loops.find(({ blocks }) => blocks.has(block));
    const leavesFirst = block.exit === 'branch' && loop && !loop.blocks.has(block.successors[0]);
    return leavesFirst ? block.successors.toReversed() : block.successors;
  });
}
