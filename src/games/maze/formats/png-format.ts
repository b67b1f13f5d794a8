// Levels as a picture: white walls on black, a red pixel for the ball and a green one for the hole, one level under
// another. Packing and unpacking the PNG is the host's work: a canvas in the browser, pngjs on the command line.
import { UserError } from '../../../kit/user-error.ts';
import { COLUMNS, checkLevelCount, errorAt, HEIGHT, type Level, type Pack, ROWS, WIDTH } from './level.ts';
import { looksInverted, type Picture, readPictureLevel } from './png-level.ts';

export const MAX_PICTURE_PIXELS = 2 ** 24;
const COLORS = { floor: [0, 0, 0, 255], wall: [255, 255, 255, 255], ball: [255, 0, 0, 255], hole: [0, 255, 0, 255] };

/** Refuses a picture of the wrong size. Call it before unpacking. */
export function checkPictureSize(size: { width: number; height: number }): void {
  countLevels(size);
}

export function readPicture(picture: Picture): Level[] {
  return Array.from({ length: countLevels(picture) }, (_, index) => readPictureLevel(picture, index));
}

export function writePicture(pack: Pack): Picture & { readonly data: Uint8ClampedArray<ArrayBuffer> } {
  const data = new Uint8ClampedArray(pack.length * WIDTH * HEIGHT * 4);
  pack.forEach((level, index) => {
    const { walls, ball, hole } = level;
    if (looksInverted(level)) {
      throw errorAt(index + 1, undefined, {
        en: 'with its ball and hole deep in walls, a picture would read as black on white.',
        ru: 'шарик и лунка глубоко в стенах, и картинка читалась бы как чёрное на белом.',
      });
    }
    if (ball.x === hole.x && ball.y === hole.y) {
      throw errorAt(index + 1, undefined, {
        en: 'a picture cannot show the ball and the hole on the same pixel.',
        ru: 'на картинке шарик и лунка не могут быть в одном пикселе.',
      });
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
  const size = `${width}x${height}`;
  if (width * height > MAX_PICTURE_PIXELS)
    throw new UserError({
      en: `This picture is ${size}, and the limit is ${MAX_PICTURE_PIXELS} pixels.`,
      ru: `Размер картинки — ${size}, а предел — ${MAX_PICTURE_PIXELS} пикселей.`,
    });
  const count = height / (width / 2);
  if (width % COLUMNS !== 0 || !Number.isInteger(count)) {
    throw new UserError({
      en: `This picture is ${size}. A level is ${WIDTH}x${HEIGHT} or another multiple of ${COLUMNS}x${ROWS}, one under another.`,
      ru: `Размер картинки — ${size}. Уровни идут один под другим, каждый ${WIDTH}x${HEIGHT} или другого размера, кратного ${COLUMNS}x${ROWS}.`,
    });
  }
  checkLevelCount(count);
  return count;
}
