// Making levels. A level never changes, so it stays in a board's flash; world.ts keeps what play does to it.
import type { Int, u8, u16 } from './numbers.ts';
import type { Point } from './polygons.ts';
import { rowsOf, type Sprite } from './sprite.ts';

/** What a character of a level stands for. */
export interface TileKind {
  /** Without one, the tile is not seen, which suits a mark for where something starts. */
  readonly sprite?: Sprite;
  /** Whether it stops a box. 'top' stops only one that comes down on it. */
  readonly solid?: boolean | 'top';
  /** What it is called in place of its character, so that several pictures can count as one thing. */
  readonly name?: string;
  /** What `take` leaves in its place, such as the floor under a coin. Without it the cell becomes empty. */
  readonly under?: TileKind;
  /** @internal For a cell of several layers: the name of each, and the key of the tile that is left without it. */
  readonly layers?: readonly (readonly [name: string, rest: string])[];
}

/** The name of a cell with nothing in it. */
export const EMPTY = '.';

export enum Solidity {
  None,
  Top,
  All,
}

export const MAX_KINDS = 255;
const MAX_CELLS = 32767;
const MAX_PIXELS = 16000;
const MAX_TILE_SIZE = 255;
/** Where the cells have only the first so many kinds, the empty one included, two share a byte. */
const MOST_PACKED_KINDS = 16;

const NO_PICTURE: Sprite = { width: 0, height: 0, lit: new Uint8Array(0), dark: new Uint8Array(0) };

type Legend = Readonly<Record<string, TileKind>>;
type NamedKind = TileKind & { readonly name: string };

/** A legend as lists by tile number, of which 0 is empty. */
class TileSet {
  readonly names: readonly string[];
  readonly pictures: readonly Sprite[];
  readonly solidities: readonly Solidity[];
  readonly unders: Uint8Array;
  readonly width: Int<1, 255>;
  readonly height: Int<1, 255>;
  /** The `layers` of all kinds in a row, and where those of each kind begin. */
  private readonly layerNames: readonly string[];
  private readonly layerRests: Uint8Array;
  private readonly layerStarts: Uint16Array;

  constructor(legend: Legend) {
    const entries = Object.entries(legend);
    checkKindCount(entries.length);
    for (const [key, kind] of entries) checkKind(key, kind);
    const kinds = [
      { name: EMPTY },
      ...entries.map(([key, kind]) => ({ ...kind, name: kind.name ?? key })),
    ] as NamedKind[];
    const unders: number[] = [];
    // The list grows while it is read, by what lies under a tile and is no tile of the legend.
    for (const { under } of kinds) {
      const key = entries.find(([, kind]) => kind === under)?.[0];
      unders.push(under ? placeAmong(kinds, { ...under, name: under.name ?? key ?? EMPTY }) : 0);
    }
    const { width, height } = checkSizes(kinds);
    this.names = kinds.map(({ name }) => name);
    this.pictures = kinds.map(({ sprite }) => (sprite && !isClear(sprite) ? sprite : NO_PICTURE));
    this.solidities = kinds.map(({ solid }) => (solid === 'top' ? Solidity.Top : solid ? Solidity.All : Solidity.None));
    this.unders = Uint8Array.from(unders);
    this.width = width;
    this.height = height;
    const keys = [EMPTY, ...Object.keys(legend)];
    const layers = kinds.flatMap((kind) => kind.layers ?? []);
    const starts = [0];
    for (const [index, kind] of kinds.entries()) starts.push(starts[index] + (kind.layers?.length ?? 0));
    this.layerNames = layers.map(([name]) => name);
    this.layerRests = Uint8Array.from(layers, ([, rest]) => keys.indexOf(rest));
    this.layerStarts = Uint16Array.from(starts);
  }

  /** The kind that is left when a tile is taken from this one, or -1 where it has no such tile. */
  without(kind: u8, tile: string): Int<-1, 255> {
    if (this.layerNames.length > 0) {
      for (let at: u16 = this.layerStarts[kind]; at < this.layerStarts[kind + 1]; at++) {
        if (this.layerNames[at] === tile) return this.layerRests[at];
      }
    }
    return this.names[kind] === tile ? this.unders[kind] : -1;
  }
}

function isClear({ lit, dark }: Sprite): boolean {
  return ![...lit, ...dark].some((byte) => byte !== 0);
}

/** Adds the kind unless the list has its like. */
function placeAmong(kinds: NamedKind[], kind: NamedKind): number {
  const place = kinds.findIndex((each) => isAlike(each, kind));
  if (place >= 0) return place;
  checkKindCount(kinds.length);
  return kinds.push(kind) - 1;
}

function isAlike(a?: TileKind, b?: TileKind): boolean {
  if (a === b || !a || !b) return a === b;
  const pixelsOf = ({ sprite }: TileKind): string => `${sprite?.lit} ${sprite?.dark}`;
  const isAsSolid = (a.solid ?? false) === (b.solid ?? false);
  return a.name === b.name && isAsSolid && pixelsOf(a) === pixelsOf(b) && isAlike(a.under, b.under);
}

/** Levels with the same legend share its lists. */
const TILE_SETS = new WeakMap<Legend, TileSet>();

/** A map of tiles that never changes. Make one with `level`, and play it in a `World`. */
export class Level {
  /** Its width in cells. */
  readonly columns: Int<1, 16000>;
  /** Its height in cells. */
  readonly rows: Int<1, 16000>;
  /** In pixels. */
  readonly width: Int<1, 16000>;
  /** In pixels. */
  readonly height: Int<1, 16000>;
  /** @internal */
  readonly tiles: TileSet;
  /** @internal In pixels. No tile shows above the first, or from the second down. */
  readonly shownTop: Int<0, 16000>;
  /** @internal */
  readonly shownBottom: Int<0, 16000>;
  private readonly isPacked: boolean;
  private readonly cells: Uint8Array;

  /** @internal */
  constructor(rows: readonly (readonly string[])[], legend: Legend) {
    this.tiles = TILE_SETS.get(legend) ?? new TileSet(legend);
    TILE_SETS.set(legend, this.tiles);
    this.columns = rows[0]?.length ?? 0;
    this.rows = rows.length;
    this.width = this.columns * this.tiles.width;
    this.height = this.rows * this.tiles.height;
    checkLevelSize(this);
    const keys = [EMPTY, ...Object.keys(legend)];
    const cells = rows.flatMap((row, index) => tilesOfRow(row, index, this.columns, keys));
    const shows = (tile: number): boolean => this.tiles.pictures[tile].width > 0;
    const rowOf = (cell: number): number => Math.floor(cell / this.columns);
    this.shownTop = cells.some(shows) ? rowOf(cells.findIndex(shows)) * this.tiles.height : this.height;
    this.shownBottom = (rowOf(cells.findLastIndex(shows)) + 1) * this.tiles.height;
    this.isPacked = cells.every((tile) => tile < MOST_PACKED_KINDS);
    const pairs = cells.flatMap((tile, cell) => (cell % 2 === 0 ? tile | ((cells[cell + 1] ?? 0) << 4) : []));
    this.cells = Uint8Array.from(this.isPacked ? pairs : cells);
  }

  /** The top left corner in pixels of each cell with this tile, even under another, in reading order. Call it at set-up. */
  find(tile: string): Point[] {
    const { tiles } = this;
    const { names, unders, width, height } = tiles;
    if (!names.includes(tile))
      throw new Error(`This level has no tile "${tile}". Its tiles are: ${[...new Set(names)].join(' ')}`);
    const places: Point[] = [];
    for (let cell: u16 = 0; cell < this.columns * this.rows; cell++) {
      let kind: u8 = this.tileAt(cell);
      while (tiles.without(kind, tile) < 0 && unders[kind] > 0) kind = unders[kind];
      if (tiles.without(kind, tile) >= 0)
        places.push({ x: (cell % this.columns) * width, y: Math.floor(cell / this.columns) * height });
    }
    return places;
  }

  /** @internal Cells count in reading order. */
  tileAt(cell: u16): u8 {
    if (!this.isPacked) return this.cells[cell];
    const pair = this.cells[cell >> 1];
    return (cell & 1) === 0 ? pair & 15 : pair >> 4;
  }
}

/**
 * Makes a level at set-up from ASCII art, a character a cell, in which `.` is empty and `tiles` says what the others
 * are. It also takes a list of rows, each a string or, for tiles with longer names, a list of names.
 */
export function level(art: string | readonly (string | readonly string[])[], tiles: Legend): Level {
  if (!tiles) throw new Error("A level needs its tiles, as in level(art, { '#': { sprite: ROCK, solid: true } }).");
  const rows = (typeof art === 'string' ? rowsOf(art) : art).map((row) => [...row].map(String));
  return new Level(rows, tiles);
}

function checkKindCount(count: number): void {
  if (count > MAX_KINDS) throw new Error(`A level has at most ${MAX_KINDS} kinds of tile, not ${count}.`);
}

export function checkTileSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_TILE_SIZE)
    throw new Error(`A tile is at most 255x255 pixels, not ${width}x${height}.`);
}

function checkKind(key: string, kind: TileKind): void {
  if (key === EMPTY) throw new Error('In a level "." is always empty. Choose another character for this tile.');
  if (typeof kind !== 'object' || 'lit' in kind)
    throw new Error(`The tile "${key}" is a bare sprite. Write { sprite: … }, and add solid: true for a wall.`);
  if (kind.sprite && !kind.sprite.lit)
    throw new Error(`The sprite of the tile "${key}" is not one sprite. Use sprite(art), or one item of frames(art).`);
  if (kind.under && (typeof kind.under !== 'object' || 'lit' in kind.under))
    throw new Error(`What is under the tile "${key}" must be a tile too, as in under: { sprite: FLOOR }.`);
}

/** Returns a sprite of the tiles' size. */
function checkSizes(kinds: readonly NamedKind[]): Sprite {
  const seen = kinds.flatMap(({ name, sprite }) => (sprite ? [{ name, sprite }] : []));
  if (seen.length === 0) throw new Error('A level needs a tile with a sprite, which gives the size of its cells.');
  const { width, height } = seen[0].sprite;
  const odd = seen.find(({ sprite }) => sprite.width !== width || sprite.height !== height);
  if (odd) {
    throw new Error(
      `The tiles of a level are all one size, but "${seen[0].name}" is ${width}x${height} and "${odd.name}" is ${odd.sprite.width}x${odd.sprite.height}.`,
    );
  }
  checkTileSize(width, height);
  return seen[0].sprite;
}

export function checkLevelSize({
  columns,
  rows,
  width,
  height,
}: Pick<Level, 'columns' | 'rows' | 'width' | 'height'>): void {
  if (columns * rows >= 1 && columns * rows <= MAX_CELLS && Math.max(width, height) <= MAX_PIXELS) return;
  throw new Error(
    `A level has 1 to ${MAX_CELLS} cells and at most ${MAX_PIXELS} pixels each way, but this one has ${columns}x${rows} cells and ${width}x${height} pixels.`,
  );
}

function tilesOfRow(row: readonly string[], index: number, columns: number, names: readonly string[]): number[] {
  const tiles = row.map((name) => names.indexOf(name));
  const stray = tiles.indexOf(-1);
  if (stray >= 0) {
    throw new Error(
      `Row ${index + 1} of this level has "${row[stray]}" in column ${stray + 1}, which is none of its tiles: ${names.join(' ')}`,
    );
  }
  if (row.length !== columns)
    throw new Error(`Row ${index + 1} of this level is ${row.length} long and row 1 is ${columns}. Pad with dots.`);
  return tiles;
}
