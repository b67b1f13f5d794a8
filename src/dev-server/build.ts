// The quick way from a save to the page: check the types, and bundle the game as a checked run.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { bundleGames, importLine, outputText, ownFile, programOf } from '../authoring/bundle.ts';
import { placeInBundle } from '../authoring/stack-trace.ts';
import { CompileError } from '../compiler/diagnostics.ts';
import { describeFailure } from '../files/failure.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { type Place, type Problem, toProblem } from '../web/dev/protocol.ts';

export interface GameModule {
  readonly name: string;
  readonly text: string;
  /** The author's innermost line in a browser's stack trace. */
  locate(stack: string): Place | undefined;
}

/** Throws what keeps the game from being built. */
export async function buildGame(file: string): Promise<GameModule> {
  if (!existsSync(file)) throw new UserError(`${printable(file)}: there is no such file any more.`);
  const name = `game-${randomUUID()}.js`;
  const entry = [
    importLine('* as game', file),
    importLine('{ Session }', ownFile('runtime/session.ts')),
    importLine('{ requireGame }', ownFile('authoring/require-game.ts')),
    `export const definition = requireGame(game.default, ${JSON.stringify(basename(file))});`,
    'export { Session };',
  ].join('\n');
  const program = await programOf(entry);
  program.checkTypes();
  const { outputFiles } = await bundleGames(
    { entry, games: [file], isChecked: true, program },
    { platform: 'browser', format: 'esm', sourcemap: 'external', sourcesContent: false, outfile: name },
  );
  const locate = (stack: string): Place | undefined =>
    placeInBundle(stack, { name, map: outputText(outputFiles, '.map') }, (source) => program.source(source)?.text);
  return { name, text: outputText(outputFiles, '.js'), locate };
}

export function problemsOf(error: unknown): Problem[] {
  return error instanceof CompileError
    ? error.diagnostics.map(toProblem)
    : [{ problem: describeFailure(error), fix: '' }];
}
