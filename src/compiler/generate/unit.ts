// The sixth stage: writes the pruned program, as it has been laid out, in the low IR.
import type ts from 'typescript';
import type { Frame } from '../analysis/frame.ts';
import type { HeapObject } from '../analysis/objects.ts';
import type { Native, Local as Variable } from '../analysis/terms.ts';
import { isEmpty, UNDEFINED, withoutFlags } from '../analysis/values.ts';
import type { Layout } from '../layout/layout.ts';
import type { Representation } from '../layout/representations.ts';
import { call, globalPlace, pointer } from '../low/build.ts';
import type {
  DataType,
  Expression,
  Local,
  LowProgram,
  Place,
  Procedure,
  Scalar,
  SourceSpan,
  Statement,
  Struct,
} from '../low/ir.ts';
import { nodesIn } from '../low/nodes.ts';
import type { Role } from '../program.ts';
import { Data } from './data.ts';
import { Effects } from './effects.ts';
import { HeapProcedures } from './heap.ts';
import { restoring } from './restore.ts';
import { Roots } from './roots.ts';
import { tidy } from './tidy.ts';

type OpenProcedure = Omit<Procedure, 'body'> & { body: readonly Statement[] };
export type BodyWriter = (unit: Unit, frame: Frame, procedure: Procedure) => Statement[];

export function spanOf(node: ts.Node): SourceSpan {
  const source = node.getSourceFile();
  const start = node.getStart();
  return { file: source.fileName, line: source.getLineAndCharacterOfPosition(start).line + 1, start, end: node.end };
}

export function isPackage(role: Role): boolean {
  return role === 'kit' || role === 'library';
}

export class Unit {
  readonly data: Data;
  readonly effects: Effects;
  readonly heap = new HeapProcedures(this);
  readonly roots = new Roots(this);
  /** Locals that may point into the heap, and those of them that an object on the stack relies on. */
  readonly heapLocals = new Set<Local>();
  readonly pinnedLocals = new Set<Local>();
  /** The procedures during which the heap may be collected. */
  readonly collectors = new Set<Procedure>();
  /** Where 32-bit arithmetic remains. */
  readonly wideNodes = new Set<ts.Node>();
  readonly frames = new Map<Frame, OpenProcedure>();
  private readonly helpers = new Map<string, OpenProcedure>();
  private readonly natives = new Map<Native, Procedure>();
  /** Bodies that depend on all the others. */
  private readonly late: (() => void)[] = [];
  private readonly holders = new Map<object, Representation>();
  private readonly names = new Set<string>();
  private depthPlace: Place | undefined;
  private readonly hasAttempts: boolean;

  /** `runtimeFrames` are the package's functions that written code calls, by their names in the library. */
  constructor(
    readonly layout: Layout,
    private readonly exported: readonly Frame[],
    readonly runtimeFrames: ReadonlyMap<string, Frame>,
  ) {
    for (const name of [...layout.analysis.natives.keys(), ...exported.map(({ routine }) => routine.name)])
      this.names.add(name);
    this.data = new Data(layout, (wanted) => this.nameFor(wanted));
    this.effects = new Effects(layout);
    let hasAttempts = false;
    layout.liveness.visit(({ kind }) => {
      hasAttempts ||= kind === 'attempt';
    });
    this.hasAttempts = hasAttempts;
  }

  write(writeBody: BodyWriter): LowProgram {
    const { liveness, analysis } = this.layout;
    const written = [...liveness.bodies.keys()].map((frame) => {
      const procedure = this.procedureOf(frame);
      procedure.body = this.tidied(writeBody(this, frame, procedure));
      return procedure;
    });
    const recursive = new Set<Procedure>(
      [...this.frames].flatMap(([frame, procedure]) => (liveness.isRecursive(frame) ? [procedure] : [])),
    );
    this.roots.protect(written, (procedure) => recursive.has(procedure));
    this.data.settle();
    for (const work of this.late) work();
    this.data.settle();
    const exports = this.exported.map((frame) => this.procedureOf(frame));
    const natives = [...analysis.natives.values()]
      .filter(({ prefix }) => prefix !== 'shapes')
      .map((native) => this.nativeOf(native));
    const procedures = calleesFirst(exports);
    const globals = this.usedGlobals(procedures);
    return {
      structs: structsIn(
        globals.map(({ type }) => type),
        procedures,
      ),
      globals,
      procedures,
      exports,
      natives,
    };
  }

  holderOf(holder: Variable | Frame['result']): Representation {
    const representation =
      this.holders.get(holder) ?? this.layout.representations.of(this.layout.liveness.valueOf(holder));
    this.holders.set(holder, representation);
    return representation;
  }

  resultOf(frame: Frame): Representation {
    return this.holderOf(frame.result);
  }

  /** The parameters that a frame's procedure takes. One that is called from outside takes all that it declares. */
  parametersOf(frame: Frame): [Variable, Representation][] {
    const { liveness, representations } = this.layout;
    if (!liveness.roots.includes(frame))
      return frame.parameters.flatMap((each) => (liveness.isLive(each) ? [[each, this.holderOf(each)]] : []));
    return frame.parameters.slice(2).map((each, index) => {
      const [own, given] = [this.holderOf(each), representations.of(frame.incoming[index + 2].value)];
      return [each, own.form === given.form && own.type === given.type ? own : given];
    });
  }

  procedureOf(frame: Frame): OpenProcedure {
    const known = this.frames.get(frame);
    if (known) return known;
    const { name, code } = frame.routine;
    const parameters = this.parametersOf(frame).map(([variable, { type, value }]) => {
      const local = { name: variable.name, type };
      if (this.layout.mayBeCollected(value)) this.heapLocals.add(local);
      return local;
    });
    const { type, value } = this.resultOf(frame);
    const result = this.layout.liveness.isLive(frame.result) && !isEmpty(value) ? type : undefined;
    const procedure = {
      name: this.exported.includes(frame) ? name : this.nameFor(name),
      parameters,
      result,
      body: [],
      source: spanOf(code),
    };
    if (this.effects.collecting.has(frame)) this.collectors.add(procedure);
    this.frames.set(frame, procedure);
    return procedure;
  }

  runtime(name: string): Procedure {
    return this.procedureOf(this.runtimeFrames.get(name) as Frame);
  }

  /** A procedure that no frame stands behind. It is written once for each key. */
  helper(
    key: string,
    name: string,
    parameters: readonly Local[],
    result: Scalar | undefined,
    write: () => Statement[],
  ): Procedure {
    const known = this.helpers.get(key);
    if (known) return known;
    const procedure: OpenProcedure = { name: this.nameFor(name), parameters, result, body: [] };
    this.helpers.set(key, procedure);
    procedure.body = write();
    return procedure;
  }

  nativeOf(native: Native): Procedure {
    const { representations } = this.layout;
    const known = this.natives.get(native);
    if (known) return known;
    const parameters = native.parameters.map(({ name, value }) => ({
      name,
      type: isEmpty(value) ? pointer('ram', 'u8') : representations.of(value).type,
    }));
    const result = isEmpty(withoutFlags(native.result, UNDEFINED)) ? undefined : representations.of(native.result).type;
    const procedure = { name: `${native.prefix}_${native.name}`, parameters, result };
    this.natives.set(
      native,
      native.prefix === 'shapes' ? this.later(procedure, () => this.heap.bodyOf(native.name, parameters)) : procedure,
    );
    return this.natives.get(native) as Procedure;
  }

  restore(game: HeapObject): Expression {
    const key = `restore ${game.id}`;
    if (!this.helpers.has(key)) {
      if (this.layout.homes.usesHeap) this.heap.noteLaunch(game);
      this.helpers.set(
        key,
        this.later({ name: this.nameFor(`restore_${game.origin.name}`), parameters: [] }, () => restoring(this, game)),
      );
    }
    return call(this.helpers.get(key) as Procedure);
  }

  /** With nothing to go back to, a program that fails stands still. */
  abandon(): Statement {
    return this.hasAttempts ? { kind: 'abandon' } : { kind: 'loop', label: {}, body: [], step: [] };
  }

  /** How many calls that recur are running. */
  get depth(): Place {
    this.depthPlace ??= globalPlace(this.data.global('recursion_depth', 'u16', 'ram'));
    return this.depthPlace;
  }

  overflow(): Expression {
    return call(this.runtime('native.overflow'));
  }

  pin(value: Expression): Expression {
    if (value.kind === 'load' && value.place.kind === 'local') this.pinnedLocals.add(value.place.local);
    return value;
  }

  noteWide(node: ts.Node): void {
    this.wideNodes.add(node);
  }

  private later(heading: Procedure, write: () => Statement[]): OpenProcedure {
    const procedure: OpenProcedure = { ...heading, body: [] };
    this.late.push(() => {
      procedure.body = this.tidied(write());
    });
    return procedure;
  }

  private tidied(body: readonly Statement[]): readonly Statement[] {
    return tidy(body, this.pinnedLocals);
  }

  private nameFor(wanted: string): string {
    const base = wanted
      .replace(/\W+/g, '_')
      .replace(/^_+|_+$/g, '')
      .replace(/^(?=\d|$)/, 'the_');
    let name = base;
    for (let copy = 2; this.names.has(name); copy++) name = `${base}_${copy}`;
    this.names.add(name);
    return name;
  }

  /** Those that the code mentions, and those that their first values do. */
  private usedGlobals(procedures: readonly Procedure[]): LowProgram['globals'] {
    const { union, games, globals } = this.data;
    union.type.members.push(
      ...[...games.values()].map(({ state }) => state).filter(({ type }) => type.members.length > 0),
    );
    const mentionedIn = (nodes: Parameters<typeof nodesIn>[0]): LowProgram['globals'] =>
      nodesIn(nodes).flatMap((node) => (node.kind === 'global' ? [node.global] : []));
    const used = new Set(mentionedIn(procedures.flatMap(({ body = [] }) => body)));
    for (const { initial = [] } of used)
      for (const global of mentionedIn([initial as Expression].flat(Infinity))) used.add(global);
    return [union, ...globals].filter((global) => used.has(global));
  }
}

function calleesFirst(exports: readonly Procedure[]): Procedure[] {
  const [seen, ordered] = [new Set<Procedure>(), [] as Procedure[]];
  const visit = (procedure: Procedure): void => {
    if (seen.has(procedure) || !procedure.body) return;
    seen.add(procedure);
    for (const node of nodesIn(procedure.body)) if (node.kind === 'call') visit(node.callee);
    ordered.push(procedure);
  };
  exports.forEach(visit);
  return ordered;
}

/** Those with names, each after any that it holds. */
function structsIn(types: readonly DataType[], procedures: readonly Procedure[]): Struct[] {
  const [seen, ordered] = [new Set<DataType>(), [] as Struct[]];
  const visit = (type: DataType): void => {
    if (typeof type === 'string' || type.kind === 'pointer' || seen.has(type)) return;
    seen.add(type);
    for (const inner of type.kind === 'array' ? [type.item] : type.members.map((member) => member.type)) visit(inner);
    if (type.kind === 'struct' && type.name) ordered.push(type);
  };
  types.forEach(visit);
  for (const node of nodesIn(procedures.flatMap(({ body = [] }) => body))) {
    if (node.kind === 'sizeOf' || node.kind === 'offsetOf') visit(node.of);
    else if ('type' in node) visit(node.type);
  }
  return ordered;
}
