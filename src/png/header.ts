// What a PNG's first bytes say. A browser unpacks pictures itself, and needs only this.
import { UserError } from '../kit/user-error.ts';

export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

export const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The signature, the first chunk's length and type, the width and the height. */
const HEADER_BYTES = 24;
const IHDR = 0x49484452;

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** Lets a picture be refused by its size before it is unpacked. */
export function pngSize(bytes: Uint8Array): PictureSize {
  if (!isPng(bytes) || bytes.length < HEADER_BYTES) throw damagedPng();
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  if (header.getUint32(12) !== IHDR) throw damagedPng();
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

export function damagedPng(): UserError {
  return new UserError({ en: 'This PNG is cut short or damaged.', ru: 'Этот PNG обрезан или повреждён.' });
}
