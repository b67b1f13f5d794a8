import type { Pack } from './formats/level.ts';
import { readMaze } from './formats/maze-format.ts';
import { BUILT_IN_TEXT } from './levels/embedded.ts';

/** The five layouts of iarduino's Arduino lesson "Лабиринт". */
export const BUILT_IN_LEVELS: Pack = readMaze(BUILT_IN_TEXT);
