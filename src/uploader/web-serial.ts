/// <reference types="w3c-web-serial" />
// A browser's serial ports, for the uploader.
import { type OpenPort, type Port, PortError, type PortListener } from './line.ts';
import { CANNOT_OPEN_IN_BROWSER } from './problems.ts';

/** The port comes from `navigator.serial.requestPort()`, which needs a click. */
export function webPort(port: SerialPort): Port {
  return { name: 'USB', id: port, open: (baud, listener) => open(port, baud, listener) };
}

/**
 * The ports that the user has allowed. An Arduboy's bootloader counts as another device than its game, so at the stage
 * `waiting` a page should offer a button that calls `requestPort` again. The upload then finds the port here.
 */
export async function listWebPorts(): Promise<Port[]> {
  return (await navigator.serial.getPorts()).map(webPort);
}

async function open(port: SerialPort, baudRate: number, listener: PortListener): Promise<OpenPort> {
  await port.open({ baudRate }).catch(() => {
    throw new PortError(CANNOT_OPEN_IN_BROWSER);
  });
  const writer = port.writable?.getWriter();
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let isClosing = false;

  // A wrong baud rate gives framing errors. Each ends the stream, and the port has a new one unless it is gone.
  async function readUntilClosed(): Promise<void> {
    while (!isClosing && port.readable) {
      reader = port.readable.getReader();
      const hasEnded = await forward(reader, listener);
      reader.releaseLock();
      if (hasEnded) break;
    }
    listener.onLost();
  }
  const reading = readUntilClosed();

  return {
    write: async (bytes) => writer?.write(bytes),
    setSignals: (areOn) => port.setSignals({ dataTerminalReady: areOn, requestToSend: areOn }),
    // A port stays open for as long as either stream is locked.
    async close() {
      isClosing = true;
      await Promise.allSettled([reader?.cancel(), writer?.abort(), reading]);
      writer?.releaseLock();
      await port.close();
    },
  };
}

/** Returns true at the stream's end, and false at an error. */
async function forward(reader: ReadableStreamDefaultReader<Uint8Array>, listener: PortListener): Promise<boolean> {
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) listener.onBytes(chunk.value);
    return true;
  } catch {
    return false;
  }
}
