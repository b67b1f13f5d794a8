// The form that the optimiser works on: blocks of values that are each assigned once. A value is 1, 2 or 4 bytes with no
// sign of its own. Nothing lists a value's users: a value that is replaced points at its replacement until the next sweep.
import type { Origin } from '../origin.ts';
import type { DataSymbol } from '../symbols.ts';

export type IntegerOp =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'and'
  | 'or'
  | 'xor'
  | 'shiftLeft'
  | 'shiftRight'
  | 'shiftSigned'
  | 'divide'
  | 'remainder'
  | 'divideSigned'
  | 'remainderSigned';
export type ResizeOp = 'extend' | 'extendSigned' | 'cut';
/** Each gives a byte that is 0 or 1. The other comparisons swap the inputs, or `xor` the result with 1. */
export type CompareOp = 'equal' | 'below' | 'less';
export type FloatOp =
  | 'floatAdd'
  | 'floatSubtract'
  | 'floatMultiply'
  | 'floatDivide'
  | 'floatLess'
  | 'floatEqual'
  | 'floatFromSigned'
  | 'floatFromUnsigned'
  | 'floatToInteger';
/** Each has no result, but for a call that gives one. */
type EffectOp =
  | 'store'
  | 'call'
  | 'clear'
  | 'copy'
  | 'abandon'
  | 'setBits'
  | 'clearBits'
  | 'disableInterrupts'
  | 'enableInterrupts'
  | 'sleep'
  | 'pause';
export type Op =
  IntegerOp | ResizeOp | CompareOp | FloatOp | EffectOp | 'constant' | 'anything' | 'parameter' | 'phi' | 'load';

/** The bytes of a symbol that an access stays within. */
export interface Region {
  readonly symbol: DataSymbol;
  readonly start: number;
  readonly end: number;
}

export interface Access {
  /** 'io' is a register of the chip, at its data address. */
  readonly space: 'ram' | 'flash' | 'either' | 'io';
  /** Missing for an access through a pointer. */
  readonly region?: Region;
}

export const maskOf = (size: number): number => (size === 4 ? 0xffffffff : (1 << (size * 8)) - 1);
export const signBitOf = (size: number): number => (1 << (size * 8 - 1)) >>> 0;
export const wrap = (number: number, size: number): number => (number & maskOf(size)) >>> 0;
export const signed = (number: number, size: number): number => (number << (32 - size * 8)) >> (32 - size * 8);

export class Value {
  /** A constant's bits, or its offset from `symbol`. For a load or a store, what is added to the address. */
  number = 0;
  symbol?: DataSymbol = undefined;
  access?: Access = undefined;
  callee?: Routine = undefined;
  /** Missing for a constant and a parameter. */
  block?: Block = undefined;
  /** The procedure whose source this came from, wherever it has been inlined. */
  origin?: Origin = undefined;
  replacement?: Value = undefined;
  /** The bits that may be set. */
  bits: number;
  /** As of the last sweep. */
  uses = 0;
  /** Tells values apart within one pass. */
  id = 0;

  constructor(
    readonly op: Op,
    public size: number,
    public inputs: Value[] = [],
  ) {
    this.bits = maskOf(size);
  }

  copyFor(block: Block): Value {
    const copy = new Value(this.op, this.size, this.inputs);
    copy.number = this.number;
    copy.access = this.access;
    copy.callee = this.callee;
    copy.origin = this.origin;
    copy.bits = this.bits;
    copy.block = block;
    return copy;
  }

  get isNumber(): boolean {
    return this.op === 'constant' && !this.symbol;
  }

  is(number: number): boolean {
    return this.isNumber && this.number === number;
  }

  get isNotNegative(): boolean {
    return this.bits < signBitOf(this.size);
  }

  get isVolatile(): boolean {
    return this.access?.space === 'io' || this.access?.region?.symbol.isVolatile === true;
  }

  get hasEffect(): boolean {
    return this.op === 'load' ? this.isVolatile : this.size === 0 || this.op === 'call';
  }

  get isComparison(): boolean {
    return this.op === 'equal' || this.op === 'below' || this.op === 'less';
  }
}

export function constant(number: number, size: number, symbol?: DataSymbol): Value {
  const value = new Value('constant', size);
  value.number = wrap(number, size);
  value.symbol = symbol;
  if (!symbol) value.bits = value.number;
  return value;
}

export function current(value: Value): Value {
  let latest = value;
  while (latest.replacement) latest = latest.replacement;
  return latest;
}

export function isSame(a: Value, b: Value): boolean {
  return a === b || (a.op === 'constant' && b.op === 'constant' && a.number === b.number && a.symbol === b.symbol);
}

/** An address as a value that varies, if there is one, plus a constant. */
export function splitAddress(address: Value): { base?: Value; offset: Value } {
  if (address.op === 'constant') return { offset: address };
  const isSum = address.op === 'add' && address.inputs[1].op === 'constant';
  return isSum ? { base: address.inputs[0], offset: address.inputs[1] } : { base: address, offset: constant(0, 2) };
}

export class Block {
  /** Each has an input for each predecessor, in their order. */
  phis: Value[] = [];
  values: Value[] = [];
  /** A branch goes to its first successor when `operand` is 1. Nothing runs past a 'stop'. */
  exit: 'jump' | 'branch' | 'return' | 'stop' = 'stop';
  operand?: Value = undefined;
  successors: Block[] = [];
  predecessors: Block[] = [];
  /** Its place in the routine's order. */
  index = 0;
  dominator?: Block = undefined;

  jump(target: Block): void {
    this.leave('jump', undefined, [target]);
  }

  leave(exit: Block['exit'], operand: Value | undefined, successors: Block[] = []): void {
    this.exit = exit;
    this.operand = operand;
    this.successors = successors;
    for (const successor of successors) successor.predecessors.push(this);
  }

  addPhi(size: number, inputs: Value[]): Value {
    const phi = new Value('phi', size, inputs);
    phi.block = this;
    this.phis.push(phi);
    return phi;
  }

  removePredecessor(predecessor: Block): void {
    const index = this.predecessors.lastIndexOf(predecessor);
    this.predecessors.splice(index, 1);
    for (const phi of this.phis) phi.inputs.splice(index, 1);
  }

  /** Gives its way out to another block, which has none. */
  handExitTo(heir: Block): void {
    heir.exit = this.exit;
    heir.operand = this.operand;
    heir.successors = this.successors;
    for (const { predecessors } of this.successors) predecessors[predecessors.indexOf(this)] = heir;
    this.leave('stop', undefined);
  }

  /** Moves the values from `index` on, and the way out, to a new block. */
  splitAt(index: number): Block {
    const rest = new Block();
    rest.values = this.values.splice(index);
    for (const value of rest.values) value.block = rest;
    this.handExitTo(rest);
    return rest;
  }

  /** Puts an empty block on the edge to a successor. */
  splitEdge(index: number): Block {
    const target = this.successors[index];
    const middle = new Block();
    middle.exit = 'jump';
    middle.successors = [target];
    middle.predecessors = [this];
    target.predecessors[target.predecessors.indexOf(this)] = middle;
    this.successors[index] = middle;
    return middle;
  }

  dominates(other: Block): boolean {
    let block: Block | undefined = other;
    while (block && block.index > this.index) block = block.dominator;
    return block === this;
  }
}

export class Routine {
  parameters: Value[] = [];
  /** The first is the entry, and nothing jumps to it. At most one returns. */
  blocks: Block[] = [new Block()];
  /** The bytes of structs and arrays that a recursive routine keeps on the stack. */
  frameBytes = 0;
  /** The bits that its result may have set. */
  resultBits = 0xffffffff;
  /** Whether it is part of a cycle of calls. */
  isRecursive = false;

  constructor(
    readonly name: string,
    readonly origin: Origin,
    public resultSize: number,
    /** An 'attempt' is the body of one, which `abandon` returns from. */
    public role: 'plain' | 'main' | 'interrupt' | 'attempt' = 'plain',
  ) {}

  get values(): Value[] {
    return this.blocks.flatMap((block) => block.values);
  }

  get calls(): Value[] {
    return this.blocks.flatMap((block) => block.values.filter((value) => value.op === 'call'));
  }

  get callees(): Routine[] {
    return this.calls.map((call) => call.callee as Routine);
  }
}
