import type { GameDefinition, PixelGameDefinition } from '../kit/index.ts';
import consoleSnake from './console-snake/game.ts';
import { MENU_ENTRY } from './console-snake/menu-entry.ts';
import dino from './dino/game.ts';
import hopper from './hopper/game.ts';
import { launcher } from './launcher/game.ts';
import maze from './maze/game.ts';
import snake from './snake/game.ts';
import testCard from './test-card/game.ts';

export { launcher };

/** The pixel games, in the launcher's order. */
export const ARCADE: readonly PixelGameDefinition[] = [maze, snake, dino, hopper];

/** The games that hosts offer to players. */
export const GAMES: readonly GameDefinition[] = [...ARCADE, consoleSnake];

/** A launcher's line for each of `GAMES`, for a host that can show both kinds. */
export const MENU_ENTRIES: readonly Pick<PixelGameDefinition, 'title' | 'icon'>[] = [...ARCADE, MENU_ENTRY];

/** All that can be named on the command line or in a replay. */
export const LIBRARY = { games: [...GAMES, testCard] as readonly GameDefinition[], launcher };
