// Node's serial ports and serial servers, for the uploader.
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { connect } from 'node:net';
import { isAbsolute } from 'node:path';
import type { SerialPort } from 'serialport';
import { printable, UserError } from '../../runtime/errors.ts';
import { type OpenPort, type Port, PortError, type PortListener } from '../../uploader/line.ts';
import { noBoard, portAdvice } from './uploader.ts';

type Binding = Awaited<ReturnType<typeof SerialPort.binding.open>>;

const CHUNK_BYTES = 1024;
const CONNECT_MILLISECONDS = 5000;

/** The path is a device's, or net:HOST:PORT for a serial server. */
export function nodePort(path: string): Port {
  const server = path.startsWith('net:') ? parseServer(path) : undefined;
  return {
    name: printable(path),
    // A link, such as one in /dev/serial/by-id, is the port that it leads to.
    id: isAbsolute(path) && existsSync(path) ? realpathSync(path) : path,
    open: (baud, listener) =>
      (server ? openServer(server, listener) : openDevice(path, baud, listener)).catch((error: Error) => {
        throw new PortError(explain(path, error));
      }),
  };
}

function explain(path: string, { message, name }: Error): string {
  if (name === 'AbortError') return noBoard(printable(path));
  // The path is taken out, so that its own words give no advice.
  const known = portAdvice(path).find(([complaint]) => complaint.test(message.replace(path, '')));
  return known?.[1] ?? `${printable(path)} could not be opened: ${printable(message)}`;
}

async function openDevice(path: string, baudRate: number, listener: PortListener): Promise<OpenPort> {
  // It holds native code, which nothing else should have to load.
  const { SerialPort } = await import('serialport');
  const device = await SerialPort.binding.open({ path, baudRate });
  forward(device, listener).catch(() => listener.onLost());
  return {
    write: (bytes) => device.write(Buffer.from(bytes)),
    setSignals: (areOn) => device.set({ dtr: areOn, rts: areOn, brk: false, cts: false, dsr: false }),
    close: () => device.close(),
  };
}

/** It ends by throwing, when the port is closed or lost. */
async function forward(device: Binding, listener: PortListener): Promise<never> {
  for (;;) {
    const { buffer, bytesRead } = await device.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES);
    listener.onBytes(buffer.subarray(0, bytesRead));
  }
}

interface Server {
  readonly host: string;
  readonly port: number;
}

function parseServer(path: string): Server {
  const [, host, port] = /^net:\[?(.+?)\]?:(\d+)$/.exec(path) ?? [];
  if (Number(port) >= 1 && Number(port) <= 65_535) return { host, port: Number(port) };
  throw new UserError('Write a serial server as net:HOST:PORT, with a port from 1 to 65535.');
}

/** The server sets the baud rate, and resets the board when a connection opens. */
async function openServer(server: Server, listener: PortListener): Promise<OpenPort> {
  const socket = connect({ ...server, noDelay: true });
  socket.on('data', (bytes: Buffer) => listener.onBytes(bytes));
  socket.on('error', () => listener.onLost());
  socket.on('close', () => listener.onLost());
  await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_MILLISECONDS) }).catch((error) => {
    socket.destroy();
    throw error;
  });
  return {
    write: async (bytes) => void socket.write(bytes),
    setSignals: async () => {},
    close: async () => void socket.destroy(),
  };
}
