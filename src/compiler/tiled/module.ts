// What `import cave from './cave.tmj'` means: a module whose default export is the map as a level.
import { dirname } from 'node:path';
import { checkKindCount, checkLevelSize, checkTileSize, EMPTY } from '../../kit/level.ts';
import { printable, UserError } from '../../runtime/errors.ts';
import { cellsOf, fieldsOf, type Layer, MAP, readJson, type TiledMap, visibleLayers } from './format.ts';
import { type Piece, Tiles } from './tiles.ts';

/** What lies in a cell, from the bottom up: global tile IDs, and the names of marks. */
type Stack = (number | string)[];

/** The TypeScript that stands for a map. */
export function tiledModule(file: string): string {
  try {
    return moduleOf(file, new Set());
  } catch (error) {
    throw new UserError(printable(`${file}: ${(error as Error).message}`));
  }
}

/** The map's own file, its tilesets and their pictures. */
export function filesOfMap(file: string): string[] {
  const files = new Set([file]);
  try {
    moduleOf(file, files);
  } catch {
    // The file to mend is among those that were reached, and building the game says what is wrong.
  }
  return [...files];
}

function moduleOf(file: string, files: Set<string>): string {
  const map = fieldsOf(MAP, readJson(file), 'map');
  checkMap(map);
  const tiles = new Tiles(map, dirname(file), files);
  const stacks = Array.from({ length: map.width * map.height }, (): Stack => []);
  for (const layer of visibleLayers(map.layers)) addLayer(stacks, layer, map, tiles);

  const kinds = new Map<string, { key: string; stack: Stack }>();
  const keys = stacks.map((stack) => {
    if (stack.length === 0) return EMPTY;
    const kind = kinds.get(JSON.stringify(stack)) ?? { key: String(kinds.size), stack };
    kinds.set(JSON.stringify(stack), kind);
    return kind.key;
  });
  checkKindCount(kinds.size);
  if (!stacks.flat().some((each) => typeof each === 'number'))
    throw new Error('This map has no tile in a visible layer.');
  const legend = [...kinds.values()].map(({ key, stack }) => {
    const pieces = stack.map((each) => (typeof each === 'string' ? { name: each } : tiles.pieceOf(each)));
    return `  ${key}: ${kindOf(pieces, map)},\n`;
  });
  const rows = Array.from({ length: map.height }, (_, row) => keys.slice(row * map.width, (row + 1) * map.width));
  return `import { level, sprite } from 'oledcade';
const map = level(${JSON.stringify(rows)}, {\n${legend.join('')}});
export default map;\n`;
}

function checkMap({ orientation, infinite, width, height, tilewidth, tileheight }: TiledMap): void {
  if (orientation !== 'orthogonal')
    throw new Error("A level is a plain grid. In the map's properties, set Orientation to Orthogonal.");
  if (infinite) throw new Error("A level has a fixed size. In the map's properties, untick Infinite.");
  checkTileSize(tilewidth, tileheight);
  checkLevelSize({ columns: width, rows: height, width: width * tilewidth, height: height * tileheight });
}

function addLayer(stacks: Stack[], layer: Layer, map: TiledMap, tiles: Tiles): void {
  if (layer.type === 'tilelayer') {
    for (const [cell, globalId] of cellsOf(layer, stacks.length).entries())
      if (globalId !== 0) stacks[cell].push(globalId);
  }
  for (const { gid, x, y, width, height, ...named } of layer.objects) {
    const name = named.type || named.class || named.name || (gid && tiles.nameOf(gid));
    if (!name)
      throw new Error(
        `The object at (${x}, ${y}) in the layer "${layer.name}" needs a class or a name to be found by.`,
      );
    // A tile object stands on its y, and the other kinds hang from it.
    const column = Math.floor((x + width / 2) / map.tilewidth);
    const row = Math.floor((gid ? y - height / 2 : y + height / 2) / map.tileheight);
    if (column < 0 || column >= map.width || row < 0 || row >= map.height)
      throw new Error(`The object "${name}" lies outside the map.`);
    stacks[row * map.width + column].push(name);
  }
}

/** The text of a `TileKind`. */
function kindOf(pieces: readonly Piece[], map: TiledMap): string {
  const { tilewidth, tileheight } = map;
  const solid = pieces.some((piece) => piece.solid === true) || (pieces.some((piece) => piece.solid) && 'top');
  const fields = [`name: ${JSON.stringify(pieces.at(-1)?.name)}`, `solid: ${JSON.stringify(solid)}`];
  const pictures = pieces.flatMap(({ pixels }) => (pixels ? [pixels] : []));
  const pixelAt = (index: number): string =>
    pictures.findLast((pixels) => pixels[index] !== '.')?.[index] === '#' ? '#' : '.';
  const art = Array.from({ length: tileheight }, (_, y) =>
    Array.from({ length: tilewidth }, (_, x) => pixelAt(y * tilewidth + x)).join(''),
  );
  if (pictures.length > 0) fields.push(`sprite: sprite(${JSON.stringify(art.join('\n'))})`);
  if (pieces.length > 1) fields.push(`under: ${kindOf(pieces.slice(0, -1), map)}`);
  return `{ ${fields.join(', ')} }`;
}
