import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { paint } from '../../test/support/paint.ts';
import { level, overlaps, spriteFrom, World } from './index.ts';

const tile = (salt) => spriteFrom(8, 8, (x, y) => ((salt + 1) & (1 << ((x + y) & 7)) ? '#' : '.'));
const TILES = {
  '#': { sprite: tile(1), solid: true },
  '-': { sprite: tile(2), solid: 'top' },
  $: { sprite: tile(3) },
  '@': {},
};
const ROOM = level(
  `
  ######
  #@$$.#
  #.--.#
  #....#
  ######`,
  TILES,
);
const boxAt = (x, y) => ({ x, y, width: 6, height: 8 });

describe('a level', () => {
  it('knows its size, and where its marks are', () => {
    expect(ROOM).toMatchObject({ columns: 6, rows: 5, width: 48, height: 40 });
    expect(ROOM.find('$')).toEqual([
      { x: 16, y: 8 },
      { x: 24, y: 8 },
    ]);
  });

  it('is the same from a list of strings', () => expect(level(['#$', '.@'], TILES)).toEqual(level('#$\n.@', TILES)));

  it('has up to 255 kinds of tile, and is drawn 16,000 pixels along', () => {
    const kinds = Object.fromEntries(Array.from({ length: 255 }, (_, n) => [`t${n}`, { sprite: tile(n) }]));
    const world = new World(level([Array.from({ length: 2000 }, (_, n) => `t${(n + 40) % 255}`)], kinds));
    expect(world.get(1999, 0)).toBe('t254');
    expect(paint((screen) => screen.world(world, -15_995, 1))).toBe(paint((screen) => screen.sprite(tile(254), -3, 1)));
  });

  it.each([
    [() => level('##\n#x', TILES), 'Row 2 of this level has "x" in column 2, which is none of its tiles: . # - $ @'],
    [() => level('##\n#', TILES), 'Row 2 of this level is 1 long and row 1 is 2.'],
    [() => level('', TILES), 'this one has 0x0 cells'],
    [() => level('#'.repeat(2001), TILES), '2001x1 cells and 16008x8 pixels'],
    [() => level('#', { '#': tile(1) }), 'The tile "#" is a bare sprite.'],
    [() => level('#', { '#': {} }), 'needs a tile with a sprite'],
    [() => level('#', { ...TILES, '.': {} }), '"." is always empty'],
    [() => level('#', { ...TILES, x: { sprite: spriteFrom(4, 8, () => '#') } }), '"#" is 8x8 and "x" is 4x8'],
    [() => level('#', { '#': { sprite: [tile(1)] } }), 'The sprite of the tile "#" is not one sprite.'],
    [() => level('#', { '#': { sprite: tile(1), under: '.' } }), 'What is under the tile "#" must be a tile too'],
    [() => level([[1, 0]], { 1: TILES.$ }), 'has "0" in column 2'],
    [() => level('#'), 'A level needs its tiles'],
    [() => ROOM.find('x'), 'This level has no tile "x".'],
    [() => new World({ layers: [] }), 'A world takes a level'],
    [() => new World(ROOM, 300), 'room for 0 to 255 changed cells, not 300'],
  ])('names the cause of a bad one: %#', (make, message) => expect(make).toThrow(message));
});

describe('a world', () => {
  it('gives and draws whatever was set, until it is loaded again', () => {
    const change = fc.tuple(
      fc.integer({ min: -1, max: 6 }),
      fc.integer({ min: -1, max: 5 }),
      fc.constantFrom(...'.#$@'),
    );
    const cellsOf = (world) => Array.from({ length: 30 }, (_, cell) => world.get(cell % 6, Math.floor(cell / 6)));
    const first = cellsOf(new World(ROOM));
    fc.assert(
      fc.property(fc.array(change, { maxLength: 80, size: 'max' }), (changes) => {
        const world = new World(ROOM, 30);
        const cells = [...first];
        for (const [column, row, name] of changes) {
          world.set(column, row, name);
          if (column >= 0 && column < 6 && row >= 0 && row < 5) cells[row * 6 + column] = name;
        }
        expect(cellsOf(world)).toEqual(cells);
        const wanted = paint((screen) => {
          for (const [cell, name] of cells.entries()) {
            if (TILES[name]?.sprite)
              screen.sprite(TILES[name].sprite, (cell % 6) * 8 - 11, Math.floor(cell / 6) * 8 - 3);
          }
        });
        expect(paint((screen) => screen.world(world, -11, -3))).toBe(wanted);
        world.load(ROOM);
        expect(cellsOf(world)).toEqual(first);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('stops at a tile that it lacks, and at a change too many', () => {
    const world = new World(ROOM, 1);
    expect(() => world.set(0, 0, 'x')).toThrow('no such tile');
    world.set(0, 0, '$');
    expect(() => world.set(1, 0, '$')).toThrow('Too many changed cells');
  });

  it('gives each coin that a box touches once', () => {
    const world = new World(ROOM);
    expect([world.touches(boxAt(10, 8), '$'), world.touches(boxAt(10.1, 8), '$')]).toEqual([false, true]);
    expect([world.take(boxAt(20, 8), '$'), world.take(boxAt(20, 8), '$'), world.get(2, 1)]).toEqual([2, 0, '.']);
  });

  it('leaves what was under a tile that is taken', () => {
    const water = { sprite: tile(4) };
    const pearl = { sprite: tile(5), name: '$', under: water };
    const tiles = { '~': water, o: pearl, $: { sprite: tile(3), under: { sprite: tile(6) } } };
    const world = new World(level('o$', tiles));
    expect([world.take(boxAt(4, 0), '$'), world.get(0, 0), world.get(1, 0)]).toEqual([2, '~', '.']);
    expect(paint((screen) => screen.world(world))).toBe(
      paint((screen) => [4, 6].map((salt, column) => screen.sprite(tile(salt), column * 8, 0))),
    );
  });

  it.each([
    ['moveX', [8, 24], 26, [34, 24], false],
    ['moveX', [8, 24], 26.25, [34, 24], true],
    ['moveX', [8, 24], Number.POSITIVE_INFINITY, [34, 24], true],
    ['moveX', [30.5, 24], -500, [8, 24], true],
    ['moveX', [8, 16], 20, [28, 16], false],
    ['moveX', [-20, 24], 30, [-6, 24], true],
    ['moveX', [8, 24], 0, [8, 24], false],
    ['moveY', [10, 8], 99, [10, 24], true],
    ['moveY', [10.5, 8], 0.25, [10.5, 8], true],
    ['moveY', [16, 24], -99, [16, 8], true],
    ['moveY', [16, 9], 2, [16, 11], false],
    ['moveY', [48, 0], 99, [48, 99], false],
  ])('%s from %j by %d ends at %j', (method, from, distance, to, isStopped) => {
    const box = boxAt(...from);
    expect([new World(ROOM)[method](box, distance), box.x, box.y]).toEqual([isStopped, ...to]);
  });
});

it('lets boxes overlap only when they share some room', () => {
  const others = [boxAt(5.5, 7.5), boxAt(6, 0), boxAt(0, 8), boxAt(-6, 0), boxAt(0, -8), boxAt(-5, -7)];
  expect(others.map((other) => overlaps(boxAt(0, 0), other))).toEqual([true, false, false, false, false, true]);
});
