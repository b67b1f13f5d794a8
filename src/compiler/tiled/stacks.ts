// From a map's layers to what lies in each of its cells.
import { cellsOf, type Layer, openedLayers, solidIn, type TiledMap, type TiledObject } from './format.ts';
import { markOf, type Piece, type Tiles } from './tiles.ts';

/** From the bottom up. */
export type Stack = readonly Piece[];

/** In reading order. */
export function stacksOf(map: TiledMap, tiles: Tiles): Stack[] {
  const stacks = Array.from({ length: map.width * map.height }, (): Piece[] => []);
  const put = (piece: Piece, column: number, row: number, what: string): void => {
    if (!(column >= 0 && column < map.width && row >= 0 && row < map.height))
      throw new Error(`${what} lies outside the map.`);
    stacks[row * map.width + column].push(piece);
  };
  for (const layer of openedLayers(map.layers)) {
    // A layer of walls is often hidden once it is drawn.
    if (layer.type === 'imagelayer' || !(layer.visible || layer.solid)) continue;
    checkLayer(layer, map);
    const pieces = new Map<number, Piece>();
    for (const [cell, globalId] of (layer.type === 'tilelayer' ? cellsOf(layer, stacks.length) : []).entries()) {
      if (globalId === 0) continue;
      const piece = pieces.get(globalId) ?? tiles.pieceOf(globalId, layer.solid);
      pieces.set(globalId, piece);
      const column = (cell % map.width) + layer.offsetx / map.tilewidth;
      const row = Math.floor(cell / map.width) + layer.offsety / map.tileheight;
      const what = `A tile of the layer "${layer.name}", moved by the layer's offset,`;
      put(layer.visible ? piece : { ...piece, globalId: undefined }, column, row, what);
    }
    for (const object of layer.objects.filter(({ visible }) => visible)) {
      const name = nameOf(object, layer, tiles);
      const [x, y] = middleOf(object, tiles);
      const column = Math.floor((x + layer.offsetx) / map.tilewidth);
      put(markOf(name), column, Math.floor((y + layer.offsety) / map.tileheight), `The object "${name}"`);
    }
  }
  return stacks;
}

function checkLayer({ type, name, offsetx, offsety, parallaxx, parallaxy }: Layer, map: TiledMap): void {
  if (parallaxx !== 1 || parallaxy !== 1) {
    throw new Error(
      `The layer "${name}" has a Parallax Factor, and a level moves as one. Set it to 1, or make it a map of its own.`,
    );
  }
  if (type === 'tilelayer' && (offsetx % map.tilewidth !== 0 || offsety % map.tileheight !== 0)) {
    throw new Error(
      `The layer "${name}" has an offset of (${offsetx}, ${offsety}), which puts its tiles between cells. Set it to 0, or to whole cells.`,
    );
  }
}

function nameOf(object: TiledObject, layer: Layer, tiles: Tiles): string {
  const what = `object at (${object.x}, ${object.y}) in the layer "${layer.name}"`;
  if (object.template) throw new Error(`The ${what} is made from a template. Right-click it and choose Detach.`);
  if (solidIn(object.properties, `the ${what}`) ?? layer.solid)
    throw new Error(`The ${what} is solid, and only tiles can be. Draw walls in a tile layer.`);
  const name = object.type || object.class || object.name || (object.gid && tiles.nameOf(object.gid));
  if (!name) throw new Error(`The ${what} needs a class or a name to be found by.`);
  return name;
}

/** An object turns about its (x, y). That is a shape's top left corner, and a tile's bottom left unless its set says otherwise. */
function middleOf({ gid, x, y, width, height, rotation }: TiledObject, tiles: Tiles): number[] {
  const set = gid ? tiles.tilesetOf(gid) : undefined;
  const anchor = set?.objectalignment.replace('unspecified', 'bottomleft') ?? 'topleft';
  const side = (first: string, last: string): number => Number(anchor.includes(first)) - Number(anchor.includes(last));
  const across = (side('left', 'right') * width) / 2 + (set?.tileoffset.x ?? 0);
  const down = (side('top', 'bottom') * height) / 2 + (set?.tileoffset.y ?? 0);
  const angle = (rotation * Math.PI) / 180;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [x + across * cos - down * sin, y + across * sin + down * cos];
}
