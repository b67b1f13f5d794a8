import { accessSync, constants, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { printable, UserError } from '../../runtime/errors.ts';
import { tryTool } from '../toolchain.ts';
import { brlttyAdvice, noBoard, noPermission, notAPort } from './uploader.ts';

/** What Linux and macOS call USB serial ports. Built-in and Bluetooth ports are never a board. */
const USB_PORT = /^(tty(ACM|USB)\d+|cu\.(usbmodem|usbserial|wchusbserial|SLAB_USBtoUART).*)$/;
const WINDOWS_PORTS_KEY = 'HKLM\\HARDWARE\\DEVICEMAP\\SERIALCOMM';

export async function unixPorts(directory = '/dev'): Promise<string[]> {
  const names = (await readdir(directory)).filter((name) => USB_PORT.test(name));
  return names.sort().map((name) => join(directory, name));
}

/** From the output of `reg query`. */
export function windowsPorts(listing: string): string[] {
  const entries = [...listing.matchAll(/\\Device\\(\S+)\s+REG_SZ\s+(COM\d+)/g)];
  return entries.filter(([, device]) => !/^(Serial0$|BthModem)/.test(device)).map(([, , port]) => port);
}

export function onlyPort(ports: readonly string[]): string {
  if (ports.length === 1) return ports[0];
  if (ports.length > 1) {
    throw new UserError(`There are several serial ports: ${printable(ports.join(', '))}. Choose one with --port.`);
  }
  throw new UserError(
    `No board was found. Plug it in with a USB cable that carries data, or name its port with --port.${brlttyAdvice()}`,
  );
}

/** The port that was asked for, or else the only one there is. It is a usable device, or net:HOST:PORT. */
export async function choosePort(given: string | undefined): Promise<string> {
  if (given?.trim() === '') throw new UserError('--port needs the name of a port, such as /dev/ttyUSB0 or COM3.');
  const port = given?.trim() ?? onlyPort(await systemPorts());
  if (process.platform === 'win32' || port.startsWith('net:')) return port;
  // The tools run in the image's folder, and must not take a port's name for a flag.
  const path = isAbsolute(port) ? port : resolve(USB_PORT.test(port) ? '/dev' : '.', port);
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    const explain = (error as NodeJS.ErrnoException).code === 'EACCES' ? noPermission : noBoard;
    throw new UserError(explain(printable(path)));
  }
  // An ordinary file would be opened, and written over.
  if (!statSync(path).isCharacterDevice()) throw new UserError(notAPort(printable(path)));
  return path;
}

export async function systemPorts(): Promise<string[]> {
  if (process.platform !== 'win32') return unixPorts();
  return windowsPorts((await tryTool('reg', ['query', WINDOWS_PORTS_KEY])).stdout);
}
