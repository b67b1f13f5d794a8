import { expect, it } from 'vitest';
import { arrange } from './text-layout.ts';

const LAYOUT = { field: { columns: 60, rows: 24 }, panels: Array(2).fill({ columns: 18, rows: 6 }) };

it.each([
  ['below the field on a phone', { width: 670, height: 540 }, { column: 19, row: 24 }],
  ['beside the field on a desktop', { width: 650, height: 410 }, { column: 61, row: 6 }],
])('puts the panels %s, within the room', (_, room, lastPlace) => {
  const { places, columns, rows, cell } = arrange(LAYOUT, room);
  expect(places[2]).toEqual(lastPlace);
  expect(Math.max((columns * cell.width) / room.width, (rows * cell.height) / room.height)).toBeLessThanOrEqual(1);
});
