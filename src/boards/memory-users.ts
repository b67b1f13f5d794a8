// Turns the symbols that fill a board's memory into names that a game's author knows.
import type { MemoryUser } from './board.ts';

export const STACK = 'the stack';

/** A game can change nothing outside its own object, so all other RAM is the kit's. */
const IN_RAM = new Map([
  ['games', "the game's fields"],
  ['save_values', "the game's save"],
  [STACK, STACK],
]);
const REST_OF_RAM = "oledcade's drawing, input and sound";

/** The C compiler merges into these the functions that have one caller. */
const IN_FLASH = new Map([
  ['step', "the game's code with the main loop"],
  ['main', "the game's code with the main loop"],
  ['boot', 'the start-up code'],
  ['FONT', 'the font'],
]);

/** Adds up the symbols that are parts of one thing. Largest first. */
export function inAuthorsTerms(users: readonly MemoryUser[], memory: 'flash' | 'RAM'): MemoryUser[] {
  const totals = new Map<string, number>();
  for (const { name: symbol, bytes } of users) {
    const name = memory === 'RAM' ? (IN_RAM.get(symbol) ?? REST_OF_RAM) : flashUser(symbol);
    totals.set(name, (totals.get(name) ?? 0) + bytes);
  }
  return [...totals].map(([name, bytes]) => ({ name, bytes })).sort((a, b) => b.bytes - a.bytes);
}

/** A symbol is a path joined by underscores: `Ship_draw`, `TITLE_lit` or `game_maze_courses_4_walls_lit`. */
function flashUser(symbol: string): string {
  if (symbol.startsWith('__')) return "the C compiler's own routines";
  const whole = symbol.replace(/_\d+(_.*)?$/, '').replace(/_(lit|dark|bits|notes)$/, '');
  return IN_FLASH.get(whole) ?? whole.replace(/^game_/, '').replace(/_(?=[a-z])/g, '.');
}
