import type { Rows } from './game.ts';
import type { Words } from './words.ts';

interface OptionBase {
  readonly label: Words;
}

/** One of several names. The default is the first that suits the screen. */
export interface ChoiceOption<Name extends string = string> extends OptionBase {
  readonly choices: Readonly<Record<Name, Words>>;
  /** The screen heights of each choice that cannot use all of the game's, such as `{ arcade: [64] }`. */
  readonly rows?: Readonly<Record<string, readonly Rows[]>>;
}

/** A whole number. */
export interface RangeOption extends OptionBase {
  readonly min: number;
  readonly max: number;
  readonly default: number;
}

/** On or off. */
export interface SwitchOption extends OptionBase {
  readonly default: boolean;
}

/** A setting that players choose before a game is created: in the web page, or on the command line. */
export type Option = ChoiceOption | RangeOption | SwitchOption;
export type Options = Readonly<Record<string, Option>>;
export type OptionValue = string | number | boolean;

type ValueOf<Described> =
  Described extends ChoiceOption<infer Name> ? Name : Described extends RangeOption ? number : boolean;

export type OptionValues<Described extends Options> = { readonly [Name in keyof Described]: ValueOf<Described[Name]> };
