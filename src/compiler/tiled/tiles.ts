// From a map's global tile IDs to pictures and names.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { TileKind } from '../../kit/level.ts';
import type { ArtPixel } from '../../kit/sprite.ts';
import { pixelsOf } from '../../png/sprite-module.ts';
import { readPicture } from '../png-module.ts';
import { fieldsOf, readJson, TILESET, type TiledMap, type Tileset } from './format.ts';

// The top bits of a global ID.
const FLIPPED_ACROSS = 0x80000000;
const FLIPPED_DOWN = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;
const WITHOUT_FLAGS = 0x0fffffff;

/** A tile, or a mark, which has no pixels. */
export interface Piece extends Pick<TileKind, 'solid'> {
  readonly name: string;
  readonly pixels?: readonly ArtPixel[];
}

interface Picture {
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

  pieceOf(globalId: number): Piece {
    const solid =
      this.find(globalId).tile?.properties?.find(({ name }) => name.toLowerCase() === 'solid')?.value ?? false;
    const name = this.nameOf(globalId);
    if (solid !== true && solid !== false && solid !== 'top') {
      throw new Error(`The property "solid" of the tile "${name}" must be a bool, or the string top.`);
    }
    return { name, solid, pixels: this.pixelsOf(globalId) };
  }

  private find(globalId: number): { set: Tiles['sets'][number]; id: number; tile?: Tileset['tiles'][number] } {
    const plainId = globalId & WITHOUT_FLAGS;
    const set = this.sets.find(({ firstId }) => firstId <= plainId);
    if (!set) throw new Error(`The map uses the tile ${plainId}, which is in none of its tilesets.`);
    const id = plainId - set.firstId;
    return { set, id, tile: set.tiles.find((tile) => tile.id === id) };
  }

  private pixelsOf(globalId: number): ArtPixel[] {
    const { tilewidth: width, tileheight: height } = this.map;
    const { set, id, tile } = this.find(globalId);
    const image = tile?.image ?? set.image;
    if (image === undefined) throw new Error(`The tile ${id} has no picture.`);
    const picture = this.pictureIn(this.locate(set.folder, image));
    const size = tile?.image ? [picture.width, picture.height] : [set.tilewidth, set.tileheight];
    const isSwapped = (globalId & FLIPPED_DIAGONALLY) !== 0;
    if (size.join() !== (isSwapped ? [height, width] : [width, height]).join()) {
      throw new Error(
        `The tile ${id} of ${basename(image)}, as it is placed, does not fill a cell of ${width}x${height} exactly.`,
      );
    }
    const [left, top] = tile?.image ? [0, 0] : cornerOf(id, set, picture.width);
    if (!(top + size[1] <= picture.height))
      throw new Error(`The map uses the tile ${id}, which is past the end of ${basename(image)}.`);
    return Array.from({ length: width * height }, (_, index) => {
      const [column, row] = [index % width, Math.floor(index / width)];
      const x = globalId & FLIPPED_ACROSS ? width - 1 - column : column;
      const y = globalId & FLIPPED_DOWN ? height - 1 - row : row;
      return picture.pixels[(top + (isSwapped ? x : y)) * picture.width + left + (isSwapped ? y : x)];
    });
  }

  private pictureIn(file: string): Picture {
    const known = this.pictures.get(file);
    if (known) return known;
    try {
      const png = readPicture(file);
      this.pictures.set(file, { width: png.width, height: png.height, pixels: pixelsOf(png) });
    } catch (error) {
      throw new Error(`${basename(file)}: ${(error as Error).message}`);
    }
    return this.pictureIn(file);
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
