// What passes between the studio and its sandbox. A game can forge all that comes out, so that has a schema.
import * as z from 'zod/mini';
import type { SiteTable } from '../../../compiler/checked/checks.ts';
import type { Fit } from '../../dev/protocol.ts';
import { SETTINGS, type Settings } from '../../settings.ts';
import type { Files } from '../project/project.ts';

/** One of a game's files as CommonJS. */
export interface GameModule {
  readonly code: string;
  readonly map?: string;
  /** For each specifier in the code, the file or the shared module that it means. */
  readonly imports: Readonly<Record<string, string>>;
}

export interface GameBuild {
  readonly modules: Readonly<Record<string, GameModule>>;
  /** What the checks in the code refer to, by their numbers, to be added to the kit's own table. */
  readonly table: { readonly [List in keyof SiteTable]: Readonly<Record<number, SiteTable[List][number]>> };
}

/** What runtime/set-up.ts is called among a module's imports. */
export const SET_UP_MODULE = 'oledcade:set-up-runtime';

const TEXT = z.string().check(z.maxLength(10_000));
const COUNT = z.int().check(z.minimum(0));

export const PROBLEM = z.object({
  problem: TEXT,
  fix: TEXT,
  place: z.optional(z.object({ file: TEXT, line: COUNT, column: COUNT, length: COUNT, lineText: z.string() })),
});

export const REPORT = z.object({
  /** What has stopped the game, and at which tick. It has none when it stopped before the first. */
  stop: z.optional(z.object({ problem: PROBLEM, tick: z.optional(COUNT) })),
  /** The settings that were chosen in the handheld's card since the last report. */
  chosen: z.omit(SETTINGS, { language: true }),
  /** Whether Ctrl+Enter has asked for the editor since the last report. */
  wantsEditor: z.boolean(),
});
export type Report = z.infer<typeof REPORT>;

const GAUGE = z.object({ label: TEXT, bytes: COUNT, limit: z.optional(COUNT) });

/** What the compiler makes of a game for an Uno. */
export const FINDINGS = z.object({
  boardProblems: z.array(PROBLEM),
  fit: z.optional(
    z.object({ gauges: z.readonly(z.array(GAUGE)), note: z.optional(TEXT), copiedPages: z.optional(COUNT) }),
  ),
});
export type Findings = z.infer<typeof FINDINGS>;

export const FRAME_COSTS = z.object({
  mean: z.number(),
  worst: z.number(),
  bus: z.number(),
  functions: z.readonly(z.array(z.object({ name: TEXT, milliseconds: z.number() }))),
});

export interface StageOptions {
  readonly settings: Settings;
  /** Leaves out the instruments, for a game that came in a link. */
  readonly isPlayOnly: boolean;
}

/** What the studio can ask of the page inside the sandbox. */
export interface StageApi {
  open(options: StageOptions): void;
  /** Plays this version of the game. It gives the problem when set-up fails, and the last version then goes on. */
  load(build: GameBuild, files: Files): z.infer<typeof PROBLEM> | undefined;
  showFit(fit: Fit | undefined, isChecking: boolean, isStale: boolean): void;
  report(): Report;
  /** Does nothing, so its answer only shows that the frame has not hung. */
  ping(): void;
  focus(): void;
  /** Runs the tools' script as the compiler, which answers on the port. It ends the one before. */
  startCompiler(script: Blob, port: MessagePort): void;
  stopCompiler(): void;
}
