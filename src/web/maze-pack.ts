import maze from '../games/maze/game.ts';
import type { PixelGameDefinition } from '../kit/game.ts';
import type { Pack } from '../levels/level.ts';
import { writeMaze } from '../levels/maze-format.ts';

export function mazeWith(pack: Pack): PixelGameDefinition {
  if (!maze.levels) throw new Error('Maze takes no levels.');
  return maze.levels.load(writeMaze(pack));
}
