// The launcher, and the page of one game: "#/snake?wrap=on&seed=7". The address says what is played, and whatever
// changes that, be it the Options card or the game's own menu, changes the address.
import type { GameDefinition } from '../kit/game.ts';
import type { Language } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import type { ChosenOptions } from '../runtime/options.ts';
import type { GameLibrary, Replay } from '../runtime/replay.ts';
import type { GameSetup } from '../runtime/session.ts';
import { boardButton } from './board-button.ts';
import { element, hint } from './dom.ts';
import { gameNamed, LISTED_GAMES, loadLibrary, menuOfGames } from './games.ts';
import { changedOptions, type OptionTexts, rememberOptions } from './last-options.ts';
import { linkToPage } from './links.ts';
import type { OpenPage, PageContext } from './page.ts';
import { mountPlayer, type Player, type PlayerOptions } from './player/index.ts';
import { preferencesNow } from './preferences.ts';
import { linkTo, optionsOf, parametersNow } from './route.ts';
import { APP_WORDS } from './words.ts';

const MAX_SEED = 0xffffffff;

/** The game that the launcher points at when it opens. */
let lastGame = '';

export const openPage: OpenPage = (parent, context) => {
  const { route, language } = context;
  const seed = route.parameters.get('seed');
  const asked = { seed: seed === null ? undefined : parseSeed(seed, language), demo: route.parameters.has('demo') };
  const definition = gameNamed(route.name);
  if (!definition) return openLauncher(parent, context, asked);
  lastGame = route.name;
  playGame(parent, context, { games: [{ definition, options: optionsOf(route) }], ...asked });
};

/** A game that is chosen opens on its own page, so only a demo needs the games' code here. */
async function openLauncher(parent: HTMLElement, context: PageContext, asked: Partial<PlayerOptions>): Promise<void> {
  const chosen = Math.max(
    LISTED_GAMES.findIndex(({ id }) => id === lastGame),
    0,
  );
  const menu = { definition: menuOfGames(chosen), options: optionsOf(context.route) };
  const games = (): GameSetup[] => [
    menu,
    ...LISTED_GAMES.flatMap(({ id }) => gameNamed(id) ?? []).map((definition) => ({ definition })),
  ];
  const open = (address: string): void => context.go(address, { isFromLauncher: true });
  if (asked.demo) await fetchGames(context.language);
  if (context.signal.aborted) return;
  mount(parent, context, {
    ...asked,
    games: games(),
    gamesForDemo: () => fetchGames(context.language).then(games),
    onLeave: (place) => place > 0 && open(linkToPage(LISTED_GAMES[place - 1].id, parametersNow('seed'))),
    onChoice(definition, options) {
      const game = gameNamed(definition.id);
      // The card has a game's options during a demo or a replay.
      if (game) open(linkToPage(game.id, {}, changedOptions(game, options)));
      else context.replaceAddress(sameAddressWith('', {}));
    },
  });
}

/** Mounts one game, whose options the page's address then follows. */
export function playGame(parent: HTMLElement, context: PageContext, options: PlayerOptions): void {
  const { route, isFromLauncher } = context;
  const follow = (definition: GameDefinition, chosen: ChosenOptions, isOpening = false): void => {
    const changed = changedOptions(definition, chosen);
    rememberOptions(route.name, changed);
    context.replaceAddress(isOpening ? location.hash : sameAddressWith(route.name, changed));
  };
  const player = mount(parent, context, {
    ...options,
    hasLauncher: isFromLauncher || undefined,
    onLeave() {
      if (!isFromLauncher) return;
      // Going back takes a moment, in which a second press would go back twice.
      player.pause();
      history.back();
    },
    onChoice: follow,
  });
  follow(player.games[0].definition, player.games[0].options, true);
}

function mount(parent: HTMLElement, context: PageContext, options: PlayerOptions): Player {
  const { language, signal } = context;
  const player = mountPlayer(parent, {
    ...options,
    language,
    library: () => fetchGames(language),
    async onReplay(replay) {
      const address = await addressOf(replay, options, context);
      if (!signal.aborted) context.go(address, { replay });
    },
  });
  signal.addEventListener('abort', () => player.destroy());
  player.element.querySelector('.panel')?.before(boardStrip(parent, player, context));
  if (context.replay) player.watch(context.replay);
  player.focus();
  return player;
}

function boardStrip(parent: HTMLElement, player: Player, { language, signal }: PageContext): HTMLElement {
  const load = async (): Promise<() => Promise<void>> => {
    const { offerArcade } = await import('./arcade-board.ts');
    const open = player.games.length === 1 ? player.games[0] : undefined;
    return async () => {
      await player.coveredBy(offerArcade({ parent, language, signal }, open));
      // After a click, Space should play and not open the dialog again. Keyboard users keep their place.
      if (!opener.matches(':focus-visible')) player.focus();
    };
  };
  const opener = boardButton(language, load, (text) => player.notify(text));
  return element('div', { class: 'board-strip' }, opener, hint(APP_WORDS[language].boardHint));
}

function fetchGames(language: Language): Promise<GameLibrary> {
  return loadLibrary().catch(() => {
    throw new UserError(APP_WORDS[language].notFetched);
  });
}

/** The page on which a replay's game is played with its options and its levels. */
async function addressOf({ setup }: Replay, { games }: PlayerOptions, { route }: PageContext): Promise<string> {
  if (setup.games.length > 1) return linkToPage('');
  const { definition, options } = setup.games[0];
  const changed = changedOptions(definition, options);
  const isIt = (game = definition): boolean => game.id === definition.id && levelsOf(game) === levelsOf(definition);
  if (isIt(games[0].definition)) return sameAddressWith(route.name, changed);
  const game = gameNamed(definition.id) ?? definition;
  const levels = levelsOf(definition);
  const pack = levels && !isIt(game) && (await (await import('./maze-pack.ts')).linkCodeOf(levels));
  if (pack) return linkTo('shared', { pack, ...changed, ...preferencesNow() });
  return linkToPage(game.id, {}, changed);
}

function levelsOf(definition: GameDefinition): string | undefined {
  return definition.kind === 'pixels' ? definition.levels?.text : undefined;
}

function sameAddressWith(name: string, options: OptionTexts): string {
  return linkTo(name, { ...parametersNow('pack'), ...options, ...parametersNow('seed'), ...preferencesNow() });
}

function parseSeed(text: string, language: Language): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_SEED) return Number(text);
  throw new UserError(APP_WORDS[language].noSeed(quote(text), MAX_SEED));
}
