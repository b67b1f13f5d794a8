// The settings that an address can name: "?lang=ru&sound=off&colour=white".
import { LANGUAGES } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import { linkTo, PREFERENCES, parametersNow, parseRoute, type Route } from './route.ts';
import type { Chosen } from './settings.ts';
import type { AppWords } from './words.ts';

/** By parameter and value. */
const MEANINGS: Readonly<Record<string, Readonly<Record<string, Chosen>>>> = {
  lang: Object.fromEntries(LANGUAGES.map((language) => [language, { language }])),
  sound: { on: { muted: false }, off: { muted: true } },
  colour: { white: { tint: 'white' }, blue: { tint: 'blue' }, 'yellow-blue': { tint: 'yellowBlue' } },
};

export function settingsIn({ parameters }: Route): Chosen {
  const named = Object.entries(MEANINGS).map(([name, values]) => values[parameters.get(name)?.toLowerCase() ?? '']);
  return Object.assign({}, ...named);
}

/** Throws a UserError for a value that has no meaning. */
export function checkPreferences({ parameters }: Route, words: AppWords): void {
  for (const [name, values] of Object.entries(MEANINGS)) {
    const asked = parameters.get(name);
    if (asked === null || Object.hasOwn(values, asked.toLowerCase())) continue;
    throw new UserError(words.noSetting(quote(asked), name, Object.keys(values).join(', ')));
  }
}

/** Those of the window's address, to go along to the next page. */
export function preferencesNow(): Record<string, string> {
  const named = Object.entries(parametersNow(...Object.keys(MEANINGS)));
  return Object.fromEntries(named.filter(([name, value]) => Object.hasOwn(MEANINGS[name], value.toLowerCase())));
}

/** The window's, without these. A setting that is chosen on the page is stored, and the address no longer overrules it. */
export function addressWithout(change: Chosen): string {
  const { name, parameters } = parseRoute(location.hash);
  for (const [setting, parameter] of Object.entries(PREFERENCES)) if (setting in change) parameters.delete(parameter);
  return linkTo(name, Object.fromEntries(parameters));
}
