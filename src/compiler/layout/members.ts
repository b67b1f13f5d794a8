// Orders the members of records, so that one which several kinds of record share is at the same place in each. Only a
// common beginning ensures that on every processor, so a record may get a member that it does not use.
import { Groups } from './groups.ts';

/** For each set of members that records have, its members in order, with any that it must take besides. */
export function ordered<Member>(sets: readonly ReadonlySet<Member>[]): Map<ReadonlySet<Member>, Member[]> {
  const orders = new Map(sets.map((set) => [set, [] as Member[]]));
  const extend = (alike: readonly ReadonlySet<Member>[], placed: ReadonlySet<Member>): void => {
    const left = (set: ReadonlySet<Member>): Member[] => [...set].filter((member) => !placed.has(member));
    for (const part of connected(
      alike.filter((set) => left(set).length > 0),
      left,
    )) {
      const counts = new Map<Member, number>();
      for (const member of part.flatMap(left)) counts.set(member, (counts.get(member) ?? 0) + 1);
      const most = Math.max(...counts.values());
      const commonest = [...counts].filter(([, count]) => count === most).map(([member]) => member);
      const next = most === part.length ? commonest : commonest.slice(0, 1);
      for (const set of part) orders.get(set)?.push(...next);
      extend(part, new Set([...placed, ...next]));
    }
  };
  extend(sets, new Set());
  return orders;
}

/** Splits things into parts that have no key in common. */
export function connected<Thing, Key>(
  things: readonly Thing[],
  keysOf: (thing: Thing) => readonly Key[],
): (readonly Thing[])[] {
  const groups = new Groups<Thing>();
  const first = new Map<Key, Thing>();
  for (const thing of things) {
    groups.unite([thing, ...keysOf(thing).flatMap((key) => first.get(key) ?? [])]);
    for (const key of keysOf(thing)) first.set(key, thing);
  }
  return groups.all;
}
