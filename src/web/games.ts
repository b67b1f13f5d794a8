// The built-in games. Each is fetched when it is first played, so that a visit pays for one and not for all.
import { CATALOGUE } from 'virtual:catalogue';
import { launcher } from '../games/launcher/game.ts';
import { defineGame, type Game, type GameDefinition, type PixelGameDefinition } from '../kit/game.ts';
import { sprite } from '../kit/sprite.ts';
import type { GameLibrary } from '../runtime/replay.ts';

/** `oledcade serve --levels` puts its pack in this tag. */
const SERVED_PACK = document.querySelector<HTMLMetaElement>('meta[name="oledcade-levels"]')?.content;
const MENU_LINES = 4;

/** In the launcher's order. */
export const LISTED_GAMES = CATALOGUE.filter(({ menu }) => menu);

/** It is not in play, so the launcher keeps no paused run of it. */
const NOTHING: Game = { start: (context) => context.stopPlay(), update() {}, draw() {} };

const games = new Map<string, GameDefinition>(
  CATALOGUE.map(({ id, title, options }) => [id, defineGame({ id, title, options, create: () => NOTHING })]),
);
const loaded = new Map<string, GameDefinition>();

/** Until it is loaded, a game has its title and its options, and plays nothing. */
export function gameNamed(name: string): GameDefinition | undefined {
  return games.get(name);
}

/** Gives the game as it is built in, while `gameNamed` then has it with the served pack. */
export async function loadGame(id: string): Promise<GameDefinition> {
  const [entry] = CATALOGUE.filter((each) => each.id === id);
  const game = (await entry.load()).default;
  if (loaded.has(id)) return game;
  loaded.set(id, game);
  const levels = game.kind === 'pixels' ? game.levels : undefined;
  games.set(id, SERVED_PACK && levels ? levels.load(decodeURIComponent(SERVED_PACK)) : game);
  return game;
}

export async function loadLibrary(): Promise<GameLibrary> {
  return { games: await Promise.all(CATALOGUE.map(({ id }) => loadGame(id))), launcher };
}

/** A served pack changes the options that the links to Maze may have, so every page needs it. */
export async function loadServedPack(): Promise<void> {
  if (SERVED_PACK) await loadGame('maze');
}

/** A launcher that points at one of `LISTED_GAMES`. */
export function menuOfGames(chosen: number): PixelGameDefinition {
  const lines = CATALOGUE.flatMap(({ menu }) =>
    menu ? { title: menu.title, icon: menu.art ? sprite(menu.art) : undefined } : [],
  );
  return launcher(lines, MENU_LINES, chosen);
}
