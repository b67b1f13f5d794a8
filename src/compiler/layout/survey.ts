// What the pruned program does with each object. Objects that one piece of code reaches must be laid out alike there.
import type { Frame } from '../analysis/frame.ts';
import { listsIn } from '../analysis/lists.ts';
import { type HeapObject, isCharacter, type ListObject, type Slot } from '../analysis/objects.ts';
import type { Step, Term, TermOf } from '../analysis/terms.ts';
import { isConstant, join, meet, type Value } from '../analysis/values.ts';
import type { Liveness } from '../liveness/liveness.ts';
import { isCodeOfCharacter, slotsOf } from '../liveness/prune.ts';
import { Groups } from './groups.ts';

export interface Making {
  readonly term: TermOf<'record' | 'list'>;
  readonly frame: Frame;
  /** The loops round it, the innermost last. */
  readonly loops: readonly Step[];
}

export class Survey {
  /** Slots that are reached through one member of a struct. */
  readonly members = new Groups<Slot>();
  /** Lists that are reached in one way. */
  readonly families = new Groups<ListObject>();
  readonly makings = new Map<HeapObject, Making[]>();
  /** The slots that are stored into, and the objects that have those or are resized. */
  readonly written = new Set<Slot | HeapObject>();
  readonly resized = new Set<ListObject>();
  /** Lists that cannot be tuples. */
  readonly indexed = new Set<ListObject>();
  /** Each read or write of an item at a constant index. */
  readonly placesTouched: { readonly lists: readonly ListObject[]; readonly index: number }[] = [];
  /** Objects that need an address. */
  readonly solid = new Set<HeapObject>();
  /** Objects that may be compared with themselves, and so must be another each time that they are made. */
  readonly compared = new Set<HeapObject>();
  /** Objects that the code names. */
  readonly named = new Set<HeapObject>();
  /** For each record, one place where the code reaches into it. */
  readonly uses = new Map<HeapObject, Term['node']>();
  readonly tests: TermOf<'is'>[] = [];
  /** Every value that is held or computed, with one place where it is. */
  readonly values = new Map<Value, Term['node']>();

  constructor(readonly liveness: Liveness) {
    liveness.visit((term, frame, loops) => {
      if (term.kind === 'record' || term.kind === 'list')
        this.makings.set(term.made, [...(this.makings.get(term.made) ?? []), { term, frame, loops }]);
      if (term.kind !== 'assign') this.values.set(term.value, term.node);
      this.note(term);
    });
    for (const frame of liveness.bodies.keys()) {
      for (const holder of [...frame.parameters, frame.result])
        if (liveness.isLive(holder)) this.values.set(liveness.valueOf(holder), frame.routine.code);
    }
  }

  private note(term: Term): void {
    if (term.kind === 'constant') for (const object of term.value.objects) this.named.add(object);
    if (term.kind === 'field' || term.kind === 'element') this.noteAccess(term);
    if (term.kind === 'assign') this.noteStore(term);
    if (term.kind === 'length') this.noteLists(term.object, true);
    if (term.kind === 'identity') this.noteSolid(term.object.value.objects);
    if (term.kind === 'native') for (const operand of term.operands) this.noteLists(operand, true);
    if (term.kind === 'is') this.tests.push(term);
    if (term.kind === 'resize') {
      for (const list of this.noteLists(term.object, true)) {
        this.written.add(list);
        if (term.how !== 'shorten') this.resized.add(list);
      }
    }
    if (term.kind === 'compare') {
      this.values.set(join(term.left.value, term.right.value), term.node);
      for (const object of meet(term.left.value, term.right.value).objects) this.compared.add(object);
    }
  }

  private noteStore({ target, node }: TermOf<'assign'>): void {
    if (target.kind === 'variable') {
      this.values.set(this.liveness.valueOf(target.local), node);
      return;
    }
    this.noteAccess(target);
    for (const object of target.object.value.objects) this.written.add(object);
    if (target.kind === 'field') for (const slot of slotsOf(target)) this.written.add(slot);
  }

  private noteAccess(term: TermOf<'field' | 'element'>): void {
    if (term.kind === 'field') {
      this.members.unite(slotsOf(term));
      for (const object of term.object.value.objects)
        if (!this.uses.has(object)) this.uses.set(object, term.object.node);
      this.noteSolid(term.object.value.objects);
    } else if (!isCodeOfCharacter(term)) {
      const isPlace = isConstant(term.index.value) && !term.mayMiss;
      const lists = this.noteLists(term.object, !isPlace);
      if (isPlace) this.placesTouched.push({ lists, index: term.index.value.low });
    }
  }

  private noteLists({ value }: Term, isIndexed: boolean): ListObject[] {
    const lists = listsIn(value);
    this.families.unite(lists);
    // A character is given an address only where one is needed.
    if (!lists.every(isCharacter)) this.noteSolid(lists);
    if (isIndexed) for (const list of lists) this.indexed.add(list);
    return lists;
  }

  private noteSolid(objects: readonly HeapObject[]): void {
    for (const object of objects) this.solid.add(object);
  }
}
