// Files of maze levels in any format. The maze does the reading; this adds the disk and PNG's packing.
import { constants } from 'node:zlib';
import { PNG } from 'pngjs';
import { provePack } from '../games/maze/design/solver.ts';
import { checkFileSize, type Level, type Pack } from '../games/maze/formats/level.ts';
import { writeMaze } from '../games/maze/formats/maze-format.ts';
import { checkPictureSize, readPicture, writePicture } from '../games/maze/formats/png-format.ts';
import { type Format, readLevels, writeLevels } from '../games/maze/formats/text-formats.ts';
import { isPng } from '../png/header.ts';
import { readPng } from '../png/read.ts';
import { readBytes } from './disk.ts';
import { namingFile } from './failure.ts';

/** pngjs by default packs only runs of one byte, which makes the longest pack too large a file to read back. */
const PNG_PACKING = { filterType: 0, deflateLevel: 6, deflateStrategy: constants.Z_DEFAULT_STRATEGY };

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
  checkFileSize(bytes.length);
  return isPng(bytes) ? readPicture(readPng(bytes, checkPictureSize)) : readLevels(new TextDecoder().decode(bytes));
}

/** What a file of levels in a format holds. */
export function encodePack(levels: Pack, format: Format): Buffer {
  if (format !== 'png') return Buffer.from(writeLevels(levels, format));
  const { width, height, data } = writePicture(levels);
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer) }), PNG_PACKING);
}
