import type { PaneSize, TextLayout } from '../../../kit/text-screen.ts';
import type { Size } from './pixel-painter.ts';

export interface Place {
  readonly column: number;
  readonly row: number;
}

export interface Arrangement extends PaneSize {
  /** The top left cell of the field, then of each panel. */
  readonly places: readonly Place[];
  /** In whole pixels. */
  readonly cell: Size;
}

/** A cell's height over its width. Letters stay readable within this range, which lets the picture fill more room. */
const SQUATTEST_CELL = 1.5;
const TALLEST_CELL = 2.1;
const GAP_COLUMNS = 1;

/** Puts the panels beside the field or below it, whichever leaves the cells larger. */
export function arrange(layout: TextLayout, room: Size): Arrangement {
  const [beside, below] = [placeBeside(layout), placeBelow(layout)].map((places) => fitCells(layout, places, room));
  return below.cell.width * below.cell.height > beside.cell.width * beside.cell.height ? below : beside;
}

function placeBeside({ field, panels }: TextLayout): Place[] {
  const places = [{ column: 0, row: 0 }];
  let row = 0;
  for (const panel of panels) {
    places.push({ column: field.columns + GAP_COLUMNS, row });
    row += panel.rows;
  }
  return places;
}

function placeBelow({ field, panels }: TextLayout): Place[] {
  const places = [{ column: 0, row: 0 }];
  let column = 0;
  for (const panel of panels) {
    places.push({ column, row: field.rows });
    column += panel.columns + GAP_COLUMNS;
  }
  return places;
}

function fitCells({ field, panels }: TextLayout, places: readonly Place[], room: Size): Arrangement {
  const panes = [field, ...panels];
  const columns = Math.max(...panes.map((pane, index) => places[index].column + pane.columns));
  const rows = Math.max(...panes.map((pane, index) => places[index].row + pane.rows));
  const width = Math.max(Math.floor(Math.min(room.width / columns, room.height / rows / SQUATTEST_CELL)), 1);
  const height = Math.max(Math.floor(Math.min(room.height / rows, width * TALLEST_CELL)), 1);
  return { places, columns, rows, cell: { width, height } };
}
