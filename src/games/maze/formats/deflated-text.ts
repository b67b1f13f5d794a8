// A text as a link carries it: deflated, in URL-safe base 64.

/** Fed in pieces this small, a link that swells a thousandfold is stopped soon after it passes the limit. */
const PIECE_BYTES = 256;

export async function deflate(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function inflate(base64: string, mostBytes: number, tooLarge: () => Error): Promise<string> {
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
    if (length > mostBytes) {
      await reader.cancel();
      throw tooLarge();
    }
  }
  return new Blob(pieces).text();
}

async function writeInPieces(writer: WritableStreamDefaultWriter<BufferSource>, bytes: Uint8Array): Promise<void> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    await writer.write(bytes.slice(start, start + PIECE_BYTES));
  await writer.close();
}
