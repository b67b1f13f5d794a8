// The instructions that the back end uses: how each is written and encoded, and what it reads and changes.
// The bit patterns are those of Microchip's AVR Instruction Set Manual.

import { sum } from '../flow.ts';
import type { Origin } from '../origin.ts';
import { type Immediate, keyOfImmediate } from '../symbols.ts';
import { FLAGS, PRODUCT, pair, X, Z } from './registers.ts';
import type { CallSite, Unit } from './unit.ts';

/**
 * In what is read and written, `d` and `r` are the registers and `D` and `R` the pairs that they start. `F` is the flags,
 * `P` the product, and `!` anything else that must not be lost.
 */
type Form = readonly [syntax: string, pattern: string, reads: string, writes: string];

export const FORMS = {
  add: ['add d, r', '0000 11rd dddd rrrr', 'dr', 'dF'],
  adc: ['adc d, r', '0001 11rd dddd rrrr', 'drF', 'dF'],
  sub: ['sub d, r', '0001 10rd dddd rrrr', 'dr', 'dF'],
  sbc: ['sbc d, r', '0000 10rd dddd rrrr', 'drF', 'dF'],
  and: ['and d, r', '0010 00rd dddd rrrr', 'dr', 'dF'],
  or: ['or d, r', '0010 10rd dddd rrrr', 'dr', 'dF'],
  eor: ['eor d, r', '0010 01rd dddd rrrr', 'dr', 'dF'],
  cp: ['cp d, r', '0001 01rd dddd rrrr', 'dr', 'F'],
  cpc: ['cpc d, r', '0000 01rd dddd rrrr', 'drF', 'F'],
  cpse: ['cpse d, r', '0001 00rd dddd rrrr', 'dr', '!'],
  mov: ['mov d, r', '0010 11rd dddd rrrr', 'r', 'd'],
  movw: ['movw d, r', '0000 0001 dddd rrrr', 'R', 'D'],
  mul: ['mul d, r', '1001 11rd dddd rrrr', 'dr', 'PF'],
  muls: ['muls d, r', '0000 0010 dddd rrrr', 'dr', 'PF'],
  mulsu: ['mulsu d, r', '0000 0011 0ddd 0rrr', 'dr', 'PF'],
  ldi: ['ldi d, k', '1110 kkkk dddd kkkk', '', 'd'],
  subi: ['subi d, k', '0101 kkkk dddd kkkk', 'd', 'dF'],
  sbci: ['sbci d, k', '0100 kkkk dddd kkkk', 'dF', 'dF'],
  andi: ['andi d, k', '0111 kkkk dddd kkkk', 'd', 'dF'],
  ori: ['ori d, k', '0110 kkkk dddd kkkk', 'd', 'dF'],
  cpi: ['cpi d, k', '0011 kkkk dddd kkkk', 'd', 'F'],
  adiw: ['adiw d, k', '1001 0110 kkdd kkkk', 'D', 'DF'],
  sbiw: ['sbiw d, k', '1001 0111 kkdd kkkk', 'D', 'DF'],
  com: ['com d', '1001 010d dddd 0000', 'd', 'dF'],
  neg: ['neg d', '1001 010d dddd 0001', 'd', 'dF'],
  swap: ['swap d', '1001 010d dddd 0010', 'd', 'd'],
  inc: ['inc d', '1001 010d dddd 0011', 'd', 'dF'],
  dec: ['dec d', '1001 010d dddd 1010', 'd', 'dF'],
  asr: ['asr d', '1001 010d dddd 0101', 'd', 'dF'],
  lsr: ['lsr d', '1001 010d dddd 0110', 'd', 'dF'],
  ror: ['ror d', '1001 010d dddd 0111', 'dF', 'dF'],
  push: ['push r', '1001 001r rrrr 1111', 'r', '!'],
  pop: ['pop d', '1001 000d dddd 1111', '', 'd!'],
  lds: ['lds d, k', '1001 000d dddd 0000 kkkk kkkk kkkk kkkk', '', 'd'],
  sts: ['sts k, r', '1001 001r rrrr 0000 kkkk kkkk kkkk kkkk', 'r', '!'],
  ldX: ['ld d, X', '1001 000d dddd 1100', 'X', 'd'],
  'ldX+': ['ld d, X+', '1001 000d dddd 1101', 'X', 'dX'],
  'ldZ+': ['ld d, Z+', '1001 000d dddd 0001', 'Z', 'dZ'],
  lddY: ['ldd d, Y+k', '10k0 kk0d dddd 1kkk', '', 'd'],
  lddZ: ['ldd d, Z+k', '10k0 kk0d dddd 0kkk', 'Z', 'd'],
  stX: ['st X, r', '1001 001r rrrr 1100', 'rX', '!'],
  'stX+': ['st X+, r', '1001 001r rrrr 1101', 'rX', 'X!'],
  'stZ+': ['st Z+, r', '1001 001r rrrr 0001', 'rZ', 'Z!'],
  stdY: ['std Y+k, r', '10k0 kk1r rrrr 1kkk', 'r', '!'],
  stdZ: ['std Z+k, r', '10k0 kk1r rrrr 0kkk', 'rZ', '!'],
  lpm: ['lpm d, Z', '1001 000d dddd 0100', 'Z', 'd'],
  'lpm+': ['lpm d, Z+', '1001 000d dddd 0101', 'Z', 'dZ'],
  in: ['in d, k', '1011 0kkd dddd kkkk', '', 'd!'],
  out: ['out k, r', '1011 1kkr rrrr kkkk', 'r', '!'],
  sbi: ['sbi k, b', '1001 1010 kkkk kbbb', '', '!'],
  cbi: ['cbi k, b', '1001 1000 kkkk kbbb', '', '!'],
  sbis: ['sbis k, b', '1001 1011 kkkk kbbb', '', '!'],
  sbic: ['sbic k, b', '1001 1001 kkkk kbbb', '', '!'],
  sbrs: ['sbrs r, b', '1111 111r rrrr 0bbb', 'r', '!'],
  sbrc: ['sbrc r, b', '1111 110r rrrr 0bbb', 'r', '!'],
  bst: ['bst r, b', '1111 101r rrrr 0bbb', 'r', 'F'],
  bld: ['bld d, b', '1111 100d dddd 0bbb', 'dF', 'd'],
  sec: ['sec', '1001 0100 0000 1000', '', 'F'],
  clc: ['clc', '1001 0100 1000 1000', '', 'F'],
  clt: ['clt', '1001 0100 1110 1000', '', 'F'],
  sei: ['sei', '1001 0100 0111 1000', '', '!'],
  cli: ['cli', '1001 0100 1111 1000', '', '!'],
  sleep: ['sleep', '1001 0101 1000 1000', '', '!'],
  ret: ['ret', '1001 0101 0000 1000', '', '!'],
  reti: ['reti', '1001 0101 0001 1000', '', '!'],
  // Only the linker makes these, from 'goto', 'gosub' and 'branch'. `k` counts words.
  rjmp: ['rjmp k', '1100 kkkk kkkk kkkk', '', '!'],
  rcall: ['rcall k', '1101 kkkk kkkk kkkk', '', '!'],
  jmp: ['jmp k', '1001 0100 0000 1100 kkkk kkkk kkkk kkkk', '', '!'],
  call: ['call k', '1001 0100 0000 1110 kkkk kkkk kkkk kkkk', '', '!'],
  brlo: ['brlo k', '1111 00kk kkkk k000', 'F', '!'],
  brsh: ['brsh k', '1111 01kk kkkk k000', 'F', '!'],
  breq: ['breq k', '1111 00kk kkkk k001', 'F', '!'],
  brne: ['brne k', '1111 01kk kkkk k001', 'F', '!'],
  brmi: ['brmi k', '1111 00kk kkkk k010', 'F', '!'],
  brpl: ['brpl k', '1111 01kk kkkk k010', 'F', '!'],
  brlt: ['brlt k', '1111 00kk kkkk k100', 'F', '!'],
  brge: ['brge k', '1111 01kk kkkk k100', 'F', '!'],
  brts: ['brts k', '1111 00kk kkkk k110', 'F', '!'],
  brtc: ['brtc k', '1111 01kk kkkk k110', 'F', '!'],
} as const satisfies Record<string, Form>;

export type Mnemonic = keyof typeof FORMS;
export type Condition = Extract<Mnemonic, `br${string}`>;
export type Skip = 'sbrs' | 'sbrc' | 'sbis' | 'sbic';

const OPPOSITES: readonly (Condition | Skip)[] = [
  ...(['brlo', 'brsh', 'breq', 'brne', 'brmi', 'brpl', 'brlt', 'brge', 'brts', 'brtc'] as const),
  ...(['sbrs', 'sbrc', 'sbis', 'sbic'] as const),
];

export function opposite<Test extends Condition | Skip>(test: Test): Test {
  return OPPOSITES[OPPOSITES.indexOf(test) ^ 1] as Test;
}

export interface Label {
  readonly name?: string;
}

/**
 * The linker picks the shortest form of a 'goto', a 'gosub' and a 'branch'. Nothing runs past a 'stop'. A 'save' and a
 * 'restore' stand round a call until it is known what must be pushed there.
 */
export type Pseudo = 'label' | 'goto' | 'gosub' | 'branch' | 'stop' | 'save' | 'restore';

export interface Instruction {
  readonly op: Mnemonic | Pseudo;
  readonly d?: number;
  readonly r?: number;
  readonly k?: Immediate;
  readonly b?: number;
  readonly label?: Label;
  readonly condition?: Condition;
  readonly callee?: Unit;
  readonly site?: CallSite;
  /** For a call that may come back to the routine that makes it. */
  readonly isRecursive?: boolean;
  readonly isVolatile?: boolean;
  /** For the write that moves the stack pointer: the bytes that it takes, or gives back. */
  readonly stackBytes?: number;
  readonly origin?: Origin;
  /** Whether it lies where a few more cycles would be felt. */
  readonly isHot?: boolean;
}

/** The letters of a form, as masks: `d` and `r` are yet to be shifted to their registers. */
interface Touched {
  readonly d: number;
  readonly r: number;
  readonly fixed: number;
}

function touchedBy(letters: string): Touched {
  const maskOf = (masks: Record<string, number>) => sum(letters, (letter) => masks[letter] ?? 0);
  return {
    d: maskOf({ d: 1, D: 3 }),
    r: maskOf({ r: 1, R: 3 }),
    fixed: maskOf({ F: FLAGS, X: pair(X), Z: pair(Z), P: pair(PRODUCT) }),
  };
}

const EFFECTS = new Map(
  Object.entries(FORMS).map(([op, [, , reads, writes]]) => [
    op,
    { reads: touchedBy(reads), writes: touchedBy(writes), isKept: writes.includes('!') },
  ]),
);

function maskFor(touched: Touched | undefined, d = 0, r = 0): number {
  return touched ? (touched.d << d) | (touched.r << r) | touched.fixed : 0;
}

export function readsOf({ op, d, r, callee }: Instruction): number {
  if (callee) return callee.reads;
  // A register less itself does not depend on what it held.
  return op === 'sbc' && d === r ? FLAGS : maskFor(EFFECTS.get(op)?.reads, d, r);
}

export function writesOf({ op, d, r, callee }: Instruction): number {
  return callee ? callee.clobbers | FLAGS : maskFor(EFFECTS.get(op)?.writes, d, r);
}

export function hasEffect({ op, isVolatile }: Instruction): boolean {
  return isVolatile || (EFFECTS.get(op)?.isKept ?? true);
}

export function isSkip({ op }: Instruction): boolean {
  return op === 'cpse' || op === 'sbrs' || op === 'sbrc' || op === 'sbis' || op === 'sbic';
}

export function endsFlow({ op }: Instruction): boolean {
  return op === 'goto' || op === 'ret' || op === 'reti' || op === 'stop';
}

/** With jumps and calls at their shortest. */
export function wordsOf({ op }: Instruction): number {
  if (op === 'label' || op === 'stop') return 0;
  return op === 'lds' || op === 'sts' || op === 'jmp' || op === 'call' ? 2 : 1;
}

/** Equal for instructions that do the same, but for those with a label inside their routine. */
export function keyOf({ op, d, r, k, b, label, isRecursive, isVolatile }: Instruction): string {
  return `${op} ${d} ${r} ${k === undefined ? '' : keyOfImmediate(k)} ${b} ${label?.name} ${isRecursive} ${isVolatile}`;
}
