// What each tool does to a level. Levels are never changed in place, so an old one is all that undo needs.
import { CELL, COLUMNS, HEIGHT, type Level, type Point, ROWS, WIDTH } from '../../games/maze/formats/level.ts';
import { type Cell, lineCells, rectangleCells } from '../cells.ts';

export const TOOLS = ['pen', 'line', 'rectangle', 'eraser', 'ball', 'hole'] as const;
export type Tool = (typeof TOOLS)[number];
export type Marker = 'ball' | 'hole';

export interface Brush {
  readonly tool: Tool;
  /** The side of the square that it paints, in cells. */
  readonly size: number;
  /** Makes a pen, a line or a rectangle clear walls. */
  readonly erases?: boolean;
}

export function blankLevel(): Level {
  return { name: '', walls: new Uint8Array(COLUMNS * ROWS), ball: { x: 10, y: 10 }, hole: { x: 117, y: 53 } };
}

export function isSamePoint(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y;
}

export function isSameLevel(one: Level, other: Level): boolean {
  if (one.name !== other.name || !isSamePoint(one.ball, other.ball) || !isSamePoint(one.hole, other.hole)) return false;
  return one.walls === other.walls || one.walls.every((wall, cell) => wall === other.walls[cell]);
}

export function isMarker(tool: Tool): tool is Marker {
  return tool === 'ball' || tool === 'hole';
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The field's nearest pixel to any place. */
export function pixelAt({ x, y }: Point): Point {
  return { x: clamp(Math.floor(x), 0, WIDTH - 1), y: clamp(Math.floor(y), 0, HEIGHT - 1) };
}

export function cellAt(place: Point): Cell {
  const { x, y } = pixelAt(place);
  return { column: Math.floor(x / CELL), row: Math.floor(y / CELL) };
}

/** The top left cell of a brush's square. */
export function brushCorner({ column, row }: Cell, size: number): Cell {
  const reach = Math.floor((size - 1) / 2);
  return { column: column - reach, row: row - reach };
}

/** One use of a tool, from the press to the release. */
export class Stroke {
  /** The level as it would be if the stroke ended now. */
  level: Level;
  private last: Cell;

  constructor(
    readonly before: Level,
    readonly brush: Brush,
    readonly start: Point,
  ) {
    this.level = before;
    this.last = cellAt(start);
    this.moveTo(start);
  }

  moveTo(place: Point): void {
    const { before, brush } = this;
    const [first, cell] = [cellAt(this.start), cellAt(place)];
    if (isMarker(brush.tool)) this.level = { ...before, [brush.tool]: pixelAt(place) };
    else if (brush.tool === 'line') this.level = painted(before, lineCells(first, cell), brush);
    else if (brush.tool === 'rectangle') this.level = painted(before, rectangleCells(first, cell), brush);
    else this.level = painted(this.level, lineCells(this.last, cell), brush);
    this.last = cell;
  }
}

/** Makes a line level or upright when its slope from that is at most `slack`. */
export function straightened(start: Point, end: Point, slack: number): Point {
  const [across, down] = [Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
  if (down <= across * slack) return { x: end.x, y: start.y };
  return across <= down * slack ? { x: start.x, y: end.y } : end;
}

function painted(level: Level, cells: readonly Cell[], { tool, size, erases }: Brush): Level {
  const walls = level.walls.slice();
  const value = erases || tool === 'eraser' ? 0 : 1;
  for (const cell of cells) {
    const corner = brushCorner(cell, size);
    const [left, right] = [Math.max(corner.column, 0), Math.min(corner.column + size, COLUMNS)];
    for (let row = Math.max(corner.row, 0); row < Math.min(corner.row + size, ROWS); row++) {
      walls.fill(value, row * COLUMNS + left, row * COLUMNS + right);
    }
  }
  return { ...level, walls };
}
