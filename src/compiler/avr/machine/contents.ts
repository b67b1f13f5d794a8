// Follows what each register holds, and drops the moves and loads that would change nothing.
import { type Immediate, keyOfImmediate } from '../symbols.ts';
import { hasEffect, type Instruction, writesOf } from './instructions.ts';
import { has, pair, ZERO } from './registers.ts';
import { type CodeBlock, predecessorsOf } from './unit.ts';

/** A constant is its key. Anything else remembers the first register that held it. */
type Content = string | { readonly home: number } | undefined;

const READS_ONE_BYTE = new Set([
  'add',
  'adc',
  'sub',
  'sbc',
  'and',
  'or',
  'eor',
  'cp',
  'cpc',
  'mul',
  'bst',
  'sts',
  'stdZ',
  'out',
]);

const ONLY_ZEROS = Array.from({ length: 32 }, (_, register): Content => (has(pair(ZERO), register) ? '0' : undefined));

class Contents {
  constructor(
    private readonly registers: Content[] = [...ONLY_ZEROS],
    private readonly memory = new Map<string, Content>(),
  ) {}

  /** A predecessor that has not been visited knows nothing. */
  static commonTo(all: readonly (Contents | undefined)[]): Contents {
    const known = all.filter((each) => each !== undefined);
    if (known.length === 0 || known.length < all.length) return new Contents();
    const [first] = known;
    if (known.length === 1) return new Contents([...first.registers], new Map(first.memory));
    return new Contents(
      first.registers.map((content, register) =>
        known.every((each) => each.registers[register] === content) ? content : undefined,
      ),
      new Map([...first.memory].filter(([key, content]) => known.every((each) => each.memory.get(key) === content))),
    );
  }

  private of(register: number): Content {
    this.registers[register] ??= { home: register };
    return this.registers[register];
  }

  numberIn(register: number): number | undefined {
    const content = this.registers[register];
    return typeof content === 'string' && /^\d+$/.test(content) ? Number(content) : undefined;
  }

  /** Reading the original may leave the copy unused. */
  private originalOf(register: number): number {
    const content = this.of(register);
    if (content === '0') return ZERO;
    return typeof content === 'object' && this.registers[content.home] === content ? content.home : register;
  }

  /** The pair that holds what two `ldi` would load into another. */
  pairFor(low: Instruction, high?: Instruction): number | undefined {
    const { d = 1 } = low;
    if (low.op !== 'ldi' || high?.op !== 'ldi' || high.d !== d + 1 || d % 2 !== 0) return undefined;
    const [a, b] = [low, high].map(({ k }) => keyOfImmediate(k as Immediate));
    if (this.registers[d] === a || this.registers[d + 1] === b) return undefined;
    const found = this.registers.findIndex(
      (content, each) => each % 2 === 0 && content === a && this.registers[each + 1] === b,
    );
    return found < 0 ? undefined : found;
  }

  /** Takes an instruction in, and returns what is left of it. */
  apply(instruction: Instruction): Instruction | undefined {
    const { op, d = 0, r = 0, k = 0 } = instruction;
    if (op === 'mov' || op === 'ldi')
      return this.put(d, op === 'mov' ? this.of(r) : keyOfImmediate(k)) ? instruction : undefined;
    if (op === 'movw')
      return [0, 1].filter((half) => this.put(d + half, this.of(r + half))).length > 0 ? instruction : undefined;
    if (op === 'lds' && typeof k !== 'number' && !instruction.isVolatile)
      return this.load(instruction, keyOfImmediate(k));
    let result = instruction;
    if (READS_ONE_BYTE.has(op) && instruction.d !== r && this.originalOf(r) !== r)
      result = { ...result, r: this.originalOf(r) };
    if ((op === 'cp' || op === 'cpc' || op === 'mul') && this.originalOf(d) !== d)
      result = { ...result, d: this.originalOf(d) };
    if (op === 'sts' && typeof k !== 'number')
      this.store(k.symbol.frameOffset !== undefined, keyOfImmediate(k), this.of(r));
    else if (hasEffect(instruction) && op !== 'push' && op !== 'pop') this.memory.clear();
    const written = writesOf(instruction);
    for (let register = 0; register < 32; register++) if (has(written, register)) this.registers[register] = undefined;
    return result;
  }

  private put(register: number, content: Content): boolean {
    const isNew = this.registers[register] !== content;
    this.registers[register] = content;
    return isNew;
  }

  private load(instruction: Instruction, key: string): Instruction | undefined {
    const { d = 0, origin } = instruction;
    const content = this.memory.get(key) ?? { home: d };
    const r = this.registers.indexOf(content);
    this.memory.set(key, content);
    if (!this.put(d, content)) return undefined;
    return r < 0 ? instruction : { op: 'mov', d, r, origin };
  }

  /** Local structs of different names may lie in the same bytes. */
  private store(isShared: boolean, key: string, content: Content): void {
    if (isShared) this.memory.clear();
    this.memory.set(key, content);
  }
}

/** The first test of a counted loop compares two constants. */
function decideBranch(block: CodeBlock, contents: Contents): void {
  const { op, d = 0, r = 0, k } = block.items[block.items.length - 1] ?? {};
  if (block.exit !== 'branch' || (op !== 'cp' && op !== 'cpi')) return;
  const [left, right] = [contents.numberIn(d), op === 'cp' ? contents.numberIn(r) : k];
  if (left === undefined || typeof right !== 'number') return;
  const outcomes = { breq: left === right, brne: left !== right, brlo: left < right };
  if (!(block.condition in outcomes)) return;
  block.successors = [block.successors[outcomes[block.condition as keyof typeof outcomes] ? 0 : 1]];
  block.exit = 'jump';
}

export function dropKnownMoves(blocks: readonly CodeBlock[]): void {
  const predecessors = predecessorsOf(blocks);
  const atEnd = new Map<CodeBlock, Contents>();
  for (const block of blocks) {
    const contents = Contents.commonTo(predecessors.get(block)?.map((each) => atEnd.get(each)) ?? []);
    const items = block.items.splice(0);
    for (let index = 0; index < items.length; index++) {
      const { d, origin } = items[index];
      const r = contents.pairFor(items[index], items[index + 1]);
      if (r !== undefined) index++;
      const left = contents.apply(r === undefined ? items[index] : { op: 'movw', d, r, origin });
      if (left) block.items.push(left);
    }
    atEnd.set(block, contents);
    decideBranch(block, contents);
  }
}
