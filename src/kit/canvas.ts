// The half of `Screen` that draws shapes, sprites and maps. screen.ts adds text.
import { DrawKind, type DrawWatcher, NoWatcher } from './draw-watcher.ts';
import type { Clamped, Coord, FarPosition, Int, i16, Length, Position, u8, u16 } from './numbers.ts';
import { clamped, MAX_FAR_POSITION, MAX_LENGTH, MAX_POSITION } from './numbers.ts';
import { type Point, Polygons } from './polygons.ts';
import { type Column, type Fill, type Ink, type Page, Raster, type Row, SCREEN_WIDTH, type Span } from './raster.ts';
import { LONGEST_LINE, MAX_RADIUS, paintCircle, paintLine } from './shapes.ts';
import type { Sprite } from './sprite.ts';
import type { TileMap } from './tile-map.ts';
import type { World } from './world.ts';

/** Large draws every pixel as 2x2. Small text takes 6x10 pixels a character, of which a capital fills 5x7. */
export type Size = 'small' | 'large';

/** Any number of pixels. It is rounded down. */
type Radius = Clamped<-8000, 8000>;
/** It stops short of a `FarPosition`, so that what lies further off than that is never in view. */
type CameraPosition = Clamped<-999000000, 999000000>;
const MAX_CAMERA_POSITION = 999_000_000;

/** Stands in where a draw call has no sprite or string to be known by. */
export const NO_SOURCE = '';

export class Canvas {
  /** Always 128. */
  readonly width: u8 = SCREEN_WIDTH;
  /** 64, or 32 on a half-height panel. */
  readonly height: Row;
  /** @internal */
  readonly raster: Raster;
  /** @internal */
  inverted = false;
  /** @internal */
  protected readonly watcher: DrawWatcher;
  /** @internal */
  protected isSurvey = false;
  private readonly polygons = new Polygons();
  private bandLeft: Column = 0;
  private bandTop: Row = 0;
  private bandRight: Column = 0;
  private bandBottom: Row = 0;
  private cameraX = 0;
  private cameraY = 0;

  /** @internal */
  constructor(height: number, raster = new Raster(height / 8), watcher: DrawWatcher = new NoWatcher()) {
    this.height = height;
    this.raster = raster;
    this.watcher = watcher;
  }

  /** Shows the point (x, y) at the top left for all that is drawn from now on. `camera(0, 0)` goes back, to draw a score. */
  camera(x: CameraPosition, y: CameraPosition): void {
    this.cameraX = clamped(x, -MAX_CAMERA_POSITION, MAX_CAMERA_POSITION);
    this.cameraY = clamped(y, -MAX_CAMERA_POSITION, MAX_CAMERA_POSITION);
  }

  /** Keeps what is drawn from now on inside a rectangle of the screen, until `unclip`, another `clip` or the end of the frame. */
  clip(x: Position, y: Position, width: Length, height: Length): void {
    x = clamped(x, -MAX_POSITION, MAX_POSITION);
    y = clamped(y, -MAX_POSITION, MAX_POSITION);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    const raster = this.raster;
    this.unclip();
    if (raster.cut(x, y, width, height)) {
      raster.limitLeft = raster.left;
      raster.limitTop = raster.top;
      raster.limitRight = raster.right;
      raster.limitBottom = raster.bottom;
    } else {
      raster.limitBottom = 0;
    }
  }

  /** Lets drawing reach the whole screen again. */
  unclip(): void {
    const raster = this.raster;
    raster.limitLeft = this.bandLeft;
    raster.limitTop = this.bandTop;
    raster.limitRight = this.bandRight;
    raster.limitBottom = this.bandBottom;
  }

  /** Shows this whole frame as a negative. A panel does that in one command, so it costs nothing. */
  invert(): void {
    this.inverted = true;
  }

  /** One pixel. */
  pixel(x: FarPosition, y: FarPosition, ink: Ink = 'white'): void {
    this.fillRect(x, y, 1, 1, ink);
  }

  /** A solid rectangle with its top left corner at (x, y). A width or height under 1 draws nothing. */
  fillRect(x: FarPosition, y: FarPosition, width: Length, height: Length, ink: Fill = 'white'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    this.useFill(ink);
    if (this.raster.cut(x, y, width, height) && this.paints(DrawKind.Fill, 0, 0, NO_SOURCE, 0)) this.raster.fillBox();
  }

  /** The one-pixel edge of the rectangle that `fillRect` would draw. */
  rect(x: FarPosition, y: FarPosition, width: Length, height: Length, ink: Ink = 'white'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    width = clamped(width, -MAX_LENGTH, MAX_LENGTH);
    height = clamped(height, -MAX_LENGTH, MAX_LENGTH);
    const raster = this.raster;
    this.usePen(ink, false);
    if (!raster.cut(x, y, width, height) || !this.paintsShape(DrawKind.Frame, x, y, width, height)) return;
    // A frame round the field is mostly drawn into a band that lies wholly inside it.
    if (raster.left > x && raster.top > y && raster.right < x + width && raster.bottom < y + height) return;
    raster.fillRect(x, y, width, 1);
    if (height > 1) raster.fillRect(x, y + height - 1, width, 1);
    raster.fillRect(x, y + 1, 1, height - 2);
    if (width > 1) raster.fillRect(x + width - 1, y + 1, 1, height - 2);
  }

  /** A line that includes both ends. */
  line(x1: FarPosition, y1: FarPosition, x2: FarPosition, y2: FarPosition, ink: Ink = 'white'): void {
    x1 = shifted(x1, this.cameraX);
    y1 = shifted(y1, this.cameraY);
    x2 = shifted(x2, this.cameraX);
    y2 = shifted(y2, this.cameraY);
    // The outer quarter of a line this long is off the screen.
    while (Math.abs(x2 - x1) > LONGEST_LINE || Math.abs(y2 - y1) > LONGEST_LINE) {
      const quarterAcross = (x2 - x1 + 2) >> 2;
      const quarterDown = (y2 - y1 + 2) >> 2;
      if (Math.max(Math.abs(x1), Math.abs(y1)) > Math.max(Math.abs(x2), Math.abs(y2))) {
        x1 = stepped(x1, quarterAcross);
        y1 = stepped(y1, quarterDown);
      } else {
        x2 = stepped(x2, -quarterAcross);
        y2 = stepped(y2, -quarterDown);
      }
    }
    const x = Math.min(x1, x2);
    const top = Math.min(y1, y2);
    if (Math.abs(x) > MAX_POSITION || Math.abs(top) > MAX_POSITION) return;
    const startY = x1 <= x2 ? y1 : y2;
    const across: Span = Math.abs(x2 - x1);
    const down: Span = x1 <= x2 ? y2 - y1 : y1 - y2;
    const height = Math.abs(down) + 1;
    this.usePen(ink, false);
    if (!this.raster.cut(x, top, across + 1, height)) return;
    if (!this.paintsShape(down < 0 ? DrawKind.RisingLine : DrawKind.FallingLine, x, top, across + 1, height)) return;
    if (across === 0 || down === 0) this.raster.fillBox();
    else paintLine(this.raster, x, startY, across, down);
  }

  /** A ring round (x, y), 2 * radius + 1 pixels across. */
  circle(x: FarPosition, y: FarPosition, radius: Radius, ink: Ink = 'white'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    radius = clamped(radius, -MAX_RADIUS, MAX_RADIUS);
    this.round(DrawKind.Ring, x, y, radius, ink);
  }

  /** The same as `circle`, but solid. */
  fillCircle(x: FarPosition, y: FarPosition, radius: Radius, ink: Fill = 'white'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    radius = clamped(radius, -MAX_RADIUS, MAX_RADIUS);
    this.round(DrawKind.Disc, x, y, radius, ink);
  }

  /** The three sides of a triangle. */
  triangle(
    x1: FarPosition,
    y1: FarPosition,
    x2: FarPosition,
    y2: FarPosition,
    x3: FarPosition,
    y3: FarPosition,
    ink: Ink = 'white',
  ): void {
    this.polygon(this.polygons.triangle(x1, y1, x2, y2, x3, y3), 0, 0, ink);
  }

  /** The same as `triangle`, but solid. */
  fillTriangle(
    x1: FarPosition,
    y1: FarPosition,
    x2: FarPosition,
    y2: FarPosition,
    x3: FarPosition,
    y3: FarPosition,
    ink: Fill = 'white',
  ): void {
    this.fillPolygon(this.polygons.triangle(x1, y1, x2, y2, x3, y3), 0, 0, ink);
  }

  /** Lines from each point to the next, and from the last to the first, all moved by (x, y). */
  polygon(points: readonly Point[], x: FarPosition = 0, y: FarPosition = 0, ink: Ink = 'white'): void {
    this.useFill(ink);
    this.joinUp(points, shifted(x, this.cameraX), shifted(y, this.cameraY), false);
  }

  /** The same as `polygon`, but solid. Where it lies over itself twice, it has a hole. */
  fillPolygon(points: readonly Point[], x: FarPosition = 0, y: FarPosition = 0, ink: Fill = 'white'): void {
    this.useFill(ink);
    this.joinUp(points, shifted(x, this.cameraX), shifted(y, this.cameraY), true);
  }

  /** A sprite with its top left corner at (x, y). In 'black' ink it erases its shape. A large sprite has 2x2 pixels. */
  sprite(sprite: Sprite, x: FarPosition, y: FarPosition, ink: Ink = 'white', size: Size = 'small'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    const raster = this.raster;
    this.usePen(ink, size === 'large');
    if (!raster.cut(x, y, this.scaled(sprite.width), this.scaled(sprite.height))) return;
    if (this.paints(DrawKind.Sprite, x, y, sprite, 0)) raster.paintSprite(sprite, x, y);
  }

  /** Like `sprite`, with left and right swapped when `flipX` is true, and upside down when `flipY` is. */
  flippedSprite(sprite: Sprite, x: FarPosition, y: FarPosition, flipX = true, flipY = false, ink: Ink = 'white'): void {
    x = this.screenX(x);
    y = this.screenY(y);
    const raster = this.raster;
    this.usePen(ink, false);
    if (!raster.cut(x, y, sprite.width, sprite.height)) return;
    if (this.paints(DrawKind.Sprite, x, y, sprite, (flipX ? 1 : 0) + (flipY ? 2 : 0)))
      raster.paintSprite(sprite, x, y, flipX, flipY);
  }

  /** The tiles of a world as they are now, with its top left corner at (x, y). */
  world(world: World, x: FarPosition = 0, y: FarPosition = 0): void {
    x = this.screenX(x);
    y = this.screenY(y);
    this.usePen('white', false);
    if (!this.raster.cut(x, y + world.shownTop, world.level.width, world.shownBottom - world.shownTop)) return;
    // A watcher keeps a byte of each coordinate, so the place takes two notes.
    this.paints(DrawKind.FarPlace, x >> 7, y >> 7, NO_SOURCE, 0);
    if (this.paints(DrawKind.World, x & 127, y & 127, world, world.revision)) world.paint(this.raster, x, y);
  }

  /** Every cell of a tile map, with the map's top left corner at (x, y). */
  tileMap(map: TileMap, x: FarPosition, y: FarPosition): void {
    // A map is mostly drawn at one place. That stays a constant here, and would not through `screenX`, which all calls share.
    x = clamped(clamped(x, -MAX_FAR_POSITION, MAX_FAR_POSITION) - this.cameraX, -MAX_POSITION, MAX_POSITION);
    y = clamped(clamped(y, -MAX_FAR_POSITION, MAX_FAR_POSITION) - this.cameraY, -MAX_POSITION, MAX_POSITION);
    if (map.tiles.length === 0) return;
    const raster = this.raster;
    const width = map.tiles[0].width;
    const height = map.tiles[0].height;
    this.usePen('white', false);
    if (!raster.cut(x, y, Math.min(map.columns * width, MAX_LENGTH), Math.min(map.rows * height, MAX_LENGTH))) return;
    if (this.isSurvey) {
      this.watcher.noteTiles(map, x, y);
      return;
    }
    const right = raster.right;
    const bottom = raster.bottom;
    const hiddenColumns: u16 = raster.left - x;
    const hiddenRows: u16 = raster.top - y;
    const firstColumn: u8 = Math.trunc(hiddenColumns / width);
    let row: u8 = Math.trunc(hiddenRows / height);
    for (let tileY: Coord = y + row * height; tileY < bottom; tileY += height) {
      let column: u8 = firstColumn;
      for (let tileX: Coord = x + column * width; tileX < right; tileX += width) {
        const tile = map.get(column, row);
        if (tile > 0 && tile <= map.tiles.length && raster.cut(tileX, tileY, width, height)) {
          raster.paintSprite(map.tiles[tile - 1], tileX, tileY);
        }
        column++;
      }
      row++;
    }
  }

  /** @internal */
  protected beginBand(firstPage: Page, endPage: Page, left: Column, right: Column, isSurvey: boolean): void {
    this.bandTop = firstPage * 8;
    this.bandBottom = endPage * 8;
    this.bandLeft = left;
    this.bandRight = right;
    this.isSurvey = isSurvey;
    this.inverted = false;
  }

  /** @internal */
  protected screenX(x: FarPosition): Span {
    return clamped(clamped(x, -MAX_FAR_POSITION, MAX_FAR_POSITION) - this.cameraX, -MAX_POSITION, MAX_POSITION);
  }

  /** @internal */
  protected screenY(y: FarPosition): Span {
    return clamped(clamped(y, -MAX_FAR_POSITION, MAX_FAR_POSITION) - this.cameraY, -MAX_POSITION, MAX_POSITION);
  }

  /** @internal */
  protected usePen(ink: Ink, doubled: boolean): void {
    this.raster.ink = ink;
    this.raster.doubled = doubled;
    this.raster.shade = 0;
  }

  /** @internal Tells a survey's watcher of the call whose box was just cut. Returns whether to paint it. */
  protected paints(kind: DrawKind, x: Span, y: Span, source: unknown, detail: u16): boolean {
    if (!this.isSurvey) return true;
    this.watcher.note(kind, x, y, source, detail);
    return false;
  }

  /** @internal */
  protected scaled(pixels: Int<0, 7800>): Int<0, 15600> {
    return this.raster.doubled ? pixels * 2 : pixels;
  }

  private useFill(ink: Fill): void {
    if (ink === 'darkGray' || ink === 'gray' || ink === 'lightGray') {
      this.usePen('white', false);
      this.raster.shade = ink === 'darkGray' ? 1 : ink === 'gray' ? 2 : 3;
    } else {
      this.usePen(ink, false);
    }
  }

  private paintsShape(kind: DrawKind, x: Span, y: Span, width: i16, height: i16): boolean {
    if (width <= 255 && height <= 255)
      return this.paints(kind, x, y, NO_SOURCE, ((width & 0xff) << 8) | (height & 0xff));
    if (this.isSurvey) this.watcher.noteUnknown();
    return !this.isSurvey;
  }

  private round(kind: DrawKind, x: Span, y: Span, radius: Span, ink: Fill): void {
    const size = radius * 2 + 1;
    this.useFill(ink);
    if (!this.raster.cut(x - radius, y - radius, size, size)) return;
    if (this.paintsShape(kind, x - radius, y - radius, size, size))
      paintCircle(this.raster, x, y, radius, kind === DrawKind.Disc);
  }

  private joinUp(points: readonly Point[], x: number, y: number, isFilled: boolean): void {
    if (!this.polygons.cut(this.raster, points, x, y)) return;
    if (this.isSurvey) this.watcher.noteChanged();
    else this.polygons.paint(this.raster, points, x, y, isFilled);
  }
}

/** A position as a camera sees it, where it matters how far off it is. */
function shifted(position: FarPosition, camera: number): number {
  const seen = clamped(position, -MAX_FAR_POSITION, MAX_FAR_POSITION) - camera;
  return clamped(seen, -MAX_FAR_POSITION, MAX_FAR_POSITION);
}

/** For a step towards the other end of a line, which therefore stays in range. */
function stepped(from: number, step: number): Int<-1000000000, 1000000000> {
  return from + step;
}
