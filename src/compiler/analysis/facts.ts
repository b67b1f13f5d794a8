// What each variable may hold at one point of a function. After `if (this.lives > 0)`, more is known of `this.lives`
// than its field can say, so such a path counts as a variable until something may store into a field along it.
import { isList } from './objects.ts';
import type { Local, Term } from './terms.ts';
import { isConstant, isEmpty, join, meet, referenceTo, type Value } from './values.ts';

interface Path {
  readonly base: object;
  readonly names: readonly string[];
}

/** Undefined at a point that is never reached. */
export type Facts = Map<Local | Path, Value> | undefined;

/** Stands for every field among the names that a call stores into. */
export const ANY_FIELD = '*';
/** Stands among them for the items and the length of any list. */
export const ANY_ITEM = '[]';

const paths = new WeakMap<object, Map<string, Path>>();

export function isPath(key: object): key is Path {
  return 'names' in key;
}

/** What facts about a term are kept under. Undefined unless it is a variable, or fields of a variable or a constant. */
export function keyOf(term: Term): Local | Path | undefined {
  if (term.kind === 'variable') return term.local;
  if (term.kind !== 'field') return undefined;
  const { object, name } = term;
  const parent = isConstant(object.value) ? object.value.objects[0] : keyOf(object);
  if (!parent) return undefined;
  const known = paths.get(parent) ?? new Map<string, Path>();
  const path =
    known.get(name) ??
    (isPath(parent) ? { ...parent, names: [...parent.names, name] } : { base: parent, names: [name] });
  paths.set(parent, known.set(name, path));
  return path;
}

export function merge(a: Facts, b: Facts): Facts {
  if (!a || !b) return a ?? b;
  const merged: Facts = new Map();
  for (const [key, value] of a) {
    const other = b.get(key);
    if (other) merged.set(key, join(value, other));
  }
  return merged;
}

export function forget(facts: Facts, isStale: (path: Path) => boolean): void {
  for (const key of facts?.keys() ?? []) if (isPath(key) && isStale(key)) facts?.delete(key);
}

/** A copy of the facts, given that a term which has just been read has only these values. */
export function assuming(facts: Facts, term: Term | undefined, value: Value): Facts {
  if (!facts || isEmpty(value)) return undefined;
  const known = new Map(facts);
  if (term) learn(known, term, value);
  return known;
}

function learn(facts: NonNullable<Facts>, term: Term, value: Value): void {
  if (term.kind === 'sequence' && term.steps.length > 0) learn(facts, term.steps[term.steps.length - 1], value);
  const key = keyOf(term);
  if (key) facts.set(key, value);
  if (term.kind !== 'field') return;
  // A test of `foe.kind` tells which objects `foe` may be.
  const { objects } = term.object.value;
  const left = objects.filter((object) => {
    const slot = isList(object) ? undefined : object.slots.get(term.name);
    return !slot || !isEmpty(meet(slot.value, value));
  });
  if (left.length > 0 && left.length < objects.length) learn(facts, term.object, referenceTo(left));
}
