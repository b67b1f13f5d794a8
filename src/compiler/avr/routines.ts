// Compiles optimised routines to instructions, callees first, so that each caller knows what its calls change.
import { addTo } from './flow.ts';
import { dropKnownMoves } from './machine/contents.ts';
import { flatten } from './machine/flatten.ts';
import { hoistSides, repeatLoopTests, rotateLoops, shareHeads, shareTails, tidyJumps } from './machine/jumps.ts';
import { joinNeighbours } from './machine/peephole.ts';
import { ALLOCATABLE, FIRST_SLOT, maskOfPlaces, resultRegisters, WRITABLE, X } from './machine/registers.ts';
import { type CodeBlock, type Section, Unit } from './machine/unit.ts';
import { allocate } from './registers/allocate.ts';
import { Conflicts } from './registers/conflicts.ts';
import { type Convention, Costs } from './registers/costs.ts';
import { Liveness } from './registers/liveness.ts';
import { rewrite } from './registers/rewrite.ts';
import {
  addStackFrame,
  askCalleesToSave,
  changedBy,
  saveForCallers,
  saveForInterrupt,
  saveRoundCalls,
} from './registers/saves.ts';

import { Selector } from './select/select.ts';
import type { Routine, Value } from './ssa/graph.ts';
import type { DataSymbol } from './symbols.ts';

/** For operands whose places must be known before the routine is compiled. A frame on the stack is made with X. */
const FIXED_PARAMETERS = ALLOCATABLE.filter((register) => register < X);

export class RoutineCompiler {
  readonly units = new Map<Routine, Unit>();
  /** How many bytes of RAM the spilled values take. */
  slotCount = 0;
  private readonly calls = new Map<Routine, Value[]>();

  constructor(private readonly spills: DataSymbol) {}

  compile(groups: readonly (readonly Routine[])[]): Section[] {
    for (const routine of groups.flat())
      for (const call of routine.calls) addTo(this.calls, call.callee as Routine, call);
    const compiled = groups.flatMap((group) => this.compileGroup(group));
    return compiled.map(([routine, blocks]) => this.finish(routine, blocks));
  }

  private compileGroup(group: readonly Routine[]): [Routine, CodeBlock[]][] {
    const outside = group.flatMap(({ callees }) => callees).map((callee) => this.units.get(callee)?.slotsEnd ?? 0);
    // An interrupt may come while any other routine's slots are in use.
    let slot = group[0].role === 'interrupt' ? this.slotCount : Math.max(0, ...outside);
    const units = group.map((routine) => {
      const unit = new Unit({ name: routine.name });
      unit.results = resultRegisters(routine.resultSize);
      unit.clobbers = WRITABLE;
      unit.callCount = this.calls.get(routine)?.length ?? 0;
      unit.canSave = routine.role === 'plain' && !routine.isRecursive;
      const bytes = hasFixedParameters(routine)
        ? routine.parameters.flatMap(({ size }) => [...Array(size).keys()])
        : [];
      unit.parameters = bytes.map((_, index) => FIXED_PARAMETERS[index] ?? FIRST_SLOT + slot++);
      this.units.set(routine, unit);
      return unit;
    });
    const compiled = group.map((routine, index): [Routine, CodeBlock[]] => {
      const blocks = this.compileRoutine(routine, new Set(routine.isRecursive ? units : []), slot);
      slot = units[index].slotsEnd;
      return [routine, blocks];
    });
    for (const unit of units) unit.slotsEnd = slot;
    this.slotCount = Math.max(this.slotCount, slot);
    return compiled;
  }

  private compileRoutine(routine: Routine, cycle: ReadonlySet<Unit>, firstSlot: number): CodeBlock[] {
    const unit = this.units.get(routine) as Unit;
    const selection = new Selector(routine, this.units).select();
    const liveness = new Liveness(selection.blocks);
    const isFixed = hasFixedParameters(routine);
    const conflicts = new Conflicts(liveness, selection.registerCount);
    const costs = new Costs(liveness, conflicts, { unit, isFixed, bytes: this.parameterBytesOf(routine) });
    const nodes = [...costs.nodes.values()];
    const steps = selection.blocks.flatMap(({ items }) => items);
    const changedByCallees = steps.reduce((mask, { callee }) => mask | (callee?.clobbers ?? 0), 0);
    unit.slotsEnd = allocate(nodes, changedByCallees, firstSlot);
    const placeOf = (register: number) => costs.nodeOf(register)?.place ?? register;
    if (!isFixed) unit.parameters = steps[0].writes.map(placeOf);
    const changed = changedByCallees | maskOfPlaces([0, 1, ...nodes.map(({ place }) => place)]);
    const blocks = rewrite(selection, liveness, { unit, cycle, spills: this.spills, changed, placeOf });
    addStackFrame(blocks, routine.frameBytes);
    askCalleesToSave(blocks);
    if (unit.canSave) unit.clobbers = changedBy(blocks);
    return blocks;
  }

  private parameterBytesOf(routine: Routine): Convention['bytes'] {
    const calls = this.calls.get(routine) ?? [];
    return routine.parameters.flatMap(({ size }, index) => {
      const constants = calls.map(({ inputs }) => inputs[index]).filter(({ op }) => op === 'constant');
      return Array.from({ length: size }, (_, byte) => ({
        isLow: size > 1 && byte % 2 === 0,
        constantCount: constants.filter(({ bits }) => (bits >>> (byte * 8)) & 0xff).length,
      }));
    });
  }

  private finish(routine: Routine, allocated: CodeBlock[]): Section {
    const unit = this.units.get(routine) as Unit;
    let atReturn = maskOfPlaces(unit.results);
    saveRoundCalls(allocated, this.spills);
    let blocks = tidyJumps(allocated);
    dropKnownMoves(blocks);
    joinNeighbours(blocks, atReturn);
    shareTails(blocks);
    blocks = tidyJumps(blocks);
    shareHeads(blocks);
    hoistSides(blocks, atReturn);
    blocks = tidyJumps(blocks);
    repeatLoopTests(blocks);
    blocks = tidyJumps(blocks);
    dropKnownMoves(blocks);
    joinNeighbours(blocks, atReturn);
    if (routine.role === 'interrupt') saveForInterrupt(blocks);
    else if (unit.canSave) saveForCallers(blocks, unit);
    atReturn |= unit.saved;
    blocks = tidyJumps(blocks);
    rotateLoops(blocks);
    const returnOp = routine.role === 'interrupt' ? 'reti' : 'ret';
    return { name: routine.name, code: flatten(blocks, { label: unit.label, returnOp, atReturn }) };
  }
}

function hasFixedParameters({ isRecursive, frameBytes }: Routine): boolean {
  return isRecursive || frameBytes > 0;
}
