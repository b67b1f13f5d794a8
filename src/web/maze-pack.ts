import type { Pack } from '../games/maze/formats/level.ts';
import { writeMaze } from '../games/maze/formats/maze-format.ts';
import maze from '../games/maze/game.ts';
import type { PixelGameDefinition } from '../kit/game.ts';

export function mazeWith(pack: Pack): PixelGameDefinition {
  if (!maze.levels) throw new Error('Maze takes no levels.');
  return maze.levels.load(writeMaze(pack));
}
