// The one PNG reader outside a browser, for levels and sprites alike.
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { damagedPng, type PictureSize, pngSize, SIGNATURE } from './header.ts';

interface Chunk {
  readonly type: string;
  readonly data: Buffer;
  /** Where the next chunk begins in the file. */
  readonly end: number;
}

/** A chunk's length and type come before its data, and a checksum after. */
const CHUNK_OVERHEAD = 12;
const MOST_BYTES_PER_PIXEL = 8;

/** `checkSize` throws for a picture that is too large, before anything is unpacked. Other faults are UserErrors. */
export function readPng(bytes: Buffer, checkSize: (size: PictureSize) => void): PNG {
  const size = pngSize(bytes);
  checkSize(size);
  const chunks = chunksOf(bytes);
  const dataOf = (wanted: string): Buffer[] => chunks.filter(({ type }) => type === wanted).map(({ data }) => data);
  const last = chunks.at(-1);
  // pngjs believes a second header, and inflates an interlaced picture without a limit.
  if (last?.type !== 'IEND' || dataOf('IHDR').length > 1) throw damagedPng();
  try {
    const maxOutputLength = (size.width + 1) * size.height * MOST_BYTES_PER_PIXEL;
    inflateSync(Buffer.concat(dataOf('IDAT')), { maxOutputLength });
    return PNG.sync.read(bytes.subarray(0, last.end));
  } catch {
    throw damagedPng();
  }
}

/** Some programs leave bytes after the IEND chunk. Browsers pass over them, and pngjs does not. */
function chunksOf(bytes: Buffer): Chunk[] {
  const chunks: Chunk[] = [];
  let start = SIGNATURE.length;
  while (start + CHUNK_OVERHEAD <= bytes.length && chunks.at(-1)?.type !== 'IEND') {
    const end = start + bytes.readUInt32BE(start) + CHUNK_OVERHEAD;
    chunks.push({
      type: bytes.toString('latin1', start + 4, start + 8),
      data: bytes.subarray(start + 8, end - 4),
      end,
    });
    start = end;
  }
  return chunks;
}
