// What the server of `oledcade dev` tells its page.
import type { Language } from '../../kit/words.ts';

/** A stream of server-sent events, each a whole `DevState`. */
export const EVENTS_PATH = '/events';
/** With `?stack=…`, gives the author's innermost `Place` in a stack trace, or null. */
export const LOCATE_PATH = '/locate';

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly lineText: string;
}

export interface Problem {
  readonly problem: string;
  readonly fix: string;
  /** Absent when no line is to blame. */
  readonly place?: Place;
}

export interface Gauge {
  readonly label: string;
  readonly bytes: number;
  readonly limit?: number;
}

/** Of a few seconds of random input on an emulated Uno, in milliseconds. */
export interface FrameCosts {
  readonly mean: number;
  readonly worst: number;
  /** The part of the mean that is not the CPU's alone. */
  readonly bus: number;
  /** The author's costliest. */
  readonly functions: readonly { readonly name: string; readonly milliseconds: number }[];
}

/** What the compiler makes of the game for an Uno. */
export interface Fit {
  readonly gauges: readonly Gauge[];
  /** Why some figures are missing. */
  readonly note?: string;
  /** How many pages of the panel the firmware keeps a copy of, which decides what it has to send. */
  readonly copiedPages?: number;
  readonly frames?: FrameCosts;
}

export interface DevState {
  readonly file: string;
  /** The working directory and a separator. The page leaves it out of paths. */
  readonly folder: string;
  readonly language?: Language;
  readonly seed?: number;
  /** The address of the last module that could be built. It exports a `GameVersion`. */
  readonly module?: string;
  /** What kept the files as they are now from being built. */
  readonly buildProblems: readonly Problem[];
  /** Letters that were lost in reading the files of `module`. */
  readonly misread?: readonly Problem[];
  /** What would keep the game off a board. While `isChecking`, these and `fit` are from before the last save. */
  readonly boardProblems: readonly Problem[];
  readonly fit?: Fit;
  readonly isChecking: boolean;
}

/** Takes one of the compiler's diagnostics. */
export function toProblem({ problem, fix, ...place }: Omit<Problem, 'place'> & Place): Problem {
  return { problem, fix, place };
}
