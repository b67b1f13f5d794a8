// The page of one game, or of the launcher: "#/snake?wrap=on&seed=7".
import { ARCADE, GAMES, LIBRARY, launcher } from '../games/index.ts';
import type { GameDefinition, PixelGameDefinition } from '../kit/game.ts';
import type { Language } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import { type ChosenOptions, defaultValue } from '../runtime/options.ts';
import type { GameSetup } from '../runtime/session.ts';
import type { OpenPage } from './page.ts';
import { mountPlayer } from './player/index.ts';
import { linkTo } from './route.ts';
import { APP_WORDS } from './words.ts';

const MAX_SEED = 0xffffffff;

export const openPage: OpenPage = (parent, { route, language, signal, replaceAddress }) => {
  const { seed, demo, lang: _, ...options } = Object.fromEntries(route.parameters);
  const player = mountPlayer(parent, {
    games: gamesFor(route.name, options),
    language,
    seed: seed === undefined ? undefined : parseSeed(seed, language),
    demo: demo !== undefined,
    library: LIBRARY,
    onOptions(definition, chosen) {
      const kept = [...route.parameters].filter(([name]) => name === 'seed' || name === 'lang');
      replaceAddress(linkTo(definition.id, { ...changedOptions(definition, chosen), ...Object.fromEntries(kept) }));
    },
  });
  signal.addEventListener('abort', () => player.destroy());
  player.focus();
};

function gamesFor(name: string, options: ChosenOptions): GameSetup[] {
  const game = GAMES.find(({ id }) => id === name);
  if (game) return [{ definition: game.kind === 'pixels' ? withServedLevels(game) : game, options }];
  const games = ARCADE.map(withServedLevels);
  return [{ definition: launcher(games), options }, ...games.map((definition) => ({ definition }))];
}

/** `oledcade serve --levels` puts its pack in this tag. */
function withServedLevels(game: PixelGameDefinition): PixelGameDefinition {
  const pack = document.querySelector<HTMLMetaElement>('meta[name="oledcade-levels"]')?.content;
  return pack && game.levels ? game.levels.load(decodeURIComponent(pack)) : game;
}

function parseSeed(text: string, language: Language): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) return Number(text);
  throw new UserError(APP_WORDS[language].noSeed(quote(text), MAX_SEED));
}

function changedOptions({ options = {} }: GameDefinition, chosen: ChosenOptions): Record<string, string> {
  const changed = Object.entries(chosen).filter(([name, value]) => value !== defaultValue(options[name]));
  return Object.fromEntries(changed.map(([name, value]) => [name, String(value)]));
}
