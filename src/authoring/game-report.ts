// What a translation says of one game, in its author's terms. It uses no Node API.
import { dirname, resolve } from '#path';
import type { MemoryUse, RequiredTool } from '../boards/board.ts';
import { TooLarge, type Translation } from '../boards/translation.ts';
import { CompileError, type Diagnostic } from '../compiler/diagnostics.ts';
import type { Compilation } from '../compiler/index.ts';
import { isOwnSource } from '../compiler/program.ts';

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

export function reportOn(translation: Translation, file: string, memory?: MemoryUse): GameReport {
  const { compilation } = translation;
  const gameRam = (compilation.gameBytes[0] ?? 0) + (compilation.heap?.launchBytes ?? 0);
  return { ...translation, gameRam, memory, wideArithmetic: notesOn(compilation, file) };
}

/** Turns a TooLarge into a GameTooLarge, and passes any other error. */
export function atBiggestPart(error: unknown, file: string): unknown {
  if (!(error instanceof TooLarge) || !error.known) return error;
  return new GameTooLarge(error, file, reportOn(error.known, file, error.known.measured));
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

/** The kit's notes are of no use to an author, but a built-in game's own are. */
function notesOn({ notes }: Compilation, gameFile: string): Diagnostic[] {
  return notes.filter(({ file }) => !isOwnSource(file) || dirname(resolve(file)) === dirname(gameFile));
}
