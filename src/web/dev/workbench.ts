// The player with a past: it can go back to any tick, and change to another version of the game without losing its place.
import type { GameDefinition } from '../../kit/game.ts';
import type { Language } from '../../kit/words.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import { InputLog } from '../../runtime/input-log.ts';
import { type ChosenOptions, resolveOptions } from '../../runtime/options.ts';
import { mergeSaves, type SaveData, saveName } from '../../runtime/save-data.ts';
import { randomSeed, resolveSetup, type SaveListener, Session, type SessionSetup } from '../../runtime/session.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { mountPlayer, type Player } from '../player/index.ts';
import type { Driver } from '../player/run.ts';
import { settings } from '../settings.ts';
import { BusHistory, TIMED_FRAMES } from './bus-timer.ts';

/** After more play than this, a reload begins anew: running it all again would hold the page up. */
const LONGEST_RERUN = 10 * 60 * TICKS_PER_SECOND;

/** One version of the game, with the instrumented kit that checks it. */
export interface GameVersion {
  readonly definition: GameDefinition;
  readonly Session: typeof Session;
}

/** What the server was started with. */
export interface Choices {
  readonly language?: Language;
  readonly seed?: number;
}

export interface Fault {
  readonly error: unknown;
  /** Set when the fault kept a session with this setup from starting. The one before it is still on the screen. */
  readonly unstarted?: SessionSetup;
}

/** A place in a run, with all that it takes to get there again. */
interface Moment {
  readonly setup: SessionSetup;
  readonly driver: Driver;
  /** It may go on past `tick`. */
  readonly input: InputLog;
  /** Where the author wants to be. A fault may stop the run before it. */
  readonly tick: number;
  /** So many ticks are known to draw without a fault. */
  readonly soundTicks: number;
}

export class Workbench {
  readonly bus = new BusHistory();
  keepsPlace = true;
  /** Another one after the choices have changed, or the game has gained or lost its bot. */
  player: Player | undefined;
  /** What has stopped the game. */
  fault: Fault | undefined;
  private choices: Choices = {};
  private options: ChosenOptions = {};
  /** Chosen in the game's own menu. They are part of the input until a session begins with them. */
  private chosen: ChosenOptions | undefined;
  private readonly versions = new WeakMap<GameDefinition, GameVersion>();
  /** The version that is played, and the one game whose replays can be opened. */
  private readonly library: GameDefinition[] = [];
  /** What the person's play has saved, by `saveName`. It is filled only beside an editor. */
  private readonly saves = new Map<string, SaveData>();
  private isRerunning = false;
  /** Whether it was a fault that stopped the clock, and not the author. */
  private runsWhenMended = false;
  /** The last rewind or reload, which holds for as long as its session has not moved. */
  private rewound: { readonly session: Session; readonly stoppedAt: number; readonly moment: Moment } | undefined;

  /**
   * Beside an editor, it leaves the focus where it is, passes in silence from the demo that it began with, and carries the
   * game's save from each run to the next.
   */
  constructor(
    private readonly parent: HTMLElement,
    private readonly manner = { isBesideEditor: false },
  ) {}

  /** A tick that faulted counts. */
  get tick(): number {
    return this.player?.log.ticks ?? 0;
  }

  get lastTick(): number {
    return this.player ? this.momentOf(this.player).input.ticks : 0;
  }

  /** Changes to this version of the game. Throws when it cannot be created, and the old version then goes on. */
  load(version: GameVersion, choices: Choices): void {
    const { definition } = version;
    this.versions.set(definition, version);
    const games = [{ definition, options: optionsFor(definition, this.options), save: this.saveOf(definition) }];
    if (this.player) this.change(this.player, version, { games, ...choices });
    else this.mount({ games, ...choices });
    this.library[0] = definition;
    this.choices = choices;
  }

  /** Pauses at a tick that has been played, or at any tick of a replay. */
  seek(tick: number): void {
    const { player, runsWhenMended } = this;
    if (!player) return;
    const moment = this.momentOf(player);
    this.attempt(() => this.rerun(player, { ...moment, tick: Math.max(0, Math.min(tick, moment.input.ticks)) }));
    // A look at what led to a fault is no wish to freeze there.
    this.runsWhenMended ||= runsWhenMended;
  }

  /** Runs one tick: with the input that it had before a rewind, or else with the keys that are down. */
  step(): void {
    if (this.fault) return;
    this.player?.pause();
    if (this.tick < this.lastTick) this.seek(this.tick + 1);
    else this.player?.step();
  }

  togglePause(): void {
    if (this.player?.isPaused && !this.fault) this.player.resume();
    else this.player?.pause();
  }

  restart(): void {
    this.attempt(() => this.player?.restart());
  }

  /** A session that could not start has become the `fault`, which says all there is to say. */
  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error !== this.fault?.error) throw error;
    }
  }

  private momentOf({ session, driver, replay, log }: Player): Moment {
    const { rewound, tick } = this;
    if (rewound?.session === session && rewound.stoppedAt === tick) return rewound.moment;
    return { setup: session.setup, driver, input: replay?.input ?? log, tick, soundTicks: this.soundTicks };
  }

  private get soundTicks(): number {
    return this.fault ? this.tick - 1 : this.tick;
  }

  private change(old: Player, version: GameVersion, fresh: SessionSetup): void {
    const { definition } = version;
    const unstarted = this.fault?.unstarted;
    const before = unstarted ? beginningOf(unstarted) : this.momentOf(old);
    const driver = before.driver === 'bot' && !definition.bot ? 'person' : before.driver;
    const isKept = this.keepsPlace && before.tick <= LONGEST_RERUN;
    const runs = !isKept || (this.fault ? this.runsWhenMended : !old.isPaused);
    const seed = fresh.seed ?? (isKept ? before.setup.seed : randomSeed());
    // The same input leads to the same place only from the same save.
    const games = isKept ? [{ ...fresh.games[0], save: before.setup.games[0].save }] : fresh.games;
    const own = {
      ...fresh,
      games,
      seed,
      language: fresh.language ?? settings().language,
      isTouch: before.setup.isTouch,
    };
    const setup = driver === 'replay' ? withVersion(before.setup, definition) : own;
    // Nothing has changed yet if this throws.
    new version.Session(setup);

    const player = this.needsNewPlayer(fresh) ? this.mount(fresh) : old;
    // After a demo or a replay, it is this version that the person plays.
    if (driver !== 'person') player.continueFrom(own, []);
    const place = isKept ? before : { input: driver === 'replay' ? before.input : new InputLog(), tick: 0 };
    this.rerun(player, { ...place, setup, driver, soundTicks: -1 });
    this.runsWhenMended = runs && this.fault !== undefined;
    if (runs && !this.fault) player.resume();
    if (driver !== before.driver && !this.manner.isBesideEditor)
      player.notify('The game has no bot any more, so you play on.');
  }

  /** A player keeps the seed, the language and the cards that it was made with. */
  private needsNewPlayer({ games, seed, language }: SessionSetup): boolean {
    const isBotAsBefore = Boolean(games[0].definition.bot) === Boolean(this.library[0].bot);
    return seed !== this.choices.seed || language !== this.choices.language || !isBotAsBefore;
  }

  private mount({ games, seed, language }: SessionSetup): Player {
    const player = mountPlayer(this.parent, {
      games,
      seed,
      language,
      library: { games: this.library },
      saves: false,
      openSession: (setup, onSave) =>
        onSave && this.manner.isBesideEditor ? this.openSaving(setup) : this.openSession(setup),
      onTick: (session) => this.onTick(session),
      onOptions: (_, options) => {
        this.options = options;
      },
      onChoice: (definition, options) => {
        if (definition.chosenOptions) this.chosen = options;
      },
      onError: (error, wasRunning) => this.stop({ error }, wasRunning),
    });
    this.player?.destroy();
    this.player = player;
    if (!this.manner.isBesideEditor) player.focus();
    return player;
  }

  private saveOf(definition: GameDefinition): SaveData {
    return this.saves.get(saveName(definition)) ?? {};
  }

  /** A new run begins with the latest save, and a rewound one with the save that it had. */
  private openSaving(setup: SessionSetup): Session {
    const games = setup.games.map((game) => ({ ...game, save: this.saveOf(game.definition) }));
    return this.openSession(this.isRerunning ? setup : { ...setup, games }, (definition, save, before) =>
      this.saves.set(saveName(definition), mergeSaves(definition, this.saveOf(definition), save, before)),
    );
  }

  private openSession(wanted: SessionSetup, onSave?: SaveListener): Session {
    // An option that the game refuses is no fault of the game's.
    const setup = resolveSetup(wanted);
    const { definition } = setup.games[0];
    if (this.chosen && wanted.games[0].options === this.chosen) this.options = this.chosen;
    try {
      const session = new (this.versions.get(definition)?.Session ?? Session)(setup, onSave);
      this.fault = undefined;
      this.runsWhenMended = false;
      return session;
    } catch (error) {
      if (definition === this.library[0]) {
        this.fault = undefined;
        this.stop({ error, unstarted: setup }, true);
      }
      throw error;
    }
  }

  private stop(fault: Fault, wasRunning: boolean): void {
    this.player?.pause();
    this.fault ??= fault;
    this.runsWhenMended ||= wasRunning;
  }

  private onTick(session: Session): void {
    if (!this.player?.isPaused) this.runsWhenMended = false;
    this.bus.addFrame(session);
  }

  /** Leaves the clock stopped. */
  private rerun(player: Player, moment: Moment): void {
    player.pause();
    this.runTo(player, moment);
    const soundTicks = Math.max(moment.soundTicks, this.soundTicks);
    // After an early fault, it is the frames just before it that should be timed and shown.
    if (this.tick < moment.tick) this.runTo(player, { ...moment, tick: this.tick, soundTicks });
    this.rewound = { session: player.session, stoppedAt: this.tick, moment: { ...moment, soundTicks } };
  }

  private runTo(player: Player, moment: Moment): void {
    const { setup, driver, input } = moment;
    const ticks = this.watchedInput(player, moment);
    this.isRerunning = true;
    try {
      if (driver === 'person') player.continueFrom(setup, ticks);
      else player.watchFrom(setup, ticks, driver === 'replay' ? input : undefined);
    } finally {
      this.isRerunning = false;
    }
  }

  /** The player asks for each tick's input when it has run the tick before, which is the moment to draw that one. */
  private *watchedInput(player: Player, { input, tick: lastTick, soundTicks }: Moment): Generator<InputFrame> {
    const frames = input[Symbol.iterator]();
    this.bus.clear();
    for (let tick = 0; ; tick++) {
      if (lastTick - tick <= TIMED_FRAMES) this.bus.addFrame(player.session);
      else if (tick > soundTicks) player.session.draw();
      // This picture stays if the last one cannot be drawn.
      if (tick === lastTick - 1) player.step(0);
      if (tick === lastTick || this.fault) return;
      yield frames.next().value as InputFrame;
    }
  }
}

function beginningOf(setup: SessionSetup): Moment {
  return { setup, driver: 'person', input: new InputLog(), tick: 0, soundTicks: -1 };
}

/** A replay's setup, for another version of its game. */
function withVersion(setup: SessionSetup, definition: GameDefinition): SessionSetup {
  const [game] = setup.games;
  return { ...setup, games: [{ ...game, definition, options: optionsFor(definition, game.options) }] };
}

/** Options stay for as long as the game takes them. */
function optionsFor(definition: GameDefinition, options: ChosenOptions = {}): ChosenOptions {
  try {
    resolveOptions(definition, options);
    return options;
  } catch {
    return {};
  }
}
