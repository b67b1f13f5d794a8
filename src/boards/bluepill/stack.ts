// An upper bound on the stack of a Cortex-M3 image, from its disassembly: the dearest chain of calls from reset.
// Nothing calls through a pointer, and no interrupt is ever enabled.
import { type RoutineStack, type StackUse, stackFrom } from '../call-graph.ts';

const WORD_BYTES = 4;
/** The eight registers that a fault saves, and a word that may align them. */
const FAULT_BYTES = 9 * WORD_BYTES;

const FUNCTION = /^[0-9a-f]+ <(.+)>:\n((?:.+\n?)*)/gm;
const PUSH = /\t(?:push(?:\.w)?\t|stmdb\tsp!, )\{(.+)\}/g;
const RESERVE = /\tsub(?:\.w|w)?\tsp, (?:sp, )?#(\d+)|\[sp, #-(\d+)\]!/g;
/** A call, or a jump that may be one: a function that ends in a call jumps instead. */
const BRANCH = /\t((?:b|cb)[\w.]*)\t(?:\w+, )?([0-9a-f]+) </g;

interface Routine {
  readonly name: string;
  /** Static functions of different files may share a name, so branches go by address. */
  readonly address: number;
  readonly code: string;
}

/** Takes the output of `objdump --disassemble --no-show-raw-insn`. */
export function worstCaseStack(disassembly: string): StackUse {
  const routines: Routine[] = [...disassembly.replaceAll('\r', '').matchAll(FUNCTION)].map(([whole, name, code]) => ({
    name,
    address: Number.parseInt(whole, 16),
    code,
  }));
  const examine = (routine: Routine): RoutineStack<Routine> => {
    const own = frameBytes(routine.code);
    const callees = [...routine.code.matchAll(BRANCH)].flatMap(([, mnemonic, address]) => {
      const target = Number.parseInt(address, 16);
      const callee = routines.findLast((each) => each.address <= target);
      // A loop within a routine adds nothing.
      return callee && (callee !== routine || (mnemonic === 'bl' && target === routine.address)) ? [callee] : [];
    });
    return { own, calls: new Map(callees.map((callee) => [callee, own])) };
  };
  const named = (wanted: string): Routine => {
    const routine = routines.find(({ name }) => name === wanted);
    if (!routine) throw new Error(`The disassembly has no ${wanted}.`);
    return routine;
  };
  const { fixed, perLevel } = stackFrom(named('onReset'), examine);
  return { fixed: fixed + FAULT_BYTES + stackFrom(named('onFault'), examine).fixed, perLevel };
}

function frameBytes(code: string): number {
  const pushed = [...code.matchAll(PUSH)].map(([, registers]) => registers.split(',').length * WORD_BYTES);
  const reserved = [...code.matchAll(RESERVE)].map(([, bytes, stored]) => Number(bytes ?? stored));
  return [...pushed, ...reserved].reduce((total, bytes) => total + bytes, 0);
}
