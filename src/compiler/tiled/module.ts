// What `import cave from './cave.tmj'` means: a module whose default export is the map as a level.
import { dirname } from 'node:path';
import { checkLevelSize, checkTileSize } from '../../kit/level.ts';
import type { ArtPixel } from '../../kit/sprite.ts';
import { printable, UserError } from '../../runtime/errors.ts';
import { fieldsOf, MAP, readJson, type TiledMap } from './format.ts';
import { Legend } from './legend.ts';
import { stacksOf } from './stacks.ts';
import { Tiles } from './tiles.ts';

/** The TypeScript that stands for a map. */
export function tiledModule(file: string): string {
  try {
    return read(file, new Set()).text;
  } catch (error) {
    throw new UserError(printable(`${file}: ${(error as Error).message}`));
  }
}

/** The map's own file, its tilesets and their pictures. */
export function filesOfMap(file: string): string[] {
  const files = new Set([file]);
  try {
    read(file, files);
  } catch {
    // The file to mend is among those that were reached, and building the game says what is wrong.
  }
  return [...files];
}

/** Of the tilesets' pictures, for a map that loads. */
export function pixelsOfMap(file: string): ArtPixel[] {
  return read(file, new Set()).tiles.allPixels;
}

function read(file: string, files: Set<string>): { text: string; tiles: Tiles } {
  const map = fieldsOf(MAP, readJson(file), 'map');
  checkMap(map);
  const tiles = new Tiles(map, dirname(file), files);
  const stacks = stacksOf(map, tiles);
  if (!stacks.flat().some(({ globalId }) => globalId)) throw new Error('This map has no tile in a visible layer.');
  const legend = new Legend(stacks, tiles, map);
  const keys = stacks.map((stack) => legend.keyOf(stack));
  const rows = Array.from({ length: map.height }, (_, row) => keys.slice(row * map.width, (row + 1) * map.width));
  const text = `import { level, sprite } from 'oledcade';
const tiles = ${legend.text()} as const;
const map = level(${JSON.stringify(rows)}, tiles);
export default map;\n`;
  return { text, tiles };
}

function checkMap({ orientation, infinite, width, height, tilewidth, tileheight }: TiledMap): void {
  if (orientation !== 'orthogonal')
    throw new Error("A level is a plain grid. In the map's properties, set Orientation to Orthogonal.");
  if (infinite) throw new Error("A level has a fixed size. In the map's properties, untick Infinite.");
  checkTileSize(tilewidth, tileheight);
  checkLevelSize({ columns: width, rows: height, width: width * tilewidth, height: height * tileheight });
}
