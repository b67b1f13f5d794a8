import { expect, test } from 'vitest';
import { inAuthorsTerms } from './memory-users.ts';

const named = (memory, symbols) => {
  const users = Object.entries<number>(symbols).map(([name, bytes]) => ({ name, bytes }));
  return inAuthorsTerms(users, memory).map(({ name, bytes }) => `${name} ${bytes}`);
};

test("RAM is the game's, the kit's or the stack's", () => {
  expect(named('RAM', { games: 300, tracker_calls: 220, raster_pixels: 128, 'the stack': 80 })).toEqual([
    "oledcade's drawing, input and sound 348",
    "the game's fields 300",
    'the stack 80',
  ]);
});

test('flash is named as in the TypeScript, with the items of an array together', () => {
  const symbols = { Ship_draw: 9, BIG_LOGO_lit: 4, BIG_LOGO_dark: 4, game_maze_maps_0_lit: 3, game_maze_maps_1_lit: 3 };
  expect(named('flash', { ...symbols, FONT_bits: 1 })).toEqual([
    'Ship.draw 9',
    'BIG_LOGO 8',
    'maze.maps 6',
    'the font 1',
  ]);
});
