// Uploads to an Arduboy. Its chip does its own USB, so a reset takes its port away, and the bootloader brings a new one,
// often under another name. A game without USB code has no port at all until its reset button is pressed.
import { connectAvr109 } from './avr109.ts';
import { asCutOff, type Progress, unlessLineError, writeImage } from './bootloader.ts';
import { type Port, PortError, pause, withLine } from './line.ts';
import { noArduboy, notAnArduboy, tooLarge } from './problems.ts';

/** Caterina keeps 4 KB of flash. */
export const ARDUBOY_FLASH = 28_672;

const ATMEGA32U4 = '1E 95 87';
/** USB ignores the rate, so any other than the next will do. */
const BAUD = 57_600;
/** Arduino's USB code starts the bootloader when DTR drops at this rate. */
const RESET_BAUD = 1200;
/** Opening the port again within 120 ms would call the reset off. */
const POLL_MILLISECONDS = 400;
const PROMPT_MILLISECONDS = 3000;
const GIVE_UP_MILLISECONDS = 30_000;

export interface ArduboyUpload {
  /** The board's port, if it has one now. */
  readonly port?: Port;
  /** All ports, as they are at each call. Only those that turn up during the upload are opened. */
  readonly listPorts: () => Promise<readonly Port[]>;
  readonly onProgress: (progress: Progress) => void;
}

/** The image is the flash from address 0. Every failure is a `UserError`, and leaves the ports closed. */
export async function uploadToArduboy(image: Uint8Array, upload: ArduboyUpload): Promise<void> {
  if (image.length > ARDUBOY_FLASH) throw tooLarge(image.length, ARDUBOY_FLASH);
  const { port, listPorts } = upload;
  const others = (await listPorts()).map(({ id }) => id).filter((id) => id !== port?.id);
  if (port) {
    if (await uploadIfInBootloader(port, image, upload)) return;
    // The port has just been opened, so a failure now means that the reset has already taken it away.
    await withLine(port, RESET_BAUD, (line) => line.setSignals(false)).catch(() => {});
  }
  await uploadWhenInBootloader(image, upload, async () => {
    const fresh = (await listPorts()).filter(({ id }) => !others.includes(id));
    // The board's own port may be one that is never listed, such as a serial server.
    return port && fresh.length === 0 ? [port] : fresh;
  });
}

async function uploadWhenInBootloader(
  image: Uint8Array,
  upload: ArduboyUpload,
  candidates: () => Promise<readonly Port[]>,
): Promise<void> {
  const start = performance.now();
  let hasPrompted = false;
  let refusal: PortError | undefined;
  while (performance.now() - start < GIVE_UP_MILLISECONDS) {
    if (!hasPrompted && (!upload.port || performance.now() - start > PROMPT_MILLISECONDS)) {
      upload.onProgress({ stage: 'waiting' });
      hasPrompted = true;
    }
    await pause(POLL_MILLISECONDS);
    for (const port of await candidates()) {
      try {
        if (await uploadIfInBootloader(port, image, upload)) return;
        refusal = undefined;
      } catch (error) {
        // A port is listed a moment before it may be used.
        if (!(error instanceof PortError)) throw error;
        if (port !== upload.port) refusal = error;
      }
    }
  }
  throw refusal ?? noArduboy();
}

function uploadIfInBootloader(port: Port, image: Uint8Array, { onProgress }: ArduboyUpload): Promise<boolean> {
  return withLine(port, BAUD, async (line) => {
    const bootloader = await connectAvr109(line).catch(unlessLineError);
    if (!bootloader) return false;
    if (bootloader.signature !== ATMEGA32U4) throw notAnArduboy(bootloader.signature);
    onProgress({ stage: 'connecting', port: port.name });
    await writeImage(bootloader, image, onProgress).catch(asCutOff);
    return true;
  });
}
