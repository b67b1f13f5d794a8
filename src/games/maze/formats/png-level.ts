// One level of a picture: which colour is wall, which cells are filled, and where the two markers are.
import type { Phrase } from '../../../kit/user-error.ts';
import { CELL, COLUMNS, errorAt, type Level, type Point, ROWS } from './level.ts';

/** As a canvas holds it: red, green, blue and alpha for each pixel, row by row. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

type Marker = 'ball' | 'hole';

/** Bits, so that one number holds all the paints of a cell. */
const DARK = 1;
const LIGHT = 2;
const CLEAR = 4;
const RED = 8;
const GREEN = 16;
const UNKNOWN = 32;

const MARKER_COLORS = { ball: 'red', hole: 'green' };
const MARKER_PIXELS_IN_RUSSIAN = { ball: 'красного пикселя для шарика', hole: 'зелёного пикселя для лунки' };
/** How far red or green must stand above the other two to make a marker. Paint programs' palettes are not pure. */
const MARKER_MARGIN = 64;
/** No part of a dark colour is above this, so a blue or a mid grey is not taken for floor. */
const MOST_DARK = 96;

export function readPictureLevel(picture: Picture, index: number): Level {
  return new LevelPicture(picture, index).read();
}

/** Whether a level's own picture would be read as dark walls on white. */
export function looksInverted({ walls, ball, hole }: Level): boolean {
  return isGround((cell) => walls[cell] !== 0, [ball, hole]);
}

/** The ground is what covers most of the field, and most of what is round the ball and the hole. */
function isGround(covers: (cell: number) => boolean, markers: readonly Point[]): boolean {
  let count = 0;
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) if (covers(cell)) count++;
  const coversMost = (cells: number[]): boolean => cells.filter(covers).length > cells.length / 2;
  return count > (COLUMNS * ROWS) / 2 && markers.map(cellsRound).every(coversMost);
}

/** The cells next to a marker's own, which the marker may fill. */
function cellsRound({ x, y }: Point): number[] {
  const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
  const cell = row * COLUMNS + column;
  return [
    ...(column > 0 ? [cell - 1] : []),
    ...(column < COLUMNS - 1 ? [cell + 1] : []),
    ...(row > 0 ? [cell - COLUMNS] : []),
    ...(row < ROWS - 1 ? [cell + COLUMNS] : []),
  ];
}

function paintOf(red: number, green: number, blue: number, alpha: number): number {
  if (alpha < 128) return CLEAR;
  if (red - Math.max(green, blue) >= MARKER_MARGIN && green < 128) return RED;
  if (green - Math.max(red, blue) >= MARKER_MARGIN) return GREEN;
  if (red + green + blue >= 3 * 128) return LIGHT;
  return Math.max(red, green, blue) <= MOST_DARK ? DARK : UNKNOWN;
}

class LevelPicture {
  /** Pixels of the picture along a cell. */
  private readonly scale: number;
  private readonly top: number;
  private readonly markerPixels = { ball: [] as Point[], hole: [] as Point[] };
  /** The paints in each cell. */
  private readonly cells = new Uint8Array(COLUMNS * ROWS);

  constructor(
    private readonly picture: Picture,
    private readonly index: number,
  ) {
    this.scale = picture.width / COLUMNS;
    this.top = index * ROWS * this.scale;
  }

  read(): Level {
    this.scan();
    const [ball, hole] = [this.marker('ball'), this.marker('hole')];
    const wall = this.wallPaint([ball, hole]);
    const walls = this.cells.map((paints, cell) => {
      if (paints & wall && paints !== wall) {
        const { scale } = this;
        const at = this.place({ x: (cell % COLUMNS) * scale, y: Math.floor(cell / COLUMNS) * scale });
        throw this.fail({
          en: `the ${scale}x${scale} cell at ${at} is part wall and part floor. Fill it or clear it.`,
          ru: `клетка ${scale}x${scale} в ${at} — отчасти стена, отчасти пол. Закрасьте или очистите её.`,
        });
      }
      return paints === wall ? 1 : 0;
    });
    return { name: '', walls, ball, hole };
  }

  private scan(): void {
    const { scale, cells } = this;
    const { width, data } = this.picture;
    const height = ROWS * scale;
    // A screenshot has the frame on its outermost pixels, so those count only where a cell shows nothing else.
    const frame = Math.floor(scale / CELL);
    const framePaints = new Uint8Array(cells.length);
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = (this.top + y) * width * 4; x < width; x++, at += 4) {
        const paint = paintOf(data[at], data[at + 1], data[at + 2], data[at + 3]);
        const isFrame = x < frame || y < frame || x >= width - frame || y >= height - frame;
        if (paint <= CLEAR) (isFrame ? framePaints : cells)[((y / scale) | 0) * COLUMNS + ((x / scale) | 0)] |= paint;
        else if (paint === UNKNOWN) throw this.unknownColor({ x, y }, data.subarray(at, at + 3));
        else this.addMarkerPixel(paint === RED ? 'ball' : 'hole', { x, y });
      }
    }
    framePaints.forEach((paints, cell) => {
      cells[cell] ||= paints & LIGHT || paints;
    });
  }

  private addMarkerPixel(what: Marker, pixel: Point): void {
    const pixels = this.markerPixels[what];
    if (pixels.push(pixel) > this.scale ** 2) throw this.secondMarker(what, pixel);
  }

  private marker(what: Marker): Point {
    const pixels = this.markerPixels[what];
    if (pixels.length === 0)
      throw this.fail({
        en: `there is no ${MARKER_COLORS[what]} pixel for the ${what}.`,
        ru: `нет ${MARKER_PIXELS_IN_RUSSIAN[what]}.`,
      });
    const [{ x, y }] = pixels;
    // Enlarging a picture makes a square of its one pixel.
    const side = Math.sqrt(pixels.length);
    const stray = pixels.find((pixel) => pixel.x < x || pixel.x > x + side - 1 || pixel.y > y + side - 1);
    if (stray) throw this.secondMarker(what, stray);
    return { x: Math.floor((x * CELL) / this.scale), y: Math.floor((y * CELL) / this.scale) };
  }

  /** Walls are light, as on the screen, unless they are ink on white paper or on an empty layer. */
  private wallPaint(markers: readonly Point[]): number {
    const { cells } = this;
    if (isGround((cell) => cells[cell] === LIGHT, markers)) return DARK;
    const paints = cells.reduce((all, own) => all | own);
    return paints === (DARK | CLEAR) ? DARK : LIGHT;
  }

  private secondMarker(what: Marker, pixel: Point): Error {
    return this.fail({
      en: `there is more than one ${MARKER_COLORS[what]} pixel: a second is at ${this.place(pixel)}.`,
      ru: `больше одного ${MARKER_PIXELS_IN_RUSSIAN[what]}: второй в ${this.place(pixel)}.`,
    });
  }

  private unknownColor(pixel: Point, parts: Iterable<number>): Error {
    const color = Array.from(parts, (part) => part.toString(16).padStart(2, '0')).join('');
    return this.fail({
      en: `the colour #${color} at ${this.place(pixel)} is not clearly black, white, red or green.`,
      ru: `цвет #${color} в ${this.place(pixel)} не похож на чёрный, белый, красный или зелёный.`,
    });
  }

  /** As a paint program shows it, from the top of the whole picture. */
  private place({ x, y }: Point): string {
    return `(${x}, ${this.top + y})`;
  }

  private fail(message: Phrase): Error {
    return errorAt(this.index + 1, undefined, message);
  }
}
