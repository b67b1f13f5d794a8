// Pixel editors export their art enlarged, and paint programs begin with a canvas far larger than the screen.
import { SCREEN_WIDTH } from '../../../kit/raster.ts';
import type { Pixels } from '../../../png/sprite-module.ts';

const SCREEN_HEIGHT = 64;
/** How far a pixel's four parts together lie from the paper's, for it to be ink. */
const INK_DISTANCE = 160;
/** A picture up to this size may well be made of squares on purpose. */
const LARGEST_PLAIN = 32;
const SMALLEST_ART = 4;
/** Sheets of frames or tiles are no larger than this. */
const LARGEST_SHEET = 256 * 256;

/** By how much a picture was enlarged, or else what makes a large one fit the screen. */
export function usualShrinking(picture: Pixels): number {
  const { width, height } = picture;
  if (Math.max(width, height) <= LARGEST_PLAIN) return 1;
  const block = blockSizeOf(picture);
  let enlarged = Math.max(1, Math.min(block, Math.floor(Math.min(width, height) / SMALLEST_ART)));
  while (block % enlarged !== 0) enlarged--;
  if (width * height <= LARGEST_SHEET * enlarged ** 2) return enlarged;
  return Math.ceil(Math.max(width / SCREEN_WIDTH, height / SCREEN_HEIGHT));
}

/** Each square of `times` pixels a side becomes one. */
export function shrunk(picture: Pixels, times: number): Pixels {
  if (times === 1) return picture;
  const [width, height] = [Math.ceil(picture.width / times), Math.ceil(picture.height / times)];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) data.set(colourOf(picture, x * times, y * times, times), (y * width + x) * 4);
  return { width, height, data };
}

/** The mean of a square's ink if it has a line's worth, since a mean of all would lose thin lines. The first pixel is paper. */
function colourOf({ width, height, data }: Pixels, left: number, top: number, size: number): number[] {
  const [right, bottom] = [Math.min(left + size, width), Math.min(top + size, height)];
  const sums = [0, 0, 0, 0];
  let inked = 0;
  for (let y = top; y < bottom; y++) {
    for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
      let distance = 0;
      for (let part = 0; part < 4; part++) distance += Math.abs(data[at + part] - data[part]);
      if (distance < INK_DISTANCE) continue;
      inked++;
      for (let part = 0; part < 4; part++) sums[part] += data[at + part];
    }
  }
  const first = (top * width + left) * 4;
  return inked >= size ? sums.map((sum) => sum / inked) : [...data.subarray(first, first + 4)];
}

/** The side of the largest squares of one colour that the picture is made of. */
function blockSizeOf({ width, height, data }: Pixels): number {
  const colours = new Uint32Array(data.buffer, data.byteOffset, width * height);
  let size = commonDivisor(width, height);
  for (let y = 0; y < height && size > 1; y++) {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if (x > 0 && colours[at] !== colours[at - 1]) size = commonDivisor(size, x);
      if (y > 0 && colours[at] !== colours[at - width]) size = commonDivisor(size, y);
    }
  }
  return size;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
