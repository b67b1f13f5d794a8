// The editor's work as a value, and the merge of two changes to it. One merge serves both for tabs that share the work
// and for undo, which is a step run backwards and merged with whatever other tabs have done since.
import { type Level, MAX_LEVELS, type Point } from '../../games/maze/formats/level.ts';
import { blankLevel, isSameLevel, isSamePoint } from './drawing.ts';

export interface Entry {
  /** Stays the same, in every tab, however the level is changed or moved. */
  readonly id: string;
  readonly level: Level;
  /** 0 for a level of the pack. Levels that were deleted together have the same time. */
  readonly deletedAt: number;
}

/** A deleted level keeps its place in the list, so that it comes back to it. */
export type Draft = readonly Entry[];

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function newEntry(level: Level): Entry {
  return { id: newId(), level, deletedAt: 0 };
}

export function inPack(draft: Draft): Entry[] {
  return draft.filter(({ deletedAt }) => deletedAt === 0);
}

/** The latest deletion comes first. */
export function deletedFrom(draft: Draft): Entry[] {
  return draft.filter(({ deletedAt }) => deletedAt > 0).sort((one, other) => other.deletedAt - one.deletedAt);
}

export function isBlank(level: Level): boolean {
  return isSameLevel(level, blankLevel());
}

/** A blank level is not worth keeping. */
export function withDeleted(draft: Draft, entries: readonly Entry[]): Draft {
  const deletedAt = Math.max(Date.now(), ...draft.map((entry) => entry.deletedAt + 1));
  const going = new Set(entries);
  return draft.flatMap((entry) => {
    if (!going.has(entry)) return entry;
    return isBlank(entry.level) ? [] : { ...entry, deletedAt };
  });
}

export function withRestored(draft: Draft, time: number): Draft {
  return draft.map((entry) => (entry.deletedAt === time ? { ...entry, deletedAt: 0 } : entry));
}

export function withLatestDeleted(draft: Draft, count: number): Draft {
  return without(draft, deletedFrom(draft).slice(count));
}

/**
 * The board shows a blank level for an empty pack, so a lone blank one is dropped. Two tabs may together have added
 * more than a pack holds, and those are then among the deleted.
 */
export function tidied(draft: Draft): Draft {
  const pack = inPack(draft);
  if (pack.length > MAX_LEVELS) return tidied(withDeleted(draft, pack.slice(MAX_LEVELS)));
  return withLatestDeleted(without(draft, pack.length === 1 && isBlank(pack[0].level) ? pack : []), MAX_LEVELS);
}

function without(draft: Draft, entries: readonly Entry[]): Draft {
  const going = new Set(entries);
  return going.size === 0 ? draft : draft.filter((entry) => !going.has(entry));
}

export function isSameDraft(one: Draft, other: Draft): boolean {
  return one.length === other.length && one.every((entry, index) => isSameEntry(entry, other[index]));
}

function isSameEntry(one: Entry | undefined, other: Entry | undefined): boolean {
  if (!one || !other) return one === other;
  return one.id === other.id && one.deletedAt === other.deletedAt && isSameLevel(one.level, other.level);
}

/** Makes to `theirs` the changes that lead from `base` to `ours`. Where both changed one thing, theirs stays. */
export function merge(base: Draft, ours: Draft, theirs: Draft): Draft {
  if (base === theirs) return ours;
  if (base === ours) return theirs;
  const [inBase, inOurs, inTheirs] = [base, ours, theirs].map(
    (draft) => new Map(draft.map((entry) => [entry.id, entry])),
  );
  const order = mergeOrder([...inBase.keys()], [...inOurs.keys()], [...inTheirs.keys()]);
  return order.flatMap((id) => mergeEntry(inBase.get(id), inOurs.get(id), inTheirs.get(id)) ?? []);
}

/** Their order, in which the levels that we moved change places, and each that they lack follows its neighbour. */
function mergeOrder(base: string[], ours: string[], theirs: string[]): string[] {
  const [inBase, inOurs, inTheirs] = [base, ours, theirs].map((ids) => new Set(ids));
  const isCommon = (id: string): boolean => inBase.has(id) && inOurs.has(id) && inTheirs.has(id);
  const before = base.filter(isCommon);
  const moved = ours.filter(isCommon).filter((id, index) => id !== before[index]);
  const hasMoved = new Set(moved);
  let next = 0;
  const order = theirs.map((id) => (hasMoved.has(id) ? moved[next++] : id));
  for (const [index, id] of ours.entries()) {
    if (!inTheirs.has(id)) order.splice(order.indexOf(ours[index - 1]) + 1, 0, id);
  }
  return order;
}

function mergeEntry(base?: Entry, ours?: Entry, theirs?: Entry): Entry | undefined {
  if (isSameEntry(base, ours)) return theirs;
  if (isSameEntry(base, theirs)) return ours;
  // A level that one side changed outlives its removal by the other.
  if (!base || !ours || !theirs) return theirs ?? ours;
  const deletedAt = theirs.deletedAt === base.deletedAt ? ours.deletedAt : theirs.deletedAt;
  return { id: base.id, level: mergeLevel(base.level, ours.level, theirs.level), deletedAt };
}

function mergeLevel(base: Level, ours: Level, theirs: Level): Level {
  const place = (marker: 'ball' | 'hole'): Point => (isSamePoint(theirs[marker], base[marker]) ? ours : theirs)[marker];
  return {
    name: (theirs.name === base.name ? ours : theirs).name,
    walls: theirs.walls.map((wall, cell) => (wall === base.walls[cell] ? ours.walls[cell] : wall)),
    ball: place('ball'),
    hole: place('hole'),
  };
}
