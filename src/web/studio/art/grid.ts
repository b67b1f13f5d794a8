// What the tools do to a picture or a map. A grid is never changed in place.
import { type Cell, lineCells, rectangleCells } from '../../cells.ts';

/** Rows of cells, each a pixel's character or a tile's key. */
export type Grid = readonly (readonly string[])[];

/** A clear pixel, and an empty cell of a map. */
export const CLEAR = '.';

export const GRID_TOOLS = ['pen', 'eraser', 'fill', 'line', 'rectangle', 'block'] as const;
export type GridTool = (typeof GRID_TOOLS)[number];

export function gridOf(width: number, height: number, cellAt: (x: number, y: number) => string): Grid {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cellAt(x, y)));
}

export function widthOf(grid: Grid): number {
  return grid[0].length;
}

export function mirrored(grid: Grid): Grid {
  return grid.map((row) => row.toReversed());
}

export function upsideDown(grid: Grid): Grid {
  return grid.toReversed();
}

/** What leaves at one edge comes in at the other, so nothing is lost. */
export function shifted(grid: Grid, across: number, down: number): Grid {
  const [width, height] = [widthOf(grid), grid.length];
  return gridOf(width, height, (x, y) => grid[(y - down + height) % height][(x - across + width) % width]);
}

/** The top left corner stays. */
export function resized(grid: Grid, width: number, height: number): Grid {
  return gridOf(width, height, (x, y) => grid[y]?.[x] ?? CLEAR);
}

/** One use of a tool, from the press to the release. */
export class Stroke {
  /** As it would be if the stroke ended now. */
  grid: Grid;
  private last: Cell;

  constructor(
    private readonly before: Grid,
    private readonly tool: GridTool,
    private readonly ink: string,
    private readonly start: Cell,
  ) {
    this.grid = tool === 'fill' ? painted(before, areaAt(before, start), ink) : before;
    this.last = start;
    this.moveTo(start);
  }

  moveTo(cell: Cell): void {
    const { before, tool, ink, start } = this;
    if (tool === 'line') this.grid = painted(before, lineCells(start, cell), ink);
    else if (tool === 'rectangle') this.grid = painted(before, rectangleCells(start, cell), ink);
    else if (tool === 'block') this.grid = painted(before, blockCells(start, cell), ink);
    else if (tool !== 'fill')
      this.grid = painted(this.grid, lineCells(this.last, cell), tool === 'eraser' ? CLEAR : ink);
    this.last = cell;
  }
}

function blockCells(from: Cell, to: Cell): Cell[] {
  const side = lineCells(from, { column: from.column, row: to.row });
  return side.flatMap((cell) => lineCells(cell, { column: to.column, row: cell.row }));
}

/** The cells like this one that can be reached from it, not counting corners. */
function areaAt(grid: Grid, start: Cell): Cell[] {
  const old = grid[start.row][start.column];
  const unseen = grid.map((row) => row.map((cell) => cell === old));
  const area: Cell[] = [];
  const reach = (column: number, row: number): void => {
    if (!unseen[row]?.[column]) return;
    unseen[row][column] = false;
    area.push({ column, row });
  };
  reach(start.column, start.row);
  for (const { column, row } of area) {
    for (const step of [-1, 1]) {
      reach(column + step, row);
      reach(column, row + step);
    }
  }
  return area;
}

function painted(grid: Grid, cells: readonly Cell[], ink: string): Grid {
  const rows = grid.map((row) => [...row]);
  for (const { column, row } of cells) if (rows[row]?.[column] !== undefined) rows[row][column] = ink;
  return rows;
}
