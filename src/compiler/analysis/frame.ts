import type ts from 'typescript';
import type { Routine, Statement, Variable } from '../ir.ts';
import { promisedRange } from '../limits.ts';
import type { Role } from '../program.ts';
import { Cell, type Watcher } from './cells.ts';
import type { HeapObject } from './objects.ts';
import type { Local, Step } from './terms.ts';
import { NOTHING } from './values.ts';

/** One copy of a routine, and what is known of it over all its calls. */
export class Frame implements Watcher {
  readonly locals = new Map<Variable, Local>();
  /** The environment, `self`, and then the routine's own. */
  readonly parameters: readonly Local[];
  /** What callers pass for each. */
  readonly incoming: readonly Cell[];
  readonly result = new Cell();
  /** What its latest visit left. */
  body: readonly Step[] = [];
  isVisited = false;
  readonly callers = new Set<Frame>();
  /** The names of the fields that it, or anything that it calls, stores into. */
  readonly storedNames = new Set<string>();
  /** What it makes, by the place that makes it. */
  readonly made = new Map<string, HeapObject>();
  /** What each loop's variables hold when it goes round again. */
  readonly rounds = new Map<Statement, Map<Local, Cell>>();

  constructor(
    readonly id: number,
    readonly routine: Routine,
    readonly role: Role,
    /** Tells it from the routine's other copies. */
    readonly key: string,
    /** The frame that called it first. */
    readonly parent: Frame | undefined,
    /** For code of the package, the author's call that first led to it. */
    readonly entrance: ts.Node | undefined,
    private readonly pending: Set<Frame>,
  ) {
    const variables = [routine.environment, routine.receiver, ...routine.parameters.map(({ variable }) => variable)];
    this.parameters = variables.map((variable) => localFor(variable));
    this.incoming = variables.map(() => new Cell());
    for (const [index, variable] of variables.entries()) this.locals.set(variable, this.parameters[index]);
  }

  lookAgain(): void {
    this.pending.add(this);
  }

  /** Whether it may be running when `other` is called. */
  isAbove(other: Frame): boolean {
    const above = new Set(other.callers);
    for (const frame of above) for (const caller of frame.callers) above.add(caller);
    return above.has(this);
  }
}

export function localFor({ name, limit, isTemporary }: Variable, isInline = false): Local {
  return { name, limit: promisedRange(limit), isTemporary: isTemporary || isInline, value: NOTHING };
}
