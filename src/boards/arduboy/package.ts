// Reads the .arduboy file that package-writer.ts, or any of the community's tools, has written.
import { strFromU8, unzipSync } from 'fflate';
import { z } from 'zod';
import { UserError } from '../../runtime/errors.ts';
import { DEVICE, INFO } from './package-writer.ts';

const MAX_PART_BYTES = 1024 * 1024;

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
