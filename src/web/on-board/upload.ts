// From a click to an image on a board, over Web Serial.
import { UserError } from '../../runtime/errors.ts';
import { uploadToArduboy } from '../../uploader/arduboy.ts';
import type { Progress } from '../../uploader/bootloader.ts';
import type { Port } from '../../uploader/line.ts';
import { NANO_FLASH, uploadToNano, uploadToUno } from '../../uploader/uno.ts';
import { listWebPorts, webPort } from '../../uploader/web-serial.ts';
import type { Firmware } from './builds.ts';
import type { BoardId } from './protocol.ts';
import type { BoardWords } from './words.ts';

export function hasWebSerial(): boolean {
  return 'serial' in navigator;
}

/** Such an image would lock a Nano out of its bootloader, and nothing on the wire tells a Nano from an Uno. */
export function fitsOnlyAnUno({ order, image }: Firmware): boolean {
  return order.board === 'uno' && image.length > NANO_FLASH;
}

/** Opens the browser's list of ports. Call it straight from a click: the browser allows it only for a moment after one. */
export async function choosePort(board: BoardId, words: BoardWords): Promise<Port> {
  try {
    return webPort(await navigator.serial.requestPort());
  } catch (error) {
    if ((error as Error).name !== 'NotFoundError') throw new UserError(words.portsBlocked);
    throw new UserError(`${words.noPort} ${board === 'arduboy' ? words.findArduboy : words.findUno}`);
  }
}

export interface Upload {
  readonly port: Port;
  /** Ends the search for a bootloader. Writing that has begun goes on, so that the board is left with a whole game. */
  readonly signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** For an image that `fitsOnlyAnUno`, the user must have said that the board is one. */
export async function upload(firmware: Firmware, { port, signal, onProgress: report }: Upload): Promise<void> {
  const { order, image } = firmware;
  const onProgress = (progress: Progress): void => {
    if (progress.stage === 'connecting') signal.throwIfAborted();
    report(progress);
  };
  if (order.board === 'uno') return uploadToUno(image, { port, onProgress, notANano: fitsOnlyAnUno(firmware) });
  if (order.board === 'nano') return uploadToNano(image, { port, onProgress });
  const listPorts = (): Promise<Port[]> => {
    signal.throwIfAborted();
    return listWebPorts();
  };
  // A bootloader's port lasts eight seconds, and may have gone while the game was compiled.
  const isThere = (await listPorts()).some(({ id }) => id === port.id);
  return uploadToArduboy(image, { port: isThere ? port : undefined, listPorts, onProgress });
}
