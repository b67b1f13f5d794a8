// Levels to and from the browser's files. Sizes are checked before anything is read or unpacked.

import { checkFileSize, HEIGHT, type Pack } from '../../games/maze/formats/level.ts';
import { holdsLinks, readLinks } from '../../games/maze/formats/link.ts';
import { checkPictureSize, readPicture, writePicture } from '../../games/maze/formats/png-format.ts';
import { EXTENSIONS, type Format, readLevels, writeLevels } from '../../games/maze/formats/text-formats.ts';
import { UserError } from '../../kit/user-error.ts';
import { damagedPng, isPng, pngSize } from '../../png/header.ts';
import { download } from '../dom.ts';

/** A canvas cannot be as tall as the longest packs, so pictures are read in strips of this many rows. */
const STRIP_ROWS = 2048;
/** The tallest canvas that every browser makes is 32,767 pixels. */
const MAX_PICTURE_LEVELS = Math.floor(32_767 / HEIGHT);

export function fileNameOf(format: Format): string {
  return `levels${EXTENSIONS[format]}`;
}

export async function readFile(file: Blob): Promise<Pack> {
  checkFileSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return isPng(bytes) ? readPng(file, bytes) : readText(new TextDecoder().decode(bytes));
}

/** Reads any text format, or share links. */
export async function readText(text: string): Promise<Pack> {
  checkFileSize(text.length);
  return holdsLinks(text) ? readLinks(text) : readLevels(text);
}

export async function downloadPack(pack: Pack, format: Format): Promise<void> {
  if (format === 'png') download(fileNameOf(format), await writePng(pack), 'image/png');
  // A phone adds ".txt" to the name of a file that says it is text.
  else download(fileNameOf(format), writeLevels(pack, format), 'application/octet-stream');
}

async function readPng(file: Blob, bytes: Uint8Array): Promise<Pack> {
  const { width, height } = pngSize(bytes);
  checkPictureSize({ width, height });
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => {
    throw damagedPng();
  });
  const data = new Uint8ClampedArray(width * height * 4);
  for (let top = 0; top < height; top += STRIP_ROWS) {
    const rows = Math.min(STRIP_ROWS, height - top);
    const context = canvasOf(width, rows);
    context.drawImage(bitmap, 0, -top);
    data.set(context.getImageData(0, 0, width, rows).data, top * width * 4);
  }
  bitmap.close();
  return readPicture({ width, height, data });
}

function writePng(pack: Pack): Promise<Blob> {
  if (pack.length > MAX_PICTURE_LEVELS) {
    throw new UserError({
      en: `A browser draws at most ${MAX_PICTURE_LEVELS} levels in one picture. Export .maze and run "oledcade level convert".`,
      ru: `Браузер рисует на одной картинке не больше ${MAX_PICTURE_LEVELS} уровней. Скачайте .maze и выполните "oledcade level convert".`,
    });
  }
  const { width, height, data } = writePicture(pack);
  const context = canvasOf(width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  return context.canvas.convertToBlob();
}

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context)
    throw new UserError({
      en: 'This browser cannot work with pictures.',
      ru: 'Этот браузер не умеет работать с картинками.',
    });
  return context;
}
