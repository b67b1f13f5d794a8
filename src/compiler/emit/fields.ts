// The members of a struct. Records that share one may use a name for different things, as when `state` is a word in one
// subclass and a number in another, and then each use gets a member of its own.
import { type HeapObject, joinAll, type RecordObject, type Slot } from '../analysis/heap.ts';
import { objectsOf, type Value } from '../analysis/values.ts';
import type { Group } from './groups.ts';
import { memberName } from './names.ts';

export interface Field {
  readonly key: string;
  readonly member: string;
  /** Covers the field in every record of the struct. */
  readonly value: Value;
  /** Undefined for a record that shares the struct but not the field. */
  slotIn(record: RecordObject): Slot | undefined;
}

/** The kind of value, a colon and the name. */
export function fieldKey(object: HeapObject, name: string): string {
  const initial = (object as RecordObject).fields.get(name)?.initial;
  return `${initial ? (objectsOf(initial)[0]?.kind ?? initial.kind) : ''}:${name}`;
}

export function fieldsOf({ objects, facts }: Group): Field[] {
  const order = Object.keys(objects[0].source);
  const nameIn = (key: string): string => key.slice(key.indexOf(':') + 1);
  const keys = [...facts].sort((a, b) => order.indexOf(nameIn(a)) - order.indexOf(nameIn(b)));
  const members = new Set<string>();
  return keys.map((key) => {
    const name = nameIn(key);
    let member = memberName(name);
    for (let copy = 2; members.has(member); copy++) member = `${memberName(name)}_${copy}`;
    members.add(member);
    const slotIn = (record: RecordObject): Slot | undefined =>
      fieldKey(record, name) === key ? record.fields.get(name) : undefined;
    const value = joinAll((objects as RecordObject[]).flatMap((record) => slotIn(record)?.value ?? []));
    return { key, member, value, slotIn };
  });
}
