import type { GameDefinition, Rows } from '../../kit/game.ts';
import type { Language } from '../../kit/words.ts';
import type { ChosenOptions } from '../../runtime/options.ts';
import type { GameLibrary, Replay } from '../../runtime/replay.ts';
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
  readonly library?: GameLibrary | (() => Promise<GameLibrary>);
  /** True where `onLeave` leads from the one game to a menu of games. */
  readonly hasLauncher?: boolean;
  /** False keeps the browser's saves and paused runs out of it, as for a play-test. */
  readonly saves?: boolean;
  /** False leaves out the cards under the handheld, and 'settings' all but the one with sound and tilt. */
  readonly panel?: boolean | 'settings';
  /** Begins with the bot playing. */
  readonly demo?: boolean;
  /** For games whose bots are still to be fetched: the Demo button first begins anew with these. */
  gamesForDemo?(): Promise<readonly GameSetup[]>;
  /** Stands in for `new Session`, since a checked run has a class of its own. */
  openSession?(setup: SessionSetup, onSave?: SaveListener): Session;
  /** Called after each tick, whoever drives it. */
  onTick?(session: Session): void;
  /** Called when options were chosen in the panel, and that game has begun again with them. */
  onOptions?(definition: GameDefinition, options: ChosenOptions): void;
  /** Called when the options in force have changed, by the panel or a game's own menu, and when play follows a demo. */
  onChoice?(definition: GameDefinition, options: ChosenOptions): void;
  /** Called when Restart or an option in the panel has begun the game again. */
  onRestart?(): void;
  /** Called when the person leaves a game or the launcher, with the place that then opens. */
  onLeave?(place: number): void;
  /** Called in place of showing a replay that was opened in the panel. */
  onReplay?(replay: Replay): Promise<void>;
  /** Called in place of showing a notice when a game throws. The player has then paused. */
  onError?(error: unknown, wasRunning: boolean): void;
}
