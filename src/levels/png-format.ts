// Levels as a picture: white walls on black, a red pixel for the ball and a green one for the hole, one level under
// another. Packing and unpacking the PNG is the host's work: a canvas in the browser, pngjs on the command line.
import { UserError } from '../kit/user-error.ts';
import {
  CELL,
  COLUMNS,
  checkFileSize,
  checkLevelCount,
  errorAt,
  HEIGHT,
  type Level,
  type Pack,
  type Point,
  ROWS,
  WIDTH,
} from './level.ts';

/** As a canvas holds it: red, green, blue and alpha for each pixel, row by row. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

type Paint = 'floor' | 'wall' | 'ball' | 'hole' | 'clear';

export const MAX_PICTURE_PIXELS = 2 ** 24;
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const HEADER_BYTES = 24;
const COLORS = { floor: [0, 0, 0, 255], wall: [255, 255, 255, 255], ball: [255, 0, 0, 255], hole: [0, 255, 0, 255] };
const MARKER_COLOR = { ball: 'red', hole: 'green' };
/** How far red or green must stand above the other two to make a marker. Paint programs' palettes are not pure. */
const MARKER_MARGIN = 64;

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** Refuses a PNG of the wrong size from its header alone. Call it before unpacking. */
export function checkPngHeader(bytes: Uint8Array): { width: number; height: number } {
  checkFileSize(bytes.length);
  if (!isPng(bytes) || bytes.length < HEADER_BYTES) throw new UserError('This PNG is cut short or damaged.');
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const size = { width: header.getUint32(16), height: header.getUint32(20) };
  countLevels(size);
  return size;
}

export function readPicture(picture: Picture): Level[] {
  return Array.from({ length: countLevels(picture) }, (_, index) => readLevel(picture, index));
}

export function writePicture(pack: Pack): Picture & { readonly data: Uint8ClampedArray<ArrayBuffer> } {
  const data = new Uint8ClampedArray(pack.length * WIDTH * HEIGHT * 4);
  pack.forEach(({ walls, ball, hole }, index) => {
    if (ball.x === hole.x && ball.y === hole.y) {
      throw errorAt(index + 1, undefined, 'a picture cannot show the ball and the hole on the same pixel.');
    }
    const put = (x: number, y: number, color: number[]): void =>
      data.set(color, ((index * HEIGHT + y) * WIDTH + x) * 4);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) put(x, y, walls[(y >> 1) * COLUMNS + (x >> 1)] ? COLORS.wall : COLORS.floor);
    }
    put(ball.x, ball.y, COLORS.ball);
    put(hole.x, hole.y, COLORS.hole);
  });
  return { width: WIDTH, height: pack.length * HEIGHT, data };
}

function countLevels({ width, height }: { width: number; height: number }): number {
  const size = `This picture is ${width}x${height}`;
  if (width * height > MAX_PICTURE_PIXELS)
    throw new UserError(`${size}, and the limit is ${MAX_PICTURE_PIXELS} pixels.`);
  const count = height / (width / 2);
  if (width % COLUMNS !== 0 || !Number.isInteger(count)) {
    throw new UserError(
      `${size}. A level is ${WIDTH}x${HEIGHT} or another multiple of ${COLUMNS}x${ROWS}, one under another.`,
    );
  }
  checkLevelCount(count);
  return count;
}

function paintAt({ width, data }: Picture, x: number, y: number): Paint {
  const offset = (y * width + x) * 4;
  const red = data[offset];
  const green = data[offset + 1];
  const blue = data[offset + 2];
  if (data[offset + 3] < 128) return 'clear';
  if (red - Math.max(green, blue) >= MARKER_MARGIN && green < 128) return 'ball';
  if (green - Math.max(red, blue) >= MARKER_MARGIN) return 'hole';
  return red + green + blue >= 3 * 128 ? 'wall' : 'floor';
}

function readLevel(picture: Picture, index: number): Level {
  const scale = picture.width / COLUMNS;
  const top = index * ROWS * scale;
  const fail = (message: string): UserError => errorAt(index + 1, undefined, message);
  const markers: Record<'ball' | 'hole', Point[]> = { ball: [], hole: [] };
  const seen = new Set<Paint>();
  // A screenshot has the frame on its outermost pixels, so those count only where a cell shows nothing else.
  const frame = Math.floor(scale / CELL);
  const inner = new CellPaints();
  const outer = new CellPaints();
  for (let y = 0; y < ROWS * scale; y++) {
    for (let x = 0; x < picture.width; x++) {
      const paint = paintAt(picture, x, top + y);
      seen.add(paint);
      const isFrame = Math.min(x, y, picture.width - 1 - x, ROWS * scale - 1 - y) < frame;
      if (paint !== 'ball' && paint !== 'hole') {
        (isFrame ? outer : inner).add(Math.floor(y / scale) * COLUMNS + Math.floor(x / scale), paint === 'wall');
      } else if (markers[paint].push({ x, y }) > scale ** 2) {
        throw fail(`there is more than one ${MARKER_COLOR[paint]} pixel: a second is at (${x}, ${top + y}).`);
      }
    }
  }
  if (seen.has('clear') && seen.has('floor') && !seen.has('wall')) {
    throw fail('it is drawn dark on a clear background. Draw the walls white.');
  }
  const walls = inner.hasWall.map((hasWall, cell) => {
    if (hasWall && inner.hasFloor[cell]) {
      const at = `(${(cell % COLUMNS) * scale}, ${top + Math.floor(cell / COLUMNS) * scale})`;
      throw fail(`the ${scale}x${scale} cell at ${at} is part wall and part floor. Fill it or clear it.`);
    }
    return hasWall || inner.hasFloor[cell] ? hasWall : outer.hasWall[cell];
  });
  const [ball, hole] = (['ball', 'hole'] as const).map((what) => {
    const pixels = markers[what];
    if (pixels.length === 0) throw fail(`there is no ${MARKER_COLOR[what]} pixel for the ${what}.`);
    const [{ x, y }] = pixels;
    // Enlarging a picture makes a square of its one pixel.
    const side = Math.sqrt(pixels.length);
    const stray = pixels.find((pixel) => pixel.x < x || pixel.x > x + side - 1 || pixel.y > y + side - 1);
    if (stray)
      throw fail(`there is more than one ${MARKER_COLOR[what]} pixel: a second is at (${stray.x}, ${top + stray.y}).`);
    return { x: Math.floor((x * CELL) / scale), y: Math.floor((y * CELL) / scale) };
  });
  return { name: '', walls, ball, hole };
}

/** Which cells have had a pixel of wall, and which a pixel of floor. */
class CellPaints {
  readonly hasWall = new Uint8Array(COLUMNS * ROWS);
  readonly hasFloor = new Uint8Array(COLUMNS * ROWS);

  add(cell: number, isWall: boolean): void {
    (isWall ? this.hasWall : this.hasFloor)[cell] = 1;
  }
}
