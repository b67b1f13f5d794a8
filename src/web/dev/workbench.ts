// The player with a past: it can go back to any tick, and change to another version of the game without losing its place.
import type { GameDefinition } from '../../kit/game.ts';
import type { Language } from '../../kit/words.ts';
import type { InputFrame } from '../../runtime/input-frame.ts';
import type { InputLog } from '../../runtime/input-log.ts';
import { type ChosenOptions, resolveOptions } from '../../runtime/options.ts';
import { type GameSetup, Session, type SessionSetup } from '../../runtime/session.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { mountPlayer, type Player } from '../player/index.ts';
import { type BusTime, BusTimer } from './bus-timer.ts';

export const TIMED_FRAMES = 2 * TICKS_PER_SECOND;
/** After more play than this, a reload begins anew: running it all again would hold the page up. */
const LONGEST_RERUN = 10 * 60 * TICKS_PER_SECOND;
const ALL_PAGES = 8;

/** One version of the game, with the instrumented kit that checks it. */
export interface GameVersion {
  readonly definition: GameDefinition;
  readonly Session: typeof Session;
}

export class Workbench {
  /** The last frames of a pixel game, the newest last. */
  busTimes: BusTime[] = [];
  copiedPages = ALL_PAGES;
  keepsPlace = true;
  player: Player | undefined;
  private timer: BusTimer | undefined;
  private options: ChosenOptions = {};
  private readonly versions = new WeakMap<GameDefinition, GameVersion>();
  /** The one game whose replays can be opened. */
  private readonly library: GameDefinition[] = [];
  private stop: { error: unknown; session?: Session } | undefined;
  /** After a rewind, the whole of the input, for as long as the rewound session has not moved. */
  private rewound: { session: Session; tick: number; log: InputLog } | undefined;

  constructor(
    private readonly parent: HTMLElement,
    private readonly choices: { readonly language?: Language; readonly seed?: number },
  ) {}

  /** What has stopped the session that is on the screen. */
  get fault(): { readonly error: unknown } | undefined {
    return this.stop?.session === this.player?.session ? this.stop : undefined;
  }

  /** A tick that faulted counts. */
  get tick(): number {
    return this.player?.log.ticks ?? 0;
  }

  get lastTick(): number {
    return this.input?.ticks ?? 0;
  }

  /** Changes to this version of the game. Throws when it cannot be created, and the old version then goes on. */
  load(version: GameVersion): void {
    const { definition } = version;
    this.versions.set(definition, version);
    const games = [this.withOptions(definition)];
    const { player, fault, input } = this;
    if (!player) {
      this.mount(games);
    } else if (this.keepsPlace && input && input.ticks <= LONGEST_RERUN) {
      const { seed, language } = player.session.setup;
      this.rerun(player, { games, seed, language }, input, fault ? input.ticks : this.tick);
      if (fault && !this.fault) player.resume();
    } else {
      player.restart(games);
    }
    this.library[0] = definition;
  }

  /** Pauses at a tick that has been played. */
  seek(tick: number): void {
    const { player, input } = this;
    if (!player || !input) return;
    player.pause();
    this.rerun(player, player.session.setup, input, Math.max(0, Math.min(tick, input.ticks)));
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
    this.player?.restart();
  }

  private get input(): InputLog | undefined {
    const { rewound, player } = this;
    return rewound && rewound.session === player?.session && rewound.tick === this.tick ? rewound.log : player?.log;
  }

  private mount(games: readonly GameSetup[]): void {
    this.player = mountPlayer(this.parent, {
      ...this.choices,
      games,
      library: { games: this.library },
      saves: false,
      openSession: (setup) => new (this.versions.get(setup.games[0].definition)?.Session ?? Session)(setup),
      onTick: (session) => this.timeFrame(session),
      onOptions: (_, options) => {
        this.options = options;
      },
      onError: (error) => {
        if (!this.fault) this.stop = { error, session: this.player?.session };
      },
    });
    // The first frame is drawn, and can fault, before there is a player to ask for its session.
    if (this.stop) this.stop.session = this.player.session;
    this.player.focus();
  }

  /** The options chosen on the page stay for as long as the game takes them. */
  private withOptions(definition: GameDefinition): GameSetup {
    try {
      resolveOptions(definition, this.options);
      return { definition, options: this.options };
    } catch {
      return { definition };
    }
  }

  private rerun(player: Player, setup: SessionSetup, log: InputLog, ticks: number): void {
    player.continueFrom(setup, this.timedInput(player, log, ticks));
    // After an early fault, it is the frames just before it that should be timed and shown.
    if (this.tick < ticks) player.continueFrom(setup, this.timedInput(player, log, this.tick));
    this.rewound = { session: player.session, tick: this.tick, log };
  }

  /** The player asks for each tick's input when it has run the tick before, which is the moment to time that one. */
  private *timedInput(player: Player, log: InputLog, ticks: number): Generator<InputFrame> {
    let left = ticks;
    this.busTimes = [];
    for (const frame of log) {
      if (left-- === 0) return;
      yield frame;
      if (left <= TIMED_FRAMES) this.timeFrame(player.session);
      // This picture stays if the last one cannot be drawn.
      if (left === 1) player.step(0);
      if (this.fault) return;
    }
  }

  private timeFrame(session: Session): void {
    if (session.definition.kind !== 'pixels') return;
    if (this.timer?.session !== session || this.timer.copiedPages !== this.copiedPages) {
      this.timer = new BusTimer(session, this.copiedPages);
      this.busTimes = [];
    } else if (this.busTimes.push(this.timer.nextFrame()) > TIMED_FRAMES) {
      this.busTimes.shift();
    }
  }
}
