// The quick way from a save to the page: check the types, and bundle the game as a checked run.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, resolve } from 'node:path';
import { bundleGames, importLine, ownFile } from '../authoring/bundle.ts';
import { CompileError } from '../compiler/diagnostics.ts';
import { isOwnSource, Program } from '../compiler/program.ts';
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
  const program = new Program(file);
  program.checkTypes();
  const name = `game-${randomUUID()}.js`;
  const entry = [
    importLine('* as game', file),
    importLine('{ Session }', ownFile('runtime/session.ts')),
    importLine('{ requireGame }', ownFile('authoring/require-game.ts')),
    `export const definition = requireGame(game.default, ${JSON.stringify(basename(file))});`,
    'export { Session };',
  ].join('\n');
  const { outputFiles } = await bundleGames(
    { entry, isChecked: true },
    { platform: 'browser', format: 'esm', sourcemap: 'external', sourcesContent: false, outfile: name },
  );
  const text = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  const locate = (stack: string): Place | undefined => placeIn(stack, name, text('.map'), program);
  return { name, text: text('.js'), locate };
}

export function problemsOf(error: unknown): Problem[] {
  return error instanceof CompileError
    ? error.diagnostics.map(toProblem)
    : [{ problem: describeFailure(error), fix: '' }];
}

/** Instrumenting moves no line, but it moves columns, so the whole line is marked. */
function placeIn(stack: string, name: string, map: string, program: Program): Place | undefined {
  for (const [, script, row, column] of stack.matchAll(/\/([\w-]+\.js):(\d+):(\d+)/g)) {
    if (script !== name) continue;
    const found = new SourceMap(JSON.parse(map)).findEntry(Number(row) - 1, Number(column) - 1);
    if (!('originalSource' in found)) continue;
    const file = resolve(decodeURIComponent(found.originalSource));
    const lineText = program.source(file)?.text.split(/\r?\n/)[found.originalLine];
    if (lineText === undefined || isOwnSource(file)) continue;
    return { file, line: found.originalLine + 1, column: lineText.search(/\S/) + 1, length: lineText.length, lineText };
  }
  return undefined;
}
