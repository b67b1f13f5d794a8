// All that can be found out about a game before it meets a board.
import type { Board, BoardOptionValues } from '../boards/board.ts';
import { buildFirmware, translateToFit } from '../boards/build.ts';
import { type FirmwareRequest, planFirmware } from '../boards/plan.ts';
import { Program } from '../compiler/program.ts';
import { atBiggestPart, type GameReport, reportOn } from './game-report.ts';
import { inScratchFolder } from './scratch.ts';

export { type GameReport, GameTooLarge } from './game-report.ts';

/**
 * Translates the request's one game, and builds it where the board's tools are installed. Throws a CompileError for
 * type errors, for code outside the subset and for a game that is too big.
 */
export async function checkGame(
  board: Board,
  request: FirmwareRequest,
  options?: BoardOptionValues,
): Promise<GameReport> {
  const [{ file }] = request.games;
  const plan = planFirmware(board, request);
  const missingTool = board.tools.find((tool) => !tool.isInstalled());
  try {
    if (missingTool || !board.images) return { ...reportOn(translateToFit(board, plan), file), missingTool };
    const built = await inScratchFolder((folder) => buildFirmware(board, request, folder, options));
    return reportOn(built, file, built.memory);
  } catch (error) {
    throw atBiggestPart(error, file);
  }
}

/** Throws a CompileError for type errors. It is all that applies to a text game. */
export function checkTypes(file: string): void {
  new Program(file).checkTypes();
}
