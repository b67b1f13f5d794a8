// The flags that `play` and `run` share: what is played, by whom, and whether it is recorded.
import { type Command, Option } from 'commander';
import { UserError } from '../runtime/errors.ts';
import type { InputLog } from '../runtime/input-log.ts';
import type { SessionSetup } from '../runtime/session.ts';
import { checkWritable } from './files.ts';
import { parseSeed } from './flags.ts';
import {
  addGameOptions,
  type ChosenGame,
  chooseGames,
  GAME_FLAGS,
  type GameFlags,
  withLauncher,
} from './game-choice.ts';
import { readReplayFile } from './replay-file.ts';

export interface SessionFlags extends GameFlags {
  readonly bot?: boolean;
  readonly replay?: string;
  readonly record?: string;
  readonly seed?: number;
  readonly rows?: '32' | '64';
}

export interface SessionChoice {
  readonly setup: SessionSetup;
  /** The games that the user named. */
  readonly named: readonly ChosenGame[];
  /** There is none when a person plays, or nobody. */
  readonly input?: 'bot' | InputLog;
}

export function addSessionOptions(command: Command, defaultSeed: string): Command {
  const replay = new Option('--replay <file>', 'play back a recording, which brings its own seed and options');
  return addGameOptions(command)
    .addOption(new Option('--rows <rows>', 'the height of the pixel screen').choices(['32', '64']))
    .option('--seed <number>', `the seed of the random numbers (default: ${defaultSeed})`, parseSeed)
    .option('--bot', "let the game's bot play")
    .addOption(replay.conflicts(['bot', 'seed', 'rows', ...GAME_FLAGS]))
    .option('--record <file>', 'write a replay');
}

export async function chooseSession(names: readonly string[], flags: SessionFlags): Promise<SessionChoice> {
  const games = await chooseGames(names, flags);
  if (flags.record !== undefined) checkWritable(flags.record);
  if (flags.replay !== undefined) return { ...readReplayFile(flags.replay, games), named: games };
  const botless = flags.bot && games.find((game) => !game.definition.bot);
  if (botless) throw new UserError(`${botless.definition.id} has no bot.`);
  const rows = flags.rows && (flags.rows === '32' ? 32 : 64);
  return {
    setup: { games: withLauncher(games), seed: flags.seed, language: flags.lang, rows },
    named: games,
    input: flags.bot ? 'bot' : undefined,
  };
}
