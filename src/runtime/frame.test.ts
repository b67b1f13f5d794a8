import { expect, test } from 'vitest';
import { TextScreen } from '../kit/text-screen.ts';
import { FrameHash } from './frame.ts';

/** Neither pane fills a whole number of the hash's 32-bit words. */
const LAYOUT = { field: { columns: 5, rows: 3 }, panels: [{ columns: 3, rows: 1 }] };

function hashOf(screen) {
  const hash = new FrameHash();
  hash.add({ kind: 'text', screen });
  return hash.toString();
}

test('the hash of a text frame changes with the character and the colour of every cell', () => {
  const hashes = [hashOf(new TextScreen(LAYOUT))];
  [LAYOUT.field, ...LAYOUT.panels].forEach(({ columns, rows }, place) => {
    for (let cell = 0; cell < columns * rows; cell++) {
      for (const [character, color] of [
        ['ж', 'black'],
        [' ', 'red'],
      ]) {
        const screen = new TextScreen(LAYOUT);
        [screen.field, ...screen.panels][place].text(character, cell % columns, cell / columns, color);
        hashes.push(hashOf(screen));
      }
    }
  });
  expect(new Set(hashes).size).toBe(1 + 2 * (15 + 3));
});
