import type { Language } from '../../kit/words.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import type { InputLog } from '../../runtime/input-log.ts';
import type { ChosenOptions } from '../../runtime/options.ts';
import type { Replay } from '../../runtime/replay.ts';
import {
  type GameSetup,
  type ResolvedSetup,
  randomSeed,
  resolveSetup,
  type SaveListener,
  Session,
  type SessionSetup,
  withoutLauncher,
} from '../../runtime/session.ts';
import type { PlayerOptions } from './options.ts';
import { PausedRun } from './paused-run.ts';
import { Run } from './run.ts';
import type { SaveStore } from './save-store.ts';

/** Makes a player's runs, and holds what outlasts any one of them: the options in force, the saves and the paused run. */
export class Runs {
  /** With the options in force, which a game's own menu may have changed since the run began. */
  games: ResolvedSetup['games'];
  private readonly paused: PausedRun | undefined;
  private isCatchingUp = false;

  constructor(
    private readonly options: PlayerOptions,
    private readonly language: Language,
    private readonly readInput: () => InputFrame,
    private readonly saves: SaveStore | undefined,
  ) {
    this.games = resolveSetup(options).games;
    this.paused = saves && new PausedRun();
  }

  /** A new run for the person, with the game at this place open. It replaces the paused one. */
  begin(games: readonly GameSetup[] = this.games, place = 0): Run {
    const run = this.from(this.setupFor(games));
    run.openFromLauncher(place);
    this.paused?.forget();
    return run;
  }

  /** A run for the person, whose games and options are then those in force. */
  from(setup: SessionSetup): Run {
    const run = this.byPerson(setup);
    this.games = run.session.setup.games;
    return run;
  }

  /** The run that was paused, or a new one. */
  resumed(onLost: () => void): Run {
    try {
      const replay = this.paused?.find(this.games, this.options.seed);
      const run = replay && this.caughtUp(replay);
      if (run?.session.machine.paused) return run;
      if (run) onLost();
    } catch {
      // It was too long to keep, or the game has changed since and no longer plays as it did.
      onLost();
    }
    return this.begin();
  }

  /** Keeps the person's run for `resumed` if it is paused. */
  keep(run: Run): void {
    if (run.session.machine.paused) this.paused?.keep(this.games, run.log.isFull ? undefined : run.toReplay());
    else this.paused?.forget();
  }

  /** Of the game that is open in this session, or from a launcher of any that has a bot. */
  demo({ definition }: Session): Run | undefined {
    const playable = withoutLauncher(this.games).filter((game) => game.definition.bot);
    const open = playable.find((game) => game.definition === definition);
    const game = open ?? playable[Math.floor(Math.random() * playable.length)];
    return game && this.watched(this.setupFor([game]));
  }

  /** Driven by this input, or else by the bot. */
  watched(setup: SessionSetup, input?: InputLog): Run {
    const session = this.openSession(setup);
    return input ? Run.byReplay(session, { setup: session.setup, input }) : Run.byBot(session);
  }

  /** Takes up the options that the open game's own menu has changed, and says whether there were any. */
  followMenu({ definition, game, machine }: Session): boolean {
    const { options } = this.games[machine.place];
    const chosen = (definition.chosenOptions?.(game as never) ?? {}) as ChosenOptions;
    if (Object.keys(chosen).every((name) => chosen[name] === options[name])) return false;
    this.games = this.gamesWith(machine.place, { ...options, ...chosen });
    return true;
  }

  gamesWith(place: number, options: ChosenOptions): ResolvedSetup['games'] {
    return this.games.map((game, index) => (index === place ? { ...game, options } : game));
  }

  /** It stores no save: the run did so the first time, and another tab may have saved since. */
  private caughtUp({ setup, input }: Replay): Run {
    // Without a seed, chance comes from the save.
    const games = setup.seed ? setup.games.map((game) => this.withLatestRecords(game)) : setup.games;
    const run = this.byPerson({ ...setup, games, language: this.language });
    this.isCatchingUp = true;
    try {
      for (const frame of input) run.tick(frame);
    } finally {
      this.isCatchingUp = false;
    }
    return run;
  }

  private withLatestRecords(game: GameSetup): GameSetup {
    const latest = Object.entries(this.saves?.load(game.definition) ?? {});
    const records = latest.filter(([name]) => game.definition.shownRecords?.includes(name));
    return { ...game, save: { ...game.save, ...Object.fromEntries(records) } };
  }

  private setupFor(games: readonly GameSetup[]): SessionSetup {
    const { seed = randomSeed(), rows, hasLauncher } = this.options;
    const saved = games.map((game) => ({ ...game, save: this.saves?.load(game.definition) ?? game.save }));
    const isTouch = matchMedia('(pointer: coarse)').matches || undefined;
    return { games: saved, seed, rows, hasLauncher, isTouch, language: this.language };
  }

  private byPerson(setup: SessionSetup): Run {
    const session = this.openSession(setup, (...change) => {
      if (!this.isCatchingUp) this.saves?.store(...change);
    });
    return Run.byPerson(session, this.readInput);
  }

  private openSession(setup: SessionSetup, onSave?: SaveListener): Session {
    return this.options.openSession?.(setup, onSave) ?? new Session(setup, onSave);
  }
}
