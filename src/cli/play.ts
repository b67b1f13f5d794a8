// `oledcade play`: the games in this terminal.
import type { Command } from 'commander';
import { ARCADE, GAMES } from '../games/index.ts';
import { inLanguage } from '../kit/words.ts';
import { UserError } from '../runtime/errors.ts';
import { InputLog } from '../runtime/input-log.ts';
import { randomSeed, Session, type SessionSetup } from '../runtime/session.ts';
import { playInTerminal } from '../terminal/player.ts';
import { SessionSource } from '../terminal/session-source.ts';
import { requireTerminal } from '../terminal/terminal-mode.ts';
import { writeReplayFile } from './replay-file.ts';
import { dataFolder, SaveStore } from './save-store.ts';
import { addSessionOptions, chooseSession, type SessionFlags } from './session-choice.ts';

export function define(command: Command): void {
  command.argument('[game]', 'maze, snake, dino, console-snake or a path; without one, a menu of the pixel games');
  addSessionOptions(command, 'a new one').action(play);
}

async function play(name: string | undefined, flags: SessionFlags): Promise<void> {
  const seed = flags.seed ?? (flags.replay === undefined ? randomSeed() : undefined);
  const { setup, input } = await chooseSession(gameNames(name, flags), { ...flags, seed });
  requireTerminal();

  const messages = new Set<string>();
  let source: SessionSource | undefined;
  const saves = new SaveStore(dataFolder(), (message) => {
    if (!messages.has(message)) source?.notify(message);
    messages.add(message);
  });
  // The results of a bot or a replay are not the player's.
  const session = input ? new Session(setup) : sessionWithSaves(setup, saves);
  const recording = flags.record === undefined ? undefined : new InputLog();
  source = new SessionSource(session, { input, recording, launcherHints: textGameHints(session) });
  if (messages.size > 0) source.notify([...messages].join(' '));

  try {
    await playInTerminal(source);
  } finally {
    for (const message of messages) console.error(`oledcade: ${message}`);
    if (recording?.ticks && flags.record !== undefined) {
      writeReplayFile(flags.record, { setup: session.setup, input: recording });
    }
  }
  if (recording || input instanceof InputLog) {
    console.log(`${recording ? 'Recorded' : 'Replayed'} ${session.ticks} ticks, frame hash ${source.hash}`);
  }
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

function sessionWithSaves(setup: SessionSetup, saves: SaveStore): Session {
  const games = setup.games.map((game) => ({ ...game, save: saves.load(game.definition) }));
  return new Session({ ...setup, games }, (definition, save) => saves.store(definition, save));
}
