// A paused run outlasts its page as a replay in the tab's own storage, filed under its games and their options.
import { formatReplay, parseReplay, type Replay } from '../../runtime/replay.ts';
import { saveName } from '../../runtime/save-data.ts';
import type { GameSetup } from '../../runtime/session.ts';
import { readText, writeText } from '../storage.ts';

/** Is no replay, and so tells the next page that there was a run. */
const LOST = '-';

/** Where one player keeps its run. The games that it is given must have their options resolved. */
export class PausedRun {
  /** Of the run that this player last found or kept. */
  private key: string | undefined;

  /** With a seed, only a run of that seed will do. Throws when what is stored is no replay of these games. */
  find(games: readonly GameSetup[], seed?: number): Replay | undefined {
    const text = readText('sessionStorage', keyOf(games));
    if (!text) return undefined;
    const { key } = this;
    // What cannot be read is to be forgotten too.
    this.key = keyOf(games);
    const definitions = games.map(({ definition }) => definition);
    const { setup, input } = parseReplay(text, { games: definitions, launcher: () => definitions[0] as never });
    if (seed !== undefined && seed !== setup.seed) {
      this.key = key;
      return undefined;
    }
    const recorded = setup.games.map((game, place) => ({ ...game, definition: definitions[place] }));
    return { setup: { ...setup, games: recorded }, input };
  }

  /** Without a replay, or without room for it, `find` will throw. */
  keep(games: readonly GameSetup[], replay?: Replay): void {
    this.forget();
    this.key = keyOf(games);
    writeText('sessionStorage', this.key, LOST);
    if (replay) writeText('sessionStorage', this.key, formatReplay(replay));
  }

  forget(): void {
    if (this.key) writeText('sessionStorage', this.key, '');
    this.key = undefined;
  }
}

function keyOf(games: readonly GameSetup[]): string {
  return `oledcade:paused:${games.map((game) => saveName(game.definition) + JSON.stringify(game.options))}`;
}
