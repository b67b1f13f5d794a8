import { restartChance } from './chance.ts';
import type { Context } from './context.ts';
import type { Button, Input } from './input.ts';
import type { Options, OptionValue, OptionValues } from './options.ts';
import type { SaveFields } from './save.ts';
import type { Screen } from './screen.ts';
import type { Sprite } from './sprite.ts';
import type { TextLayout, TextScreen } from './text-screen.ts';
import type { Language, Words } from './words.ts';

/** The moving part of a game. */
export interface Rules {
  /** Runs once at each launch, and is the first to see the seed and the save. */
  start?(context: Context): void;
  /** Runs 60 times a second. */
  update(input: Input, context: Context): void;
}

/** A game for the pixel screen. */
export interface Game extends Rules {
  /** Paints the whole picture on a blank screen. It must change nothing else: a board calls it several times a frame. */
  draw(screen: Screen): void;
}

/** The height of a screen in pixels. */
export type Rows = 32 | 64;

/** What is known when a game is created. On a board, all of it is fixed when the firmware is built. */
export interface Setup<Values = Readonly<Record<string, OptionValue>>> {
  /** The player's language. `inLanguage` picks text by it. */
  readonly language: Language;
  /** The height of the screen. */
  readonly rows: Rows;
  /** The value of each of the game's options, by name. */
  readonly options: Values;
  /** True for a text game on a touch screen, which should then name the handheld's buttons and not keys. */
  readonly isTouch?: boolean;
}

/** What a bot or a test does during one tick. */
export interface Controls {
  /** The buttons that are down. */
  readonly buttons?: readonly Button[];
  /** Hundredths of m/s² towards the right. */
  readonly tiltX?: number;
  /** Hundredths of m/s² towards the bottom of the screen. */
  readonly tiltY?: number;
}

/** Looks at the game before each tick, and plays it through ordinary input. */
export type Bot = () => Controls;

/** One line of the help that hosts show beside a game. */
export interface ControlHint {
  /** The buttons, which each host shows as its own keys. */
  readonly buttons: readonly Button[];
  /** What they do, such as "Jump". */
  readonly does: Words;
  /** Shows the line only where keys report their release ('held') or only where they do not ('tapped'). */
  readonly when?: 'held' | 'tapped';
}

/** What every kind of game says about itself. Only `create` is needed on a board, so the rest may use any TypeScript. */
export interface Description<State, Values, Described> {
  /** Lower-case letters, digits and hyphens. Saves and replays are filed under it. */
  readonly id: string;
  /** The name that players see. */
  readonly title: Words;
  /** One sentence on what to do. */
  readonly summary?: Words;
  /** The help that hosts show beside the game. */
  readonly controls?: readonly ControlHint[];
  /** Whether the game is steered by tilt first, so that touch screens offer a stick and not a pad. */
  readonly prefersTilt?: boolean;
  /** Settings that players choose before the game is created, by name. `create` gets their values. */
  readonly options?: Described;
  /** What the game keeps between runs. Make it with `saveFields`. */
  readonly save?: SaveFields;
  /** @internal Fields of the save that are shown in play and never steer it. A restored run gets their latest values. */
  readonly shownRecords?: readonly string[];
  /** Makes the game's state. It only allocates: a board gets a snapshot of the result. */
  create(setup: Setup<Values>): State;
  /** Makes a player for demos and tests. */
  bot?(game: State, seed: number): Bot;
  /** In a terminal that reports no key releases, for how many ticks a key press holds its button. The default is 8. */
  tapTicks?(game: State, button: Button): number;
  /** Whether the game now asks for any key. Letters, digits and signs that are no button then press A. */
  waitsForAnyKey?(game: State): boolean;
  /** Where the game's own menu can change its options, their values now. The web page's address and card follow them. */
  chosenOptions?(game: State): Partial<Values>;
  /** What a screen reader should say about the game now. It is announced whenever it changes. */
  announce?(game: State): string;
}

/** Levels that a game was defined with, and how to define it with others. */
export interface LevelSource {
  /** Tells packs apart, so that each has its own save. It is empty for the game's own levels. */
  readonly id: string;
  /** The pack as text, which replays carry. It is empty for the game's own levels. */
  readonly text: string;
  /** The same game with the pack in this text, or with its own levels for an empty text. Throws when it is no pack. */
  load(text: string): PixelGameDefinition;
}

export interface PixelDescription<State, Values, Described> extends Description<State, Values, Described> {
  /** The screen heights that the game can use. The default is 64 alone. */
  readonly rows?: readonly Rows[];
  /** Shown in the launcher; up to 24x24 pixels. */
  readonly icon?: Sprite;
  /** Makes the browser and the terminal round fractions as a board does, so that all of them show the same pixels. */
  readonly float32?: boolean;
  /** @internal */
  readonly levels?: LevelSource;
}

export interface TextDescription<State, Values, Described> extends Description<State, Values, Described> {
  /** The sizes of the field and the panels. */
  layout(game: State): TextLayout;
  /** Writes the whole picture on blank panes, and says so itself when the game is paused. */
  draw(game: State, screen: TextScreen, paused: boolean): void;
}

type AnyValues = Setup['options'];

/** What `defineGame` returns. */
export interface PixelGameDefinition<State extends Game = Game> extends PixelDescription<State, AnyValues, Options> {
  /** Tells it from a text game. */
  readonly kind: 'pixels';
}

/** What `defineTextGame` returns. */
export interface TextGameDefinition<State extends Rules = Rules> extends TextDescription<State, AnyValues, Options> {
  /** Tells it from a pixel game. */
  readonly kind: 'text';
}

/** A game of either kind. */
export type GameDefinition = PixelGameDefinition | TextGameDefinition;

type NoOptions = Record<never, never>;

/** Makes a pixel game. Export the result as the default of the game's file. */
export function defineGame<State extends Game, const Described extends Options = NoOptions>(
  description: PixelDescription<State, OptionValues<Described>, Described>,
): PixelGameDefinition<State> {
  checkId(description.id);
  checkDefaults(description.options);
  return { ...description, create: withFixedChance(description), kind: 'pixels' } as PixelGameDefinition<State>;
}

/** Makes a game of coloured characters, which runs in the browser and the terminal. */
export function defineTextGame<State extends Rules, const Described extends Options = NoOptions>(
  description: TextDescription<State, OptionValues<Described>, Described>,
): TextGameDefinition<State> {
  checkId(description.id);
  checkDefaults(description.options);
  return { ...description, create: withFixedChance(description), kind: 'text' } as TextGameDefinition<State>;
}

function withFixedChance<State, Values>(description: {
  create(setup: Setup<Values>): State;
}): (setup: Setup<Values>) => State {
  return (setup) => {
    restartChance();
    return description.create(setup);
  };
}

function checkId(id: string): void {
  if (!/^[a-z0-9][a-z0-9-]{0,39}$/.test(id)) {
    throw new Error(`A game's id is 1 to 40 lower-case letters, digits and hyphens, such as "my-game", not "${id}".`);
  }
}

function checkDefaults(options: Options = {}): void {
  for (const [name, option] of Object.entries(options)) {
    if (!('min' in option)) continue;
    const { min, max, default: value } = option;
    if (Number.isInteger(value) && value >= min && value <= max) continue;
    throw new Error(`The default of the option "${name}" is ${value}, which is no whole number from ${min} to ${max}.`);
  }
}
