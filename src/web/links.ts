// Where the links at the top and the launcher lead.
import { LIBRARY } from '../games/index.ts';
import type { GameDefinition } from '../kit/game.ts';
import { lastOptions, type OptionTexts, usableOptions } from './last-options.ts';
import { preferencesNow } from './preferences.ts';
import { linkTo } from './route.ts';

/** `oledcade serve --levels` puts its pack in this tag. */
const SERVED_PACK = document.querySelector<HTMLMetaElement>('meta[name="oledcade-levels"]')?.content;

const SERVED_GAMES = LIBRARY.games.map((game) =>
  SERVED_PACK && game.kind === 'pixels' && game.levels ? game.levels.load(decodeURIComponent(SERVED_PACK)) : game,
);

export function gameNamed(name: string): GameDefinition | undefined {
  return SERVED_GAMES.find(({ id }) => id === name);
}

/** The address of a page as it was left, or with other options. */
export function linkToPage(name: string, extra: OptionTexts = {}, options = lastOptions(name)): string {
  const game = gameNamed(name);
  return linkTo(name, { ...(game ? usableOptions(game, options) : options), ...extra, ...preferencesNow() });
}
