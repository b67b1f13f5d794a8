// A pack inside a link: "1." and then its .maze text, deflated, in URL-safe base 64. Deflate's checksum shows damage.
import { UserError } from '../../../kit/user-error.ts';
import type { Level, Pack } from './level.ts';
import { readMaze, writeMaze } from './maze-format.ts';

const VERSION = 1;
export const MAX_LINK_LENGTH = 32_000;
export const MAX_LINK_LEVELS = 200;
/** Room for that many levels with the longest names. */
const MAX_TEXT_BYTES = MAX_LINK_LEVELS * 2400;
/** Fed in pieces this small, a link that swells a thousandfold is stopped soon after it passes the limit. */
const PIECE_BYTES = 256;

const TOO_LARGE = `a link holds at most ${MAX_LINK_LEVELS} levels in ${MAX_LINK_LENGTH} characters`;

/** The pack as letters, digits, `.`, `-` and `_`, ready for a URL's fragment. */
export async function encodeLink(pack: Pack): Promise<string> {
  const tooLarge = new UserError(`This pack is too large to share: ${TOO_LARGE}. Export a file instead.`);
  if (pack.length > MAX_LINK_LEVELS) throw tooLarge;
  const stream = new Blob([writeMaze(pack)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const code = `${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  if (code.length > MAX_LINK_LENGTH) throw tooLarge;
  return code;
}

export async function decodeLink(code: string): Promise<Level[]> {
  if (code.length > MAX_LINK_LENGTH) throw new UserError(`This link is too large: ${TOO_LARGE}.`);
  const parts = /^(\d{1,9})\.(.*)$/s.exec(code.trim());
  if (!parts || Number(parts[1]) < VERSION) throw new UserError('This link holds no maze levels.');
  if (Number(parts[1]) > VERSION) {
    throw new UserError(`This link is version ${parts[1]}, from a newer oledcade; this one reads version ${VERSION}.`);
  }
  const text = await inflate(parts[2]).catch((error: unknown) => {
    throw error instanceof UserError
      ? error
      : new UserError('This link is cut short or damaged. Copy all of it again.');
  });
  return readMaze(text);
}

async function inflate(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  const { readable, writable } = new DecompressionStream('deflate');
  // A failure to write also shows when reading.
  writeInPieces(writable.getWriter(), bytes).catch(() => {});
  const reader = readable.getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    length += piece.value.length;
    if (length > MAX_TEXT_BYTES) {
      await reader.cancel();
      throw new UserError(`This link is too large: ${TOO_LARGE}.`);
    }
  }
  return new Blob(pieces).text();
}

async function writeInPieces(writer: WritableStreamDefaultWriter<BufferSource>, bytes: Uint8Array): Promise<void> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    await writer.write(bytes.slice(start, start + PIECE_BYTES));
  await writer.close();
}
