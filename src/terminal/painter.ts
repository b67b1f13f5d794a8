import type { Pane } from '../kit/text-screen.ts';
import { COLORS } from '../kit/text-screen.ts';

const CSI = '\x1b[';
const SPACE = 0x20;
const BLACK_BACKGROUND = 40;
const DARK_COLORS = COLORS.indexOf('darkGray');

/** Keeps what the terminal shows, and turns each new picture into the output that changes only the cells that differ. */
export class Painter {
  private shown: Pane | undefined;
  private color: number | undefined;

  constructor(private readonly usesColor: boolean) {}

  /** Makes the next picture start from a cleared screen, as after a resize. */
  forget(): void {
    this.shown = undefined;
  }

  paint(picture: Pane): string {
    const { columns, rows, characters, colors } = picture;
    const shown = this.shown?.columns === columns && this.shown.rows === rows ? this.shown : undefined;
    let output = shown ? '' : this.clear();
    let cursor = -1;
    for (let cell = 0; cell < characters.length; cell++) {
      const code = characters[cell];
      const showsColor = this.usesColor && code !== SPACE;
      if (code === (shown?.characters[cell] ?? SPACE) && (!showsColor || colors[cell] === shown?.colors[cell]))
        continue;
      const column = cell % columns;
      if (cell !== cursor || column === 0) output += `${CSI}${(cell - column) / columns + 1};${column + 1}H`;
      if (showsColor) output += this.useColor(colors[cell]);
      output += String.fromCharCode(code);
      cursor = cell + 1;
    }
    this.shown = picture;
    return output;
  }

  /** Games choose their colours for a dark screen, so a light theme gets one too. */
  private clear(): string {
    this.color = undefined;
    return `${this.usesColor ? `${CSI}${BLACK_BACKGROUND}m` : ''}${CSI}2J`;
  }

  private useColor(color: number): string {
    if (color === this.color) return '';
    this.color = color;
    return `${CSI}${color < DARK_COLORS ? 30 + color : 90 + color - DARK_COLORS}m`;
  }
}
