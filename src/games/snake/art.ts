import { flipX, type Language, rotate, type Sprite, sprite, spriteFrom } from '../../kit/index.ts';

/** The side of a cell in pixels. */
export const CELL = 4;

const BODY = sprite(`
  ####
  #..#
  #..#
  ####`);

const BULGE = sprite(`
  ####
  ####
  ####
  ####`);

const HEAD = sprite(`
  ###.
  #.##
  ####
  ###.`);

const TONGUE = sprite(`
  ....
  ....
  ##..
  ....`);

/** A sprite that faces right, for each heading. It is mirrored, not turned twice, so that it is never upside down. */
export function facingEachWay(right: Sprite): Sprite[] {
  const left = flipX(right);
  return [right, rotate(right), left, rotate(left)];
}

/** In the order of the rules' BODY, BULGE and HEAD. */
export const TILES: readonly Sprite[] = [...Array(4).fill(BODY), ...Array(4).fill(BULGE), ...facingEachWay(HEAD)];

export const TONGUES: readonly Sprite[] = facingEachWay(TONGUE);

/** A plus that pulses. */
export const FOOD: readonly Sprite[] = [
  sprite(`
    .##.
    ####
    ####
    .##.`),
  sprite(`
    .#..
    ###.
    .#..
    ....`),
];

/** Two sizes of sparks, to be centred on a cell. */
export const SPARKS: readonly Sprite[] = [
  sprite(`
    ............
    ............
    ..#......#..
    ...#....#...
    ............
    ............
    ............
    ............
    ...#....#...
    ..#......#..
    ............
    ............`),
  sprite(`
    #....##....#
    .#...##...#.
    ............
    ............
    ............
    ##........##
    ##........##
    ............
    ............
    ............
    .#...##...#.
    #....##....#`),
];

/** The snake that crawls across the title. */
export const CRAWLER: readonly Sprite[] = [
  sprite(`
    .......................####.....
    ......###.......###...###.##...#
    .....#####.....#####.##########.
    #...###.###...###.#########....#
    .#####...#######...####.........
    ..###.....#####.................`),
  sprite(`
    .......................####.....
    ..###.....#####.......###.##....
    .#####...#######.....#######....
    #...###.###...###...#######.....
    .....#####.....#######..........
    ......###.......#####...........`),
];

export const ICON = sprite(`
  ...........#######......
  .........###########....
  ........######..#####...
  ........######..######.#
  .......################.
  .......#############...#
  .......#####.#####......
  .......#####............
  ........#####...........
  .........######.........
  ...........######.......
  .............#####......
  ......###########.#.....
  ....############.####...
  ...####.........######..
  ...####################.
  ....##################..
  #.....................#.
  ##..##################..
  .######################.
  ..#####################.
  ....##################..`);

/** Letters made of body cells: `#` is a hollow one and `@` a solid one. */
function inCells(plan: string): Sprite {
  const rows = plan.trim().split(/\s+/);
  return spriteFrom(rows[0].length * CELL, rows.length * CELL, (x, y) => {
    const cell = rows[Math.trunc(y / CELL)][Math.trunc(x / CELL)];
    const isEdge = [x, y].some((place) => place % CELL === 0 || place % CELL === CELL - 1);
    return cell === '@' || (cell === '#' && isEdge) ? '#' : '.';
  });
}

export const LOGOS: Readonly<Record<Language, Sprite>> = {
  en: inCells(`
    ###@.#..@.####.#..@.###@
    #....##.#.#..#.#.#..#...
    ####.#.##.####.##...###.
    ...#.#..#.#..#.#.#..#...
    ####.#..#.#..@.#..#.####`),
  ru: inCells(`
    .................@@...........
    @###.#...#.###@.#..#.#..@.####
    ...#.##.##.#....#..#.#.#..#..#
    .###.#.#.#.###..#.##.##...####
    ...#.#...#.#....##.#.#.#..#..#
    ####.#...@.####.#..#.#..#.#..@`),
};
