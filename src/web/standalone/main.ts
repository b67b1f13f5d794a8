// The page that `oledcade bundle` writes: the player and its games, and nothing that needs a server.
import { inLanguage } from '../../kit/words.ts';
import { element, messageOf } from '../dom.ts';
import { mountPlayer, type PlayerOptions } from '../player/index.ts';
import './standalone.css';

export function start(options: PlayerOptions): void {
  const main = element('main');
  document.body.append(main);
  try {
    const player = mountPlayer(main, options);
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
