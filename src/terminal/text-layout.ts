import type { Pane, TextScreen } from '../kit/text-screen.ts';

export interface PlacedPane {
  readonly pane: Pane;
  readonly column: number;
  readonly row: number;
}

export interface Arrangement {
  readonly columns: number;
  readonly rows: number;
  readonly panes: readonly PlacedPane[];
}

/** The ways to show a text game, best first: its panels stacked beside the field, or lined up below it. */
export function arrangements(screen: TextScreen): Arrangement[] {
  return [beside(screen, 1), beside(screen, 0), below(screen)];
}

function beside({ field, panels }: TextScreen, gap: number): Arrangement {
  const panes = [{ pane: field, column: 0, row: 0 }];
  let row = 0;
  for (const pane of panels) {
    panes.push({ pane, column: field.columns + gap, row });
    row += pane.rows;
  }
  return measure(panes);
}

function below({ field, panels }: TextScreen): Arrangement {
  const panes = [{ pane: field, column: 0, row: 0 }];
  let column = 0;
  for (const pane of panels) {
    panes.push({ pane, column, row: field.rows });
    column += pane.columns + 1;
  }
  return measure(panes);
}

function measure(panes: readonly PlacedPane[]): Arrangement {
  return {
    columns: Math.max(...panes.map(({ pane, column }) => column + pane.columns)),
    rows: Math.max(...panes.map(({ pane, row }) => row + pane.rows)),
    panes,
  };
}
