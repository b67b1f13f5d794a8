// Writes the module "virtual:catalogue": what the arcade must know of each game before it has fetched that game's code.
import type { Plugin } from 'vite';
import { GAMES, LIBRARY, MENU_ENTRIES } from '../src/games/index.ts';
import { isLit, type Sprite } from '../src/kit/index.ts';

const NAME = 'virtual:catalogue';

export const gameCatalogue: Plugin = {
  name: 'oledcade-catalogue',
  resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
  load: (id) => (id === `\0${NAME}` ? `export const CATALOGUE = [${entries().join(',')}];` : undefined),
};

function entries(): string[] {
  return LIBRARY.games.map((game) => {
    const { id, kind, title, options } = game;
    const line = MENU_ENTRIES[GAMES.indexOf(game)];
    const menu = line && { title: line.title, art: line.icon && artOf(line.icon) };
    const facts = JSON.stringify({ id, kind, title, options, menu });
    return `{ ...${facts}, load: () => import('/../games/${id}/game.ts') }`;
  });
}

function artOf(icon: Sprite): string {
  const row = (y: number): string =>
    Array.from({ length: icon.width }, (_, x) => (isLit(icon, x, y) ? '#' : '.')).join('');
  return Array.from({ length: icon.height }, (_, y) => row(y)).join('\n');
}
