import type { u16 } from './numbers.ts';
import type { Span } from './raster.ts';
import type { TileMap } from './tile-map.ts';

export enum DrawKind {
  Fill,
  Frame,
  RisingLine,
  FallingLine,
  Ring,
  Disc,
  Sprite,
  Text,
  Number,
  Tiles,
  World,
  /** These two say more of the call that is noted next. */
  FarPlace,
  Font,
  /** Stands for any call that `noteChanged` hears of. */
  Changed,
}

/**
 * Hears of a frame's draw calls in place of their being painted, so that a board can work out what has changed.
 * Two calls paint the same pixels when these arguments and the raster's box, ink, shade and doubling are the same.
 */
export interface DrawWatcher {
  /** (x, y) is the top left corner of the shape before it was cut. */
  note(kind: DrawKind, x: Span, y: Span, source: unknown, detail: u16): void;
  /** A call that cannot be described in so few bytes, and must count as changed. */
  noteUnknown(): void;
  /** Like `noteUnknown`, but its box takes a place among the remembered calls, so that only the box is repainted. */
  noteChanged(): void;
  noteTiles(map: TileMap, x: Span, y: Span): void;
}

/** For screens that are painted whole. */
export class NoWatcher implements DrawWatcher {
  note(): void {}
  noteUnknown(): void {}
  noteChanged(): void {}
  noteTiles(): void {}
}
