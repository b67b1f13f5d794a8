import { sprite, tune } from 'oledcade';

/** Tiles 1, 2 and 3 of the wall. A hit turns each into the one before it, and the first into nothing. */
export const BRICKS = [
  sprite(`
    #######.
    #.....#.
    #######.
    ........`),
  sprite(`
    #######.
    #.#.#.#.
    #######.
    ........`),
  sprite(`
    #######.
    #######.
    #######.
    ........`),
];

export const BALL = sprite(`
  .#.
  ###
  .#.`);

export const PADDLE = sprite(`
  .##.############.##.
  ###.############.###
  .##.############.##.`);

export const WIDE_PADDLE = sprite(`
  .##.######################.##.
  ###.######################.###
  .##.######################.##.`);

export const HEART = sprite(`
  .##.##.
  #######
  #######
  .#####.
  ..###..
  ...#...`);

export const GIFTS = {
  wide: sprite(`
    .#########.
    ###o###o###
    ##ooooooo##
    ###o###o###
    .#########.`),
  twin: sprite(`
    .#########.
    ###oo#oo###
    ###oo#oo###
    ###########
    .#########.`),
};

export const BURST = [
  sprite(`
    #...#...#
    .........
    #.......#
    .........
    #...#...#`),
  sprite(`
    .........
    ..#.#.#..
    .##...##.
    ..#.#.#..
    .........`),
];

export const GIFT_TUNE = tune([784, 3], [1047, 3], [1568, 5]);
export const MISS_TUNE = tune([330, 6], [262, 6], [196, 14]);
export const CLEAR_TUNE = tune([523, 6], [659, 6], [784, 6], [1047, 16]);
