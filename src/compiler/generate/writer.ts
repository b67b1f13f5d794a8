// The procedure that is being written, and the ways into the files that write each kind of term.
import type { Frame } from '../analysis/frame.ts';
import type { HeapObject } from '../analysis/objects.ts';
import type { Term, Local as Variable } from '../analysis/terms.ts';
import type { Layout } from '../layout/layout.ts';
import type { Representation } from '../layout/representations.ts';
import { assign, conditional, localPlace, read, when } from '../low/build.ts';
import type { Expression, IntegerType, Local, Scalar, Statement } from '../low/ir.ts';
import type { Unit } from './unit.ts';

/** An expression, and how to understand it. */
export interface Typed {
  readonly expression: Expression;
  readonly representation: Representation;
}

/** A term, and how to write it. */
export type Wanted = readonly [term: Term, write: (term: Term) => Expression];

export abstract class Writer {
  readonly layout: Layout;
  readonly variables = new Map<Variable, Local>();
  /** The objects that this procedure keeps on the stack. */
  readonly stackObjects = new Map<HeapObject, Local>();
  private statements: Statement[] = [];
  /** Locals that are given a value once. */
  private readonly temporaries = new Set<Local>();

  constructor(
    readonly unit: Unit,
    readonly frame: Frame,
  ) {
    this.layout = unit.layout;
  }

  /** In whatever representation it comes. */
  abstract typed(term: Term): Typed;
  abstract as(term: Term, representation: Representation): Expression;
  /** A whole number, wrapped round into a type. */
  abstract integer(term: Term, type: IntegerType): Expression;
  abstract float(term: Term): Expression;
  abstract test(term: Term): Expression;
  /** Only for its effects. */
  abstract run(term: Term): void;
  abstract reserveStack(object: HeapObject, local: Local): void;

  emit(...statements: Statement[]): void {
    this.statements.push(...statements);
  }

  /** Collects the statements that some work emits. */
  apart<Result>(work: () => Result): [Statement[], Result] {
    const outer = this.statements;
    const inner: Statement[] = [];
    this.statements = inner;
    const result = work();
    this.statements = outer;
    return [inner, result];
  }

  newLocal(name: string, type: Scalar, holdsHeap: boolean): Local {
    const local = { name, type };
    if (holdsHeap && typeof type === 'object') this.unit.heapLocals.add(local);
    return local;
  }

  /** Works an expression out now. What it gives stays the same whatever follows. */
  keep(value: Expression, holdsHeap = false, name = 'value'): Expression {
    if (
      isFixed(value) ||
      (value.kind === 'load' && value.place.kind === 'local' && this.temporaries.has(value.place.local))
    )
      return value;
    const local = this.newLocal(name, value.type, holdsHeap);
    this.temporaries.add(local);
    this.emit({ kind: 'declare', local, value });
    return { ...read(local), range: value.range };
  }

  /** For an expression that is used more than once, with nothing in between. */
  repeatable(value: Expression, holdsHeap = false): Expression {
    return value.kind === 'load' && value.place.kind === 'local' ? value : this.keep(value, holdsHeap);
  }

  /** A back end may work out operands in any order, so one that a later one could disturb is worked out at once. */
  inOrder(...wanted: readonly Wanted[]): Expression[] {
    return wanted.map(([term, write], index) => {
      const value = write(term);
      const isDisturbed = wanted.slice(index + 1).some(([later]) => this.unit.effects.clash(term, later));
      return isDisturbed ? this.keep(value, this.layout.mayBeCollected(term.value)) : value;
    });
  }

  choose(test: Expression, holdsHeap: boolean, ...sides: [yes: () => Expression, no: () => Expression]): Expression {
    const [[yesSteps, yes], [noSteps, no]] = sides.map((side) => this.apart(side));
    if (yesSteps.length + noSteps.length === 0) return conditional(test, yes, no);
    const local = this.newLocal('chosen', yes.type, holdsHeap);
    this.temporaries.add(local);
    this.emit(
      { kind: 'declare', local },
      ...when(test, [...yesSteps, assign(localPlace(local), yes)], [...noSteps, assign(localPlace(local), no)]),
    );
    return read(local);
  }
}

/** Whether it needs no code. */
export function isFixed(value: Expression): boolean {
  if (value.kind === 'convert') return isFixed(value.operand);
  if (value.kind !== 'addressOf') return value.kind === 'number';
  let { place } = value;
  while (place.kind === 'member' || (place.kind === 'element' && place.index.kind === 'number')) place = place.of;
  return place.kind === 'global' || place.kind === 'local';
}
