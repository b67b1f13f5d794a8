// What the two protocols have in common, and writing an image through either.
import { LineError } from './line.ts';
import { cutOff, notKept } from './problems.ts';

/** Of every chip that is accepted. */
export const PAGE_BYTES = 128;
/** How both protocols ask for a page: its length, high byte first, and F for flash. */
export const A_PAGE_OF_FLASH = [0, PAGE_BYTES, 0x46];
export const ERASED = 0xff;
/** The first byte of every AVR's signature. */
export const ATMEL = 0x1e;

/** A bootloader that has answered. Addresses are in bytes. Each method throws a `LineError` when it gets no proper reply. */
export interface Bootloader {
  /** In hexadecimal, as in "1E 95 0F". */
  readonly signature: string;
  /** The first bytes of a flash that is safe to start, whatever the rest of it holds. */
  readonly harmlessStart: readonly number[];
  begin(): Promise<void>;
  writePage(address: number, bytes: readonly number[]): Promise<void>;
  readPage(address: number): Promise<number[]>;
  /** Starts the program. */
  leave(): Promise<void>;
}

export type Progress =
  | { readonly stage: 'connecting'; readonly port: string; readonly baud?: number }
  /** An Arduboy's bootloader has not turned up by itself, and the user should now lend a hand. */
  | { readonly stage: 'waiting' }
  | { readonly stage: 'writing' | 'checking'; readonly fraction: number };

export function formatSignature(bytes: readonly number[]): string {
  return bytes.map((byte) => byte.toString(16).toUpperCase().padStart(2, '0')).join(' ');
}

/**
 * The first page is made harmless before any other is touched, and gets its code only when the rest has been read back.
 * So a board that is cut off never runs half of one program and half of another, which could write over its saves.
 */
export async function writeImage(
  bootloader: Bootloader,
  image: Uint8Array,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const pages = Math.max(Math.ceil(image.length / PAGE_BYTES), 1);
  await bootloader.begin();
  for (let page = 0; page < pages; page++) {
    await bootloader.writePage(page * PAGE_BYTES, pageOf(page === 0 ? bootloader.harmlessStart : image, page));
    onProgress({ stage: 'writing', fraction: (page + 1) / pages });
  }
  for (let page = pages - 1; page >= 0; page--) {
    const expected = pageOf(image, page);
    if (page === 0) await bootloader.writePage(0, expected);
    const found = await bootloader.readPage(page * PAGE_BYTES);
    if (found.some((byte, index) => byte !== expected[index])) throw notKept();
    onProgress({ stage: 'checking', fraction: (pages - page) / pages });
  }
  // The image is in place, and the board may be gone before its last reply is out.
  await bootloader.leave().catch(unlessLineError);
}

export function unlessLineError(error: unknown): undefined {
  if (!(error instanceof LineError)) throw error;
}

export function asCutOff(error: unknown): never {
  throw error instanceof LineError ? cutOff() : error;
}

function pageOf(flash: ArrayLike<number>, page: number): number[] {
  return Array.from({ length: PAGE_BYTES }, (_, index) => flash[page * PAGE_BYTES + index] ?? ERASED);
}
