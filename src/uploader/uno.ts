// Uploads to an Uno or a Nano.
import { asCutOff, type Progress, writeImage } from './bootloader.ts';
import { type Line, type Port, withLine } from './line.ts';
import { noBootloader, notAnUno, tooLarge, tooLargeForNano } from './problems.ts';
import { connectStk500 } from './stk500.ts';

/** The Uno's bootloader keeps 512 bytes of flash. */
export const UNO_FLASH = 32_256;
/** A Nano's fuses give 2 KB to its bootloader, old or new, and a reset starts at the first of those bytes. */
export const NANO_FLASH = 30_720;

const OPTIBOOT_BAUD = 115_200;
const OLD_NANO_BAUD = 57_600;
/** The ATmega328P, and the 328 and 328PB that clones come with. All run the same image. */
const SIGNATURES = ['1E 95 0F', '1E 95 14', '1E 95 16'];
/** The first reset after plugging in can be lost to a system that probes new ports. */
const ROUNDS = 2;

export interface UnoUpload {
  readonly port: Port;
  /** By default the usual rates are tried in turn. */
  readonly baud?: number;
  /** The user's word that the board is an Uno, which neither its chip nor its bootloader tells. */
  readonly notANano?: boolean;
  readonly onProgress: (progress: Progress) => void;
}

/** The image is the flash from address 0. Every failure is a `UserError`, and leaves the port closed. */
export async function uploadToUno(image: Uint8Array, upload: UnoUpload): Promise<void> {
  const usualBauds = upload.notANano ? [OPTIBOOT_BAUD] : [OPTIBOOT_BAUD, OLD_NANO_BAUD];
  const mayBeNano = !upload.notANano || upload.baud === OLD_NANO_BAUD;
  if (image.length > UNO_FLASH) throw tooLarge(image.length, UNO_FLASH);
  // A Nano's new bootloader would take such an image, and the board would then need a programmer to start again.
  if (mayBeNano && image.length > NANO_FLASH) throw tooLargeForNano(image.length, NANO_FLASH);
  await tryBauds(image, upload, usualBauds);
}

/** The old bootloader comes first, because clones still ship with it. */
export async function uploadToNano(image: Uint8Array, upload: Omit<UnoUpload, 'notANano'>): Promise<void> {
  if (image.length > NANO_FLASH) throw tooLarge(image.length, NANO_FLASH);
  await tryBauds(image, upload, [OLD_NANO_BAUD, OPTIBOOT_BAUD]);
}

async function tryBauds(image: Uint8Array, upload: UnoUpload, usualBauds: readonly number[]): Promise<void> {
  const { port, onProgress } = upload;
  const bauds = upload.baud === undefined ? usualBauds : [upload.baud];
  for (let round = 0; round < ROUNDS; round++) {
    for (const baud of bauds) {
      onProgress({ stage: 'connecting', port: port.name, baud });
      if (await withLine(port, baud, (line) => uploadOver(line, image, upload)).catch(asCutOff)) return;
    }
  }
  throw noBootloader(port.name, bauds);
}

/** Returns false if no bootloader answers. */
async function uploadOver(line: Line, image: Uint8Array, { onProgress }: UnoUpload): Promise<boolean> {
  const bootloader = await connectStk500(line);
  if (!bootloader) return false;
  if (!SIGNATURES.includes(bootloader.signature)) throw notAnUno(bootloader.signature);
  await writeImage(bootloader, image, onProgress);
  return true;
}
