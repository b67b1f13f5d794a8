import { type Box, firstPixel, lastPixel, startBefore, sum } from './box.ts';
import { type Level, Solidity } from './level.ts';
import { clamped, type Int, type i16, MAX_POSITION, type Position, type u8, type u16 } from './numbers.ts';
import type { Raster, Span } from './raster.ts';

const MAX_CHANGES = 255;
/** Comes after every cell. */
const NO_CELL = 0xffff;

/** A level in play: it keeps the few cells that have changed, and moves boxes among the solid ones. */
export class World {
  /** @internal Counts changes, so that a board knows when to repaint. */
  revision: u16 = 0;
  /** @internal Like the level's, and widened by changes. A board need not repaint the rest when the view moves. */
  shownTop: Int<0, 16000>;
  /** @internal */
  shownBottom: Int<0, 16000>;
  private loaded: Level;
  /** The cells that differ from the level's, in rising order and ended by NO_CELL, and their tiles. */
  private readonly changedCells: Uint16Array;
  private readonly changedTiles: Uint8Array;
  private changeCount: u8 = 0;

  /** Up to `changes` cells may differ from the level's at a time. Each costs a board three bytes of RAM. */
  constructor(level: Level, changes = 32) {
    if (!level?.tiles)
      throw new Error('A world takes a level: one from level(art, tiles), or a Tiled map saved as .tmj.');
    if (!Number.isInteger(changes) || changes < 0 || changes > MAX_CHANGES) {
      throw new Error(`A world has room for 0 to ${MAX_CHANGES} changed cells, not ${changes}.`);
    }
    this.loaded = level;
    this.shownTop = level.shownTop;
    this.shownBottom = level.shownBottom;
    this.changedCells = new Uint16Array(changes + 1).fill(NO_CELL);
    this.changedTiles = new Uint8Array(changes);
  }

  /** The level that it began from. `load` changes it. */
  get level(): Level {
    return this.loaded;
  }

  /** Begins this level, or the same one again, with nothing changed. */
  load(level: Level): void {
    this.loaded = level;
    this.shownTop = level.shownTop;
    this.shownBottom = level.shownBottom;
    this.changeCount = 0;
    this.changedCells[0] = NO_CELL;
    this.revision = (this.revision + 1) & 0xffff;
  }

  /** The tile in a cell, such as '#'. An empty cell, and one outside the level, gives '.'. */
  get(column: Position, row: Position): string {
    column = clamped(column, -MAX_POSITION, MAX_POSITION);
    row = clamped(row, -MAX_POSITION, MAX_POSITION);
    return this.loaded.tiles.names[this.tileIn(column, row)];
  }

  /** Changes a cell to one of the level's tiles, or to '.'. Outside the level it does nothing. */
  set(column: Position, row: Position, tile: string): void {
    column = clamped(column, -MAX_POSITION, MAX_POSITION);
    row = clamped(row, -MAX_POSITION, MAX_POSITION);
    const number = this.loaded.tiles.names.indexOf(tile);
    if (number < 0) throw new Error('This level has no such tile.');
    if (this.contains(column, row)) this.change(column, row, number);
  }

  /** Whether any part of a box is in a cell with this tile. */
  touches(box: Readonly<Box>, tile: string): boolean {
    return this.countUnder(box, tile, false) > 0;
  }

  /** Takes this tile from each cell that a box touches, which leaves what is `under` it, and returns how many there were. */
  take(box: Readonly<Box>, tile: string): number {
    return this.countUnder(box, tile, true);
  }

  /** Moves a box to the right, or to the left for a negative distance. Returns whether a solid tile stopped it. */
  moveX(box: Box, distance: number): boolean {
    const { width, height } = this.loaded.tiles;
    const top = cellOf(firstPixel(box.y), height);
    const bottom = cellOf(lastPixel(box.y, box.height), height);
    const step = distance > 0 ? 1 : -1;
    let column: i16 = frontCell(box.x, box.width, step, width);
    box.x = sum(box.x, distance);
    for (const last = frontCell(box.x, box.width, step, width); step > 0 ? column < last : column > last; ) {
      column += step;
      if (!this.isBlocked(column, top, column, bottom, Solidity.All)) continue;
      box.x = step > 0 ? startBefore(column * width, box.width) : (column + 1) * width;
      return true;
    }
    return false;
  }

  /** Moves a box down, or up for a negative distance. Returns whether a solid tile stopped it. */
  moveY(box: Box, distance: number): boolean {
    const { width, height } = this.loaded.tiles;
    const left = cellOf(firstPixel(box.x), width);
    const right = cellOf(lastPixel(box.x, box.width), width);
    const step = distance > 0 ? 1 : -1;
    let row: i16 = frontCell(box.y, box.height, step, height);
    box.y = sum(box.y, distance);
    for (const last = frontCell(box.y, box.height, step, height); step > 0 ? row < last : row > last; ) {
      row += step;
      if (!this.isBlocked(left, row, right, row, step > 0 ? Solidity.Top : Solidity.All)) continue;
      box.y = step > 0 ? startBefore(row * height, box.height) : (row + 1) * height;
      return true;
    }
    return false;
  }

  /** @internal Paints the raster's box, with the level's top left corner at (x, y). */
  paint(raster: Raster, x: Span, y: Span): void {
    const level = this.loaded;
    const { width, height, pictures } = level.tiles;
    const { right, bottom } = raster;
    const hiddenAcross: u16 = raster.left - x;
    const hiddenDown: u16 = raster.top - y;
    const firstColumn: u16 = Math.trunc(hiddenAcross / width);
    const firstRow: u16 = Math.trunc(hiddenDown / height);
    let rowStart: u16 = firstRow * level.columns + firstColumn;
    for (let tileY: Int<-255, 319> = y + firstRow * height; tileY < bottom; tileY += height) {
      let cell: u16 = rowStart;
      let change: u8 = this.changeFrom(cell);
      for (let tileX: Int<-255, 383> = x + firstColumn * width; tileX < right; tileX += width) {
        let tile: u8 = level.tileAt(cell);
        if (this.changedCells[change] === cell) {
          tile = this.changedTiles[change];
          change++;
        }
        cell++;
        if (tile === 0 || pictures[tile].width === 0) continue;
        if (raster.cut(tileX, tileY, width, height)) raster.paintSprite(pictures[tile], tileX, tileY);
      }
      rowStart += level.columns;
    }
  }

  private contains(column: i16, row: i16): boolean {
    return column >= 0 && row >= 0 && column < this.loaded.columns && row < this.loaded.rows;
  }

  private tileIn(column: i16, row: i16): u8 {
    if (!this.contains(column, row)) return 0;
    const cell: u16 = row * this.loaded.columns + column;
    const change = this.changeFrom(cell);
    return this.changedCells[change] === cell ? this.changedTiles[change] : this.loaded.tileAt(cell);
  }

  /** The place in the list of the first change that is not before this cell. */
  private changeFrom(cell: u16): u8 {
    let low: u8 = 0;
    let high: u8 = this.changeCount;
    while (low < high) {
      const middle: u8 = (low + high) >> 1;
      if (this.changedCells[middle] < cell) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private change(column: u16, row: u16, tile: u8): void {
    const cell: u16 = row * this.loaded.columns + column;
    const place = this.changeFrom(cell);
    const isListed = this.changedCells[place] === cell;
    const original = this.loaded.tileAt(cell);
    if (tile === (isListed ? this.changedTiles[place] : original)) return;
    if (tile === original) this.forget(place);
    else if (isListed) this.changedTiles[place] = tile;
    else this.insert(place, cell, tile);
    this.changedCells[this.changeCount] = NO_CELL;
    this.revision = (this.revision + 1) & 0xffff;
    const { pictures, height } = this.loaded.tiles;
    if (pictures[tile].width === 0) return;
    const top: Int<0, 16000> = row * height;
    if (top < this.shownTop) this.shownTop = top;
    if (top >= this.shownBottom) this.shownBottom = top + height;
  }

  private insert(place: u8, cell: u16, tile: u8): void {
    if (this.changeCount === this.changedTiles.length)
      throw new Error('Too many changed cells. new World(level, 255) has the most room.');
    for (let index: u8 = this.changeCount; index > place; index--) this.moveChange(index - 1, index);
    this.changedCells[place] = cell;
    this.changedTiles[place] = tile;
    this.changeCount++;
  }

  private forget(place: u8): void {
    this.changeCount--;
    for (let index: u8 = place; index < this.changeCount; index++) this.moveChange(index + 1, index);
  }

  private moveChange(from: u8, to: u8): void {
    this.changedCells[to] = this.changedCells[from];
    this.changedTiles[to] = this.changedTiles[from];
  }

  private isBlocked(left: i16, top: i16, right: i16, bottom: i16, least: Solidity): boolean {
    for (let row: i16 = top; row <= bottom; row++) {
      for (let column: i16 = left; column <= right; column++) {
        if (this.loaded.tiles.solidities[this.tileIn(column, row)] >= least) return true;
      }
    }
    return false;
  }

  private countUnder(box: Readonly<Box>, tile: string, takes: boolean): u16 {
    const { tiles } = this.loaded;
    const { width, height } = tiles;
    const left = Math.max(cellOf(firstPixel(box.x), width), 0);
    const right = Math.min(cellOf(lastPixel(box.x, box.width), width), this.loaded.columns - 1);
    const bottom = Math.min(cellOf(lastPixel(box.y, box.height), height), this.loaded.rows - 1);
    let count: u16 = 0;
    for (let row: i16 = Math.max(cellOf(firstPixel(box.y), height), 0); row <= bottom; row++) {
      for (let column: i16 = left; column <= right; column++) {
        const rest = tiles.without(this.tileIn(column, row), tile);
        if (rest < 0) continue;
        count++;
        if (takes) this.change(column, row, rest);
      }
    }
    return count;
  }
}

function cellOf(pixel: Span, cellSize: Int<1, 255>): Span {
  return Math.floor(pixel / cellSize);
}

/** The cell at the front of something that moves forwards (1) or backwards (-1). */
function frontCell(start: number, size: number, step: number, cellSize: Int<1, 255>): Span {
  return cellOf(step > 0 ? lastPixel(start, size) : firstPixel(start), cellSize);
}
