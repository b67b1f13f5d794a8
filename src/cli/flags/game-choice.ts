// From the names and flags on a command line to games with their options.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { findGameFile } from '../../authoring/game-file.ts';
import { type Diagnostic, formatDiagnostic } from '../../compiler/diagnostics.ts';
import { PACKAGE_ROOT } from '../../compiler/package-root.ts';
import { LIBRARY, launcher } from '../../games/index.ts';
import type { GameDefinition, PixelGameDefinition } from '../../kit/game.ts';
import { LANGUAGES, type Language } from '../../kit/words.ts';
import { quote, UserError } from '../../runtime/errors.ts';
import { resolveOptions } from '../../runtime/options.ts';
import type { GameSetup } from '../../runtime/session.ts';
import { collect } from './values.ts';

export interface GameFlags {
  readonly mode?: string;
  /** Each is `name=value` or `game.name=value`. */
  readonly option?: readonly string[];
  readonly lang?: Language;
  readonly level?: string;
  readonly levels?: string;
}

/** The flags that `addGameOptions` adds, for `Option.conflicts`. */
export const GAME_FLAGS: readonly (keyof GameFlags)[] = ['mode', 'option', 'lang', 'level', 'levels'];

export interface ChosenGame extends GameSetup {
  /** The absolute path of the TypeScript file whose default export is the game. */
  readonly file: string;
}

interface Assignment {
  readonly gameId?: string;
  readonly name: string;
  readonly value: string;
}

export function addGameOptions(command: Command): Command {
  return command
    .option('--mode <mode>', 'maze: classic or marble; snake: classic or courses; dino: arcade or classic')
    .option('--option <name=value>', "set one of the game's options; can be repeated", collect)
    .addOption(new Option('--lang <language>', 'the language of the game').choices(LANGUAGES))
    .option('--level <number>', 'the maze level to start at')
    .option('--levels <file>', 'a pack of maze levels to play in place of the five built in');
}

/** With several games, an option goes to each that can take it, and is refused when none can. */
export async function chooseGames(names: readonly string[], flags: GameFlags): Promise<ChosenGame[]> {
  let games = await Promise.all(names.map(findGame));
  const ids = games.map((game) => game.definition.id);
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index);
  if (repeated !== undefined) throw new UserError(`${repeated} is named twice.`);
  if (flags.levels !== undefined) games = await withLevels(games, flags.levels);
  return withOptions(games, flags);
}

/** The games with what `--option`, `--mode` and `--level` set. */
export function withOptions<Game extends GameSetup>(games: readonly Game[], flags: GameFlags): Game[] {
  return assignmentsOf(flags).reduce(withOption<Game>, [...games]);
}

/** The games of a session: one alone, or several after their launcher. */
export function withLauncher(games: readonly GameSetup[]): GameSetup[] {
  if (games.length === 1) return [...games];
  const definitions = games.map(({ definition }): PixelGameDefinition => {
    if (definition.kind === 'pixels') return definition;
    throw new UserError(`${definition.id} is a text game, and the launcher takes only pixel games.`);
  });
  return [{ definition: launcher(definitions) }, ...games];
}

export function isAuthorsGame({ definition, file }: ChosenGame): boolean {
  return file !== fileOf(definition);
}

/** Only such a game can be outside the subset: the built-in ones are tested, and a text game is free of it. */
export function isAuthorsPixelGame(game: ChosenGame): boolean {
  return game.definition.kind === 'pixels' && isAuthorsGame(game);
}

/** The file of a game in a replay: one that the user named, or else a built-in one. */
export function fileOf({ id }: GameDefinition, named: readonly ChosenGame[] = []): string {
  return (
    named.find(({ definition }) => definition.id === id)?.file ?? join(PACKAGE_ROOT, 'src', 'games', id, 'game.ts')
  );
}

export function warn(warning: Diagnostic): void {
  console.error(`oledcade: warning: ${formatDiagnostic(warning)}`);
}

/** A built-in game's name wins over a folder of that name, which is then written `./snake`. */
async function findGame(name: string): Promise<ChosenGame> {
  const definition = LIBRARY.games.find((game) => game.id === name.toLowerCase());
  if (definition) return { definition, file: fileOf(definition) };
  if (!/[./\\]/.test(name) && !existsSync(name)) {
    const known = LIBRARY.games.map((game) => game.id).join(', ');
    throw new UserError(`There is no game ${quote(name)}. The games: ${known}, or the path to your own.`);
  }
  const file = findGameFile(name);
  const { loadGame } = await import('../../authoring/load.ts');
  const { findMisreadText } = await import('../../authoring/misread-text.ts');
  const own = await loadGame(file);
  const { findDarkArt } = await import('../../authoring/dark-art.ts');
  [...findMisreadText(file), ...findDarkArt(file)].forEach(warn);
  return { definition: own, file };
}

async function withLevels(games: readonly ChosenGame[], path: string): Promise<ChosenGame[]> {
  const sourceOf = ({ definition }: ChosenGame) => (definition.kind === 'pixels' ? definition.levels : undefined);
  if (!games.some(sourceOf)) throw new UserError('--levels is for the maze, which is not among the chosen games.');
  const { readLevelFile } = await import('../../files/level-file.ts');
  const text = readLevelFile(path);
  return games.map((game) => ({ ...game, definition: sourceOf(game)?.load(text) ?? game.definition }));
}

function assignmentsOf({ mode, level, option = [] }: GameFlags): Assignment[] {
  const assignments = option.map((text): Assignment => {
    const match = /^(?:([^.=]+)\.)?([^=]+)=(.*)$/s.exec(text);
    if (!match) throw new UserError(`--option takes name=value, such as wrap=on, not ${quote(text)}.`);
    return { gameId: match[1], name: match[2].trim(), value: match[3] };
  });
  if (mode !== undefined) assignments.push({ name: 'mode', value: mode });
  if (level !== undefined) assignments.push({ name: 'level', value: level });
  return assignments;
}

function withOption<Game extends GameSetup>(games: Game[], { gameId, name, value }: Assignment): Game[] {
  const named = games.filter(({ definition }) => gameId === undefined || definition.id === gameId);
  if (named.length === 0) throw new UserError(`--option names ${quote(gameId ?? '')}, which is not a chosen game.`);
  const takers = named.filter(({ definition }) => accepts(definition, name, value));
  if (takers.length === 0) {
    // A game that has the option can say which values it takes.
    const nearest = named.find(({ definition }) => Object.hasOwn(definition.options ?? {}, name)) ?? named[0];
    resolveOptions(nearest.definition, { [name]: value });
  }
  return games.map((game) => (takers.includes(game) ? { ...game, options: { ...game.options, [name]: value } } : game));
}

function accepts(definition: GameDefinition, name: string, value: string): boolean {
  try {
    resolveOptions(definition, { [name]: value });
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
