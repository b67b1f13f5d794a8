// The flags that `play` and `run` share: what is played, by whom, and whether it is recorded.
import { type Command, Option } from 'commander';
import { locatingFailure } from '../../authoring/stack-trace.ts';
import { checkWritable } from '../../files/disk.ts';
import { readReplayFile } from '../../files/replay-file.ts';
import type { Rows } from '../../kit/game.ts';
import type { OptionValue } from '../../kit/options.ts';
import { UserError } from '../../runtime/errors.ts';
import type { InputLog } from '../../runtime/input-log.ts';
import { resolveOptions } from '../../runtime/options.ts';
import {
  type ResolvedSetup,
  type SaveListener,
  Session,
  type SessionSetup,
  withoutLauncher,
} from '../../runtime/session.ts';
import {
  addGameOptions,
  type ChosenGame,
  chooseGames,
  fileOf,
  type GameFlags,
  isAuthorsPixelGame,
  warn,
  withLauncher,
  withOptions,
} from './game-choice.ts';
import { parseSeed, rowsOption } from './values.ts';

export interface SessionFlags extends GameFlags {
  readonly bot?: boolean;
  readonly replay?: string;
  readonly record?: string;
  readonly seed?: number;
  readonly rows?: Rows;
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
    .addOption(rowsOption())
    .option('--seed <number>', `the seed of the random numbers (default: ${defaultSeed})`, parseSeed)
    .option('--bot', "let the game's bot play")
    .addOption(replay.conflicts(['bot', 'levels']))
    .option('--record <file>', 'write a replay');
}

export async function chooseSession(names: readonly string[], flags: SessionFlags): Promise<SessionChoice> {
  const games = await chooseGames(names, flags.replay === undefined ? flags : {});
  if (flags.record !== undefined) checkWritable(flags.record);
  if (flags.replay !== undefined) {
    const replay = readReplayFile(flags.replay, games);
    checkAgreement(replay.setup, flags);
    return { ...replay, named: games };
  }
  const botless = flags.bot && games.find((game) => !game.definition.bot);
  if (botless) throw new UserError(`${botless.definition.id} has no bot.`);
  return {
    setup: { games: withLauncher(games), seed: flags.seed, language: flags.lang, rows: flags.rows },
    named: games,
    input: flags.bot ? 'bot' : undefined,
  };
}

/** A checked session stops wherever a board could differ. */
export async function openSession(
  { setup, named }: SessionChoice,
  isChecked: boolean,
  onSave?: SaveListener,
): Promise<Session> {
  if (!isChecked) return locatingFailure(() => new Session(setup, onSave));
  const { checkedSessions } = await import('../../authoring/load.ts');
  const files = withoutLauncher(setup.games).map(({ definition }) => fileOf(definition, named));
  const open = await checkedSessions(setup, files);
  return locatingFailure(() => open(onSave));
}

/** A sprite or a tune that is made in play works here, and on no board. */
export async function warnOfSetUpInPlay({ named }: SessionChoice): Promise<void> {
  for (const { file } of named.filter(isAuthorsPixelGame)) {
    const { findSetUpInPlay } = await import('../../authoring/kit-misuse.ts');
    findSetUpInPlay(file).forEach(warn);
  }
}

/** The flags that made a recording may be given again with it. Other values would show another game. */
function checkAgreement({ games, seed, language, rows }: ResolvedSetup, flags: SessionFlags): void {
  const agree = (name: string, recorded: OptionValue, given: OptionValue = recorded): void => {
    if (String(given) === String(recorded)) return;
    throw new UserError(`This replay was recorded with ${name} ${recorded}, not ${given}. It brings its own.`);
  };
  agree('seed', seed, flags.seed);
  agree('language', language, flags.lang);
  agree('rows', rows, flags.rows);
  withOptions(games, flags).forEach(({ definition, options }, place) => {
    for (const [name, value] of Object.entries(resolveOptions(definition, options))) {
      agree(name, games[place].options[name], value);
    }
  });
}
