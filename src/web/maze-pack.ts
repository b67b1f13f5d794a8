import type { Pack } from '../games/maze/formats/level.ts';
import { encodeLink } from '../games/maze/formats/link.ts';
import { readMaze, writeMaze } from '../games/maze/formats/maze-format.ts';
import maze from '../games/maze/game.ts';
import type { PixelGameDefinition } from '../kit/game.ts';

export function mazeWith(pack: Pack): PixelGameDefinition {
  if (!maze.levels) throw new Error('Maze takes no levels.');
  return maze.levels.load(writeMaze(pack));
}

/** For a pack given as .maze text. It is undefined where the pack is too large for a link. */
export function linkCodeOf(text: string): Promise<string | undefined> {
  return encodeLink(readMaze(text)).catch(() => undefined);
}
