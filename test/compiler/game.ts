// Compiles a game's text as the firmware of an Uno would, without writing it to disk.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firmwareEntry } from '../../src/boards/entry.ts';
import { planFirmware } from '../../src/boards/plan.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { printC } from '../../src/compiler/c/index.ts';
import { CompileError, compile } from '../../src/compiler/index.ts';
import { defineGame } from '../../src/kit/index.ts';

export const GAME_FILE = join(tmpdir(), 'game.ts');

export interface GameParts {
  top?: string;
  fields?: string;
  update?: string;
  draw?: string;
}

/** Each part has a line of its own: 2, 4, 6 and 9. */
export function gameText({ top = '', fields = '', update = '', draw = '' }: GameParts): string {
  return `import { type Context, defineGame, type Input, type Screen, sprite, TileMap, tune, type u8, type u32 } from 'oledcade';
${top}
class Game {
${fields}
update(input: Input, context: Context): void { this.ticks = (this.ticks + 1) & 255;
${update}
}
draw(screen: Screen): void { screen.pixel(this.ticks, 0);
${draw}
}
ticks: u8 = 0; }
export default defineGame({ id: 'game', title: 'Game', create: () => new Game() });`;
}

export function compileGame(parts: GameParts) {
  const definition = defineGame({ id: 'game', title: 'Game', create: () => ({ update() {}, draw() {} }) });
  const { entry, files } = firmwareEntry(planFirmware(UNO, { games: [{ definition, file: GAME_FILE }] }));
  const compilation = compile({ entry, files: { ...files, [GAME_FILE]: gameText(parts) } });
  return { ...compilation, source: printC(compilation.program).source };
}

export function refusalOf(work: () => unknown): CompileError {
  try {
    work();
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
  throw new Error('The program was not refused.');
}
