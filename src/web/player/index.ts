// The handheld as a part of any page. It knows nothing of the built-in games, of URLs or of the service worker.
import '../base.css';
import './handheld.css';
import './panel.css';
import type { PlayerOptions } from './options.ts';
import { Player } from './player.ts';

export type { Player, PlayerOptions };

/** Adds a running player to an element. Throws when a game cannot be created, as with an option that it lacks. */
export function mountPlayer(parent: HTMLElement, options: PlayerOptions): Player {
  const player = new Player(options);
  // The handle is also on the element, for the browser's console and for tests.
  parent.append(Object.assign(player.element, { player }));
  return player;
}
