import { COLORS, type Color, type TextScreen } from '../../../kit/text-screen.ts';
import type { Size } from './pixel-painter.ts';
import { type Arrangement, arrange } from './text-layout.ts';

const PALETTE: Readonly<Record<Color, string>> = {
  black: '#000',
  red: '#ff5252',
  green: '#35d461',
  yellow: '#d9b430',
  blue: '#5686ff',
  magenta: '#d062d8',
  cyan: '#2fb9c7',
  gray: '#c2c9d2',
  darkGray: '#828b98',
  lightRed: '#ff8a80',
  lightGreen: '#86f79b',
  lightYellow: '#fff07a',
  lightBlue: '#8fb4ff',
  lightMagenta: '#ff9cf5',
  lightCyan: '#7df3ff',
  white: '#fff',
};

const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** Of a monospaced letter, as shares of the font's size. */
const LETTER_WIDTH = 0.6;
const LETTER_HEIGHT = 1.12;
/** How far down a cell the baseline is, leaving room for the mark over Й and for the tail of g. */
const BASELINE = 0.81;

/** Paints a screen of coloured characters, and after the first frame only the cells that changed. */
export class TextPainter {
  private readonly arrangement: Arrangement;
  /** The colour and character in each cell of the canvas. */
  private readonly shown: Uint32Array;

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    room: Size,
    screen: TextScreen,
  ) {
    this.arrangement = arrange(screen, room);
    const { columns, rows, cell } = this.arrangement;
    this.shown = new Uint32Array(columns * rows);
    Object.assign(pen.canvas, { width: columns * cell.width, height: rows * cell.height });
    pen.font = `bold ${Math.min(cell.width / LETTER_WIDTH, cell.height / LETTER_HEIGHT)}px ${FONTS}`;
    pen.textAlign = 'center';
  }

  paint(screen: TextScreen): void {
    [screen.field, ...screen.panels].forEach((pane, paneIndex) => {
      const { column, row } = this.arrangement.places[paneIndex];
      pane.characters.forEach((character, index) => {
        const y = Math.floor(index / pane.columns);
        this.paintCell(column + index - y * pane.columns, row + y, character, pane.colors[index]);
      });
    });
  }

  private paintCell(column: number, row: number, character: number, color: number): void {
    const index = row * this.arrangement.columns + column;
    const content = (color << 16) | character;
    if (this.shown[index] === content) return;
    this.shown[index] = content;
    const { pen } = this;
    const { width, height } = this.arrangement.cell;
    // Without the clip, a letter that overhangs its cell would leave crumbs when it moves on.
    pen.save();
    pen.translate(column * width, row * height);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = PALETTE[COLORS[color]];
    pen.fillText(String.fromCharCode(character), width / 2, Math.round(height * BASELINE));
    pen.restore();
  }
}
