// Finds where an AVR's time goes, by noting now and then where it is and through which calls it came there.
import type { CPU } from 'avr8js';

/** A prime, so that the samples keep in step with no loop. */
export const CYCLES_PER_SAMPLE = 1009;

const RET = 0x9508;
const ICALL = 0x9509;
/** Compilers use a call of the next instruction to make room on the stack. */
const RCALL_OF_NEXT = 0xd000;

export interface Sample {
  /** In bytes: of the instruction that ran, and then of each call that led to it, from the innermost. */
  readonly addresses: readonly number[];
  count: number;
}

export class Profiler {
  readonly samples = new Map<string, Sample>();
  private readonly calls: { address: number; stack: number }[] = [];
  private cyclesToSample = CYCLES_PER_SAMPLE;

  /** `tailCalls` are the addresses of the jumps that stand for a call and a return. */
  constructor(private readonly tailCalls: ReadonlySet<number> = new Set()) {}

  /** Call it after each instruction, with where that was and what it took. */
  note(cpu: CPU, opcode: number, pc: number, cycles: number): void {
    const { calls } = this;
    this.cyclesToSample -= cycles;
    if (this.cyclesToSample <= 0) this.sample(pc * 2);
    if (isJump(opcode) && this.tailCalls.has(pc * 2)) calls.push({ address: pc * 2, stack: cpu.SP + 2 });
    if (opcode !== RET && !isCall(opcode)) return;
    // Going by the stack also forgets the calls that a `throw` has left.
    const stack = opcode === RET ? cpu.SP : cpu.SP + 2;
    while (calls.length > 0 && calls[calls.length - 1].stack <= stack) calls.pop();
    if (opcode !== RET) calls.push({ address: pc * 2, stack });
  }

  private sample(address: number): void {
    this.cyclesToSample += CYCLES_PER_SAMPLE;
    const addresses = [address, ...this.calls.map((call) => call.address).reverse()];
    const key = addresses.join();
    const sample = this.samples.get(key) ?? { addresses, count: 0 };
    sample.count++;
    this.samples.set(key, sample);
  }
}

function isJump(opcode: number): boolean {
  return (opcode & 0xf000) === 0xc000 || (opcode & 0xfe0e) === 0x940c;
}

function isCall(opcode: number): boolean {
  return ((opcode & 0xf000) === 0xd000 && opcode !== RCALL_OF_NEXT) || (opcode & 0xfe0e) === 0x940e || opcode === ICALL;
}
