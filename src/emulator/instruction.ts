import { avrInstruction, type CPU } from 'avr8js';

const NEG = 0x9401;
const REGISTER_FIELD = 0x01f0;
const SREG = 0x5f;
const SREG_V = 0x08;
const SREG_S = 0x10;

/** Runs one instruction, and returns its opcode. */
export function runInstruction(cpu: CPU): number {
  const opcode = cpu.progMem[cpu.pc];
  avrInstruction(cpu);
  // avr8js misses the overflow of negating -128, on which GCC relies to widen the result to +128.
  if ((opcode & ~REGISTER_FIELD) === NEG && cpu.data[(opcode & REGISTER_FIELD) >> 4] === 0x80) {
    cpu.data[SREG] = (cpu.data[SREG] | SREG_V) & ~SREG_S;
  }
  return opcode;
}
