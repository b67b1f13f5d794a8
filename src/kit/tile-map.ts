import { checkTileSize } from './level.ts';
import { type Clamped, clamped, type Int, MAX_POSITION, type Position, type u8, type u16 } from './numbers.ts';
import type { Sprite } from './sprite.ts';

/** Which of a map's 16 tiles a cell shows. 0 is empty. */
export type Tile = Int<0, 15>;

/** How many changes a map remembers between two frames. After more, a board looks at the whole map again. */
export const REMEMBERED_CHANGES = 8;

/**
 * A grid of up to 255x255 cells at four bits a cell, drawn by one call to `Screen.tileMap`.
 * It remembers which cells changed, so a board repaints only those.
 */
export class TileMap {
  /** Its width in cells. */
  readonly columns: u8;
  /** Its height in cells. */
  readonly rows: u8;
  /** @internal */
  readonly tiles: readonly Sprite[];
  /** @internal Counts changes. Change n is in slot n % REMEMBERED_CHANGES of the two lists below. */
  revision: u16 = 0;
  /** @internal */
  readonly changedColumns = new Uint8Array(REMEMBERED_CHANGES);
  /** @internal */
  readonly changedRows = new Uint8Array(REMEMBERED_CHANGES);
  private readonly cells: Uint8Array;

  /** `tiles` are the pictures of tiles 1, 2, 3 and so on: up to 15 sprites of one size. A tile without one is not drawn. */
  constructor(columns: number, rows: number, tiles: readonly Sprite[]) {
    if (![columns, rows].every((size) => Number.isInteger(size) && size >= 1 && size <= 255)) {
      throw new Error(`A tile map is 1 to 255 cells each way, but this one is ${columns}x${rows}.`);
    }
    if (tiles.length > 15) throw new Error(`A tile map has at most 15 tiles, but this one has ${tiles.length}.`);
    if (tiles.some((tile) => tile.width !== tiles[0].width || tile.height !== tiles[0].height)) {
      throw new Error('The tiles of a map must all be the same size.');
    }
    if (tiles.length > 0) checkTileSize(tiles[0].width, tiles[0].height);
    this.columns = columns;
    this.rows = rows;
    this.tiles = tiles;
    this.cells = new Uint8Array(Math.ceil((columns * rows) / 2));
  }

  /** The tile in a cell, or 0 outside the map. */
  get(column: Position, row: Position): Tile {
    column = clamped(column, -MAX_POSITION, MAX_POSITION);
    row = clamped(row, -MAX_POSITION, MAX_POSITION);
    if (!this.contains(column, row)) return 0;
    const cell = this.cellAt(column, row);
    const pair = this.cells[cell >> 1];
    return (cell & 1) === 0 ? pair & 15 : pair >> 4;
  }

  /** Changes a cell. Outside the map it does nothing. */
  set(column: Position, row: Position, tile: Tile): void {
    column = clamped(column, -MAX_POSITION, MAX_POSITION);
    row = clamped(row, -MAX_POSITION, MAX_POSITION);
    if (!this.contains(column, row)) return;
    const cell = this.cellAt(column, row);
    const before = this.cells[cell >> 1];
    const after = (cell & 1) === 0 ? (before & 0xf0) | tile : (before & 15) | (tile << 4);
    if (after === before) return;
    this.cells[cell >> 1] = after;
    this.changedColumns[this.revision % REMEMBERED_CHANGES] = column;
    this.changedRows[this.revision % REMEMBERED_CHANGES] = row;
    this.revision = (this.revision + 1) & 0xffff;
  }

  /** Sets every cell. */
  fill(tile: Tile): void {
    this.cells.fill(tile * 0x11);
    this.revision = (this.revision + REMEMBERED_CHANGES + 1) & 0xffff;
  }

  /**
   * Passes over `skipped` empty cells in reading order, and returns the next one as row * columns + column. With too
   * few empty cells it returns columns * rows. It is several times faster than asking `get` for each cell.
   */
  findEmpty(skipped: Clamped<0, 65535>): u16 {
    skipped = clamped(skipped, 0, 65535);
    const count: u16 = this.columns * this.rows;
    for (let index: u16 = 0; index < this.cells.length; index++) {
      const pair = this.cells[index];
      if ((pair & 15) === 0) {
        if (skipped === 0) return index * 2;
        skipped--;
      }
      if (pair < 16) {
        // With an odd number of cells, the spare half of the last byte stands at `count`.
        if (skipped === 0) return index * 2 + 1;
        skipped--;
      }
    }
    return count;
  }

  /** Whether a cell is on the map. */
  contains(column: Position, row: Position): boolean {
    column = clamped(column, -MAX_POSITION, MAX_POSITION);
    row = clamped(row, -MAX_POSITION, MAX_POSITION);
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  private cellAt(column: u8, row: u8): u16 {
    return row * this.columns + column;
  }
}
