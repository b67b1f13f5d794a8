// Shapes on a grid, for the level editor and the studio's editors.

export interface Cell {
  readonly column: number;
  readonly row: number;
}

export function lineCells(from: Cell, to: Cell): Cell[] {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    column: Math.round(from.column + (across * step) / steps),
    row: Math.round(from.row + (down * step) / steps),
  }));
}

export function rectangleCells(from: Cell, to: Cell): Cell[] {
  const corners = [from, { column: to.column, row: from.row }, to, { column: from.column, row: to.row }];
  return corners.flatMap((corner, index) => lineCells(corner, corners[(index + 1) % corners.length]));
}
