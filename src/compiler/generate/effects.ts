// What running a term may do, as far as the order of operands and the collector care.
import type { Frame } from '../analysis/frame.ts';
import { type Local, partsOf, type Term, visitTerms } from '../analysis/terms.ts';
import type { Layout } from '../layout/layout.ts';

interface Footprint {
  readonly readsMemory: boolean;
  readonly acts: boolean;
  readonly reads: readonly Local[];
  readonly writes: readonly Local[];
}

const READS: readonly Term['kind'][] = ['field', 'element', 'length', 'call', 'native'];
const ACTS: readonly Term['kind'][] = ['native', 'resize', 'restore', 'attempt', 'abandon'];

export class Effects {
  /** The frames during which the heap may be collected. */
  readonly collecting = new Set<Frame>();
  private readonly footprints = new WeakMap<Term, Footprint>();

  constructor(private readonly layout: Layout) {
    for (let before = -1; layout.homes.usesHeap && before !== this.collecting.size; ) {
      before = this.collecting.size;
      for (const [frame, body] of layout.liveness.bodies)
        visitTerms(body, (term) => this.collects(term) && this.collecting.add(frame));
    }
  }

  /** Whether it matters that the first runs before the second. */
  clash(first: Term, second: Term): boolean {
    const [a, b] = [this.footprintOf(first), this.footprintOf(second)];
    const inMemory = (b.acts && (a.acts || a.readsMemory)) || (a.acts && b.readsMemory);
    return inMemory || b.writes.some((local) => a.reads.includes(local));
  }

  private collects(term: Term): boolean {
    if (term.kind === 'call') return this.collecting.has(term.frame);
    if (term.kind === 'resize') return term.how === 'grow';
    return (term.kind === 'record' || term.kind === 'list') && this.layout.homes.of(term.made) === 'heap';
  }

  private footprintOf(term: Term): Footprint {
    const known = this.footprints.get(term);
    if (known) return known;
    const parts = partsOf(term).map((part) => this.footprintOf(part));
    const target = term.kind === 'assign' ? term.target : undefined;
    const acts =
      term.kind === 'call'
        ? this.layout.liveness.hasEffects(term.frame)
        : target
          ? target.kind !== 'variable'
          : ACTS.includes(term.kind);
    const footprint = {
      readsMemory: READS.includes(term.kind) || parts.some((part) => part.readsMemory),
      acts: acts || parts.some((part) => part.acts),
      reads: term.kind === 'variable' ? [term.local] : parts.flatMap((part) => part.reads),
      writes: [...(target?.kind === 'variable' ? [target.local] : []), ...parts.flatMap((part) => part.writes)],
    };
    this.footprints.set(term, footprint);
    return footprint;
  }
}
