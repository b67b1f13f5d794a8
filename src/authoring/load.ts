// Loads games from their TypeScript into this process.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Checks } from '../compiler/checked/checks.ts';
import { CompileError } from '../compiler/diagnostics.ts';
import type { Float32 } from '../compiler/float32/runtime.ts';
import { Program } from '../compiler/program.ts';
import type { launcher } from '../games/launcher/game.ts';
import type { GameDefinition, PixelGameDefinition } from '../kit/game.ts';
import { type SaveListener, type Session, type SessionSetup, withoutLauncher } from '../runtime/session.ts';
import { type BundleRequest, bundleGames, importLine, ownFile } from './bundle.ts';
import { findUndeclaredSave } from './kit-misuse.ts';
import { requireGame } from './require-game.ts';
import { inScratchFolder } from './scratch.ts';
import { locatingFailure } from './stack-trace.ts';

/** A game loop that was started with a timer must not keep a command from ending. */
const BANNER = `"use strict";
var setInterval = (...all) => globalThis.setInterval(...all).unref();
var setTimeout = (...all) => globalThis.setTimeout(...all).unref();`;
const NO_CONSOLE = 'var console = new Proxy({}, { get: () => () => {} });';

interface Loaded {
  readonly definitions: GameDefinition[];
}

/** Instrumented copies. Only this `Session` has the instrumented kit. */
export interface CheckedGames extends Loaded {
  readonly Session: typeof Session;
  readonly launcher: typeof launcher;
  readonly checks: Checks;
  readonly float32: Float32;
}

/** The game that is the default export of a file. */
export async function loadGame(file: string): Promise<GameDefinition> {
  const definition = await loadDefinition(file);
  const undeclaredSave = findUndeclaredSave(file, definition);
  if (undeclaredSave.length > 0) throw new CompileError(undeclaredSave);
  return definition;
}

async function loadDefinition(file: string): Promise<GameDefinition> {
  try {
    const { definitions } = await loadBundle<Loaded>(gamesModule([file]));
    return requireGame(definitions[0], file);
  } catch (error) {
    // A type error, such as a missing import, is often the cause, and its message has the fix.
    if (error instanceof CompileError) new Program(file).checkTypes();
    throw error;
  }
}

export async function loadCheckedGames(
  files: readonly string[],
  { roundsAll = false, isQuiet = false } = {},
): Promise<CheckedGames> {
  const entry = [
    gamesModule(files).entry,
    importLine('{ Session }', ownFile('runtime/session.ts')),
    importLine('{ launcher }', ownFile('games/launcher/game.ts')),
    'export { Session, launcher };',
    "export { checks } from 'oledcade:checks';",
    "export { float32 } from 'oledcade:float32';",
  ].join('\n');
  const loaded = await loadBundle<CheckedGames>({ entry, games: files, isChecked: true, roundsAll }, isQuiet);
  return { ...loaded, definitions: loaded.definitions.map((each, index) => requireGame(each, files[index])) };
}

/** Gives what stands for `new Session(setup, onSave)` in a checked run. `files` hold the games, without the launcher. */
export async function checkedSessions(
  setup: SessionSetup,
  files: readonly string[],
): Promise<(onSave?: SaveListener) => Session> {
  const checked = await loadCheckedGames(files);
  return (onSave) => checkedSession(checked, setup, onSave);
}

/** Each game of the setup that was loaded is played by its instrumented copy. */
export function checkedSession(checked: CheckedGames, setup: SessionSetup, onSave?: SaveListener): Session {
  const games = withoutLauncher(setup.games).map((game) => {
    const definition = checked.definitions.find(({ id }) => id === game.definition.id) ?? game.definition;
    const pack = game.definition.kind === 'pixels' && game.definition.levels?.text;
    return { ...game, definition: (pack && (definition as PixelGameDefinition).levels?.load(pack)) || definition };
  });
  if (games.length < setup.games.length) {
    games.unshift({ definition: checked.launcher(games.map(({ definition }) => definition as PixelGameDefinition)) });
  }
  return new checked.Session({ ...setup, games }, onSave);
}

function gamesModule(files: readonly string[]): BundleRequest {
  const imports = files.map((file, index) => importLine(`* as game${index}`, file));
  const definitions = files.map((_, index) => `game${index}.default`);
  return { entry: `${imports.join('\n')}\nexport const definitions = [${definitions}];`, games: files };
}

/** The bundle passes through a file, because that makes Node map its stack traces to the author's lines. */
function loadBundle<Exports>(request: BundleRequest, isQuiet = false): Promise<Exports> {
  return inScratchFolder(async (folder) => {
    const outfile = join(folder, 'games.cjs');
    const { outputFiles } = await bundleGames(request, {
      platform: 'node',
      format: 'cjs',
      sourcemap: 'inline',
      banner: { js: isQuiet ? BANNER + NO_CONSOLE : BANNER },
      outfile,
    });
    writeFileSync(outfile, outputFiles[0].contents);
    process.setSourceMapsEnabled(true);
    return locatingFailure(() => createRequire(outfile)(outfile));
  });
}
