// The collector cannot see into registers or the stack. So a local that may be the only way to an object of the heap,
// while something else is allocated, is copied into a root. Procedures that never run at once share their roots.
import { assign, binary, convert, counting, elementOf, globalPlace, load, number, read } from '../low/build.ts';
import type { ArrayType, Expression, Global, Local, Place, Procedure, Statement } from '../low/ir.ts';
import { blocksIn, expressionsIn, nodesIn, withBlocks } from '../low/nodes.ts';
import type { Unit } from './unit.ts';

/** How many roots there are besides those for each level of recursion. */
export interface RootCount {
  readonly fixed: number;
  readonly perLevel: number;
}

export class Roots {
  count: RootCount = { fixed: 0, perLevel: 0 };
  private global: Global | undefined;

  constructor(private readonly unit: Unit) {}

  /** `procedures` have their callees first. */
  protect(
    procedures: readonly (Procedure & { body: readonly Statement[] })[],
    isRecursive: (procedure: Procedure) => boolean,
  ): void {
    const needed = new Map(procedures.map((procedure) => [procedure, this.rootedIn(procedure)]));
    const own = (procedure: Procedure): number =>
      isRecursive(procedure) ? 0 : (needed.get(procedure as (typeof procedures)[0])?.length ?? 0);
    const firsts = new Map<Procedure, number>();
    const reach = (procedure: Procedure, first: number): void => {
      if ((firsts.get(procedure) ?? -1) >= first) return;
      firsts.set(procedure, first);
      for (const node of nodesIn(procedure.body ?? []))
        if (node.kind === 'call' && this.unit.collectors.has(node.callee)) reach(node.callee, first + own(procedure));
    };
    for (const procedure of procedures.toReversed()) if (this.unit.collectors.has(procedure)) reach(procedure, 0);
    const fixed = Math.max(0, ...[...firsts].map(([procedure, first]) => first + own(procedure)));
    const recursive = procedures.filter(isRecursive).flatMap((procedure) => needed.get(procedure) ?? []);
    this.count = { fixed, perLevel: recursive.length };
    if (fixed + recursive.length === 0) return;
    this.global = this.unit.data.global(
      'roots',
      { kind: 'array', item: 'address', length: recursive.length > 0 ? 'rootCount' : fixed },
      'ram',
    );
    const roots = globalPlace(this.global);
    for (const [procedure, locals] of needed) {
      const placeOf = (local: Local, index: number): Place =>
        isRecursive(procedure)
          ? elementOf(
              roots,
              binary('+', binary('*', load(this.unit.depth), recursive.length), fixed + recursive.indexOf(local)),
            )
          : elementOf(roots, (firsts.get(procedure) ?? 0) + index);
      procedure.body = mirrored(procedure, new Map(locals.map((local, index) => [local, placeOf(local, index)])));
    }
  }

  each(use: (root: Expression) => Statement[]): Statement[] {
    return this.overAll((root) => use(load(root)));
  }

  /** A root keeps its object alive until it is used again, so they are all cleared between ticks. */
  clearing(): Statement[] {
    return this.overAll((root) => [assign(root, 0)]);
  }

  private overAll(use: (root: Place) => Statement[]): Statement[] {
    const { global } = this;
    if (!global) return [];
    const { length } = global.type as ArrayType;
    const end: Expression =
      typeof length === 'number'
        ? number(length, length > 255 ? 'u16' : 'u8')
        : { kind: 'setting', setting: 'rootCount', type: 'u16' };
    return counting(0, end, (index) => use(elementOf(globalPlace(global), index)));
  }

  /** The locals that are needed after a collection which comes after they got a value. */
  private rootedIn({ parameters, body = [] }: Procedure): Local[] {
    const { heapLocals, pinnedLocals, collectors } = this.unit;
    const spans = new Map<Local, { declared: number; first: number; last: number }>();
    const collections: number[] = [];
    let position = 0;
    const touch = (local: Local, isWrite: boolean): void => {
      const span = spans.get(local) ?? { declared: position, first: Infinity, last: 0 };
      if (isWrite) span.first = Math.min(span.first, position);
      else span.last = position;
      if (heapLocals.has(local)) spans.set(local, span);
    };
    const visit = (statement: Statement): void => {
      const start = ++position;
      const nodes = nodesIn(expressionsIn(statement));
      if (nodes.some((node) => node.kind === 'call' && collectors.has(node.callee))) collections.push(position);
      for (const node of nodes) if (node.kind === 'load' && node.place.kind === 'local') touch(node.place.local, false);
      if (statement.kind === 'declare') touch(statement.local, statement.value !== undefined);
      if (statement.kind === 'assign' && statement.place.kind === 'local') touch(statement.place.local, true);
      blocksIn(statement).flat().forEach(visit);
      if (statement.kind !== 'loop') return;
      position++;
      // What a loop reads and did not declare, it may read again in its next round.
      for (const span of spans.values())
        if (span.declared < start && span.last >= start)
          Object.assign(span, { first: Math.min(span.first, start - 1), last: position });
    };
    for (const parameter of parameters) touch(parameter, true);
    body.forEach(visit);
    const isAtRisk = ([local, { first, last }]: [Local, { first: number; last: number }]): boolean =>
      collections.some((at) => at > first && (at < last || pinnedLocals.has(local)));
    return [...spans].filter(isAtRisk).map(([local]) => local);
  }
}

function mirrored({ parameters, body = [] }: Procedure, roots: ReadonlyMap<Local, Place>): readonly Statement[] {
  const copying = (local: Local | undefined): Statement[] => {
    const root = local && roots.get(local);
    return root ? [assign(root, convert(read(local), 'address'))] : [];
  };
  const rewrite = (statements: readonly Statement[]): Statement[] =>
    statements.flatMap((statement) => {
      const assigned =
        statement.kind === 'assign' && statement.place.kind === 'local' ? statement.place.local : undefined;
      return [
        withBlocks(statement, rewrite),
        ...copying(statement.kind === 'declare' && statement.value ? statement.local : assigned),
      ];
    });
  return roots.size === 0 ? body : [...parameters.flatMap(copying), ...rewrite(body)];
}
