// Where the links at the top and the launcher lead.
import { gameNamed } from './games.ts';
import { lastOptions, type OptionTexts, usableOptions } from './last-options.ts';
import { preferencesNow } from './preferences.ts';
import { linkTo } from './route.ts';

/** The address of a page as it was left, or with other options. */
export function linkToPage(name: string, extra: OptionTexts = {}, options = lastOptions(name)): string {
  const game = gameNamed(name);
  return linkTo(name, { ...(game ? usableOptions(game, options) : options), ...extra, ...preferencesNow() });
}
