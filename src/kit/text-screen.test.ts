import { expect, test } from 'vitest';
import { Pane } from './text-screen.ts';

function written(text, column = 0, row = 0) {
  const pane = new Pane({ columns: 5, rows: 2 });
  pane.text(text, column, row);
  return String.fromCharCode(...pane.characters).replaceAll(' ', '.');
}

test('cuts text off at every edge', () => {
  expect(written('abc', -1)).toBe('bc........');
  expect(written('abc', 3)).toBe('...ab.....');
  expect(written('abc', 0, -1)).toBe('..........');
  expect(written('abc', 0, 2)).toBe('..........');
});

test('rounds a position down, so that centring by halves works', () => {
  expect(written('ab', 1.5, 1.5)).toBe('......ab..');
});

test.each(['\x1b', '\n', '\u2028', '🍎', '⭐', '蛇', 'ヘ', '뱀', 'Ａ'])(
  'shows %j, which is not one cell wide, as ?',
  (character) => {
    expect(written(`a${character}b`)).toBe('a?b.......');
  },
);

test('keeps Cyrillic, box drawing and symbols, and joins a letter to its accent', () => {
  expect(written('Ж─♥→и\u0306')).toBe('Ж─♥→й.....');
});
