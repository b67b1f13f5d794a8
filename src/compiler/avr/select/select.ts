// Chooses the steps for each value of a routine.
import { BIT_IO_END, IO_START } from '../chips.ts';
import type { Condition, Instruction } from '../machine/instructions.ts';
import { NOWHERE } from '../machine/registers.ts';
import { type CodeBlock, HOT, type Unit } from '../machine/unit.ts';
import { isCall, runtimeUnit, signatureOf } from '../runtime/calls.ts';
import { isPowerOfTwo, trailingZeros } from '../ssa/bits.ts';
import { neededSize } from '../ssa/fold.ts';
import { type Block, constant, type Routine, type Value } from '../ssa/graph.ts';
import { loopsOf } from '../ssa/order.ts';
import type { Immediate } from '../symbols.ts';
import { add, bitwise, multiply, multiplyBytes, shiftLeft, shiftRight, signOf, subtract } from './arithmetic.ts';
import { type Byte, isLiteral, literal, NOUGHT, type Selection, type Step, StepWriter } from './steps.ts';

const HEAVIEST = 200;

/** A loop that calls spends its time in the calls, so there a word is still mostly flash. */
function weightsOf(routine: Routine): Map<Block, number> {
  const weights = new Map(routine.blocks.map((block) => [block, 1]));
  for (const { blocks } of loopsOf(routine)) {
    const factor = [...blocks].some(({ values }) => values.some(isCall)) ? 1.3 : HOT + 1;
    for (const block of blocks) weights.set(block, Math.min((weights.get(block) ?? 1) * factor, HEAVIEST));
  }
  return weights;
}

function bytesOfConstant({ size, number, symbol }: Value, isNegated = false): Byte[] {
  return Array.from({ length: size }, (_, byte) =>
    symbol
      ? { k: { symbol, offset: number, byte, isNegated } }
      : literal((isNegated ? -number : number) >>> (byte * 8)),
  );
}

const addressOf = ({ symbol, number }: Value, offset: number): Immediate =>
  symbol ? { symbol, offset: number + offset } : (number + offset) & 0xffff;

export class Selector {
  private readonly out = new StepWriter();
  private readonly bytes = new Map<Value, Byte[]>();
  /** Each way into a block leaves a phi's value in registers of the phi's own, so that no two copies can clash. */
  private readonly arrivals = new Map<Value, number[]>();

  constructor(
    private readonly routine: Routine,
    private readonly units: ReadonlyMap<Routine, Unit>,
  ) {}

  select(): Selection {
    const { routine, out } = this;
    const weights = weightsOf(routine);
    const blocks = routine.blocks.map(
      (block): CodeBlock<Step> => ({
        items: [],
        exit: block.exit,
        condition: 'brne',
        successors: [],
        weight: weights.get(block) ?? 1,
      }),
    );
    for (const phi of routine.blocks.flatMap(({ phis }) => phis)) this.arrivals.set(phi, out.fresh(phi.size));
    out.origin = routine.origin;
    for (const block of routine.blocks) {
      const code = blocks[block.index];
      out.steps = code.items;
      code.successors = block.successors.map(({ index }) => blocks[index]);
      if (block.index === 0) this.enter();
      for (const phi of block.phis) this.define(phi, out.copy(this.arrivals.get(phi) ?? []));
      for (const value of block.values.filter(({ isComparison }) => !isComparison)) {
        out.origin = value.origin ?? out.origin;
        this.define(value, this.compute(value));
      }
      if (block.exit === 'branch') code.condition = this.test(block.operand as Value);
      else if (block.exit === 'jump') this.passPhis(block);
      else if (block.exit === 'return')
        out.add('return', [], block.operand ? this.of(block.operand) : [], { hasEffect: true });
    }
    return { blocks, registerCount: out.registerCount };
  }

  private define(value: Value, bytes: readonly Byte[]): void {
    this.bytes.set(
      value,
      bytes.slice(0, value.size).map((byte, index) => ((value.bits >>> (index * 8)) & 0xff ? byte : NOUGHT)),
    );
  }

  private of(value: Value): Byte[] {
    return this.bytes.get(value) ?? bytesOfConstant(value);
  }

  private enter(): void {
    const registers = this.routine.parameters.map(({ size }) => this.out.fresh(size));
    this.out.add('enter', registers.flat(), [], { hasEffect: true });
    for (const [index, parameter] of this.routine.parameters.entries())
      this.define(parameter, this.out.copy(registers[index]));
  }

  private passPhis(block: Block): void {
    const [target] = block.successors;
    for (const phi of target.phis) {
      const input = phi.inputs[target.predecessors.indexOf(block)];
      for (const [index, register] of (this.arrivals.get(phi) ?? []).entries()) {
        if (input.op === 'anything') this.out.add('define', [register], []);
        else this.out.add('mov', [register], [this.of(input)[index]]);
      }
    }
  }

  private compute(value: Value): Byte[] {
    const { out } = this;
    const { op, size, inputs } = value;
    const signature = signatureOf(value);
    if (signature) {
      const operands = signature[1].flatMap(({ length }, index) => this.widened(inputs[index], length, true));
      return this.call(runtimeUnit(signature), operands, value);
    }
    const [a, b] = inputs;
    switch (op) {
      case 'add':
        return b.op === 'constant'
          ? subtract(out, this.of(a), bytesOfConstant(b, true))
          : add(out, ...this.spentFirst(value));
      case 'subtract':
        return subtract(out, this.of(a), this.of(b));
      case 'multiply':
        return this.product(a, b);
      case 'and':
      case 'or':
      case 'xor':
        return bitwise(out, op === 'xor' ? 'eor' : op, ...this.spentFirst(value), b.isNumber ? a.bits : -1);
      case 'shiftLeft':
        return shiftLeft(out, this.of(a), b.number);
      case 'shiftRight':
      case 'shiftSigned':
        return shiftRight(out, this.of(a), b.number, op === 'shiftSigned');
      case 'extend':
      case 'extendSigned':
      case 'cut':
        return this.widened(a, size, op === 'extendSigned');
      case 'load':
        return this.load(a, size, value);
      case 'store':
        return this.store(a, this.of(b), value);
      case 'call':
        return this.call(
          this.units.get(value.callee as Routine) as Unit,
          inputs.flatMap((input) => this.of(input)),
          value,
        );
      case 'setBits':
      case 'clearBits':
        return this.changeBits(value);
      case 'disableInterrupts':
        return this.plain({ op: 'cli' });
      case 'enableInterrupts':
        return this.plain({ op: 'sei' });
      case 'sleep':
        return this.plain({ op: 'sei' }, { op: 'sleep' });
      default:
        throw new Error(`No instruction was chosen for ${op}.`);
    }
  }

  private plain(...instructions: Instruction[]): Byte[] {
    for (const instruction of instructions) this.out.add('plain', [], [], { instruction, hasEffect: true });
    return [];
  }

  private widened(value: Value, size: number, isSigned: boolean): Byte[] {
    const bytes = this.of(value);
    const fill = isSigned && size > value.size ? signOf(this.out, bytes[value.size - 1]) : NOUGHT;
    return Array.from({ length: size }, (_, index) => bytes[index] ?? fill);
  }

  /** The operands of an operation that may take them either way, first the one that is best changed in place. */
  private spentFirst(value: Value): [Byte[], Byte[]] {
    const merit = (input: Value) => {
      if (input.op === 'constant') return -1;
      if (input.op === 'phi' && input.inputs.includes(value)) return 3;
      const isSpent = input.uses === 1 && (input.block === value.block || !input.block);
      return isSpent ? (input.op === 'extend' || input.op === 'cut' ? 1 : 2) : 0;
    };
    const [a, b] = value.inputs;
    return merit(b) > merit(a) ? [this.of(b), this.of(a)] : [this.of(a), this.of(b)];
  }

  private product(a: Value, b: Value): Byte[] {
    const [left, right] = [this.of(a), this.of(b)];
    const fitsByte = (value: Value, isSigned: boolean) => neededSize(value, isSigned) === 1;
    if (a.size === 2 && !(fitsByte(a, false) && fitsByte(b, false))) {
      if (fitsByte(a, true) && fitsByte(b, true)) return multiplyBytes(this.out, 'muls', left[0], right[0]);
      if (fitsByte(a, true) && fitsByte(b, false)) return multiplyBytes(this.out, 'mulsu', left[0], right[0]);
      if (fitsByte(a, false) && fitsByte(b, true)) return multiplyBytes(this.out, 'mulsu', right[0], left[0]);
    }
    return multiply(this.out, left, right);
  }

  private load(address: Value, size: number, { access, number, isVolatile: hasEffect }: Value): number[] {
    const registers = this.out.fresh(size);
    if (access?.space !== 'flash' && address.op === 'constant') {
      for (const [index, register] of registers.entries())
        this.out.add('lds', [register], [], { k: addressOf(address, index), hasEffect });
    } else
      this.out.add(access?.space === 'flash' ? 'loadFlash' : 'load', [...registers], this.of(address), {
        k: number,
        hasEffect,
      });
    return registers;
  }

  private store(address: Value, bytes: Byte[], { number }: Value): Byte[] {
    if (address.op !== 'constant')
      this.out.add('store', [], [...this.of(address), ...bytes], { k: number, hasEffect: true });
    else
      for (const [index, byte] of bytes.entries())
        this.out.add('sts', [], [byte], { k: addressOf(address, index), hasEffect: true });
    return [];
  }

  private changeBits(value: Value): Byte[] {
    const [address, mask] = value.inputs;
    const sets = value.op === 'setBits';
    const isReached = address.isNumber && address.number >= IO_START && address.number < BIT_IO_END;
    if (isReached && mask.isNumber && isPowerOfTwo(mask.number)) {
      return this.plain({ op: sets ? 'sbi' : 'cbi', k: address.number - IO_START, b: trailingZeros(mask.number) });
    }
    const io = Object.assign(constant(0, 1), { access: { space: 'io' } });
    const operand = sets ? this.of(mask) : bitwise(this.out, 'eor', this.of(mask), [literal(255)], -1);
    return this.store(address, bitwise(this.out, sets ? 'or' : 'and', this.load(address, 1, io), operand, -1), io);
  }

  private call(callee: Unit, operands: Byte[], { hasEffect }: Value): Byte[] {
    const results = this.out.fresh(callee.results.length);
    const wanted = operands.map((byte, index) => (callee.parameters[index] === NOWHERE ? NOUGHT : byte));
    this.out.add('call', [...results], wanted, { callee, hasEffect });
    return results;
  }

  /** Sets the flags, and returns the branch that is taken when the condition holds. */
  private test(condition: Value): Condition {
    this.out.origin = condition.origin ?? this.out.origin;
    if (!condition.isComparison) {
      this.out.add('cp', [], [this.of(condition)[0], NOUGHT]);
      return 'brne';
    }
    const [a, b] = condition.inputs;
    const isOneBit =
      condition.op === 'equal' && a.op === 'and' && a.inputs[1].isNumber && isPowerOfTwo(a.inputs[1].number);
    if (b.is(0) && (isOneBit || condition.op === 'less')) {
      const place = isOneBit ? trailingZeros(a.inputs[1].number) : a.size * 8 - 1;
      this.out.add('bst', [], [this.of(isOneBit ? a.inputs[0] : a)[place >> 3]], { k: place & 7 });
      return isOneBit ? 'brtc' : 'brts';
    }
    const pairs = this.of(a).map((byte, index) => [byte, this.of(b)[index]]);
    // The lowest bytes of a limit decide nothing while they are 0.
    while (condition.op !== 'equal' && pairs.length > 1 && isLiteral(pairs[0][1], 0)) pairs.shift();
    const matters = (bytes: Byte[], index: number) =>
      !bytes.every((byte) => isLiteral(byte, 0)) || (index === pairs.length - 1 && condition.op === 'less');
    const compared = pairs.some(matters) ? pairs.filter(matters) : [pairs[0]];
    for (const [index, bytes] of compared.entries()) this.out.add(index === 0 ? 'cp' : 'cpc', [], bytes);
    return condition.op === 'equal' ? 'breq' : condition.op === 'below' ? 'brlo' : 'brlt';
  }
}
