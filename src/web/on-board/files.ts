// Firmware as a file, for another uploader.
import { download } from '../dom.ts';
import type { Firmware } from './builds.ts';
import type { BoardId } from './protocol.ts';

const AVRDUDE_FLAGS: Readonly<Record<BoardId, string>> = {
  uno: '-p m328p -c arduino -b 115200',
  nano: '-p m328p -c arduino -b 57600',
  arduboy: '-p m32u4 -c avr109',
};
/** A phone adds ".txt" to the name of a file that says it is text. */
const ANY_BYTES = 'application/octet-stream';

export function downloadHex({ hex }: Firmware, name: string): void {
  download(`${name}.hex`, hex, ANY_BYTES);
}

export async function downloadPackage({ hex, about }: Firmware, name: string): Promise<void> {
  const { titleScreen, writePackage } = await import('../../boards/arduboy/package-writer.ts');
  const { width, height, data } = titleScreen(hex);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  download(`${name}.arduboy`, writePackage(hex, about, png), ANY_BYTES);
}

export function avrdudeCommand(board: BoardId, name: string): string {
  return `avrdude ${AVRDUDE_FLAGS[board]} -P PORT -D -U flash:w:${name}.hex`;
}
