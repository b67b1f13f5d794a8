// The third stage: runs the program on intervals and sets of objects in place of real values, again and again until
// nothing grows. What is left says which code is reached, which values are constants, how wide each number must be and
// which method each call means.
import type ts from 'typescript';
import { FAULTS } from '../checked/faults.ts';
import { type Diagnostic, diagnosticAt, type Message } from '../diagnostics.ts';
import type { Expression, Routine, Statement, Variable } from '../ir.ts';
import type { Routines } from '../lower/routines.ts';
import { MESSAGES } from '../messages.ts';
import { anyValueOf } from '../natives.ts';
import { isOwnSource } from '../program.ts';
import { Heap, type HeapObject, Refusal } from './heap.ts';
import { shareBytes } from './memory.ts';
import { Cell, NONE, type Value } from './values.ts';

/** One thing that a call can do, and the objects for which it does so. */
export type Target =
  | {
      readonly kind: 'routine';
      readonly routine: Routine;
      readonly objects: HeapObject[];
      readonly takesObject?: boolean;
    }
  | { readonly kind: 'native'; readonly prefix: string; readonly objects: HeapObject[] }
  | { readonly kind: 'absent' | 'restore'; readonly objects: HeapObject[] };

/** What is known of a routine over all its calls. */
export class Frame {
  readonly result = new Cell();
  /** What callers pass for `self` and each parameter. */
  readonly incoming = new Map<Variable, Cell>();
  /** Each with one call of it. */
  readonly callees = new Map<Routine, ts.Node>();
  readonly writes = new Map<Expression, readonly HeapObject[]>();
  /** The fields that it, or anything that it calls, stores into. */
  readonly storedNames = new Set<string>();
  lastPass = 0;
}

export class Analysis {
  readonly heap = new Heap();
  readonly frames = new Map<Routine, Frame>();
  // These four hold what the latest pass found. What is not in them is never reached.
  readonly values = new Map<Expression, Value>();
  readonly targets = new Map<Expression, readonly Target[]>();
  readonly reached = new Set<Statement>();
  diagnostics: Diagnostic[] = [];
  private readonly cells = new Map<object, Map<Variable, Cell>>();
  /** By source, as each copy of a generic function is a routine of its own. */
  private readonly running = new Map<ts.Node, Routine>();
  private pass = 0;
  private hasGrown = false;

  /** `follow` goes once through a routine's body. */
  constructor(
    readonly routines: Routines,
    private readonly follow: (analysis: Analysis, routine: Routine) => void,
  ) {}

  /** C may call the roots at any time, with any arguments that their types allow. */
  run(roots: readonly Routine[]): void {
    do {
      this.hasGrown = false;
      this.pass++;
      this.diagnostics = [];
      for (const findings of [this.values, this.targets, this.reached]) findings.clear();
      for (const root of roots) {
        const { parameters } = root.node as ts.SignatureDeclaration;
        const operands = parameters.map((parameter) => anyValueOf(parameter, this.routines.limits));
        this.call(root, NONE, operands);
      }
    } while (this.hasGrown);
    this.refuseSharedBuffers();
  }

  private refuseSharedBuffers(): void {
    const views = [...this.heap.objects.values()].filter(({ source }) => ArrayBuffer.isView(source));
    for (const [{ node }, objects] of [...this.frames.values()].flatMap(({ writes }) => [...writes])) {
      const isShared = (object: HeapObject): boolean => views.some((other) => shareBytes(object, other));
      if (objects.some(isShared)) this.refuse(node, MESSAGES.sharedBuffer());
    }
  }

  valueOf(expression: Expression): Value {
    return this.values.get(expression) ?? NONE;
  }

  frameOf(routine: Routine): Frame {
    const frame = this.frames.get(routine) ?? new Frame();
    this.frames.set(routine, frame);
    return frame;
  }

  /** Covers all that a variable ever holds or, given a loop, what it holds when the loop goes round again. */
  cellOf(variable: Variable, loop: object = this): Cell {
    const cells = this.cells.get(loop) ?? new Map<Variable, Cell>();
    this.cells.set(loop, cells);
    return cellIn(cells, variable);
  }

  /** Asks for another pass when a cell has grown. */
  note(hasGrown: boolean): void {
    this.hasGrown ||= hasGrown;
  }

  refuse(node: ts.Node, message: Message): Value {
    const call = isOwn(node) ? this.authorsCall() : undefined;
    this.diagnostics.push(call ? diagnosticAt(call, FAULTS.insideKit(message)) : diagnosticAt(node, message));
    return NONE;
  }

  /** The author's innermost call that is being followed. An author can mend nothing inside the kit. */
  private authorsCall(): ts.Node | undefined {
    const routines = [...this.running.values()];
    const caller = routines.findLastIndex(({ node }) => !isOwn(node));
    return caller < 0 ? undefined : this.frameOf(routines[caller]).callees.get(routines[caller + 1]);
  }

  /** Turns a refusal into a diagnostic at a node. */
  at(node: ts.Node, work: () => Value): Value {
    try {
      const value = work();
      return value.kind === 'conflict' ? this.refuse(node, MESSAGES.mixedKinds()) : value;
    } catch (error) {
      if (error instanceof Refusal) return this.refuse(node, error.reason);
      throw error;
    }
  }

  /** The operands have been through `stored`. */
  call(routine: Routine, self: Value, operands: readonly Value[]): Value {
    const frame = this.frameOf(routine);
    if (this.running.has(routine.node)) throw new Refusal(MESSAGES.recursion(routine.name.replace('_', '.')));
    const variables = [routine.self, ...routine.parameters.map(({ variable }) => variable)];
    const grown = [self, ...operands].map((value, index) => cellIn(frame.incoming, variables[index]).add(value));
    this.note(grown.includes(true));
    if (grown.includes(true) || frame.lastPass < this.pass) {
      this.running.set(routine.node, routine);
      frame.lastPass = this.pass;
      this.follow(this, routine);
      this.running.delete(routine.node);
    }
    return frame.result.value;
  }
}

function isOwn(node: ts.Node): boolean {
  return isOwnSource(node.getSourceFile().fileName);
}

function cellIn(cells: Map<Variable, Cell>, variable: Variable): Cell {
  const cell = cells.get(variable) ?? new Cell();
  cells.set(variable, cell);
  return cell;
}
