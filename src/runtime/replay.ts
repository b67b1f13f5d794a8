import * as z from 'zod/mini';
import type { GameDefinition, PixelGameDefinition } from '../kit/game.ts';
import { LANGUAGES } from '../kit/words.ts';
import { quote, UserError } from './errors.ts';
import { InputLog } from './input-log.ts';
import { SAVE_DATA } from './save-data.ts';
import { type GameSetup, type ResolvedSetup, resolveSetup } from './session.ts';
import { type JsonFormat, readVersioned, writeVersioned } from './versioned-json.ts';

/** A session's setup and its input: enough to show the same frames on every host and board. */
export interface Replay {
  readonly setup: ResolvedSetup;
  readonly input: InputLog;
}

/** The games that a host can play a replay with. */
export interface GameLibrary {
  readonly games: readonly GameDefinition[];
  /** What to tell the user to do about a replay of another game. */
  readonly whenMissing?: string;
  /** Makes the launcher for a replay of several games. */
  readonly launcher?: (games: readonly PixelGameDefinition[]) => PixelGameDefinition;
}

const MAX_GAMES = 32;

const RECORDED_GAME = z.object({
  id: z.string(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  save: SAVE_DATA,
  levels: z.optional(z.string()),
});

const REPLAY = z.object({
  /** With more than one, the replay begins in their launcher. */
  games: z.array(RECORDED_GAME).check(z.minLength(1), z.maxLength(MAX_GAMES)),
  seed: z.int().check(z.minimum(0), z.maximum(0xffffffff)),
  language: z.enum(LANGUAGES),
  rows: z.literal([32, 64]),
  hasLauncher: z.optional(z.boolean()),
  isTouch: z.optional(z.boolean()),
  /** The first release did not write it. */
  pausesCards: z.optional(z.boolean()),
  ticks: z.int(),
  input: z.string(),
});

export const REPLAY_FORMAT: JsonFormat<z.infer<typeof REPLAY>> = {
  noun: 'replay',
  inRussian: 'Файл записи',
  version: 1,
  maxBytes: 64 * 2 ** 20,
  schema: REPLAY,
};

export function formatReplay({ setup, input }: Replay): string {
  const { seed, language, rows, hasLauncher, isTouch } = setup;
  const settings = { seed, language, rows, hasLauncher, isTouch, pausesCards: !setup.pauseSkipsCards };
  const games = setup.games.slice(setup.games.length > 1 ? 1 : 0).map(({ definition, options, save }) => {
    const levels = (definition.kind === 'pixels' && definition.levels?.text) || undefined;
    return { id: definition.id, options, save, levels };
  });
  return writeVersioned(REPLAY_FORMAT, { games, ...settings, ticks: input.ticks, input: input.toString() });
}

/** Throws a UserError that says why a text is no replay of these games. Check a file's size with `checkSize` first. */
export function parseReplay(text: string, library: GameLibrary): Replay {
  const { games: recorded, ticks, input: inputText, pausesCards, ...settings } = readVersioned(REPLAY_FORMAT, text);
  const games = recorded.map((game) => findGame(game, library));
  if (games.length > 1) games.unshift({ definition: launcherOf(games, library) });
  const input = InputLog.parse(inputText);
  if (input.ticks !== ticks) {
    throw new UserError({
      en: `This replay is cut short or damaged: it promises ${ticks} ticks and holds ${input.ticks}.`,
      ru: `Файл записи обрезан или повреждён: тактов ${input.ticks}, а нужно ${ticks}.`,
    });
  }
  return { setup: resolveSetup({ ...settings, games, pauseSkipsCards: pausesCards ? undefined : true }), input };
}

function findGame({ id, options, save, levels }: z.infer<typeof RECORDED_GAME>, library: GameLibrary): GameSetup {
  const definition = library.games.find((game) => game.id === id);
  if (!definition) {
    const known = library.games.map((game) => game.id).join(', ');
    const advice = library.whenMissing ? ` ${library.whenMissing}` : '';
    throw new UserError({
      en: `This replay is of the game ${quote(id)}, which is not one of: ${known}.${advice}`,
      ru: `Это запись игры ${quote(id)}, а здесь есть только: ${known}.`,
    });
  }
  const source = definition.kind === 'pixels' ? definition.levels : undefined;
  if (levels !== undefined && !source)
    throw new UserError({
      en: `This replay has levels, but ${id} takes none.`,
      ru: `В записи есть уровни, а у ${id} их не бывает.`,
    });
  return { definition: source ? source.load(levels ?? '') : definition, options, save };
}

function launcherOf(games: readonly GameSetup[], library: GameLibrary): GameDefinition {
  const pixelGames = games.flatMap(({ definition }) => (definition.kind === 'pixels' ? [definition] : []));
  if (!library.launcher || pixelGames.length < games.length) {
    throw new UserError({
      en: 'This replay is of several games that cannot share a launcher here.',
      ru: 'Это запись нескольких игр, у которых здесь нет общего меню.',
    });
  }
  return library.launcher(pixelGames);
}
