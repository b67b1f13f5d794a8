// All that can be found out about a game before it meets a board.
import type { Board, BoardOptionValues } from '../boards/board.ts';
import { type BuiltFirmware, buildFirmware, translateToFit } from '../boards/build.ts';
import { type FirmwareRequest, planFirmware } from '../boards/plan.ts';
import { Program } from '../compiler/program.ts';
import { atBiggestPart, type GameReport, reportOn } from './game-report.ts';
import { inScratchFolder } from './scratch.ts';

export { type GameReport, GameTooLarge } from './game-report.ts';

/**
 * Translates the request's one game, and builds it where the board's tools are installed. Throws a CompileError for
 * type errors, for code outside the subset and for a game that is too big. Given a folder, it leaves the build there.
 */
export async function checkGame(
  board: Board,
  request: FirmwareRequest,
  options?: BoardOptionValues,
  folder?: string,
): Promise<GameReport & { readonly built?: BuiltFirmware }> {
  const [{ file }] = request.games;
  const plan = planFirmware(board, request);
  const missingTool = board.tools.find((tool) => !tool.isInstalled());
  try {
    if (missingTool || !board.images) return { ...reportOn(translateToFit(board, plan), file), missingTool };
    const build = (directory: string) => buildFirmware(board, request, directory, options);
    const built = await (folder ? build(folder) : inScratchFolder(build));
    return { ...reportOn(built, file, built.memory), built: folder ? built : undefined };
  } catch (error) {
    throw atBiggestPart(error, file);
  }
}

/** Throws a CompileError for type errors. It is all that applies to a text game. */
export function checkTypes(file: string): void {
  new Program(file).checkTypes();
}
