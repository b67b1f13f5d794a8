// Finds where a frame can differ from the one before without painting either, by comparing their draw calls in order.
// A pixel that lies in no call that differs was painted by the very same calls in both frames, so it is unchanged.
import { DrawKind, type DrawWatcher } from '../kit/draw-watcher.ts';
import { type Int, type i8, MAX_LENGTH, type u8, type u16 } from '../kit/numbers.ts';
import { type Column, type Raster, type Row, SCREEN_WIDTH, type Span } from '../kit/raster.ts';
import { REMEMBERED_CHANGES, type TileMap } from '../kit/tile-map.ts';
import { isFleeting } from './native.ts';

/** Calls past this many in a frame are repainted every frame. Each costs 11 bytes of RAM on an Uno. */
export const REMEMBERED_CALLS = 20;
/** Shapes that begin further off the screen than this do not fit a remembered call. */
const FURTHEST = -128;

/** Changes are kept by stripes of four columns, so that two far apart on a page do not repaint all between them. */
export const STRIPE_WIDTH = 4;
const STRIPES = SCREEN_WIDTH / STRIPE_WIDTH;
type Stripe = Int<0, 32>;
const PAGES_ABOVE = Uint8Array.from({ length: 9 }, (_, page) => (1 << page) - 1);

export function stripeOf(column: Column): Stripe {
  return column >> 2;
}

/** How many stripes it takes to reach up to a column. */
export function stripesUpTo(right: Column): Stripe {
  return (right + 3) >> 2;
}

/** The pages that some rows lie on, from bit 0. */
function pagesBetween(top: Row, bottom: Row): u8 {
  return PAGES_ABOVE[(bottom + 7) >> 3] ^ PAGES_ABOVE[top >> 3];
}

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
  /** For each stripe of columns, the pages on which it may have changed, from bit 0. */
  readonly dirtyStripes = new Uint8Array(STRIPES);
  /** The pages on which any stripe may have. */
  dirtyPages: u8 = 0;
  /** The pages to repaint from end to end, because not all that is or was drawn on them is remembered. */
  wholePages: u8 = 0;
  // No stripe outside these columns is marked.
  dirtyLeft: Column = 0;
  dirtyRight: Column = 0;
  private readonly calls = Array.from({ length: REMEMBERED_CALLS }, () => new DrawCall());
  private count: u8 = 0;
  private previousCount: u8 = 0;
  /** Repainted whole on the next frame, because what is drawn on them now is not remembered. */
  private forgottenPages: u8 = 0;

  constructor(private readonly raster: Raster) {}

  beginSurvey(): void {
    this.previousCount = this.count;
    this.count = 0;
    this.dirtyStripes.fill(0, stripeOf(this.dirtyLeft), stripesUpTo(this.dirtyRight));
    this.dirtyPages = 0;
    this.dirtyLeft = SCREEN_WIDTH;
    this.dirtyRight = 0;
    this.wholePages = this.forgottenPages;
    this.forgottenPages = 0;
  }

  endSurvey(): void {
    for (let index: u8 = this.count; index < this.previousCount; index++) this.markCall(this.calls[index]);
    this.wholePages |= this.forgottenPages;
  }

  /** The next survey finds that everything has changed. */
  forgetAll(): void {
    this.forgottenPages = 0xff;
  }

  note(kind: DrawKind, x: Span, y: Span, source: unknown, detail: u16): void {
    if (this.count === REMEMBERED_CALLS || x < FURTHEST || y < FURTHEST) {
      this.noteUnknown();
      return;
    }
    const raster = this.raster;
    const ink = raster.shade !== 0 ? 8 + raster.shade : raster.ink === 'white' ? 0 : raster.ink === 'black' ? 1 : 2;
    const style: u8 = kind * 16 + (raster.doubled ? 4 : 0) + ink;
    const call = this.calls[this.count];
    const cornerX: i8 = x;
    const cornerY: i8 = y;
    const hadCall = this.count++ < this.previousCount;
    if (
      hadCall &&
      call.x === cornerX &&
      call.y === cornerY &&
      call.style === style &&
      call.detail === detail &&
      call.source === source &&
      call.left === raster.left &&
      call.top === raster.top &&
      call.right === raster.right &&
      call.bottom === raster.bottom &&
      !isFleeting(source)
    )
      return;
    call.x = cornerX;
    call.y = cornerY;
    call.style = style;
    call.source = source;
    call.detail = detail;
    this.moveBox(call, hadCall);
  }

  /** Marks where a call was and where it is. */
  private moveBox(call: DrawCall, hadBox: boolean): void {
    const raster = this.raster;
    if (hadBox) this.markCall(call);
    call.left = raster.left;
    call.top = raster.top;
    call.right = raster.right;
    call.bottom = raster.bottom;
    this.markBox();
  }

  noteUnknown(): void {
    this.forgottenPages |= pagesBetween(this.raster.top, this.raster.bottom);
  }

  noteChanged(): void {
    this.note(DrawKind.Changed, 0, 0, '', 0);
    this.markBox();
  }

  /** A map's call has its revision as the detail. When only that differs, and by little, just the changed cells are marked. */
  noteTiles(map: TileMap, x: Span, y: Span): void {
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
      if (this.raster.cut(x + Math.min(across, MAX_LENGTH), y + Math.min(down, MAX_LENGTH), tile.width, tile.height))
        this.markBox();
    }
  }

  private markBox(): void {
    this.mark(this.raster.left, this.raster.top, this.raster.right, this.raster.bottom);
  }

  private markCall(call: DrawCall): void {
    this.mark(call.left, call.top, call.right, call.bottom);
  }

  /** Takes a box that is not empty. */
  private mark(left: Column, top: Row, right: Column, bottom: Row): void {
    const pages: u8 = pagesBetween(top, bottom) & ~this.wholePages;
    if (pages === 0) return;
    if (left < this.dirtyLeft) this.dirtyLeft = left;
    if (right > this.dirtyRight) this.dirtyRight = right;
    const end = stripesUpTo(right);
    for (let stripe: Stripe = stripeOf(left); stripe < end; stripe++) this.dirtyStripes[stripe] |= pages;
    this.dirtyPages |= pages;
  }
}
