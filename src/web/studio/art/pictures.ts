// Sprites, maps and tunes as small canvases, in the colours of the handheld's screen.
import { element } from '../../dom.ts';
import { CLEAR, type Grid, widthOf } from './grid.ts';
import { lengthOf, type Note, startsOf } from './notes.ts';
import type { Content } from './source/literals.ts';
import { Score } from './source/score.ts';
import { gridOfSprite, Sheet } from './source/sheet.ts';
import { type Tile, TileGrid } from './source/tile-grid.ts';

export type Pen = CanvasRenderingContext2D;

export const COLOURS = { lit: '#60d0ff', unlit: '#070a0f', warm: '#ffd840', bad: '#ff8a80', quiet: '#9ca8b8' };
const SCREEN_WIDTH = 128;
const LONGEST_THUMBNAIL = 64;

export function penOf(canvas: HTMLCanvasElement): Pen {
  return canvas.getContext('2d') as Pen;
}

/** A pixel for each of the grid's. Only the lit ones are painted. */
export function canvasOf(grid: Grid): HTMLCanvasElement {
  const canvas = element('canvas', { width: widthOf(grid), height: grid.length });
  const pen = penOf(canvas);
  pen.fillStyle = COLOURS.lit;
  for (const [y, row] of grid.entries())
    for (const [x, pixel] of row.entries()) if (pixel === '#') pen.fillRect(x, y, 1, 1);
  return canvas;
}

/** Paints a map's cells with the pictures of its tiles. A tile that has none shows as its character. */
export class TilePainter {
  private readonly pictures = new Map<string, HTMLCanvasElement>();
  private readonly strays: ReadonlySet<string>;

  constructor(tiles: readonly Tile[]) {
    for (const { key, picture } of tiles)
      if (picture?.sprite) this.pictures.set(key, canvasOf(gridOfSprite(picture.sprite)));
    this.strays = new Set(tiles.filter(({ isStray }) => isStray).map(({ key }) => key));
  }

  paint(pen: Pen, key: string, x: number, y: number, width: number, height: number): void {
    if (key === CLEAR) return;
    const picture = this.pictures.get(key);
    if (picture) {
      pen.imageSmoothingEnabled = width < picture.width;
      pen.drawImage(picture, x, y, width, height);
      return;
    }
    pen.fillStyle = this.strays.has(key) ? COLOURS.bad : COLOURS.warm;
    pen.font = `bold ${height * 0.75}px monospace`;
    pen.textAlign = 'center';
    pen.textBaseline = 'middle';
    pen.fillText(key, x + width / 2, y + height / 2, width);
  }

  canvasOf(grid: Grid, cellWidth: number, cellHeight: number): HTMLCanvasElement {
    const canvas = element('canvas', {
      width: Math.ceil(widthOf(grid) * cellWidth),
      height: Math.ceil(grid.length * cellHeight),
    });
    const pen = penOf(canvas);
    for (const [y, row] of grid.entries())
      for (const [x, key] of row.entries()) this.paint(pen, key, x * cellWidth, y * cellHeight, cellWidth, cellHeight);
    return canvas;
  }
}

/** It is undefined for what cannot be edited. */
export function thumbnailOf(content: Content): HTMLCanvasElement | undefined {
  if (content instanceof Score) return melodyOf(content.notes);
  if (content instanceof TileGrid) {
    const { grid, tiles, tileWidth, tileHeight } = content;
    const corner = grid
      .slice(0, LONGEST_THUMBNAIL)
      .map((row) => row.slice(0, Math.max(SCREEN_WIDTH / tileWidth, grid.length, 4)));
    const scale = Math.min(1, LONGEST_THUMBNAIL / (corner.length * tileHeight));
    return new TilePainter(tiles).canvasOf(corner, tileWidth * scale, tileHeight * scale);
  }
  if (!(content instanceof Sheet)) return undefined;
  const grids = content.frames.slice(0, 3).map(({ grid }) => grid);
  return canvasOf(
    grids[0].map((_, y) => grids.flatMap((grid, index) => (index === 0 ? grid[y] : [CLEAR, CLEAR, ...grid[y]]))),
  );
}

function melodyOf(notes: readonly Note[]): HTMLCanvasElement {
  const [width, height] = [32, 16];
  const canvas = element('canvas', { width, height });
  const pen = penOf(canvas);
  const shown = notes.slice(0, 16);
  const pitches = shown.flatMap(({ pitch, endPitch }) => [pitch ?? [], endPitch ?? []].flat());
  const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
  const [starts, length] = [startsOf(shown), lengthOf(shown)];
  pen.fillStyle = COLOURS.warm;
  for (let x = 0; x < width; x++) {
    const time = (x * length) / width;
    const index = starts.findLastIndex((start) => start <= time);
    const { pitch, endPitch, beats } = shown[index] ?? {};
    if (pitch === undefined) continue;
    const now = pitch + (((endPitch ?? pitch) - pitch) * (time - starts[index])) / beats;
    pen.fillRect(x, Math.round((height - 2) * (high > low ? (high - now) / (high - low) : 0.5)), 1, 2);
  }
  return canvas;
}
