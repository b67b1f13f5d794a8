// All that can be found out about a game before it meets a board.
import { dirname, resolve } from 'node:path';
import type { Board, BoardOptionValues, MemoryUse, RequiredTool } from '../boards/board.ts';
import { buildFirmware, TooLarge, type Translation, translateToFit } from '../boards/build.ts';
import { type FirmwareRequest, planFirmware } from '../boards/plan.ts';
import { CompileError, type Diagnostic } from '../compiler/diagnostics.ts';
import type { Compilation } from '../compiler/index.ts';
import { isOwnSource, Program } from '../compiler/program.ts';
import { inScratchFolder } from './scratch.ts';

const FIXES = {
  RAM: 'Use shorter arrays and narrower types. A `TileMap` takes half a byte a cell, and what never changes takes no RAM.',
  flash: 'Use fewer or smaller sprites and tables, and put repeated code in one function.',
};

export interface GameReport extends Translation {
  /** The bytes of the game's own state. */
  readonly gameRam: number;
  /** Of the whole image. It is missing where the board's tools are, or where it gets only sources. */
  readonly memory?: MemoryUse;
  readonly compiler?: string;
  /** What to install for `memory`. */
  readonly missingTool?: RequiredTool;
  /** Where the game's own code is computed in 32 bits. */
  readonly wideArithmetic: readonly Diagnostic[];
}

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
  const reportOn = (translation: Translation, memory?: MemoryUse): GameReport => {
    const { compilation } = translation;
    const gameRam = (compilation.gameBytes[0] ?? 0) + (compilation.heap?.launchBytes ?? 0);
    return { ...translation, gameRam, memory, missingTool, wideArithmetic: notesOn(compilation, file) };
  };
  try {
    if (missingTool || !board.images) return reportOn(translateToFit(board, plan));
    const built = await inScratchFolder((folder) => buildFirmware(board, request, folder, options));
    return reportOn(built, built.memory);
  } catch (error) {
    if (!(error instanceof TooLarge) || !error.known) throw error;
    throw new GameTooLarge(error, file, reportOn(error.known, error.known.measured));
  }
}

/** Points at the author's biggest part, and has the figures all the same. */
export class GameTooLarge extends CompileError {
  constructor(
    { message, memory, parts }: TooLarge,
    file: string,
    readonly report: GameReport,
  ) {
    const place = parts.find((part) => part.place)?.place ?? { file, line: 1, column: 1, length: 1, lineText: '' };
    super([{ ...place, problem: message, fix: FIXES[memory] }]);
  }
}

/** Throws a CompileError for type errors. It is all that applies to a text game. */
export function checkTypes(file: string): void {
  new Program(file).checkTypes();
}

/** The kit's notes are of no use to an author, but a built-in game's own are. */
function notesOn({ notes }: Compilation, gameFile: string): Diagnostic[] {
  return notes.filter(({ file }) => !isOwnSource(file) || dirname(resolve(file)) === dirname(gameFile));
}
