import type { Game, PixelGameDefinition } from '../../kit/game.ts';

/** Tells play from set-up, bots and tests, for the code that was put into a game. */
export class PlayWatcher {
  /** Whether `start`, `update` or `draw` of a watched game is running. */
  isLive = false;
  private readonly watched = new WeakSet<Game>();

  /** The same definition, with its games watched. */
  watch(definition: PixelGameDefinition): PixelGameDefinition {
    return { ...definition, create: (setup) => this.watchGame(definition.create(setup)) };
  }

  protected play(work: () => void): void {
    this.isLive = true;
    try {
      work();
    } finally {
      this.isLive = false;
    }
  }

  /** The game itself sees its own methods, and may put others in their place. */
  private watchGame(game: Game): Game {
    if (this.watched.has(game)) return game;
    this.watched.add(game);
    for (const name of ['start', 'update', 'draw'] as const) {
      let method = game[name] as ((...values: unknown[]) => void) | undefined;
      if (!method) continue;
      const live = (...values: unknown[]): void => this.play(() => method?.apply(game, values));
      const set = (other: typeof method): void => {
        method = other;
      };
      Object.defineProperty(game, name, {
        get: () => (this.isLive ? method : live),
        set,
        enumerable: false,
        configurable: true,
      });
    }
    return game;
  }
}
