// Instructions before registers are given out. A step works on single bytes, each a virtual register or a literal, and
// may name any of them anywhere: the rewriter finds a way.

import type { Instruction } from '../machine/instructions.ts';
import type { CodeBlock, Unit } from '../machine/unit.ts';
import type { Origin } from '../origin.ts';
import type { Immediate } from '../symbols.ts';

export interface Literal {
  readonly k: Immediate;
}

export type Byte = number | Literal;

/** The virtual registers below this are the real ones. Steps name only the product's. */
export const FIRST_VIRTUAL = 32;

export const literal = (number: number): Literal => ({ k: number & 0xff });
export const NOUGHT = literal(0);
export const isLiteral = (byte: Byte, number?: number): byte is Literal =>
  typeof byte !== 'number' && (number === undefined || byte.k === number);

export type BinaryStep = 'add' | 'adc' | 'sub' | 'sbc' | 'and' | 'or' | 'eor';
export type UnaryStep = 'com' | 'neg' | 'swap' | 'asr' | 'lsr' | 'ror';

export interface Step {
  readonly op:
    | BinaryStep
    | UnaryStep
    | ('cp' | 'cpc' | 'bst' | 'mul' | 'muls' | 'mulsu' | 'mov')
    /** Gives a register a value that does not matter. */
    | 'define'
    /** At the address `k`. */
    | ('lds' | 'sts')
    /** At `k` past the pointer, which is the first two bytes that are read. */
    | ('load' | 'loadFlash' | 'store')
    /** Just `instruction`. */
    | 'plain'
    | ('enter' | 'call' | 'return');
  /** A step that changes a register in place also reads it, first. */
  writes: number[];
  reads: Byte[];
  readonly k?: Immediate;
  readonly instruction?: Instruction;
  readonly callee?: Unit;
  /** Whether it must run even if nothing reads what it writes. */
  readonly hasEffect?: boolean;
  readonly origin?: Origin;
}

export interface Selection {
  readonly blocks: CodeBlock<Step>[];
  readonly registerCount: number;
}

export class StepWriter {
  steps: Step[] = [];
  origin?: Origin;
  registerCount = FIRST_VIRTUAL;

  fresh(count: number): number[] {
    const registers: number[] = [];
    while (registers.length < count) registers.push(this.registerCount++);
    return registers;
  }

  add(
    op: Step['op'],
    writes: number[],
    reads: Byte[],
    { k, instruction, callee, hasEffect }: Partial<Step> = {},
  ): void {
    this.steps.push({ op, writes, reads, k, instruction, callee, hasEffect, origin: this.origin });
  }

  /** New registers that hold the same, for steps that work in place. */
  copy(bytes: readonly Byte[]): number[] {
    const copies = this.fresh(bytes.length);
    for (const [index, byte] of bytes.entries()) this.add('mov', [copies[index]], [byte]);
    return copies;
  }

  change(op: BinaryStep | UnaryStep, register: number, ...operand: Byte[]): void {
    this.add(op, [register], [register, ...operand]);
  }

  /** All ones if the carry is set, and otherwise 0. */
  spreadCarry(): number {
    const [register] = this.fresh(1);
    this.add('define', [register], []);
    this.change('sbc', register, register);
    return register;
  }
}
