import type { Game, PixelGameDefinition } from '../../kit/game.ts';

type Method = ((...values: unknown[]) => void) | undefined;

interface Accessors {
  get(): Method;
  set(method: Method): void;
}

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

  private watchGame(game: Game): Game {
    if (this.watched.has(game)) return game;
    this.watched.add(game);
    for (const name of ['start', 'update', 'draw'] as const) if (game[name]) this.watchMethod(game, name);
    return game;
  }

  /** The game itself sees its own method, and may put another in its place. Another watcher may have come first. */
  private watchMethod(game: Game, name: keyof Game): void {
    let own = game[name] as Method;
    const keep = (method: Method): void => {
      own = method;
    };
    const { get, set }: Accessors = { get: () => own, set: keep, ...Object.getOwnPropertyDescriptor(game, name) };
    const live = (...values: unknown[]): void => this.play(() => get.call(game)?.apply(game, values));
    const read = (): unknown => (this.isLive ? get.call(game) : live);
    Object.defineProperty(game, name, { get: read, set, enumerable: false, configurable: true });
  }
}
