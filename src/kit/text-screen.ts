// A screen of coloured characters, for games that run in the browser and the terminal but not on a board.

export const COLORS = [
  'black',
  'red',
  'green',
  'yellow',
  'blue',
  'magenta',
  'cyan',
  'gray',
  'darkGray',
  'lightRed',
  'lightGreen',
  'lightYellow',
  'lightBlue',
  'lightMagenta',
  'lightCyan',
  'white',
] as const;

/** The sixteen colours of a terminal, in ANSI order. */
export type Color = (typeof COLORS)[number];

export interface PaneSize {
  readonly columns: number;
  readonly rows: number;
}

const SPACE = 0x20;
const TILDE = 0x7e;
/** What a terminal gives no cell or two: controls, accents that combine, emoji and East Asian scripts. */
const NOT_ONE_CELL =
  /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Emoji_Presentation}\u1100-\u11ff\u2e80-\ua4cf\uac00-\ufaff\ufe30-\uff60\uffe0-\u{10ffff}]/gu;

/** Most text is plain ASCII, and skipping its clean-up saves much of a frame's time. */
function toCells(text: string): string {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < SPACE || code > TILDE) return text.normalize().replace(NOT_ONE_CELL, '?');
  }
  return text;
}

/** A rectangle of character cells. */
export class Pane {
  /** Its width in cells. */
  readonly columns: number;
  /** Its height in cells. */
  readonly rows: number;
  /** @internal Row by row. */
  readonly characters: Uint16Array;
  /** @internal Indexes into COLORS. */
  readonly colors: Uint8Array;

  /** @internal */
  constructor({ columns, rows }: PaneSize) {
    this.columns = columns;
    this.rows = rows;
    this.characters = new Uint16Array(columns * rows).fill(SPACE);
    this.colors = new Uint8Array(columns * rows);
  }

  /**
   * Writes one line from a cell rightwards, cut off at the pane's edges. A fraction of a cell is rounded down, and a
   * character that is not one cell wide, such as an emoji, shows as `?`.
   */
  text(text: string, column: number, row: number, color: Color = 'gray'): void {
    column = Math.floor(column);
    row = Math.floor(row);
    if (row < 0 || row >= this.rows) return;
    const printable = toCells(text);
    const colorIndex = COLORS.indexOf(color);
    const end = Math.min(column + printable.length, this.columns);
    for (let x = Math.max(column, 0); x < end; x++) {
      this.characters[row * this.columns + x] = printable.charCodeAt(x - column);
      this.colors[row * this.columns + x] = colorIndex;
    }
  }

  /** @internal */
  clear(): void {
    this.characters.fill(SPACE);
    this.colors.fill(0);
  }
}

/** The sizes of a text game's panes, each in `columns` and `rows` of cells. */
export interface TextLayout {
  /** The playing field. */
  readonly field: PaneSize;
  /** The side panels, in order. */
  readonly panels: readonly PaneSize[];
}

/** A playing field and its side panels. The host stacks the panels beside the field, or lines them up below it. */
export class TextScreen {
  /** The playing field. */
  readonly field: Pane;
  /** The side panels, in the order of the layout. */
  readonly panels: readonly Pane[];

  /** @internal */
  constructor(layout: TextLayout) {
    this.field = new Pane(layout.field);
    this.panels = layout.panels.map((size) => new Pane(size));
  }
}
