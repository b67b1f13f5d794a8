import fc from 'fast-check';
import { expect, it } from 'vitest';
import { OpenProject } from './open-project.ts';
import { KEY_PREFIX, Shelf } from './shelf.ts';

const GAME = { name: 'Game', files: { 'game.ts': '' } };

function areaOf(items = new Map()) {
  return {
    items,
    isFull: false,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => void items.delete(key),
    setItem(key, text) {
      if (this.isFull) throw new Error('full');
      items.set(key, text);
    },
  };
}

function openIn(area, id, shelf = new Shelf(() => area)) {
  return OpenProject.stored(shelf, id, shelf.read(id).project);
}

function begin(area) {
  const project = OpenProject.copyOf(new Shelf(() => area), GAME);
  project.change();
  return project;
}

const storedTexts = (area) => new Shelf(() => area).list().map(({ project }) => project?.files['game.ts']);

it('loses no key that three tabs type, however late they hear of one another and whenever storage is full', () => {
  const move = fc.record({ tab: fc.nat(2), does: fc.constantFrom('type', 'type', 'hear', 'reopen', 'fill', 'free') });
  const holds = (moves) => {
    const area = areaOf();
    const { id } = begin(area);
    const shelves = [0, 1, 2].map(() => new Shelf(() => area));
    const tabs = shelves.map((shelf) => openIn(area, id, shelf));
    const typed = [];
    moves.forEach(({ tab, does }, index) => {
      if (does === 'type') {
        typed.push(`<${index}>`);
        tabs[tab].setText('game.ts', `${tabs[tab].files['game.ts']}<${index}>`);
      } else if (does === 'hear') tabs[tab].sync();
      else if (does === 'reopen') tabs[tab] = openIn(area, tabs[tab].id, shelves[tab]);
      else area.isFull = does === 'fill';
    });
    area.isFull = false;
    for (const tab of tabs) tab.sync();
    const all = storedTexts(area).join();
    expect(typed.filter((key) => !all.includes(key))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(move, { maxLength: 30, size: 'max' }), holds), { seed: 1, numRuns: 300 });
});

it('keeps both of two writes that crossed, and makes no copy of writes that did not', () => {
  const area = areaOf();
  const first = begin(area);
  const lagging = areaOf(new Map(area.items));
  const second = openIn(lagging, first.id);
  first.setText('game.ts', 'first');
  second.setText('game.ts', 'second');
  area.setItem(KEY_PREFIX + second.id, lagging.getItem(KEY_PREFIX + second.id));
  first.sync();
  expect(storedTexts(area).sort()).toEqual(['first', 'second']);

  const third = openIn(area, first.id);
  third.setText('game.ts', 'third');
  first.sync();
  expect(first.files['game.ts']).toBe('third');
  expect(area.length).toBe(2);
});

it('opens version 1, and writes over nothing that it cannot read', () => {
  const stored = (version) =>
    `{"format":"oledcade-project","version":${version},"name":"A","files":{"game.ts":"x"},"removed":[],"isDeleted":false,"savedAt":1,"writes":{}}`;
  const area = areaOf(new Map([[`${KEY_PREFIX}a`, stored(1)]]));
  const project = openIn(area, 'a');
  expect(project.files).toEqual({ 'game.ts': 'x' });
  area.setItem(`${KEY_PREFIX}a`, stored(2));
  project.setText('game.ts', 'y');
  expect(area.getItem(`${KEY_PREFIX}a`)).toBe(stored(2));
  const [ours, theirs] = new Shelf(() => area).list();
  expect(ours.project.files['game.ts']).toBe('y');
  expect(theirs.error.message).toMatch(/version 2, from a newer oledcade/);
});

it.each(['game.ts', 'GAME.ts', '../up.ts', '/root.ts', 'a.js', '.ts', 'a<b>.ts'])('refuses a new file %s', (name) => {
  const project = begin(areaOf());
  expect(() => project.addFile(name)).toThrow(/already|cannot name a file/);
  expect(project.files).toEqual(GAME.files);
});

it('stores a game that was refused and left, as soon as another finds room', () => {
  const area = areaOf();
  const shelf = new Shelf(() => area);
  area.isFull = true;
  OpenProject.copyOf(shelf, GAME).setText('game.ts', 'left');
  area.isFull = false;
  OpenProject.copyOf(shelf, GAME).setText('game.ts', 'open');
  expect([storedTexts(area).sort(), shelf.hasUnsaved]).toEqual([['left', 'open'], false]);
});
