import { frames, type Sprite } from '../../../kit/index.ts';
import { facingEachWay } from '../art.ts';

/** The body leaves its first column clear, so that it follows on from the cell behind it on any side. */
const [BODY, BULGE, HEAD, OPEN_HEAD, TAIL, WALL] = frames(`
  .... .##. #.#. #o## oooo ####
  .### #.## #### ##oo oo## #.##
  .### ##.# #### ##oo #### ####
  .... .##. .... oo## oooo ##.#`);

/** In the order of the rules' BODY, BULGE, HEAD and WALL. */
export const TILES: readonly Sprite[] = [...[BODY, BULGE, HEAD].flatMap(facingEachWay), WALL];

/** These two cover a tile. */
export const OPEN_HEADS: readonly Sprite[] = facingEachWay(OPEN_HEAD);
export const TAILS: readonly Sprite[] = facingEachWay(TAIL);

/** The bonus creatures, two cells long, in two poses each. */
export const CREATURES: readonly Sprite[] = frames(`
  #..##..# ...##... ##...#.. ....##.. ..####.. #.####.#
  .######. ######## ##.####. ##.####. .##..##. .##..##.
  .######. .######. ..###.## #####.## ######## ########
  #.#..#.# .#.##.#. ....###. ....###. #.#..#.# .#.##.#.`);
