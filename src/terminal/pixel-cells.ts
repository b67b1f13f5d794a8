// Pixels as characters.
import { COLORS, Pane, type PaneSize } from '../kit/text-screen.ts';
import { isPixelLit, type PixelFrame } from '../runtime/frame.ts';

export interface CellStyle {
  /** The pixels that a cell shows: x and y for each bit of its pattern, from the lowest. */
  readonly dots: readonly (readonly [x: number, y: number])[];
  readonly width: number;
  readonly height: number;
  characterOf(pattern: number): number;
}

export const HALF_BLOCKS: CellStyle = {
  dots: [
    [0, 0],
    [0, 1],
  ],
  width: 1,
  height: 2,
  characterOf: (pattern) => ' ▀▄█'.charCodeAt(pattern),
};

export const BRAILLE: CellStyle = {
  // Braille had six dots at first, which is why the bottom row comes last.
  dots: [
    [0, 0],
    [0, 1],
    [0, 2],
    [1, 0],
    [1, 1],
    [1, 2],
    [0, 3],
    [1, 3],
  ],
  width: 2,
  height: 4,
  // Some fonts draw the empty pattern as eight rings.
  characterOf: (pattern) => (pattern === 0 ? 0x20 : 0x2800 + pattern),
};

export function sizeInCells(frame: PixelFrame, style: CellStyle): PaneSize {
  return { columns: frame.width / style.width, rows: frame.height / style.height };
}

export function pixelsToCells(frame: PixelFrame, style: CellStyle): Pane {
  const pane = new Pane(sizeInCells(frame, style));
  const { dots, width, height } = style;
  pane.colors.fill(COLORS.indexOf('white'));
  for (let cell = 0; cell < pane.characters.length; cell++) {
    const left = (cell % pane.columns) * width;
    const top = Math.floor(cell / pane.columns) * height;
    let pattern = 0;
    for (let bit = 0; bit < dots.length; bit++) {
      if (isPixelLit(frame, left + dots[bit][0], top + dots[bit][1])) pattern |= 1 << bit;
    }
    pane.characters[cell] = style.characterOf(pattern);
  }
  return pane;
}
