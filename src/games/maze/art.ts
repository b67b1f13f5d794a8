import { type Language, type Sprite, sprite, spriteFrom, tune } from '../../kit/index.ts';

export const BALL = sprite(`
  .###.
  #####
  #####
  #####
  .###.`);

export const HOLE = sprite(`
  ..###..
  .#...#.
  #.....#
  #.....#
  #.....#
  .#...#.
  ..###..`);

/** A square picture whose pixels are chosen by how far they are from its centre, across and down. */
function radial(radius: number, isLit: (across: number, down: number) => boolean): Sprite {
  const size = radius * 2 + 1;
  return spriteFrom(size, size, (x, y) => (isLit(Math.abs(x - radius), Math.abs(y - radius)) ? '#' : '.'));
}

function rays(inner: number, outer: number): Sprite {
  return radial(outer, (across, down) => {
    const distance = Math.round(Math.hypot(across, down));
    return (across === 0 || down === 0 || across === down) && distance >= inner && distance <= outer;
  });
}

function ripple(radius: number): Sprite {
  return radial(radius, (across, down) => Math.round(Math.hypot(across, down)) === radius);
}

/** Both play round the ball, one frame after the other and again. */
export const BURST = [rays(4, 7), rays(6, 11)];
export const RIPPLE = [ripple(5), ripple(7)];

/** Drawn large. */
export const LOGO: Readonly<Record<Language, Sprite>> = {
  en: sprite(`
    ###...###..########..########..########
    ####.####..##....##......###...##......
    ##.###.##..##....##.....###....##......
    ##..#..##..########....###.....######..
    ##.....##..##....##...###......##......
    ##.....##..##....##..###.......##......
    ##.....##..##....##..########..########`),
  ru: sprite(`
    .#####.######.######.##...##.######.##...##.##..##.######
    .##.##.##..##.##.....##...##.##..##.##...##.##..##...##..
    .##.##.##..##.##.....##..###.##..##.##..###.##..##...##..
    .##.##.######.######.##.####.######.##.####.######...##..
    .##.##.##..##.##..##.####.##.##.....####.##.##..##...##..
    .##.##.##..##.##..##.###..##.##.....###..##.##..##...##..
    ###.##.##..##.######.##...##.##.....##...##.##..##...##..`),
};

const TITLE_PLAN = ['###########', '#...#.....#', '#.#.#.###.#', '#.#...#...#', '###########'];

/** Drawn large, which makes blocks of four pixels, six apart. */
export const TITLE_MAZE = spriteFrom(TITLE_PLAN[0].length * 3 - 1, TITLE_PLAN.length * 3 - 1, (x, y) =>
  x % 3 < 2 && y % 3 < 2 && TITLE_PLAN[Math.floor(y / 3)][Math.floor(x / 3)] === '#' ? '#' : '.',
);

export const UP_AND_DOWN = sprite(`
  ..#..
  .###.
  #####
  .....
  .....
  .....
  .....
  #####
  .###.
  ..#..`);

export const FORWARD = sprite(`
  #...
  ##..
  ###.
  ####
  ###.
  ##..
  #...`);

/** Drawn large. */
export const CUP = sprite(`
  ...#########...
  ####.##########
  #..#.#######..#
  #..#.#######..#
  .###.#########.
  ....#.#####....
  .....#####.....
  .......#.......
  ......###......
  ....#######....`);

export const ICON = sprite(`
  ########################
  #.......#..............#
  #.......#..............#
  #..###..#..............#
  #.#####.#..............#
  #.#####.#..............#
  #.#####.#..............#
  #..###..#..............#
  #.......#..............#
  #.......#....#####.....#
  #.......#....#.........#
  #............#.........#
  #............#.........#
  #............#.........#
  #............#...###...#
  #............#..#...#..#
  #............#.#.....#.#
  #######......#.#.....#.#
  #............#.#.....#.#
  #............#..#...#..#
  #............#...###...#
  #............#.........#
  #............#.........#
  ########################`);

export const CRASH_TUNE = tune([196, 4], [147, 4], [98, 10]);
export const HOLE_TUNE = tune([659, 5], [784, 5], [1047, 10]);
export const VICTORY_TUNE = tune([523, 8], [659, 8], [784, 8], [1047, 16], [784, 8], [1047, 24]);
