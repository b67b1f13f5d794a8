/** Things that have been joined into groups. Each thing starts in one of its own. */
export class Groups<Thing> {
  private readonly groups = new Map<Thing, Thing[]>();

  /** The same array for every member, until the next `unite`. */
  of(thing: Thing): readonly Thing[] {
    const group = this.groups.get(thing) ?? [thing];
    this.groups.set(thing, group);
    return group;
  }

  has(thing: Thing): boolean {
    return this.groups.has(thing);
  }

  unite(things: readonly Thing[]): void {
    if (things.length === 0) return;
    let kept = this.of(things[0]) as Thing[];
    for (const thing of things) {
      let merged = this.of(thing) as Thing[];
      if (merged === kept) continue;
      if (merged.length > kept.length) [kept, merged] = [merged, kept];
      for (const member of merged) {
        kept.push(member);
        this.groups.set(member, kept);
      }
    }
  }

  get all(): (readonly Thing[])[] {
    return [...new Set(this.groups.values())];
  }
}

/** The things with each key, in the order of their first. */
export function groupedBy<Thing, Key>(things: Iterable<Thing>, keyOf: (thing: Thing) => Key): Map<Key, Thing[]> {
  const groups = new Map<Key, Thing[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return groups;
}
