// The fourth stage: finds what the program's effects depend on, and prunes the rest. So a field that nothing reads takes
// no room, and `undefined` is told from other values only where something could notice.
import type { Cell } from '../analysis/cells.ts';
import type { Frame } from '../analysis/frame.ts';
import { type Local, type Step, type Term, visitTerms } from '../analysis/terms.ts';
import { UNDEFINED, type Value, withoutFlags } from '../analysis/values.ts';
import type { Diagnostic } from '../diagnostics.ts';
import { Demand, Demands } from './demands.ts';
import { prune } from './prune.ts';

export class Liveness {
  /** What is left of each frame that is still called. Each comes after those that it calls, but for recursion. */
  readonly bodies = new Map<Frame, readonly Step[]>();
  /** The calls that lead back to a frame which is running. */
  readonly recursiveCalls = new Set<Term>();
  readonly diagnostics: Diagnostic[] = [];
  /** Every frame that may run, also one whose work turns out to be idle. */
  readonly reached: readonly Frame[];
  private readonly callees = new Map<Frame, Set<Frame>>();
  private readonly demands = new Demands();

  constructor(readonly roots: readonly Frame[]) {
    const { demands } = this;
    const pruned = new Map<Frame, readonly Step[]>();
    for (const root of roots) {
      demands.call(root);
      demands.raise(root.result, Demand.Kept);
    }
    for (const frame of demands.pending) {
      demands.pending.delete(frame);
      pruned.set(frame, prune(demands, frame));
    }
    this.reached = [...pruned.keys()];
    for (const root of roots) this.collect(root, pruned, new Set());
  }

  /** For a variable, a slot, a result, a list's length or, given the list itself, its items. */
  isLive(holder: object): boolean {
    return this.demands.of(holder) !== Demand.None;
  }

  hasEffects(frame: Frame): boolean {
    return this.demands.hasEffects(frame);
  }

  /** What a holder has to tell apart. For a list's slot, `demanded` is the list. */
  valueOf(holder: Local | Cell, demanded: object = holder): Value {
    return this.demands.of(demanded) === Demand.Noticed ? holder.value : withoutFlags(holder.value, UNDEFINED);
  }

  /** Visits every term that is left. */
  visit(visit: (term: Term, frame: Frame, loops: readonly Step[]) => void): void {
    for (const [frame, body] of this.bodies) visitTerms(body, (term, loops) => visit(term, frame, loops));
  }

  /** The frames that one may lead to, and itself. */
  below(top: Frame): Set<Frame> {
    const frames = new Set([top]);
    for (const frame of frames) for (const callee of this.callees.get(frame) ?? []) frames.add(callee);
    return frames;
  }

  isRecursive(frame: Frame): boolean {
    return (
      this.recursiveCalls.size > 0 &&
      [...(this.callees.get(frame) ?? [])].some((callee) => this.below(callee).has(frame))
    );
  }

  private collect(frame: Frame, pruned: ReadonlyMap<Frame, readonly Step[]>, running: Set<Frame>): void {
    if (this.bodies.has(frame)) return;
    const body = pruned.get(frame) ?? [];
    const callees = new Set<Frame>();
    running.add(frame);
    visitTerms(body, (term) => {
      if (term.kind === 'refused') this.diagnostics.push(term.diagnostic);
      if (term.kind !== 'call') return;
      callees.add(term.frame);
      if (running.has(term.frame)) this.recursiveCalls.add(term);
      else this.collect(term.frame, pruned, running);
    });
    running.delete(frame);
    this.callees.set(frame, callees);
    this.bodies.set(frame, body);
  }
}
