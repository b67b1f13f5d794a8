import type { GameDefinition, Rows } from '../../kit/game.ts';
import type { Language } from '../../kit/words.ts';
import type { ChosenOptions } from '../../runtime/options.ts';
import type { GameLibrary } from '../../runtime/replay.ts';
import type { GameSetup, SaveListener, Session, SessionSetup } from '../../runtime/session.ts';

export interface PlayerOptions {
  /** One game, or a launcher followed by its games. */
  readonly games: readonly GameSetup[];
  /** The default is the one in the settings, or the browser's. */
  readonly language?: Language;
  /** The default is a new seed at each restart. */
  readonly seed?: number;
  readonly rows?: Rows;
  /** The games whose replays can be opened. The default is those in `games`. */
  readonly library?: GameLibrary;
  /** False keeps the browser's saves out of it, as for a play-test. */
  readonly saves?: boolean;
  /** False leaves out the cards under the handheld. */
  readonly panel?: boolean;
  /** Begins with the bot playing. */
  readonly demo?: boolean;
  /** Stands in for `new Session`, since a checked run has a class of its own. */
  openSession?(setup: SessionSetup, onSave?: SaveListener): Session;
  /** Called after each tick, whoever drives it. */
  onTick?(session: Session): void;
  /** Called when options were chosen in the panel, and that game has begun again with them. */
  onOptions?(definition: GameDefinition, options: ChosenOptions): void;
  /** Called in place of showing a notice when a game throws. The player has then paused. */
  onError?(error: unknown, wasRunning: boolean): void;
}
