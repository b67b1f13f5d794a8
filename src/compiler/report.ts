// What a compilation tells those who build it: the program, what it needs at link time, and who takes its memory.
import ts from 'typescript';
import type { Frame } from './analysis/frame.ts';
import type { Term } from './analysis/terms.ts';
import { type Diagnostic, diagnosticAt, inSourceOrder } from './diagnostics.ts';
import type { GameMemory, Part } from './generate/data.ts';
import type { RootCount } from './generate/roots.ts';
import type { Unit } from './generate/unit.ts';
import { groupedBy } from './layout/groups.ts';
import type { Liveness } from './liveness/liveness.ts';
import type { Global, LowProgram, Procedure } from './low/ir.ts';
import { Sizes } from './low/sizes.ts';
import { MESSAGES } from './messages.ts';
import { roleOf } from './program.ts';
import type { Place } from './stack-trace.ts';

/** Something that takes memory, as its author knows it. */
export interface MemoryOwner {
  readonly name: string;
  /** Where it is declared. The package's own things have no place. */
  readonly place?: Place;
}

export interface DataObject extends MemoryOwner {
  /** On an AVR. */
  readonly bytes: number;
  readonly memory: 'flash' | 'ram';
}

export interface Compilation {
  readonly program: LowProgram;
  /** The static data, largest first. Of the games, which share their RAM, only the largest is here. */
  readonly data: readonly DataObject[];
  /** The static RAM of each game, in the order in which the entry names them. */
  readonly gameBytes: readonly number[];
  /** Whose each procedure and each global is. */
  readonly owners: ReadonlyMap<Procedure | Global, MemoryOwner>;
  /** `launchBytes` is what the heap holds at a launch, on an AVR. */
  readonly heap?: { readonly launchBytes: number };
  /** `mostDepth` is how many calls that recur can be running at once, where that is known. */
  readonly recursion?: { readonly mostDepth?: number };
  readonly roots: RootCount;
  /** The library's functions that written code calls, such as `heap.take`. */
  readonly runtime: ReadonlyMap<string, Procedure>;
  /** Whether any of the author's numbers is a float. */
  readonly hasFractions: boolean;
  /** Where 32-bit arithmetic remains. */
  readonly notes: readonly Diagnostic[];
}

const KIT_CODE: MemoryOwner = { name: "oledcade's drawing, input and sound" };
const LIBRARY_CODE: MemoryOwner = { name: 'lists, text, fractions and the heap' };
const NAMED_IN_KIT = new Map([
  ['FONT', { name: 'the font' }],
  ['save_values', { name: "the game's save" }],
]);

export function report(unit: Unit, program: LowProgram): Compilation {
  const { homes, liveness } = unit.layout;
  const sizes = new Sizes();
  const games = [...unit.data.games.values()];
  const owners = new Map<Procedure | Global, MemoryOwner>([
    ...[...unit.frames].map(([frame, procedure]) => [procedure, ownerOfCode(frame)] as const),
    ...unit.data.parts.flatMap((part) => (part.global ? [[part.global, ownerOfData(unit, part)] as const] : [])),
  ]);
  let hasFractions = false;
  liveness.visit((term, { role }) => {
    hasFractions ||= role === 'author' && term.kind === 'operation' && term.isFloat;
  });
  return {
    program,
    data: dataOf(unit, program, owners),
    gameBytes: games.map(({ state }) => sizes.of(state.type)),
    owners,
    heap: homes.usesHeap ? { launchBytes: Math.max(0, ...games.map(({ image }) => sizes.of(image))) } : undefined,
    recursion: liveness.recursiveCalls.size > 0 ? { mostDepth: mostDepth(liveness) } : undefined,
    roots: unit.roots.count,
    runtime: new Map([...unit.runtimeFrames.keys()].map((name) => [name, unit.runtime(name)])),
    hasFractions,
    notes: inSourceOrder([...unit.wideNodes].map((node) => diagnosticAt(node, MESSAGES.wideArithmetic()))),
  };
}

function placeOf(node: ts.Node): Place {
  const {
    problem: _,
    fix: __,
    ...place
  } = diagnosticAt(ts.getNameOfDeclaration(node as ts.Declaration) ?? node, { problem: '', fix: '' });
  return place;
}

function ownerOfCode({ role, routine }: Frame): MemoryOwner {
  if (role === 'kit' || role === 'library') return role === 'kit' ? KIT_CODE : LIBRARY_CODE;
  return { name: routine.name.replace(/_(construct|callback)$/, '').replace('_', '.'), place: placeOf(routine.code) };
}

function ownerOfData({ layout }: Unit, { object }: Part): MemoryOwner {
  const { label, name, node } = object.origin;
  const role = roleOf(node.getSourceFile().fileName);
  if (layout.analysis.setUp.isGame(object.source)) return { name: "the game's own fields" };
  if (role === 'kit' || role === 'library')
    return NAMED_IN_KIT.get(label) ?? NAMED_IN_KIT.get(name) ?? (role === 'kit' ? KIT_CODE : LIBRARY_CODE);
  if (object.kind === 'text') return { name: 'the strings' };
  return {
    name: label,
    place: placeOf((object.site ? undefined : layout.analysis.limits.declarationOf(node)) ?? node),
  };
}

function dataOf(unit: Unit, { globals }: LowProgram, owners: Compilation['owners']): DataObject[] {
  const sizes = new Sizes();
  const { games, parts, union } = unit.data;
  const bytesOf = ([, { state }]: [unknown, GameMemory]): number => sizes.of(state.type);
  const [largest] = [...games].sort((a, b) => bytesOf(b) - bytesOf(a))[0] ?? [];
  const pieces = [
    ...globals
      .filter((global) => global !== union)
      .map((global) => ({
        ...(owners.get(global) ?? LIBRARY_CODE),
        bytes: sizes.of(global.type),
        memory: global.space,
      })),
    ...parts
      .filter(
        ({ global, home, object }) => !global && home === 'static' && unit.layout.homes.owners.of(object) === largest,
      )
      .map((part) => ({ ...ownerOfData(unit, part), bytes: sizes.of(part.place.type), memory: 'ram' as const })),
  ];
  const alike = groupedBy(pieces, ({ name, memory }) => `${memory} ${name}`).values();
  const totals = [...alike].map((same) => ({ ...same[0], bytes: same.reduce((sum, { bytes }) => sum + bytes, 0) }));
  return totals.filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}

/** A function that always calls itself with one parameter less, or more, goes no deeper than that has values. */
function mostDepth(liveness: Liveness): number | undefined {
  const calls: [Term & { kind: 'call' }, Frame][] = [];
  const changed = new Set<unknown>();
  liveness.visit((term, frame) => {
    if (term.kind === 'call' && liveness.recursiveCalls.has(term)) calls.push([term, frame]);
    if (term.kind === 'assign' && term.target.kind === 'variable') changed.add(term.target.local);
  });
  const depths = [...groupedBy(calls, ([{ frame }]) => frame)].map(([callee, all]) => {
    const counts = callee.parameters.map((parameter, index) => {
      const steps = all.map(([{ operands }, caller]) => {
        const operand = operands[index];
        if (caller !== callee || changed.has(parameter) || operand.kind !== 'operation' || operand.isFloat)
          return undefined;
        const [left, right] = operand.operands;
        return left.kind === 'variable' && left.local === parameter && right?.value.low >= 1
          ? operand.operator
          : undefined;
      });
      const isSteady = ['+', '-'].some((operator) => steps.every((step) => step === operator));
      return isSteady ? parameter.value.high - parameter.value.low : Infinity;
    });
    return Math.min(...counts);
  });
  const total = depths.reduce((sum, depth) => sum + depth, 0);
  return Number.isFinite(total) ? total : undefined;
}
