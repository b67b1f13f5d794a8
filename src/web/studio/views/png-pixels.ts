import { checkSpriteSize } from '../../../kit/sprite.ts';
import { damagedPng, pngSize } from '../../../png/header.ts';

/** Has the browser unpack a PNG whose size passes the check, which is usually that for a sprite. */
export async function pixelsOf(png: Uint8Array<ArrayBuffer>, checkSize = checkSpriteSize): Promise<ImageData> {
  const { width, height } = pngSize(png);
  checkSize(width, height);
  const bitmap = await createImageBitmap(new Blob([png]), { colorSpaceConversion: 'none' }).catch(() => {
    throw damagedPng();
  });
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height);
}
