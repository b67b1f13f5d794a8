// A board at the far end of something that a real program can open. `answer` turns bytes for the board into its reply.
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { createServer } from 'node:net';
import { ReadStream } from 'node:tty';
import koffi from 'koffi';
import { expect, onTestFinished } from 'vitest';

const openpty = koffi.load('libutil.so.1').func('int openpty(_Out_ int *, _Out_ int *, void *, void *, void *)');

function serve(stream, answer) {
  stream.on('data', (bytes) => {
    const reply = answer(bytes);
    if (reply?.length > 0) stream.write(Buffer.from(reply));
  });
  stream.on('error', () => stream.destroy());
}

/** A pseudo-terminal, which is a serial port without a baud rate or a reset wire. */
export function serveOnTerminal(answer) {
  const [master, slave, name] = [[0], [0], Buffer.alloc(256)];
  expect(openpty(master, slave, name, null, null)).toBe(0);
  const port = name.toString('utf8', 0, name.indexOf(0));
  const stream = new ReadStream(master[0]);
  const unplug = () => void stream.destroy();
  serve(stream, answer);
  onTestFinished(() => {
    unplug();
    closeSync(slave[0]);
  });
  return { port, unplug };
}

/** Returns the server's name as `flash` and avrdude take it. */
export async function serveOnLoopback(answer) {
  const server = createServer({ noDelay: true }, (socket) => serve(socket, answer));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `net:127.0.0.1:${server.address().port}`;
}
