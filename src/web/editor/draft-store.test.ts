import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../games/maze/built-in.ts';
import { MAX_LEVELS } from '../../games/maze/formats/level.ts';
import { readMaze } from '../../games/maze/formats/maze-format.ts';
import { deletedFrom } from './draft.ts';
import { DraftStore, KEY } from './draft-store.ts';
import { blankLevel } from './drawing.ts';

function shelfOf(room = Number.POSITIVE_INFINITY) {
  const items = new Map();
  const setItem = (key, text) => {
    if (text.length > room) throw new Error('Full');
    items.set(key, text);
  };
  return { getItem: (key) => items.get(key) ?? null, setItem, removeItem: (key) => items.delete(key) };
}

const named = (...all) => all.map((name) => ({ ...blankLevel(), name }));
const names = (work) => work.pack.map(({ name }) => name).join(' ');
const deletedNames = (work) => deletedFrom(work.draft).map(({ level }) => level.name);
const walls = ({ level }) => [...level.walls.keys()].filter((cell) => level.walls[cell]);
const draw = (work, cell) => work.changeLevel({ ...work.level, walls: work.level.walls.with(cell, 1) });

/** Two tabs that hear of each change at once. */
function twoTabs(...first) {
  const shelf = shelfOf();
  const stores = [0, 1].map(() => new DraftStore(() => shelf));
  if (first.length > 0) stores[0].work.follow(first.map((name) => ({ id: name, level: named(name)[0], deletedAt: 0 })));
  for (const store of stores) store.sync();
  for (const [index, store] of stores.entries()) {
    store.work.onChange(() => {
      store.sync();
      stores[1 - index].sync();
    });
  }
  return [...stores.map(({ work }) => work), () => new DraftStore(() => shelf).work];
}

describe("Undo takes back one's own step", () => {
  it.each([
    ['an addition', (work) => work.add(named('x')), 'c b d', 'c x b d'],
    ['a name', (work) => work.rename('x'), 'c b d', 'x b d'],
    ['a deletion', (work) => work.remove(), 'c b d', 'b d'],
    ['the deletion of all', (work) => work.removeAll(), 'c b d', 'b d'],
  ])('when it is %s', (_, change, undone, redone) => {
    const [older, newer, reloaded] = twoTabs('c');
    change(older);
    newer.add(named('b', 'd'));
    older.undo();
    expect([older, newer, reloaded()].map(names)).toEqual([undone, undone, undone]);
    older.redo();
    expect(names(newer)).toBe(redone);
  });

  it('when both tabs drew on one level', () => {
    const [older, newer] = twoTabs();
    draw(older, 1);
    draw(newer, 2);
    newer.rename('b');
    older.undo();
    expect([walls(newer), names(newer), older.canUndo]).toEqual([[2], 'b', false]);
  });

  it('when both tabs moved levels', () => {
    const [older, newer] = twoTabs('a', 'b', 'c', 'd');
    older.moveBy(1);
    newer.select(3);
    newer.moveBy(-1);
    older.undo();
    expect([names(newer), newer.level.name]).toEqual(['a b d c', 'd']);
  });

  it('but not a level that the other tab has drawn on since, and says so', () => {
    const [older, newer] = twoTabs();
    let blocked = 0;
    older.onBlocked(() => blocked++);
    older.add(named('a'));
    draw(newer, 2);
    older.undo();
    expect([names(newer), walls(newer), blocked]).toEqual(['a', [2], 1]);
  });
});

it('mends a write that another tab made without seeing ours', () => {
  const shelves = [shelfOf(), shelfOf()];
  const [one, other] = shelves.map((shelf) => new DraftStore(() => shelf));
  const pass = (from, to) => shelves[to].setItem(KEY, shelves[from].getItem(KEY));
  one.work.add(named('a'));
  one.sync();
  pass(0, 1);
  other.sync();
  one.work.add(named('b'));
  other.work.add(named('c'));
  for (const store of [one, other]) store.sync();
  pass(1, 0);
  one.sync();
  pass(0, 1);
  other.sync();
  expect([names(one.work), names(other.work)]).toEqual(['a b c', 'a b c']);
});

it('loses no level or stroke of two tabs, however late each hears of the other', () => {
  const action = fc.constantFrom('add', 'draw', 'undone', 'remove', 'removeAll', 'restore', 'move', 'sync', 'reload');
  const steps = fc.array(fc.tuple(fc.nat(1), action, fc.nat(5)), { maxLength: 40, size: 'max' });
  const property = fc.property(steps, (all) => {
    const shelf = shelfOf();
    const stores = [0, 1].map(() => new DraftStore(() => shelf));
    const expected = new Map();
    for (const [step, [tab, name, number]] of all.entries()) {
      const { work } = stores[tab];
      work.select(number);
      if (name === 'add') work.add(named(`level ${step}`));
      if (name === 'add') expected.set(work.level.name, []);
      if (name === 'draw' && work.level.name) expected.get(work.level.name).push(step);
      if ((name === 'draw' || name === 'undone') && work.level.name) draw(work, step);
      if (name === 'undone' && work.level.name) {
        for (const store of [stores[tab], stores[1 - tab], stores[tab]]) store.sync();
        work.undo();
      }
      if (name === 'remove' || name === 'removeAll') work[name]();
      if (name === 'restore') work.restore(deletedFrom(work.draft)[0]?.deletedAt);
      if (name === 'move') work.moveBy(1);
      if (name === 'sync' || name === 'reload') stores[tab].sync();
      if (name === 'reload') stores[tab] = new DraftStore(() => shelf);
    }
    for (const store of [...stores, stores[0]]) store.sync();
    const { draft } = new DraftStore(() => shelf).work;
    expect(draft.length).toBe(expected.size);
    expect(new Map(draft.map((entry) => [entry.level.name, walls(entry)]))).toEqual(expected);
    for (const { work } of stores) expect(work.draft.map(({ id }) => id)).toEqual(draft.map(({ id }) => id));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it('brings deleted levels back to their places, after a reload', () => {
  const [work, , reloaded] = twoTabs('a', 'b', 'c');
  work.select(1);
  work.remove();
  work.removeAll();
  const later = reloaded();
  expect([names(later), deletedNames(later)]).toEqual(['', ['a', 'c', 'b']]);
  later.recallDeletion(work.lastDeletion);
  later.undo();
  expect(names(later)).toBe('a c');
  later.restore(deletedFrom(later.draft)[0].deletedAt);
  expect([names(later), later.level.name]).toEqual(['a b c', 'b']);
});

it('gives up the oldest deleted levels, and never the pack, when storage is full', () => {
  const shelf = shelfOf(8000);
  const store = new DraftStore(() => shelf);
  store.work.add(named('a', 'b', 'c', 'd'));
  for (const _ of [1, 2]) store.work.remove();
  store.sync();
  const { work } = new DraftStore(() => shelf);
  expect([store.kept, names(work), deletedNames(work)]).toEqual(['pack', 'c d', ['b']]);
  expect(deletedNames(store.work)).toEqual(['b', 'a']);
});

it('counts as deleted what two tabs added beyond the longest pack', () => {
  const [older, newer] = twoTabs('a');
  older.remove();
  newer.add(Array(MAX_LEVELS).fill(BUILT_IN_LEVELS[0]));
  older.undo();
  expect([newer.pack.length, newer.pack[0].name, deletedNames(newer)]).toEqual([MAX_LEVELS, 'a', ['Slalom']]);
});

it("opens the first release's work whole in two tabs, and leaves what that release can read", () => {
  const levels = readFileSync(new URL('../../../test/fixtures/version-1/pack.maze', import.meta.url), 'utf8');
  const shelf = shelfOf();
  shelf.setItem(KEY, JSON.stringify({ format: 'oledcade-draft', version: 1, selected: 1, levels }));
  const [one, other] = [0, 1].map(() => new DraftStore(() => shelf));
  expect([one.work.pack, one.work.selected]).toEqual([readMaze(levels), 1]);
  one.work.rename('Renamed');
  other.work.select(0);
  other.work.remove();
  for (const store of [one, other]) store.sync();
  const stored = JSON.parse(shelf.getItem(KEY));
  expect([stored.version, readMaze(stored.levels)]).toEqual([1, [{ ...readMaze(levels)[1], name: 'Renamed' }]]);
});
