// From a map's global tile IDs to pictures and names.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { MAX_KINDS } from '../../kit/level.ts';
import type { ArtPixel } from '../../kit/sprite.ts';
import { pixelsOf } from '../../png/sprite-module.ts';
import { readPicture } from '../png-module.ts';
import { fieldsOf, readJson, type Solid, solidIn, TILESET, type TiledMap, type Tileset } from './format.ts';

// The top bits of a global ID.
const FLIPPED_ACROSS = 0x80000000;
const FLIPPED_DOWN = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;
const WITHOUT_FLAGS = 0x0fffffff;

/** What one layer has in a cell: a tile or a mark. */
export interface Piece {
  readonly name: string;
  /** False for a tile that goes by its ID. */
  readonly isNamed: boolean;
  readonly solid: Solid;
  /** Of its picture, where it is seen. */
  readonly globalId?: number;
}

interface Picture {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly pixels: readonly ArtPixel[];
}

export class Tiles {
  private readonly sets: (Tileset & { firstId: number; folder: string })[];
  private readonly pictures = new Map<string, Picture>();

  /** Each file that it looks for is added to `files`. */
  constructor(
    private readonly map: TiledMap,
    folder: string,
    private readonly files: Set<string>,
  ) {
    this.sets = map.tilesets.map((entry) => {
      const file = entry.source === undefined ? undefined : this.locate(folder, entry.source);
      const set = fieldsOf(TILESET, file ? readJson(file) : entry, 'tileset');
      return { ...set, firstId: entry.firstgid, folder: file ? dirname(file) : folder };
    });
    this.sets.sort((a, b) => b.firstId - a.firstId);
  }

  nameOf(globalId: number): string {
    const { tile, id } = this.find(globalId);
    return tile?.type || tile?.class || String(id);
  }

  tilesetOf(globalId: number): Tileset {
    return this.find(globalId).set;
  }

  /** An unticked `solid` on a layer makes scenery of walls. Otherwise a tile's own comes first. */
  pieceOf(globalId: number, solidOfLayer?: Solid): Piece {
    const { set, tile } = this.find(globalId);
    const name = this.nameOf(globalId);
    const own = solidIn(tile?.properties ?? [], `the tile "${name}"`);
    const solid = solidOfLayer !== false && (own ?? solidOfLayer ?? solidIn(set.properties, 'a tileset') ?? false);
    const isNamed = !!(tile?.type || tile?.class);
    return { name, isNamed, solid, globalId };
  }

  /** The first tile of each class. One that could not lie in a cell, such as a large foe's, gives a mark. */
  classes(): Piece[] {
    const pieces = new Map<string, Piece>();
    for (const set of this.sets.toReversed()) {
      for (const tile of set.tiles) {
        const name = tile.type || tile.class;
        if (!name || pieces.has(name)) continue;
        if (pieces.size === MAX_KINDS) throw new Error(`A map's tilesets have at most ${MAX_KINDS} classes of tile.`);
        const globalId = set.firstId + tile.id;
        pieces.set(name, this.misfitOf(globalId) ? markOf(name) : this.pieceOf(globalId));
      }
    }
    return [...pieces.values()];
  }

  pixelsOf(globalId: number): ArtPixel[] {
    const { tilewidth: width, tileheight: height } = this.map;
    const { set, id, tile } = this.find(globalId);
    const misfit = this.misfitOf(globalId);
    if (misfit) throw new Error(misfit);
    const picture = this.pictureOf(globalId);
    const isSwapped = (globalId & FLIPPED_DIAGONALLY) !== 0;
    const [left, top] = tile?.image ? [0, 0] : cornerOf(id, set, picture.width);
    return Array.from({ length: width * height }, (_, index) => {
      const [column, row] = [index % width, Math.floor(index / width)];
      const x = globalId & FLIPPED_ACROSS ? width - 1 - column : column;
      const y = globalId & FLIPPED_DOWN ? height - 1 - row : row;
      return picture.pixels[(top + (isSwapped ? x : y)) * picture.width + left + (isSwapped ? y : x)];
    });
  }

  /** Of all the pictures that have been read. */
  get allPixels(): ArtPixel[] {
    return [...this.pictures.values()].flatMap(({ pixels }) => pixels);
  }

  private find(globalId: number): { set: Tiles['sets'][number]; id: number; tile?: Tileset['tiles'][number] } {
    const plainId = globalId & WITHOUT_FLAGS;
    const set = this.sets.find(({ firstId }) => firstId <= plainId);
    if (!set) throw new Error(`The map uses the tile ${plainId}, which is in none of its tilesets.`);
    const id = plainId - set.firstId;
    return { set, id, tile: set.tiles.find((tile) => tile.id === id) };
  }

  /** Why a tile cannot be the picture of a cell, if it cannot. */
  private misfitOf(globalId: number): string | undefined {
    const { tilewidth: width, tileheight: height } = this.map;
    const { set, id, tile } = this.find(globalId);
    const picture = this.pictureOf(globalId);
    const size = tile?.image ? [picture.width, picture.height] : [set.tilewidth, set.tileheight];
    if (size.join() !== (globalId & FLIPPED_DIAGONALLY ? [height, width] : [width, height]).join())
      return `The tile ${id} of ${picture.name}, as it is placed, does not fill a cell of ${width}x${height} exactly.`;
    if (set.tileoffset.x !== 0 || set.tileoffset.y !== 0)
      return `The tiles of ${picture.name} are drawn off their cells. In the tileset's properties, set Drawing Offset to 0.`;
    const top = tile?.image ? 0 : cornerOf(id, set, picture.width)[1];
    if (!(top + size[1] <= picture.height))
      return `The map uses the tile ${id}, which is past the end of ${picture.name}.`;
    return undefined;
  }

  private pictureOf(globalId: number): Picture {
    const { set, id, tile } = this.find(globalId);
    const image = tile?.image ?? set.image;
    if (image === undefined) throw new Error(`The tile ${id} has no picture.`);
    const key = JSON.stringify([set.firstId, image]);
    const picture = this.pictures.get(key) ?? pictureIn(this.locate(set.folder, image), set.transparentcolor);
    this.pictures.set(key, picture);
    return picture;
  }

  private locate(folder: string, path: string): string {
    const file = resolve(folder, path);
    this.files.add(file);
    if (!existsSync(file) || !statSync(file).isFile())
      throw new Error(`The map needs the file "${path}", which is not there.`);
    return file;
  }
}

function cornerOf(id: number, { tilewidth, tileheight, margin, spacing }: Tileset, pictureWidth: number): number[] {
  const columns = Math.max(Math.floor((pictureWidth - margin + spacing) / (tilewidth + spacing)), 0);
  return [margin + (id % columns) * (tilewidth + spacing), margin + Math.floor(id / columns) * (tileheight + spacing)];
}

export function markOf(name: string): Piece {
  return { name, isNamed: true, solid: false };
}

function pictureIn(file: string, transparentColor?: string): Picture {
  const name = basename(file);
  try {
    const png = readPicture(file);
    const clear = transparentColor ? Number.parseInt(transparentColor.slice(-6), 16) : undefined;
    const pixels = pixelsOf(png).map((pixel, index) => (png.data.readUIntBE(index * 4, 3) === clear ? '.' : pixel));
    return { name, width: png.width, height: png.height, pixels };
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}
