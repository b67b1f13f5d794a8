// Decides where the objects that are made in play live. One that is the same every time is a constant. One that cannot
// outlive the round of the loop, or the call, that makes it is on the stack. The rest are in the heap.
import type { Frame } from '../analysis/frame.ts';
import { type HeapObject, isList, type Slot } from '../analysis/objects.ts';
import type { Local, Step, Term } from '../analysis/terms.ts';
import { isConstant, isEmpty, type Value } from '../analysis/values.ts';
import type { Making, Survey } from './survey.ts';

/** A longer list would be a burden on the stack all through its function. */
const MOST_ITEMS_ON_STACK = { list: 16, text: 48 };

export class Escapes {
  readonly constants = new Set<HeapObject>();
  readonly onStack = new Set<HeapObject>();
  /** Those on the stack that a named variable leads to. The others last no longer than their statement. */
  readonly lasting = new Set<HeapObject>();
  /** For each made object, the objects that may hold it. */
  private readonly holders = new Map<HeapObject, HeapObject[]>();

  constructor(
    private readonly survey: Survey,
    known: Iterable<HeapObject>,
  ) {
    const { makings } = survey;
    for (const [object, all] of makings)
      if (all.length === 1 && this.isAlwaysTheSame(object, all[0])) this.constants.add(object);
    for (const holder of [...known, ...makings.keys()]) {
      for (const held of this.contentsOf(holder).flatMap(({ objects }) => objects))
        if (held.site) this.holders.set(held, [...(this.holders.get(held) ?? []), holder]);
    }
    for (const [object, all] of makings) {
      if (all.length === 1 && !this.constants.has(object) && this.mayStay(object, all[0])) this.onStack.add(object);
    }
    this.followVariables();
    for (let before = -1; before !== this.onStack.size; ) {
      before = this.onStack.size;
      for (const object of this.onStack) if (!this.isSafe(object)) this.onStack.delete(object);
    }
    for (const object of this.lasting) {
      for (const { objects } of this.contentsOf(object))
        for (const held of objects) if (held.site) this.lasting.add(held);
    }
  }

  /** An object that nothing makes any more was only thought to be made, and counts as the heap's where others are. */
  isInHeap(object: HeapObject): boolean {
    return this.survey.makings.has(object) && !this.constants.has(object) && !this.onStack.has(object);
  }

  /** The values in an object's live slots. */
  contentsOf(object: HeapObject): Value[] {
    const { liveness } = this.survey;
    const slots: readonly Slot[] = isList(object)
      ? liveness.isLive(object)
        ? object.slots
        : []
      : [...object.slots.values()].filter((slot) => liveness.isLive(slot));
    return slots.map(({ value }) => value);
  }

  /** The value of a term that needs no code. */
  fixedValueOf(term: Term): Value | undefined {
    const isFixed =
      term.kind === 'constant' || ((term.kind === 'record' || term.kind === 'list') && this.constants.has(term.made));
    return isFixed ? term.value : undefined;
  }

  /** Inner terms are looked at first, so a list of constant lists is constant too. */
  private isAlwaysTheSame(object: HeapObject, { term }: Making): boolean {
    const { written, compared } = this.survey;
    if (written.has(object) || compared.has(object) || (isList(object) && object.kind === 'text')) return false;
    const isComplete = term.kind === 'record' || (term.length.kind === 'constant' && isConstant(term.length.value));
    return (
      isComplete &&
      term.operands.every(
        (operand) => this.fixedValueOf(operand) || (isEmpty(operand.value) && operand.kind === 'constant'),
      )
    );
  }

  private mayStay(object: HeapObject, { term, frame }: Making): boolean {
    const { liveness, families, resized } = this.survey;
    if (liveness.isLive(frame.result) && frame.result.value.objects.includes(object)) return false;
    if (term.kind === 'record') return true;
    const mayGrow = families.of(term.made).some((list) => resized.has(list));
    return !mayGrow && term.length.value.high <= MOST_ITEMS_ON_STACK[term.made.kind];
  }

  /** A variable that is declared outside a loop could keep an object into the next round. */
  private followVariables(): void {
    const declared = new Map<Local, readonly Step[]>();
    this.survey.liveness.visit((term, frame, loops) => {
      if (term.kind !== 'assign' || term.target.kind !== 'variable') return;
      const { local } = term.target;
      if (term.isFirst) declared.set(local, loops);
      for (const object of term.operand.value.objects) {
        const making = this.makingOf(object);
        if (making?.frame !== frame) continue;
        const loop = making.loops.at(-1);
        if (loop && loops.includes(loop) && !declared.get(local)?.includes(loop)) this.onStack.delete(object);
        if (!local.isTemporary) this.lasting.add(object);
      }
    });
  }

  private makingOf(object: HeapObject): Making | undefined {
    return this.survey.makings.get(object)?.[0];
  }

  private isSafe(object: HeapObject): boolean {
    const making = this.makingOf(object) as Making;
    // The collector does not look at the stack. What an object there is made with is kept alive in other ways.
    const isChanged = this.survey.written.has(object);
    if (isChanged && this.contentsOf(object).some(({ objects }) => objects.some((held) => this.isInHeap(held))))
      return false;
    return (this.holders.get(object) ?? []).every(
      (holder) => this.constants.has(holder) || this.endsNoLater(holder, making),
    );
  }

  private endsNoLater(holder: HeapObject, { frame, loops }: Making): boolean {
    const other = this.makingOf(holder);
    if (!other || !this.onStack.has(holder)) return false;
    if (other.frame !== frame) return !this.isAbove(other.frame, frame);
    const loop = loops.at(-1);
    const isShared = this.survey.written.has(holder) && this.survey.liveness.isRecursive(frame);
    return !isShared && (!loop || other.loops.includes(loop));
  }

  private isAbove(upper: Frame, lower: Frame): boolean {
    return this.survey.liveness.below(upper).has(lower);
  }
}
