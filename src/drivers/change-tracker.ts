// Finds where a frame can differ from the one before without painting either, by comparing their draw calls in order.
// A pixel that lies in no call that differs was painted by the very same calls in both frames, so it is unchanged.
import { DrawKind, type DrawWatcher } from '../kit/draw-watcher.ts';
import type { Coord, i8, u8, u16 } from '../kit/numbers.ts';
import { type Column, type Page, type Raster, type Row, SCREEN_WIDTH, type Span } from '../kit/raster.ts';
import { REMEMBERED_CHANGES, type TileMap } from '../kit/tile-map.ts';

/** Calls past this many in a frame are repainted every frame. Each costs 11 bytes of RAM on an Uno. */
export const REMEMBERED_CALLS = 20;
/** Shapes that begin further off the screen than this do not fit a remembered call. */
const FURTHEST = -128;

class DrawCall {
  left: Column = 0;
  top: Row = 0;
  right: Column = 0;
  bottom: Row = 0;
  x: i8 = 0;
  y: i8 = 0;
  /** The kind, the ink and the doubling. */
  style: u8 = 0;
  source: unknown = '';
  detail: u16 = 0;
}

export class ChangeTracker implements DrawWatcher {
  /** Each page's columns that may have changed run from here up to `dirtyRight`, which is 0 when there are none. */
  readonly dirtyLeft = new Uint8Array(8).fill(SCREEN_WIDTH);
  readonly dirtyRight = new Uint8Array(8);
  private readonly calls = Array.from({ length: REMEMBERED_CALLS }, () => new DrawCall());
  private count: u8 = 0;
  private previousCount: u8 = 0;
  // One box round the calls that were not remembered, to be repainted on the next frame too.
  private spillLeft: Column = SCREEN_WIDTH;
  private spillTop: Row = 64;
  private spillRight: Column = 0;
  private spillBottom: Row = 0;

  constructor(private readonly raster: Raster) {}

  beginSurvey(): void {
    this.previousCount = this.count;
    this.count = 0;
    this.mark(this.spillLeft, this.spillTop, this.spillRight, this.spillBottom);
    this.spillLeft = SCREEN_WIDTH;
    this.spillTop = 64;
    this.spillRight = 0;
    this.spillBottom = 0;
  }

  endSurvey(): void {
    for (let index: u8 = this.count; index < this.previousCount; index++) this.markCall(this.calls[index]);
  }

  markAll(): void {
    this.mark(0, 0, SCREEN_WIDTH, 64);
  }

  markClean(page: Page): void {
    this.dirtyLeft[page] = SCREEN_WIDTH;
    this.dirtyRight[page] = 0;
  }

  note(kind: DrawKind, x: Span, y: Span, source: unknown, detail: u16): void {
    if (this.count === REMEMBERED_CALLS || x < FURTHEST || y < FURTHEST) {
      this.noteUnknown();
      return;
    }
    const raster = this.raster;
    const call = this.calls[this.count];
    const style: u8 =
      kind * 8 + (raster.doubled ? 4 : 0) + (raster.ink === 'white' ? 0 : raster.ink === 'black' ? 1 : 2);
    const existed = this.count < this.previousCount;
    this.count++;
    if (existed) {
      const isSameShape = call.x === x && call.y === y && call.style === style && call.source === source;
      const isSameBox =
        call.left === raster.left &&
        call.top === raster.top &&
        call.right === raster.right &&
        call.bottom === raster.bottom;
      if (isSameShape && isSameBox && call.detail === detail) return;
      this.markCall(call);
    }
    call.left = raster.left;
    call.top = raster.top;
    call.right = raster.right;
    call.bottom = raster.bottom;
    call.x = x;
    call.y = y;
    call.style = style;
    call.source = source;
    call.detail = detail;
    this.markCall(call);
  }

  noteUnknown(): void {
    const raster = this.raster;
    this.markBox();
    this.spillLeft = Math.min(this.spillLeft, raster.left);
    this.spillTop = Math.min(this.spillTop, raster.top);
    this.spillRight = Math.max(this.spillRight, raster.right);
    this.spillBottom = Math.max(this.spillBottom, raster.bottom);
  }

  /** A map's call has its revision as the detail. When only that differs, and by little, just the changed cells are marked. */
  noteTiles(map: TileMap, x: Coord, y: Coord): void {
    let revision: u16 = map.revision;
    if (this.count < this.previousCount) {
      const call = this.calls[this.count];
      const isRecent = ((map.revision - call.detail) & 0xffff) <= REMEMBERED_CHANGES;
      // At this place `note` is sure to take this call for the map's, and it marks all of it if it was another's.
      if (call.x === x && call.y === y && isRecent) {
        revision = call.detail;
        call.detail = map.revision;
      }
    }
    this.note(DrawKind.Tiles, x, y, map, map.revision);
    const tile = map.tiles[0];
    for (; revision !== map.revision; revision = (revision + 1) & 0xffff) {
      const across: u16 = map.changedColumns[revision % REMEMBERED_CHANGES] * tile.width;
      const down: u16 = map.changedRows[revision % REMEMBERED_CHANGES] * tile.height;
      if (this.raster.cut(x + Math.min(across, 1023), y + Math.min(down, 1023), tile.width, tile.height))
        this.markBox();
    }
  }

  private markBox(): void {
    this.mark(this.raster.left, this.raster.top, this.raster.right, this.raster.bottom);
  }

  private markCall(call: DrawCall): void {
    this.mark(call.left, call.top, call.right, call.bottom);
  }

  private mark(left: Column, top: Row, right: Column, bottom: Row): void {
    for (let page: Page = top >> 3; page * 8 < bottom; page++) {
      if (left < this.dirtyLeft[page]) this.dirtyLeft[page] = left;
      if (right > this.dirtyRight[page]) this.dirtyRight[page] = right;
    }
  }
}
