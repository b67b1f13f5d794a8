// A running game, or a launcher with its games, as every host and test sees it. Hosts feed it ticks and show its frames.
import { Context } from '../kit/context.ts';
import type { Bot, Game, GameDefinition, Rows, Rules } from '../kit/game.ts';
import type { Button, Input } from '../kit/input.ts';
import { Machine, type Shelf } from '../kit/machine.ts';
import { saveLength } from '../kit/save.ts';
import { Screen } from '../kit/screen.ts';
import { TextScreen } from '../kit/text-screen.ts';
import type { Language } from '../kit/words.ts';
import { UserError } from './errors.ts';
import type { Frame } from './frame.ts';
import { type InputFrame, inputFrom, NO_INPUT } from './input-frame.ts';
import { type ChosenOptions, resolveOptions } from './options.ts';
import { withPortableRandom } from './portable-random.ts';
import type { SaveData } from './save-data.ts';
import { fillRecord, readRecord } from './save-record.ts';
import { atSetUp } from './set-up.ts';

export interface GameSetup {
  readonly definition: GameDefinition;
  readonly options?: ChosenOptions;
  /** The save to begin with. */
  readonly save?: SaveData;
}

/** With the input, this decides every frame. */
export interface SessionSetup {
  /** One game, or the launcher followed by its games. */
  readonly games: readonly GameSetup[];
  /** 0 to 2³² - 1. The default is 0, which behaves as a board does. */
  readonly seed?: number;
  readonly language?: Language;
  /** The default is 64 where every game can use it. */
  readonly rows?: Rows;
  /** True for one game whose host has a launcher of its own to go back to. */
  readonly hasLauncher?: boolean;
  /** As in a game's `Setup`. */
  readonly isTouch?: boolean;
  /** True for replays of the first release, in which Pause outside play was a key like any other. */
  readonly pauseSkipsCards?: boolean;
}

export interface ResolvedSetup extends SessionSetup {
  readonly games: readonly Required<GameSetup>[];
  readonly seed: number;
  readonly language: Language;
  readonly rows: Rows;
}

/** Called after each tick on which a game changed its save from `before`. `mergeSaves` takes both. */
export type SaveListener = (definition: GameDefinition, save: SaveData, before: SaveData) => void;

const DEFAULT_TAP_TICKS = 8;

/** A fresh seed for a host to play with. */
export function randomSeed(): number {
  return 1 + Math.floor(Math.random() * 0xffffffff);
}

/** Fills in the defaults, and refuses options and screens that a game cannot use. */
export function resolveSetup(setup: SessionSetup): ResolvedSetup {
  const heights = (game: GameSetup): readonly Rows[] =>
    (game.definition.kind === 'pixels' && game.definition.rows) || [64];
  const rows = setup.rows ?? (setup.games.every((game) => heights(game).includes(64)) ? 64 : 32);
  const games = setup.games.map((game) => {
    const { definition, options, save = {} } = game;
    if (!heights(game).includes(rows)) {
      throw new UserError({
        en: `${definition.id} needs a screen of ${heights(game)[0]} rows, and this one has ${rows}.`,
        ru: `Для ${definition.id} нужен экран высотой ${heights(game)[0]}, а не ${rows}.`,
      });
    }
    return { definition, options: resolveOptions(definition, options, rows), save };
  });
  const { seed = 0, language = 'en', hasLauncher, isTouch, pauseSkipsCards } = setup;
  return { games, rows, seed, language, hasLauncher, isTouch, pauseSkipsCards };
}

/** The context for a setup, with room for the largest of its saves. */
export function createContext({ games, seed, hasLauncher }: ResolvedSetup): Context {
  const longest = Math.max(...games.map((game) => saveLength(game.definition.save ?? {})));
  return new Context(seed, longest, hasLauncher || games.length > 1);
}

/** A game's state, as it is before `start`. */
export function createGame(setup: ResolvedSetup, place: number): Rules {
  const { definition, options } = setup.games[place];
  const { language, rows, isTouch } = setup;
  const touch = isTouch && definition.kind === 'text' && { isTouch };
  return atSetUp(() => definition.create({ language, rows, options, ...touch }));
}

class GameShelf implements Shelf {
  game!: Rules;
  private place = 0;
  private readonly saves: SaveData[];

  constructor(
    private readonly setup: ResolvedSetup,
    private readonly onSave?: SaveListener,
  ) {
    this.saves = setup.games.map((game) => game.save);
  }

  get definition(): GameDefinition {
    return this.setup.games[this.place].definition;
  }

  open(place: number, context: Context): void {
    this.keepSave(context);
    this.place = place;
    this.game = createGame(this.setup, place);
    fillRecord(this.definition, this.saves[place], context.save.values);
  }

  start(context: Context): void {
    withPortableRandom(() => this.game.start?.(context));
  }

  update(input: Input, context: Context): void {
    withPortableRandom(() => this.game.update(input, context));
  }

  draw(screen: Screen): void {
    withPortableRandom(() => (this.game as Game).draw(screen));
  }

  keepSave({ save }: Context): void {
    if (!save.changed) return;
    save.changed = false;
    const before = this.saves[this.place];
    this.saves[this.place] = readRecord(this.definition, save.values);
    this.onSave?.(this.definition, this.saves[this.place], before);
  }
}

export class Session {
  readonly setup: ResolvedSetup;
  /** Has `paused`, `hasExited` and the open `place`. */
  readonly machine: Machine;
  /** Has `outcome`, `score`, `inPlay` and `sound.hertz`. */
  readonly context: Context;
  /** How many ticks have run. */
  ticks = 0;
  private readonly shelf: GameShelf;
  private readonly screen: Screen;
  private textScreen: TextScreen | undefined;
  private bot: { game: Rules; play: Bot | undefined } | undefined;

  constructor(setup: SessionSetup, onSave?: SaveListener) {
    this.setup = resolveSetup(setup);
    this.context = createContext(this.setup);
    this.context.pauseSkipsCards = setup.pauseSkipsCards ?? false;
    this.shelf = new GameShelf(this.setup, onSave);
    this.screen = new Screen(this.setup.rows);
    this.machine = new Machine(this.shelf, this.context, this.setup.language);
    this.machine.boot();
  }

  /** The game that is open. */
  get definition(): GameDefinition {
    return this.shelf.definition;
  }

  /** The open game's state: what its `create` returned. */
  get game(): Rules {
    return this.shelf.game;
  }

  tick(input: InputFrame = NO_INPUT): void {
    this.machine.tick(input.buttons, input.again, input.tiltX, input.tiltY);
    this.shelf.keepSave(this.context);
    this.ticks++;
  }

  draw(): Frame {
    const { definition, screen } = this;
    if (definition.kind === 'text') {
      this.textScreen ??= new TextScreen(definition.layout(this.game));
      const { textScreen } = this;
      for (const pane of [textScreen.field, ...textScreen.panels]) pane.clear();
      this.machine.repeatChance();
      withPortableRandom(() => definition.draw(this.game, textScreen, this.machine.paused));
      return { kind: 'text', screen: textScreen };
    }
    const pixels = screen.raster.pixels.fill(0);
    screen.begin(0, screen.height / 8, 0, screen.width, false);
    this.machine.draw(screen);
    return { kind: 'pixels', width: screen.width, height: screen.height, pixels, inverted: screen.inverted };
  }

  /** What the open game's bot does on the next tick. Ask once a tick. A game without a bot gets no input. */
  botInput(): InputFrame {
    if (this.bot?.game !== this.game) {
      this.bot = { game: this.game, play: this.definition.bot?.(this.game as Game, this.setup.seed) };
    }
    return this.bot.play && !this.machine.paused ? inputFrom(this.bot.play()) : NO_INPUT;
  }

  /** For how many ticks a key that reports no release should hold a button now. */
  tapTicks(button: Button): number {
    if (button === 'pause' || button === 'end') return 1;
    return this.definition.tapTicks?.(this.game as Game, button) ?? DEFAULT_TAP_TICKS;
  }

  /** Whether the open game asks for any key, so that one that is no button should press A. */
  get waitsForAnyKey(): boolean {
    return this.definition.waitsForAnyKey?.(this.game as Game) ?? false;
  }

  /** What a screen reader should say about the open game, where the game has words of its own for that. */
  announcement(): string | undefined {
    return this.definition.announce?.(this.game as Game);
  }
}

/** A session of several games has their launcher first. */
export function withoutLauncher<Game>(games: readonly Game[]): Game[] {
  return games.slice(games.length > 1 ? 1 : 0);
}
