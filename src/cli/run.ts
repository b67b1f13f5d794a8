// `oledcade run`: a game without a screen. It neither reads nor writes the player's saves.
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { checkWritable } from '../files/disk.ts';
import { GifWriter, writePng } from '../files/picture-files.ts';
import { writeReplayFile } from '../files/replay-file.ts';
import { UserError } from '../runtime/errors.ts';
import { DEFAULT_HEADLESS_TICKS, type HeadlessResult, runHeadless } from '../runtime/headless.ts';
import { InputLog, MAX_REPLAY_TICKS } from '../runtime/input-log.ts';
import { withConsoleTo } from '../terminal/diverted-console.ts';
import {
  addSessionOptions,
  chooseSession,
  openSession,
  type SessionFlags,
  warnOfSetUpInPlay,
} from './flags/session-choice.ts';
import { parseTicks } from './flags/values.ts';

interface RunFlags extends SessionFlags {
  readonly ticks?: number;
  readonly png?: string;
  readonly gif?: string;
  readonly json?: boolean;
  readonly checked?: boolean;
}

export function define(command: Command): void {
  addSessionOptions(
    command.argument('[game]', 'maze, snake, dino, hopper, console-snake or a path; a replay knows its own'),
    '0',
  )
    .option(
      '--ticks <number>',
      `stop after so many ticks, 60 to a second (default: ${DEFAULT_HEADLESS_TICKS}, or all of a replay)`,
      parseTicks,
    )
    .option('--png <file>', 'write the last frame as a picture')
    .option('--gif <file>', 'write the run as an animation')
    .option('--checked', 'stop wherever a board could differ, such as on a number outside its type')
    .option('--json', 'print the result as one JSON object')
    .action(run);
}

async function run(name: string | undefined, flags: RunFlags): Promise<void> {
  // What the game prints stays out of the JSON.
  const toErrors = (text: string): void => void process.stderr.write(text);
  const report = await (flags.json ? withConsoleTo(toErrors, () => runGame(name, flags)) : runGame(name, flags));
  console.log(flags.json ? JSON.stringify(report) : summarize(report.game, report));
}

async function runGame(
  name: string | undefined,
  flags: RunFlags,
): Promise<HeadlessResult & { game: string; seed: number }> {
  if (name === undefined && flags.replay === undefined) {
    throw new UserError('Name a game to run, as in: oledcade run snake --bot');
  }
  checkDistinctFiles(flags);
  const choice = await chooseSession(name === undefined ? [] : [name], flags);
  const { input } = choice;
  const ticks = flags.ticks ?? (input instanceof InputLog ? input.ticks : DEFAULT_HEADLESS_TICKS);
  if (flags.record !== undefined && ticks > MAX_REPLAY_TICKS) {
    throw new UserError(`A replay holds at most ${MAX_REPLAY_TICKS} ticks, so --record needs a smaller --ticks.`);
  }
  if (flags.png !== undefined) checkWritable(flags.png);

  await warnOfSetUpInPlay(choice);
  const session = await openSession(choice, flags.checked === true);
  const log = flags.record === undefined ? undefined : new InputLog();
  const gif = flags.gif === undefined ? undefined : new GifWriter(flags.gif);
  const result = runHeadless(session, {
    input,
    ticks,
    onTick(tickInput, frame) {
      log?.add(tickInput);
      gif?.add(frame);
    },
  });

  if (log && flags.record !== undefined) writeReplayFile(flags.record, { setup: session.setup, input: log });
  if (flags.png !== undefined) writePng(flags.png, session.draw());
  if (result.ticks === 0) gif?.add(session.draw());
  gif?.finish();
  return { game: session.definition.id, seed: session.setup.seed, ...result };
}

/** A picture must not take the place of a replay, or of the other picture. */
function checkDistinctFiles(flags: RunFlags): void {
  const given = (['png', 'gif', 'record', 'replay'] as const).flatMap((flag) =>
    flags[flag] ? [{ flag, path: resolve(flags[flag]) }] : [],
  );
  for (const { flag, path } of given) {
    const first = given.find((other) => other.path === path)?.flag;
    if (first !== flag && first !== 'record') throw new UserError(`--${first} and --${flag} name the same file.`);
  }
}

function summarize(game: string, { outcome, score, ticks, hash }: HeadlessResult): string {
  const state = outcome === 'playing' ? 'still playing' : outcome;
  return `${game}: ${state} after ${ticks.toLocaleString('en')} ticks, score ${score}, frame hash ${hash}`;
}
