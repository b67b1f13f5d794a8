// Optimises the whole program: inlines, carries constants across calls, and drops what nothing reads.
import { addTo, cyclesFirstToLast } from '../flow.ts';
import type { DataSymbol } from '../symbols.ts';
import type { InitialData } from '../translate/data.ts';
import { isSame, Routine, splitAddress, Value } from './graph.ts';
import { copyBlocks, inline, wordsOf, wordsOfCall } from './inline.ts';
import { loopsOf } from './order.ts';
import { simplify } from './simplify.ts';

/** What all the copies of a routine may add to the image, for the calls that they save. */
const WORDS_FOR_SPEED = 10;
/** What one copy of a routine that calls nothing may add. */
const WORDS_FOR_A_LEAF = 4;
/** A leaf up to this size is worth a copy in an innermost loop. */
const LARGEST_IN_LOOP = 20;
/** A routine up to this size is tried with a call's constants, to see how little is left of it. */
const LARGEST_TRIED = 40;

/** Each group is one routine, or a cycle of them, and comes after those that it calls. */
export function groupsOf(roots: readonly Routine[]): Routine[][] {
  const groups = cyclesFirstToLast(roots, (routine) => routine.callees);
  for (const group of groups) {
    for (const routine of group) routine.isRecursive = group.length > 1 || routine.callees.includes(routine);
  }
  return groups;
}

export class Optimiser {
  private calls = new Map<Routine, Value[]>();
  private readonly words = new Map<Routine | string, number>();

  constructor(
    private readonly roots: readonly Routine[],
    private readonly data: InitialData,
  ) {}

  run(): void {
    for (const routine of this.reachedFromRoots()) this.simplify(routine);
    for (let round = 0; round < 2; round++) {
      this.inlineWhere((call, isHot) => this.isWorthInlining(call, isHot));
      for (const routine of this.survey().reverse()) this.specialise(routine);
    }
    this.inlineWhere((call) => this.calls.get(call.callee as Routine)?.length === 1);
    this.dropUnreadStores();
  }

  /** Simplifying first, since only then does a routine list its blocks. */
  private *reachedFromRoots(): Iterable<Routine> {
    const reached = new Set(this.roots);
    for (const routine of reached) {
      yield routine;
      for (const callee of routine.callees) reached.add(callee);
    }
  }

  private simplify(routine: Routine): void {
    simplify(routine, this.data.readFlash);
    this.words.set(routine, wordsOf(routine));
  }

  /** Lists the calls of each routine, and returns the routines with callees first. */
  private survey(): Routine[] {
    const routines = groupsOf(this.roots).flat();
    this.calls = new Map();
    for (const routine of routines) for (const call of routine.calls) addTo(this.calls, call.callee as Routine, call);
    return routines;
  }

  private inlineWhere(isWanted: (call: Value, isHot: boolean) => boolean): void {
    for (const routine of this.survey()) {
      const hot = new Set(innermostBlocks(routine));
      const chosen = routine.calls.filter((call) => {
        const { role, isRecursive, frameBytes } = call.callee as Routine;
        return role === 'plain' && !isRecursive && frameBytes === 0 && isWanted(call, hot.has(call.block));
      });
      this.inlineAll(routine, chosen);
      // A handler shares no routine, and so no spilled value, with the code that it interrupts.
      while (routine.role === 'interrupt' && routine.calls.length > 0) this.inlineAll(routine, routine.calls);
    }
  }

  private inlineAll(routine: Routine, calls: readonly Value[]): void {
    for (const call of calls) inline(call);
    if (calls.length > 0) this.simplify(routine);
  }

  private isWorthInlining(call: Value, isHot: boolean): boolean {
    const callee = call.callee as Routine;
    const words = this.words.get(callee) ?? 0;
    const count = this.calls.get(callee)?.length ?? 1;
    if (words > LARGEST_TRIED) return false;
    if (count * (words - wordsOfCall(call)) - words - 1 <= WORDS_FOR_SPEED) return true;
    const left = call.inputs.some(({ op }) => op === 'constant') ? this.wordsWithConstants(call) : words;
    if (callee.calls.length > 0) return left <= wordsOfCall(call);
    return left <= Math.max(wordsOfCall(call) + WORDS_FOR_A_LEAF, isHot ? LARGEST_IN_LOOP : 0);
  }

  private wordsWithConstants({ callee, inputs }: Value): number {
    const { name, origin, resultSize } = callee as Routine;
    const key = `${name} ${inputs.map((input) => (input.op === 'constant' ? `${input.number}:${input.symbol?.id}` : ''))}`;
    if (!this.words.has(key)) {
      const trial = new Routine(name, origin, resultSize);
      trial.parameters = inputs.map((input) => (input.op === 'constant' ? input : new Value('parameter', input.size)));
      trial.blocks = copyBlocks(callee as Routine, trial.parameters);
      simplify(trial, this.data.readFlash);
      this.words.set(key, wordsOf(trial));
    }
    return this.words.get(key) as number;
  }

  /** Tells a routine what all its calls have in common. Its callers come first. */
  private specialise(routine: Routine): void {
    const calls = this.calls.get(routine) ?? [];
    if (routine.role !== 'plain' || calls.length === 0) return;
    let hasLearnt = false;
    for (const [index, parameter] of routine.parameters.entries()) {
      const operands = calls.map(({ inputs }) => inputs[index]).filter((operand) => operand !== parameter);
      const bits = (operands.reduce((all, operand) => all | operand.bits, 0) & parameter.bits) >>> 0;
      const isFixed = operands[0]?.op === 'constant' && operands.every((operand) => isSame(operand, operands[0]));
      if (parameter.uses === 0 || (bits === parameter.bits && !isFixed)) continue;
      parameter.bits = bits;
      if (isFixed) parameter.replacement = operands[0];
      hasLearnt = true;
    }
    if (routine.resultSize > 0 && calls.every(({ uses }) => uses === 0)) {
      routine.resultSize = 0;
      for (const call of calls) call.size = 0;
      for (const block of routine.blocks) if (block.exit === 'return') block.operand = undefined;
      hasLearnt = true;
    }
    if (hasLearnt) this.simplify(routine);
  }

  /** Once its loads have been forwarded, a small local struct is only written. */
  private dropUnreadStores(): void {
    const routines = this.survey();
    const read = symbolsOf(routines, this.data, (value) =>
      value.op === 'store' && storedSymbol(value) ? [value.inputs[1]] : value.inputs,
    );
    for (const routine of routines) {
      const isUnread = (value: Value) =>
        value.op === 'store' &&
        !value.isVolatile &&
        !read.has(storedSymbol(value) as DataSymbol) &&
        storedSymbol(value);
      if (!routine.values.some(isUnread)) continue;
      for (const block of routine.blocks) block.values = block.values.filter((value) => !isUnread(value));
      this.simplify(routine);
    }
  }
}

function storedSymbol({ inputs }: Value): DataSymbol | undefined {
  const { base, offset } = splitAddress(inputs[0]);
  return base ? undefined : offset.symbol;
}

function innermostBlocks(routine: Routine): unknown[] {
  const loops = loopsOf(routine);
  const innermost = loops.filter(
    ({ head, blocks }) => !loops.some((other) => other.head !== head && blocks.has(other.head)),
  );
  return innermost.flatMap(({ blocks }) => (blocks.size <= 12 ? [...blocks] : []));
}

/** The symbols that some routines mention, and those that their data leads to. */
export function symbolsOf(
  routines: readonly Routine[],
  data: InitialData,
  inputsOf = (value: Value): readonly Value[] => value.inputs,
): Set<DataSymbol> {
  const symbols = new Set<DataSymbol>();
  for (const { phis, values, operand } of routines.flatMap(({ blocks }) => blocks)) {
    for (const input of [...[...phis, ...values].flatMap(inputsOf), operand])
      if (input?.symbol) symbols.add(input.symbol);
  }
  for (const symbol of symbols) for (const other of data.referredToBy(symbol)) symbols.add(other);
  return symbols;
}
