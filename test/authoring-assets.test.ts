// Maps from Tiled and pictures, as an author's project has them.
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDarkArt } from '../src/authoring/dark-art.ts';
import { importedPaths } from '../src/authoring/imports.ts';
import { loadGame } from '../src/authoring/load.ts';
import { Program } from '../src/compiler/program.ts';
import { tiledModule } from '../src/compiler/tiled/module.ts';
import { scratchFolder } from './support/command.ts';
import { art, paint } from './support/paint.ts';
import { pngOf, writeFiles } from './support/project.ts';

const [ACROSS, DIAGONALLY] = [0x80000000, 0x20000000];
const CELLS = [1, 1 + ACROSS, 1 + DIAGONALLY + ACROSS, 0, 2, 3];
const TILESET = {
  image: 'tiles.png',
  tilewidth: 2,
  tileheight: 2,
  margin: 1,
  spacing: 1,
  tiles: [
    { id: 0, type: 'wall', properties: [{ name: 'solid', type: 'bool', value: true }] },
    { id: 1, class: 'ledge', properties: [{ name: 'solid', type: 'string', value: 'top' }] },
  ],
};
const layer = (data, more = {}) => ({ type: 'tilelayer', name: 'Ground', data, ...more });
const objects = (...list) => ({ type: 'objectgroup', name: 'Things', objects: list });
const MAP = {
  width: 3,
  height: 2,
  tilewidth: 2,
  tileheight: 2,
  layers: [layer(CELLS)],
  tilesets: [{ firstgid: 1, ...TILESET }],
};
const TILES = pngOf('.......', '.#o.##.', '.oo.oo.', '.......', '..#....', '..#....', '.......');
const GAME = `import { defineGame, World } from 'oledcade';
import CAVE from './cave.tmj';
export default defineGame({ id: 'cave', title: 'Cave', create: () => ({ world: new World(CAVE), update() {}, draw() {} }) });`;

function project(map, files = {}) {
  const folder = scratchFolder();
  const text = typeof map === 'string' ? map : JSON.stringify({ ...MAP, ...map });
  writeFiles(folder, { 'game.ts': GAME, 'cave.tmj': text, 'tiles.png': TILES, ...files });
  return { game: join(folder, 'game.ts'), map: join(folder, 'cave.tmj'), folder };
}

describe('a Tiled map', () => {
  test('gives a level with its flips, layers, names, solids and marks', async () => {
    const above = { type: 'group', layers: [layer([3, 0, 0, 0, 0, 0]), layer([2, 2, 2, 2, 2, 2], { visible: false })] };
    const { game } = project({ layers: [layer(CELLS), above, objects({ name: 'start', x: 1, y: 3 })] });
    new Program(game).checkTypes();
    const { world } = (await loadGame(game)).create({});
    expect(paint((screen) => screen.world(world), 6, 4)).toBe(
      art(`
      ##.#.#
      .#....
      ..##.#
      .....#`),
    );
    expect([0, 1, 2, 3, 4, 5].map((cell) => world.get(cell % 3, Math.floor(cell / 3))).join()).toBe(
      'wall,wall,wall,start,ledge,2',
    );
    expect(world.level.find('start')).toEqual([{ x: 0, y: 2 }]);
    const stops = (x, y, distance) => world.moveY({ x, y, width: 1, height: 1 }, distance);
    expect([stops(0, 2, -1), stops(2, 1, 1), stops(2, 4, -1), stops(4, 1, 1)]).toEqual([true, true, false, false]);
  });

  test('keeps the lower layers when a tile is taken, and finds marks that others cover', async () => {
    const marks = objects({ name: 'start', x: 1, y: 1 }, { name: 'key', x: 1, y: 1 });
    const { game } = project({ layers: [layer([3, 3, 3, 3, 3, 3]), marks, layer([2, 2, 0, 0, 0, 0])] });
    const { world } = (await loadGame(game)).create({});
    expect(['start', 'key'].flatMap((name) => world.level.find(name))).toEqual(Array(2).fill({ x: 0, y: 0 }));
    expect(world.take({ x: 0, y: 0, width: 6, height: 4 }, 'ledge')).toBe(2);
    expect([world.get(0, 0), world.get(1, 0)]).toEqual(['key', '2']);
    expect(paint((screen) => screen.world(world), 6, 2)).toBe('.#.#.#\n.#.#.#');
  });

  const worldOf = async (map, files) => (await loadGame(project(map, files).game)).create({}).world;
  const solid = (value) => ({ properties: [{ name: 'solid', value }] });
  const withSet = (more) => ({ tilesets: [{ firstgid: 1, ...TILESET, ...more }] });
  const cell = (column, row = 0) => ({ x: column * 2, y: row * 2, width: 2, height: 2 });

  test('lets a covered tile be touched and taken, and leaves what is over and under it', async () => {
    const layers = [layer([1, 0, 0, 0, 0, 0]), layer([2, 2, 2, 0, 0, 0]), layer([3, 3, 0, 0, 0, 0])];
    const world = await worldOf({ layers: [...layers, objects({ name: 'start', x: 5, y: 1 })] });
    const picture = () => paint((screen) => screen.world(world), 6, 2);
    expect([picture(), world.get(1, 0), world.touches(cell(0), 'wall')]).toEqual(['######\n.#.#..', 'ledge', true]);
    expect([0, 1, 2, 0].map((column) => world.take(cell(column), 'ledge'))).toEqual([1, 1, 1, 0]);
    expect([picture(), ...[0, 1, 2].map((column) => world.get(column, 0))]).toEqual([
      '##.#..\n.#.#..',
      'wall',
      '2',
      'start',
    ]);
    world.set(1, 0, 'ledge');
    expect(picture()).toBe('####..\n.#....');
  });

  test('knows a class that is never placed, or only as an object', async () => {
    const large = { firstgid: 9, tilewidth: 7, tileheight: 7, tiles: [{ id: 0, type: 'boss', image: 'tiles.png' }] };
    const world = await worldOf({
      layers: [layer([0, 0, 0, 0, 0, 3]), objects({ gid: 2, x: 0, y: 4, width: 2, height: 2 })],
      tilesets: [...MAP.tilesets, large],
    });
    expect(['wall', 'boss', 'ledge'].map((name) => world.level.find(name))).toEqual([[], [], [{ x: 0, y: 2 }]]);
    world.set(0, 0, 'wall');
    world.set(1, 0, 'ledge');
    expect([paint((screen) => screen.world(world), 4, 1), world.moveX(cell(1), -1)]).toEqual(['#.##', true]);
  });

  test.each([
    [[layer([3, 2, 1, 0, 0, 0], solid(true))], {}, 'all top all'],
    [[layer([3, 2, 1, 0, 0, 0], solid(false))], {}, 'none none none'],
    [[{ type: 'group', ...solid('top'), layers: [layer([3, 0, 1, 0, 0, 0])] }], {}, 'top none all'],
    [[layer([3, 0, 0, 0, 0, 0]), layer([0, 3, 0, 0, 0, 0], { visible: false, ...solid(true) })], {}, 'none all none'],
    [[layer([3, 2, 0, 0, 0, 0])], solid(true), 'all top none'],
  ])('takes `solid` from layers, groups and tilesets: %#', async (layers, set, wanted) => {
    const world = await worldOf({ layers, ...withSet(set) });
    const solidityOf = (column) =>
      world.moveY(cell(column, 1), -1) ? 'all' : world.moveY(cell(column, -1), 1) ? 'top' : 'none';
    expect([0, 1, 2].map(solidityOf).join(' ')).toBe(wanted);
  });

  test('follows offsets, through groups too, and the turn and alignment of objects', async () => {
    const marks = objects(
      { name: 'moved', x: 0.5, y: 1 },
      { name: 'turned', x: 1, y: 0, width: 6, height: 2, rotation: 90 },
      { name: 'hung', gid: 1, x: 1, y: 0, width: 2, height: 2 },
      { name: 'hidden', x: 99, visible: false },
    );
    const inside = [layer([1, 0, 0, 0, 0, 0], { offsety: 2 }), { ...marks, offsetx: -0.25 }];
    const world = await worldOf({
      layers: [{ type: 'group', offsetx: 2, layers: inside }, layer(CELLS, { opacity: 0 })],
      ...withSet({ objectalignment: 'topleft' }),
    });
    expect([0, 1, 2, 3, 4, 5].map((at) => world.get(at % 3, Math.floor(at / 3))).join()).toBe('.,hung,.,turned,wall,.');
    expect(world.level.find('moved')).toEqual([{ x: 2, y: 0 }]);
  });

  test("shows the lower layer through a tileset's transparent colour", async () => {
    const layers = [layer([3, 0, 0, 0, 0, 0]), layer([1, 0, 0, 0, 0, 0])];
    const pictureWith = async (set) => {
      const world = await worldOf({ layers, ...withSet(set) });
      return paint((screen) => screen.world(world), 2, 2);
    };
    expect([await pictureWith({}), await pictureWith({ transparentcolor: '#000000' })]).toEqual(['#.\n..', '##\n.#']);
  });

  test.each([
    ['#', 'o', 1],
    ['.', 'o', 1],
    ['o', '#', 0],
    ['.', '#', 0],
  ])('on a ground of %s with ink of %s gets %i hints of black tiles', (ground, ink, count) => {
    const rows = Array.from({ length: 7 }, (_, y) => ground + (y === 1 ? ink : ground) + ground.repeat(5));
    expect(findDarkArt(project({}, { 'tiles.png': pngOf(...rows) }).game)).toHaveLength(count);
  });

  test('reads the same however Tiled or Windows saved it, and its files are watched', () => {
    const plain = tiledModule(project({}).map);
    const bytes = Buffer.from(Uint32Array.from(CELLS).buffer);
    for (const [compression, packed] of Object.entries({
      '': bytes,
      zlib: deflateSync(bytes),
      gzip: gzipSync(bytes),
    })) {
      expect(tiledModule(project({ layers: [layer(packed.toString('base64'), { compression })] }).map)).toBe(plain);
    }
    expect(tiledModule(project(`\ufeff${JSON.stringify(MAP, null, 1).replaceAll('\n', '\r\n')}`).map)).toBe(plain);
    const set = JSON.stringify({ ...TILESET, image: '../tiles.png' });
    const { map, game, folder } = project({ tilesets: [{ firstgid: 1, source: 'sets/a.tsj' }] }, { 'sets/a.tsj': set });
    expect(tiledModule(map)).toBe(plain);
    expect(importedPaths(game)).toEqual(
      expect.arrayContaining([map, join(folder, 'sets/a.tsj'), join(folder, 'tiles.png')]),
    );
  });

  test.each([
    ['{"width": 3', 'cave.tmj is not whole JSON'],
    ['<?xml version="1.0"?>', 'cave.tmj is XML'],
    ['[]', 'This is not a Tiled map.'],
    [{ tilewidth: 0 }, '"tilewidth" is missing or has a value'],
    [{ infinite: true }, 'untick Infinite'],
    [{ orientation: 'isometric' }, 'set Orientation to Orthogonal'],
    [{ width: 1e9 }, 'A level has 1 to 32767 cells'],
    [{ layers: [] }, 'no tile in a visible layer'],
    [{ layers: [layer(CELLS, { type: 'Tilelayer' })] }, 'not a Tiled layer: "type"'],
    [{ layers: [layer([1])] }, 'The layer "Ground" is damaged'],
    [{ layers: [layer('AAAA', { compression: 'zstd' })] }, 'set Tile Layer Format to CSV'],
    [{ layers: [layer([9, 0, 0, 0, 0, 0])] }, 'the tile 8, which is past the end of tiles.png'],
    [{ layers: [objects({ x: 1, y: 1 })] }, 'needs a class or a name'],
    [{ layers: [objects({ type: 'door', x: 99 })] }, '"door" lies outside the map'],
    [{ layers: [layer(CELLS, { offsetx: 1 })] }, 'an offset of (1, 0), which puts its tiles between cells'],
    [{ layers: [layer(CELLS, { offsety: 2 })] }, "moved by the layer's offset, lies outside the map"],
    [{ layers: [layer(CELLS, { parallaxx: 0.5 })] }, 'has a Parallax Factor'],
    [{ layers: [layer(CELLS, solid('yes'))] }, '"solid" of the layer "Ground" must be a bool'],
    [{ layers: [objects({ name: 'floor', ...solid(true) })] }, 'is solid, and only tiles can be'],
    [{ layers: [objects({ template: 'a.tj' })] }, 'is made from a template'],
    [{ layers: [layer(CELLS), objects(...[...'abcdefghi'].map((name) => ({ name })))] }, 'at most 255 kinds'],
    [withSet({ tileoffset: { x: 0, y: 1 } }), 'set Drawing Offset to 0'],
    [withSet({ transparentcolor: 'pink' }), '"transparentcolor" is missing or has a value'],
    [{ tileheight: 4 }, 'does not fill a cell of 2x4'],
    [{ tilesets: [] }, 'in none of its tilesets'],
    [{ tilesets: [{ firstgid: 1, source: 'a.tsx' }] }, 'The map needs the file "a.tsx", which is not there.'],
    [{ tilesets: [{ firstgid: 1, ...TILESET, image: 'game.ts' }] }, 'game.ts: This is not a PNG'],
  ])('names the cause of %j', (map, message) => expect(() => tiledModule(project(map).map)).toThrow(message));

  test('with any one value changed is read or refused in our words', () => {
    const { folder, map } = project({});
    const text = JSON.stringify({ ...MAP, layers: [layer(CELLS), objects({ name: 'a', gid: 1, x: 1, y: 3 })] });
    const values = [...text.matchAll(/(?<=[:[,])(\d+|"[^"]*"|true)(?=[,\]}])/g)];
    const value = fc.constantFrom(
      '0',
      '-1',
      '7',
      '0.5',
      '4294967295',
      '1e99',
      'null',
      '""',
      '"."',
      '[]',
      '{}',
      'false',
    );
    fc.assert(
      fc.property(fc.constantFrom(...values), value, (old, replacement) => {
        writeFiles(folder, {
          'cave.tmj': text.slice(0, old.index) + replacement + text.slice(old.index + old[0].length),
        });
        try {
          tiledModule(map);
        } catch (error) {
          expect(error.message).toMatch(/\.tmj: (The|This|A) [^\n]*\.$/);
        }
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

test.each([
  [['####', '#oo#', '####'], 'sprite', 1],
  [['####', '#oo#', '####'], 'invert', 0],
  [['oooo', 'o##o', 'oooo'], 'sprite', 0],
  [['####', '#o.#', '####'], 'sprite', 0],
  [['##', '##'], 'sprite', 0],
])('the picture %j beside `%s` gets %i hints of black on white', (rows, imported, count) => {
  const { game } = project(
    {},
    { 'game.ts': `import { ${imported} } from 'oledcade';\nimport A from './a.png';`, 'a.png': pngOf(...rows) },
  );
  expect(findDarkArt(game).map(({ line }) => line)).toEqual(Array(count).fill(2));
});
