// The third stage: runs the program on ranges and sets of objects in place of real values. A frame is looked at again
// whenever something that it has read grows, until nothing does. What is left says which code is reached, which values
// are constants, how wide each number must be and what each call means.
import type ts from 'typescript';
import type { Diagnostic } from '../diagnostics.ts';
import type { Code, Routine } from '../ir.ts';
import type { Limits } from '../limits.ts';
import type { Routines } from '../lower/routines.ts';
import { type Role, roleOf } from '../program.ts';
import type { SetUp } from '../set-up/set-up.ts';
import { builtInConstructors, builtInFunctions, callBuiltInMethod } from './built-ins.ts';
import type { BuiltIn } from './calls.ts';
import { Cell } from './cells.ts';
import { keyFor } from './copies.ts';
import { followFrame } from './flow.ts';
import { Fonts } from './fonts.ts';
import { Frame } from './frame.ts';
import { anyValueOf } from './natives.ts';
import { type HeapObject, isList, type ListObject } from './objects.ts';
import { Snapshot } from './snapshot.ts';
import { type Native, type Term, visitTerms } from './terms.ts';
import { flagged, has, NO_RESULT, NOTHING, TRUE, UNKNOWN, type Value } from './values.ts';

/** A call whose arguments keep changing their kind stays with the copy that it has after this many. */
const MOST_COPIES_A_CALL = 6;

/** Thrown when objects turn out to be dictionaries, which changes all that was known of them. */
export class Restart extends Error {
  constructor(readonly dictionaries: ReadonlySet<unknown>) {
    super('The analysis must start again.');
  }
}

export class Analysis {
  readonly snapshot: Snapshot;
  readonly fonts = new Fonts();
  readonly builtIns: ReadonlyMap<unknown, BuiltIn>;
  readonly constructors: ReadonlyMap<unknown, BuiltIn>;
  readonly callBuiltInMethod = callBuiltInMethod;
  /** By their names in C. */
  readonly natives = new Map<string, Native>();
  /** The objects that the source names at its top level, each with whose code does. */
  readonly named = new Map<HeapObject, Role>();
  /** Every refusal that has made a value unknown, whether or not a later visit has made it again. */
  readonly refusals = new Map<ts.Node, Diagnostic>();
  // Each of these has a value once the answer is yes.
  readonly usesHeap = new Cell();
  readonly mayAbandon = new Cell();
  readonly setUp: SetUp;
  readonly limits: Limits;
  readonly checker: ts.TypeChecker;
  private readonly frames = new Map<Routine, Map<string, Frame>>();
  private readonly chosen = new Map<string, Frame[]>();
  private readonly pending = new Set<Frame>();
  private readonly roles = new Map<ts.SourceFile, Role>();
  private readonly ids = new Map<unknown, number>();
  private readonly interned = new Map<string, object>();

  constructor(
    readonly routines: Routines,
    dictionaries: ReadonlySet<unknown>,
  ) {
    ({ setUp: this.setUp, limits: this.limits, checker: this.checker } = routines.program);
    this.snapshot = new Snapshot(this.setUp, dictionaries);
    this.builtIns = builtInFunctions(this.setUp);
    this.constructors = builtInConstructors(this.setUp);
  }

  /** A function that C may call at any time, with any arguments that their types allow. */
  enter(value: unknown): Frame {
    const code = this.setUp.reflection.codeOf(value) as Code & ts.SignatureDeclaration;
    const environment = this.snapshot.valueOf(value, { name: 'entry', label: 'entry', node: code });
    const values = [environment, NO_RESULT, ...code.parameters.map((parameter) => anyValueOf(parameter, this.limits))];
    const frame = this.frameOf(this.routines.of(code), 'entry', undefined, undefined);
    for (const [index, each] of values.entries()) frame.incoming[index].add(each);
    frame.lookAgain();
    return frame;
  }

  settle(): void {
    for (const frame of this.pending) this.visit(frame);
  }

  visit(frame: Frame): void {
    this.pending.delete(frame);
    frame.isVisited = true;
    followFrame(this, frame);
  }

  frameFor(routine: Routine, values: readonly Value[], caller: Frame, call: ts.Node, place: string): Frame {
    const role = this.roleOf(routine.code);
    const site = `${caller.id} ${place} ${this.idOf(routine)} ${values[0].objects[0]?.site?.frame.id}`;
    const copies = this.chosen.get(site) ?? [];
    if (copies.length >= MOST_COPIES_A_CALL) return copies[copies.length - 1];
    const key = keyFor(routine, role === 'kit' || role === 'library', values, caller);
    const isBlamed =
      (role === 'kit' || role === 'library') && this.roleOf(call) !== 'kit' && this.roleOf(call) !== 'library';
    const frame = this.frameOf(routine, key, caller, isBlamed ? call : undefined);
    if (!copies.includes(frame)) this.chosen.set(site, [...copies, frame]);
    return frame;
  }

  roleOf(node: ts.Node): Role {
    const source = node.getSourceFile();
    const role = this.roles.get(source) ?? roleOf(source.fileName);
    this.roles.set(source, role);
    return role;
  }

  idOf(thing: unknown): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.ids.size);
    return this.ids.get(thing) as number;
  }

  /** Functions with the same code, made in the same frame, are called alike. */
  targetOf(code: Code, maker: Frame | undefined): string {
    return `${this.idOf(code)} ${maker?.id}`;
  }

  // These give one and the same object each time, so that it can be a key.
  calling(accessor: unknown): { readonly called: unknown } {
    return this.intern(`called ${this.idOf(accessor)}`, () => ({ called: accessor }));
  }

  inheriting(parent: object): { readonly parent: object } {
    return this.intern(`parent ${this.idOf(parent)}`, () => ({ parent }));
  }

  codePointsOf(text: ListObject): readonly string[] {
    return this.intern(`points ${text.id}`, () => [...(text.source as string)]);
  }

  isOfLibrary(object: HeapObject, className: string): boolean {
    const name = isList(object) ? undefined : object.className;
    return (
      name === className && !isList(object) && object.prototype?.constructor === this.setUp.library(`maps.${className}`)
    );
  }

  isCollection(object: HeapObject): boolean {
    return this.isOfLibrary(object, 'OrderedMap') || this.isOfLibrary(object, 'OrderedSet');
  }

  noteRead(frame: Frame, texts: readonly ListObject[]): void {
    this.fonts.noteRead(frame, texts);
  }

  abandonment(node: ts.Node): Term {
    this.mayAbandon.add(flagged(TRUE));
    return { kind: 'abandon', value: NOTHING, node };
  }

  /** In `x = refused(x)`, the next visit finds `x` unknown and lets it through. Such code must never be written. */
  hiddenRefusals(frames: readonly Frame[]): Diagnostic[] {
    let isUnknown = false;
    for (const { body } of this.refusals.size > 0 ? frames : [])
      visitTerms(body, ({ value }) => {
        isUnknown ||= has(value, UNKNOWN);
      });
    return isUnknown ? [...this.refusals.values()] : [];
  }

  /** Returns only if they were all tried as dictionaries before. */
  restartWith(dictionaries: readonly unknown[]): void {
    const all = new Set([...this.snapshot.dictionaries, ...dictionaries]);
    if (all.size > this.snapshot.dictionaries.size) throw new Restart(all);
  }

  private intern<Thing extends object>(key: string, make: () => Thing): Thing {
    if (!this.interned.has(key)) this.interned.set(key, make());
    return this.interned.get(key) as Thing;
  }

  private frameOf(routine: Routine, key: string, parent: Frame | undefined, entrance: ts.Node | undefined): Frame {
    const copies = this.frames.get(routine) ?? new Map<string, Frame>();
    const frame =
      copies.get(key) ??
      new Frame(this.snapshot.nextId(), routine, this.roleOf(routine.code), key, parent, entrance, this.pending);
    this.frames.set(routine, copies.set(key, frame));
    return frame;
  }
}
