// The page that `oledcade bundle` writes: the player and its games, and nothing that needs a server.
import { inLanguage } from '../../kit/words.ts';
import { resolveOptions } from '../../runtime/options.ts';
import { element, messageOf } from '../dom.ts';
import { changedOptions, lastOptions, rememberOptions, usableOptions } from '../last-options.ts';
import { mountPlayer, type PlayerOptions } from '../player/index.ts';
import './standalone.css';

export function start(options: PlayerOptions): void {
  const main = element('main');
  document.body.append(main);
  try {
    const player = mountPlayer(main, withLastOptions(options));
    const { language } = player.session.setup;
    document.documentElement.lang = language;
    document.title = inLanguage(options.games[0].definition.title, language);
    main.prepend(element('h1', {}, document.title));
    // In a frame, taking the focus would take the keys from the page around it. A click on the case gives it.
    if (window === window.top) player.focus();
  } catch (error) {
    main.append(element('p', { class: 'card', role: 'alert' }, messageOf(error)));
  }
}

/** The page has no address of its own to hold the options, so it remembers those that differ from the author's. */
function withLastOptions(given: PlayerOptions): PlayerOptions {
  const nameOf = (id: string): string => `${location.pathname}:${id}`;
  return {
    ...given,
    games: given.games.map(({ definition, options }) => ({
      definition,
      options: { ...options, ...usableOptions(definition, lastOptions(nameOf(definition.id))) },
    })),
    onChoice(definition, chosen) {
      const { options } = given.games.find((game) => game.definition.id === definition.id) ?? {};
      const usual = resolveOptions(definition, options, given.rows);
      rememberOptions(nameOf(definition.id), changedOptions(definition, chosen, usual));
    },
  };
}
