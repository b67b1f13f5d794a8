// What a page asks the compiler to build, and what comes back. A game's set-up runs beside the compiler and can forge the
// answer, so that has a schema.
import * as z from 'zod/mini';
import type { FirmwareRequest } from '../../boards/plan.ts';
import type { ChosenOptions } from '../../runtime/options.ts';

export const BOARD_IDS = ['uno', 'nano', 'arduboy'] as const;
export type BoardId = (typeof BOARD_IDS)[number];

export interface BuiltInGame {
  readonly id: string;
  readonly options?: ChosenOptions;
  /** A pack as .maze text, in place of the game's own levels. */
  readonly levels?: string;
}

/** An author's files by their names, or some of our games. */
export type Content = { readonly files: Readonly<Record<string, string>> } | { readonly games: readonly BuiltInGame[] };

/** All that decides an image. */
export interface Order extends Omit<FirmwareRequest, 'games' | 'seed'> {
  readonly board: BoardId;
  readonly content: Content;
}

/** A full Uno takes 90 KB. */
const LONGEST_HEX = 128 * 1024;
const TEXT = z.string().check(z.maxLength(10_000));
const COUNT = z.int().check(z.minimum(0));

export const ANSWER = z.union([
  z.object({
    kind: z.literal('built'),
    hex: z.string().check(z.maxLength(LONGEST_HEX)),
    about: z.object({ title: TEXT, description: TEXT }),
    prefersTilt: z.boolean(),
  }),
  z.object({ kind: z.literal('textGame') }),
  /** The display is not one for this game, or for one of its options. */
  z.object({ kind: z.literal('unsuited'), reason: TEXT }),
  z.object({
    kind: z.literal('tooLarge'),
    memory: z.enum(['flash', 'RAM']),
    needed: COUNT,
    limit: COUNT,
    parts: z.array(z.object({ name: TEXT, bytes: COUNT })),
  }),
  z.object({ kind: z.literal('tooManyLevels'), levels: COUNT, fitting: COUNT }),
  z.object({
    kind: z.literal('refused'),
    problems: z.array(z.object({ problem: TEXT, fix: TEXT, place: z.optional(z.object({ file: TEXT, line: COUNT })) })),
  }),
]);
export type Answer = z.infer<typeof ANSWER>;
export type Refusal = Exclude<Answer, { kind: 'built' }>;
