import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../games/maze/built-in.ts';
import { MAX_LEVELS, wallRows } from '../../games/maze/formats/level.ts';
import { readMaze, writeMaze } from '../../games/maze/formats/maze-format.ts';
import { newEntry } from './draft.ts';
import { blankLevel, Stroke, TOOLS } from './drawing.ts';
import { Work } from './work.ts';

function drawn(level, brush, [start, ...places]) {
  const stroke = new Stroke(level, brush, start);
  for (const place of places) stroke.moveTo(place);
  return stroke.level;
}

const cells = (...pairs) => pairs.map(([column, row]) => ({ x: column * 2, y: row * 2 }));
const corner = (level) =>
  wallRows(level)
    .slice(0, 4)
    .map((row) => row.slice(0, 5));

it.each([
  ['pen', ['#####', '....#', '....#', '....#']],
  ['line', ['#....', '.#...', '..##.', '....#']],
  ['rectangle', ['#####', '#...#', '#...#', '#####']],
])('draws with the %s', (tool, rows) => {
  expect(corner(drawn(blankLevel(), { tool, size: 1 }, cells([0, 0], [4, 0], [4, 3])))).toEqual(rows);
});

it('stops a wide brush at the edge, and does not wrap it to the next row', () => {
  const level = drawn(blankLevel(), { tool: 'pen', size: 4 }, cells([70, -5]));
  expect(wallRows(level).slice(0, 4)).toEqual([...Array(3).fill(`${'.'.repeat(62)}##`), '.'.repeat(64)]);
});

it('undoes and redoes any edits, and every step can be stored', () => {
  const place = fc.record({ x: fc.integer({ min: -20, max: 150 }), y: fc.integer({ min: -20, max: 90 }) });
  const brush = fc.record({ tool: fc.constantFrom(...TOOLS), size: fc.integer({ min: 1, max: 4 }) });
  const edit = fc.oneof(
    fc
      .tuple(brush, fc.array(place, { minLength: 1 }))
      .map((stroke) => (work) => work.changeLevel(drawn(work.level, ...stroke))),
    fc.string({ unit: 'binary', maxLength: 80, size: 'max' }).map((name) => (work) => work.rename(name)),
    fc.nat(5).map((index) => (work) => work.select(index)),
    fc.constantFrom(-1, 1).map((step) => (work) => work.moveBy(step)),
    fc
      .constantFrom('addBlank', 'duplicate', 'remove', 'removeAll', 'forgetDeleted')
      .map((name) => (work) => work[name]()),
    fc.constant((work) => work.add(BUILT_IN_LEVELS.slice(0, 2))),
  );
  const property = fc.property(fc.array(edit), (edits) => {
    const work = new Work();
    for (const apply of edits) {
      apply(work);
      expect(readMaze(writeMaze(work.pack))[work.selected].name).toBe(work.level.name);
    }
    const edited = work.pack;
    while (work.canUndo) work.undo();
    expect(work.pack).toEqual([blankLevel()]);
    while (work.canRedo) work.redo();
    expect(work.pack).toEqual(edited);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

it('refuses to grow past the longest pack, and keeps what it had', () => {
  const work = new Work(Array(MAX_LEVELS).fill(blankLevel()).map(newEntry));
  work.select(3);
  expect(() => work.duplicate()).toThrow('at most 2000');
  expect([work.pack.length, work.selected, work.canUndo]).toEqual([MAX_LEVELS, 3, false]);
});
