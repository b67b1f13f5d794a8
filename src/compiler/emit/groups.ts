import type { HeapObject } from '../analysis/heap.ts';

/** Objects that C must treat alike, because one pointer or one piece of code serves them all. */
export interface Group {
  readonly objects: HeapObject[];
  /** What the code has asked of any of them: names of fields, or the flags of `Layout`. */
  readonly facts: Set<string>;
}

/** Sorts objects into groups that only ever merge, and whose facts only ever grow. */
export class Groups {
  private readonly groups = new Map<HeapObject, Group>();

  constructor(private readonly onChange: () => void) {}

  of(object: HeapObject): Group {
    const group = this.groups.get(object) ?? { objects: [object], facts: new Set() };
    this.groups.set(object, group);
    return group;
  }

  unite(objects: readonly HeapObject[]): Group {
    const group = this.of(objects[0]);
    for (const object of objects) {
      const other = this.of(object);
      if (other === group) continue;
      for (const member of other.objects) {
        this.groups.set(member, group);
        group.objects.push(member);
      }
      for (const fact of other.facts) group.facts.add(fact);
      this.onChange();
    }
    return group;
  }

  learn(objects: readonly HeapObject[], fact: string): Group {
    const group = this.unite(objects);
    if (!group.facts.has(fact)) this.onChange();
    group.facts.add(fact);
    return group;
  }

  knows(object: HeapObject, fact: string): boolean {
    return this.groups.get(object)?.facts.has(fact) === true;
  }
}
