// The deepest that the stack can get, from the output of `avr-objdump -d`. It follows every path of the machine code
// with the depth at each instruction, so library routines, tail jumps and shared prologues need no rules of their own.
import { UserError } from '../../runtime/errors.ts';
import { type RoutineStack, type StackUse, stackFrom } from '../call-graph.ts';

interface Instruction {
  readonly address: number;
  readonly next: number;
  readonly mnemonic: string;
  readonly operands: readonly string[];
  /** Where a jump, branch or call goes. */
  readonly target: number | undefined;
  /** The symbol that it lies under. */
  readonly symbol: string;
}

/** One path's place, and what is known there. */
interface Path {
  readonly address: number;
  /** Bytes pushed since the routine was called. */
  depth: number;
  /** The depth that each copy of the stack pointer points at, by its low register. */
  readonly copies: Map<string, number>;
  /** X and Z (r26, r27, r30, r31) where a shared prologue is told its frame size and where to go on. */
  readonly constants: Map<string, number>;
}

const RETURN_ADDRESS_BYTES = 2;
const SPL = '0x3d';
const SKIPS = new Set(['cpse', 'sbrc', 'sbrs', 'sbic', 'sbis']);
const PROLOGUE = '__prologue_saves__';
/** It only gives room back and returns. */
const EPILOGUE = '__epilogue_restores__';
/** These only go back to a place that was passed before. */
const LONG_JUMPS = /^(set|long)jmp$/;
const JUMP_TABLE = /^__tablejump/;
/** More than an ATmega328P has: only a loop that pushes gets here. */
const RUNAWAY_DEPTH = 0x8000;

/** The main program at its deepest plus the deepest interrupt, since interrupts do not nest. */
export function worstCaseStack(disassembly: string): StackUse {
  const program = new Program(disassembly);
  const from = (entry: number): StackUse => stackFrom(entry, (address) => program.examine(address));
  const handlers = [...program.symbols].filter(([name]) => /^__vector_\d+$/.test(name));
  const interrupts = handlers.map(([, address]) => RETURN_ADDRESS_BYTES + from(address).fixed);
  const main = program.symbols.get('main');
  if (main === undefined) throw unbounded('there is no main');
  const { fixed, perLevel } = from(main);
  return { fixed: RETURN_ADDRESS_BYTES + fixed + Math.max(0, ...interrupts), perLevel };
}

class Program {
  readonly symbols = new Map<string, number>();
  private readonly instructions = new Map<number, Instruction>();

  constructor(disassembly: string) {
    let symbol = '';
    for (const line of disassembly.split(/\r?\n/)) {
      const label = /^([0-9a-f]+) <(.+)>:$/.exec(line);
      if (label) {
        symbol = label[2];
        this.symbols.set(symbol, Number.parseInt(label[1], 16));
      }
      const instruction = parseInstruction(line, symbol);
      if (instruction) this.instructions.set(instruction.address, instruction);
    }
  }

  /** What a routine puts on the stack, without its own return address. */
  examine(entry: number): RoutineStack<number> {
    const calls = new Map<number, number>();
    if (LONG_JUMPS.test(this.at(entry).symbol)) return { own: 0, calls };
    const paths: Path[] = [{ address: entry, depth: 0, copies: new Map(), constants: new Map() }];
    const seen = new Map<number, number>();
    let deepest = 0;
    for (let path = paths.pop(); path; path = paths.pop()) {
      const instruction = this.at(path.address);
      // The prologue is shared, and goes on to a different place for each function that jumps to it.
      if (instruction.symbol !== PROLOGUE && (seen.get(path.address) ?? -Infinity) >= path.depth) continue;
      seen.set(path.address, path.depth);
      if (path.depth > RUNAWAY_DEPTH) throw unbounded(`${instruction.symbol} pushes in a loop`);
      applyEffect(instruction, path);
      deepest = Math.max(deepest, path.depth);
      if (instruction.mnemonic === 'icall') throw unbounded(`${instruction.symbol} calls through a pointer`);
      const callee = isCall(instruction) ? instruction.target : undefined;
      if (callee !== undefined) calls.set(callee, Math.max(calls.get(callee) ?? 0, path.depth + RETURN_ADDRESS_BYTES));
      for (const address of this.successors(instruction, path)) {
        paths.push({ ...path, address, copies: new Map(path.copies), constants: new Map(path.constants) });
      }
    }
    return { own: deepest, calls };
  }

  private successors(instruction: Instruction, path: Path): number[] {
    const { mnemonic, next, target, symbol } = instruction;
    if (mnemonic === 'ret' || mnemonic === 'reti') return [];
    if (mnemonic === 'ijmp') {
      if (symbol !== PROLOGUE) throw unbounded(`${symbol} jumps through a pointer`);
      return [constantPair(path, 'r30', 'r31') * 2];
    }
    if (SKIPS.has(mnemonic)) return [next, this.at(next).next];
    if (isCall(instruction)) return this.returnsTo(instruction) ? [next] : [];
    if (target === undefined) return [next];
    if (mnemonic.startsWith('br')) return [next, target];
    return JUMP_TABLE.test(this.at(target).symbol) ? this.casesOf(symbol) : [target];
  }

  /** After a call that never returns comes the next function. Only libgcc's routines run on past a label. */
  private returnsTo({ next, symbol }: Instruction): boolean {
    const following = this.instructions.get(next)?.symbol;
    return following === symbol || (following !== undefined && symbol.startsWith('__'));
  }

  /** Wherever a switch's table may lead that nothing falls through to: the places after a function's jumps. */
  private casesOf(symbol: string): number[] {
    return [...this.instructions.values()]
      .filter((instruction) => instruction.symbol === symbol && /^(r?jmp|ret)$/.test(instruction.mnemonic))
      .filter(({ target }) => target === undefined || this.at(target).symbol !== PROLOGUE)
      .map(({ next }) => next)
      .filter((address) => this.instructions.get(address)?.symbol === symbol);
  }

  private at(address: number): Instruction {
    const instruction = this.instructions.get(address);
    if (!instruction) throw unbounded(`there is no code at 0x${address.toString(16)}`);
    return instruction;
  }
}

function parseInstruction(line: string, symbol: string): Instruction | undefined {
  const match = /^ *([0-9a-f]+):\t((?:[0-9a-f]{2} )+) *\t(\w+)\s*([^;]*)/.exec(line);
  if (!match) return undefined;
  const [, hexAddress, bytes, mnemonic, operandText] = match;
  const address = Number.parseInt(hexAddress, 16);
  const next = address + bytes.length / 3;
  const operands = operandText.trim().split(/,\s*/);
  const last = operands[operands.length - 1];
  const goesSomewhere = /^(r?call|r?jmp|br(?!eak)\w+)$/.test(mnemonic);
  const target = last.startsWith('.') ? next + Number(last.slice(1)) : Number(last);
  return { address, next, mnemonic, operands, target: goesSomewhere ? target : undefined, symbol };
}

/** A call to the very next instruction is how gcc makes two bytes of room. */
function isCall({ mnemonic, target, next }: Instruction): boolean {
  return mnemonic === 'call' || (mnemonic === 'rcall' && target !== next);
}

/** gcc makes and drops a frame by copying the stack pointer to a pair of registers, changing that and copying it back. */
function applyEffect(instruction: Instruction, path: Path): void {
  const { mnemonic, operands, symbol } = instruction;
  const [first, second] = operands;
  if (mnemonic === 'push') path.depth++;
  else if (mnemonic === 'pop') path.depth--;
  else if (mnemonic === 'rcall' && !isCall(instruction)) path.depth += RETURN_ADDRESS_BYTES;
  else if (mnemonic === 'ldi') path.constants.set(first, Number(second));
  else if (mnemonic === 'in' && second === SPL) path.copies.set(first, path.depth);
  else if (mnemonic !== 'out' || first !== SPL) moveCopy(instruction, path);
  else if (symbol !== EPILOGUE) {
    const depth = path.copies.get(second);
    if (depth === undefined) throw unbounded(`${symbol} moves the stack pointer`);
    path.depth = depth;
  }
}

function moveCopy(instruction: Instruction, path: Path): void {
  const register = Number(instruction.operands[0].slice(1));
  const low = `r${register & ~1}`;
  const depth = path.copies.get(low);
  if (depth === undefined) return;
  const growth = amountSubtracted(instruction, path) * (register & 1 ? 256 : 1);
  // An addition is written as the subtraction of a 16-bit negative.
  path.copies.set(low, ((depth + growth) << 16) >> 16);
}

function amountSubtracted({ mnemonic, operands, symbol }: Instruction, path: Path): number {
  if (mnemonic === 'sbiw' || mnemonic === 'subi' || mnemonic === 'sbci') return Number(operands[1]);
  if (mnemonic === 'adiw') return -Number(operands[1]);
  if (mnemonic === 'dec') return 1;
  if (mnemonic === 'inc') return -1;
  return mnemonic === 'sub' && symbol === PROLOGUE ? constantPair(path, 'r26', 'r27') : 0;
}

function constantPair({ constants }: Path, low: string, high: string): number {
  const [lowByte, highByte] = [constants.get(low), constants.get(high)];
  if (lowByte === undefined || highByte === undefined) throw unbounded(`${low} is unknown in a prologue`);
  return lowByte + highByte * 256;
}

function unbounded(reason: string): UserError {
  return new UserError(`The firmware's stack cannot be measured: ${reason}.`);
}
