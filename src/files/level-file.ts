// Files of maze levels in any format. The maze does the reading; this adds the disk and PNG's packing.
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { provePack } from '../games/maze/design/solver.ts';
import { checkFileSize, type Level, type Pack } from '../games/maze/formats/level.ts';
import { writeMaze } from '../games/maze/formats/maze-format.ts';
import { checkPngHeader, isPng, readPicture, writePicture } from '../games/maze/formats/png-format.ts';
import type { Picture } from '../games/maze/formats/png-level.ts';
import { type Format, readLevels, writeLevels } from '../games/maze/formats/text-formats.ts';
import { UserError } from '../runtime/errors.ts';
import { readBytes } from './disk.ts';
import { namingFile } from './failure.ts';

const SIGNATURE_BYTES = 8;
/** A chunk's length and type come before its data, and a checksum after. */
const CHUNK_OVERHEAD = 12;
const CHECKSUM_BYTES = 4;
const MOST_BYTES_PER_PIXEL = 8;

/** The text of a .maze pack whose every level can be won, for `definition.levels.load`. */
export function readLevelFile(path: string): string {
  const pack = readPackFile(path);
  namingFile(path, () => provePack(pack));
  return writeMaze(pack);
}

/** The levels in a file, whether or not they can be won. */
export function readPackFile(path: string): Level[] {
  return namingFile(path, () => decodePack(readBytes(path, checkFileSize)));
}

export function decodePack(bytes: Buffer): Level[] {
  return isPng(bytes) ? readPicture(decodePng(bytes)) : readLevels(new TextDecoder().decode(bytes));
}

/** What a file of levels in a format holds. */
export function encodePack(levels: Pack, format: Format): Buffer {
  if (format !== 'png') return Buffer.from(writeLevels(levels, format));
  const { width, height, data } = writePicture(levels);
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer) }), { filterType: 0 });
}

function decodePng(bytes: Buffer): Picture {
  const { width, height } = checkPngHeader(bytes);
  try {
    // pngjs believes a second header, and inflates an interlaced picture without a limit.
    if (chunksOf(bytes, 'IHDR').length > 1) throw new Error('two headers');
    inflateSync(Buffer.concat(chunksOf(bytes, 'IDAT')), {
      maxOutputLength: (width + 1) * height * MOST_BYTES_PER_PIXEL,
    });
    // Some programs leave bytes after the last chunk. Browsers pass over them, and pngjs does not.
    const [end] = chunksOf(bytes, 'IEND');
    return PNG.sync.read(bytes.subarray(0, end.byteOffset - bytes.byteOffset + CHECKSUM_BYTES));
  } catch {
    throw new UserError('This PNG is cut short or damaged.');
  }
}

function chunksOf(bytes: Buffer, type: string): Buffer[] {
  const chunks: Buffer[] = [];
  for (let start = SIGNATURE_BYTES; start + CHUNK_OVERHEAD <= bytes.length; ) {
    const length = bytes.readUInt32BE(start);
    if (bytes.toString('latin1', start + 4, start + 8) === type)
      chunks.push(bytes.subarray(start + 8, start + 8 + length));
    start += length + CHUNK_OVERHEAD;
  }
  return chunks;
}
