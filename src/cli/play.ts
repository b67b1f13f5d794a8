// `oledcade play`: the games in this terminal.
import type { Command } from 'commander';
import type { Checker } from '../dev-server/checker.ts';
import { writeReplayFile } from '../files/replay-file.ts';
import { dataFolder, SaveStore } from '../files/save-store.ts';
import { ARCADE, GAMES } from '../games/index.ts';
import { inLanguage } from '../kit/words.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { InputLog } from '../runtime/input-log.ts';
import { randomSeed, type Session } from '../runtime/session.ts';
import { withConsoleTo } from '../terminal/diverted-console.ts';
import { playInTerminal } from '../terminal/player.ts';
import { SessionSource } from '../terminal/session-source.ts';
import { requireTerminal } from '../terminal/terminal-mode.ts';
import { isAuthorsPixelGame } from './flags/game-choice.ts';
import {
  addSessionOptions,
  chooseSession,
  openSession,
  type SessionChoice,
  type SessionFlags,
  warnOfSetUpInPlay,
} from './flags/session-choice.ts';

/** Of what a game prints with `console`, the last line shows under the picture, and this many when play is over. */
const MOST_PRINTED_LINES = 200;
const LONGEST_NOTICE = 120;

interface PlayFlags extends SessionFlags {
  readonly checked: boolean;
}

export function define(command: Command): void {
  command.argument(
    '[game]',
    'maze, snake, dino, hopper, console-snake or a path; without one, a menu of the pixel games',
  );
  addSessionOptions(command, 'a new one')
    .option('--no-checked', 'let a game of your own play on where a board could differ')
    .action(play);
}

async function play(name: string | undefined, flags: PlayFlags): Promise<void> {
  const seed = flags.seed ?? (flags.replay === undefined ? randomSeed() : undefined);
  const choice = await chooseSession(gameNames(name, flags), { ...flags, seed });
  const { input } = choice;
  requireTerminal();
  await warnOfSetUpInPlay(choice);

  const messages = new Set<string>();
  let source: SessionSource | undefined;
  const warn = (message: string): void => {
    if (!messages.has(message)) source?.notify(message);
    messages.add(message);
  };
  const saves = new SaveStore(dataFolder(), warn);
  const isChecked = flags.checked && choice.named.some(isAuthorsPixelGame);
  // The results of a bot or a replay are not the player's.
  const session = await (input ? openSession(choice, isChecked) : openWithSaves(choice, isChecked, saves));
  const recording = flags.record === undefined ? undefined : new InputLog();
  source = new SessionSource(session, { input, recording, launcherHints: textGameHints(session) });
  if (messages.size > 0) source.notify([...messages].join(' '));
  const checker = isChecked ? await startBoardCheck(choice, warn) : undefined;

  const played = source;
  let printed: string[] = [];
  const print = (text: string): void => {
    const lines = text.trimEnd().split('\n').map(printable);
    printed = [...printed, ...lines].slice(-MOST_PRINTED_LINES);
    played.notify(lines[lines.length - 1].slice(0, LONGEST_NOTICE));
  };
  try {
    await withConsoleTo(print, () => playInTerminal(played));
  } finally {
    for (const line of printed) console.log(line);
    checker?.stop();
    for (const message of messages) console.error(`oledcade: ${message}`);
    if (recording?.ticks && flags.record !== undefined) {
      writeReplayFile(flags.record, { setup: session.setup, input: recording });
    }
  }
  if (recording || input instanceof InputLog) {
    console.log(`${recording ? 'Recorded' : 'Replayed'} ${session.ticks} ticks, frame hash ${source.hash}`);
  }
}

/** The compiler takes seconds, so it works in another process while the game plays. */
async function startBoardCheck({ named, setup }: SessionChoice, warn: (message: string) => void): Promise<Checker> {
  const { Checker } = await import('../dev-server/checker.ts');
  const checker = new Checker({ file: named[0].file, language: setup.language }, ({ boardProblems }) => {
    if (boardProblems.length > 0) warn('This game will not run on an Uno. `oledcade check` says why.');
  });
  checker.check();
  return checker;
}

function gameNames(name: string | undefined, flags: SessionFlags): string[] {
  if (name !== undefined) return [name];
  if (flags.bot) throw new UserError('Name a game for the bot, as in: oledcade play snake --bot');
  return flags.replay === undefined ? ARCADE.map((game) => game.id) : [];
}

/** The launcher holds only pixel games, so the others are named under it. */
function textGameHints({ setup }: Session): string[] {
  const textGames = GAMES.filter((game) => game.kind === 'text');
  return textGames.map(({ id, title }) => `${inLanguage(title, setup.language)}: oledcade play ${id}`);
}

function openWithSaves(choice: SessionChoice, isChecked: boolean, saves: SaveStore): Promise<Session> {
  const games = choice.setup.games.map((game) => ({ ...game, save: saves.load(game.definition) }));
  const setup = { ...choice.setup, games };
  return openSession({ ...choice, setup }, isChecked, (...change) => saves.store(...change));
}
