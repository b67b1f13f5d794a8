// The .arduboy file: a zip with the image, a title picture and info.json, which the community's uploaders and emulators open.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { z } from 'zod';
import { UserError } from '../../runtime/errors.ts';
import { isPixelLit, type PixelFrame } from '../../runtime/frame.ts';

const INFO = 'info.json';
const IMAGE = 'firmware.hex';
/** The name under which tools look for the picture in a flash cart's menu. */
const PICTURE = 'cart.png';
const DEVICE = 'Arduboy';
/** So that the same image gives the same file. */
const FILE_DATE = '2020-01-01T12:00';
const MAX_PART_BYTES = 1024 * 1024;

export interface About {
  readonly title: string;
  readonly description: string;
  readonly author: string;
  readonly version: string;
}

export function writePackage(hex: string, about: About, titleScreen: PixelFrame): Uint8Array {
  const binaries = [{ title: about.title, filename: IMAGE, device: DEVICE }];
  const info = { schemaVersion: 2, ...about, banner: PICTURE, binaries };
  const files = {
    [INFO]: strToU8(JSON.stringify(info, null, 2)),
    [IMAGE]: strToU8(hex),
    [PICTURE]: pngOf(titleScreen),
  };
  return zipSync(files, { mtime: FILE_DATE });
}

function pngOf(frame: PixelFrame): Uint8Array {
  const png = new PNG({ width: frame.width, height: frame.height });
  for (let index = 0; index < frame.width * frame.height; index++) {
    const isLit = isPixelLit(frame, index % frame.width, Math.floor(index / frame.width));
    png.data.writeUInt32BE(isLit ? 0xffffffff : 0x000000ff, index * 4);
  }
  return PNG.sync.write(png);
}

const Info = z.object({ binaries: z.array(z.object({ filename: z.string(), device: z.string().optional() })) });

/** The text of the package's .hex file for a plain Arduboy. */
export function readPackage(bytes: Uint8Array): string {
  const { binaries } = parseInfo(textOf(bytes, INFO));
  const binary = binaries.find(({ device = DEVICE }) => device.toLowerCase() === DEVICE.toLowerCase());
  if (!binary) throw new UserError('this package has no image for a plain Arduboy.');
  return textOf(bytes, binary.filename);
}

function parseInfo(text: string): z.infer<typeof Info> {
  try {
    return Info.parse(JSON.parse(text));
  } catch {
    throw new UserError(`its ${INFO} is not JSON with a list of binaries.`);
  }
}

function textOf(zip: Uint8Array, wanted: string): string {
  let parts: Uint8Array[];
  try {
    parts = Object.values(
      unzipSync(zip, { filter: ({ name, originalSize }) => name === wanted && originalSize <= MAX_PART_BYTES }),
    );
  } catch {
    throw new UserError('an .arduboy package is a zip file, and this is none, or is damaged.');
  }
  if (parts.length === 0) throw new UserError(`this package has no ${JSON.stringify(wanted)} of at most 1 MB.`);
  return strFromU8(parts[0]);
}
