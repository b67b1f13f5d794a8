import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SerialPort } from 'serialport';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { compileBare } from '../../../test/support/bare-avr.ts';
import { answering, unoWith } from '../../../test/support/bootloader-uno.ts';
import { Caterina } from '../../../test/support/caterina.ts';
import { serveOnLoopback, serveOnTerminal } from '../../../test/support/serial-servers.ts';
import { readIntelHex } from '../../emulator/intel-hex.ts';
import { flashArduboy, flashNano, flashUno } from './avr.ts';
import { nodePort } from './node-port.ts';
import { choosePort, onlyPort, unixPorts, windowsPorts } from './ports.ts';
import { uploadToStm32 } from './stm32.ts';

const directory = mkdtempSync(join(tmpdir(), 'oledcade-upload: '));
const path = join(directory, 'firmware.hex');
const port = join(directory, 'port; $(echo) "one"');
symlinkSync('/dev/null', port);
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

async function upload(uploader, options, image = path) {
  let shown = '';
  await (await uploader(options))(image, (text) => {
    shown += text;
  });
  return shown;
}

/** Leaves on the PATH only a program that notes its arguments and fails with `complaint`, if there is one. */
function standIn(name, complaint = '') {
  const bin = mkdtempSync(join(tmpdir(), 'oledcade-bin-'));
  onTestFinished(() => rmSync(bin, { recursive: true }));
  const script = `#!${process.execPath}
    require('node:fs').writeFileSync(__dirname + '/arguments', JSON.stringify(process.argv.slice(2)));
    console.error(${JSON.stringify(complaint)});
    process.exitCode = ${complaint === '' ? 0 : 1};`;
  writeFileSync(join(bin, name), script, { mode: 0o755 });
  vi.stubEnv('PATH', bin);
  return () => JSON.parse(readFileSync(join(bin, 'arguments'), 'utf8'));
}

describe("over Node's ports", () => {
  beforeAll(async () => writeFileSync(path, await compileBare('for (;;) GPIOR0 = 42;')));

  test('a device takes an image with no other program installed, and the progress is shown', async () => {
    vi.stubEnv('PATH', '');
    const board = unoWith('optiboot');
    const { port } = serveOnTerminal(answering(board));
    expect(await upload(flashUno, { port })).toMatch(
      /^(Uploading to \S+ at \d+ baud\n)+Writing {2}\| #{50} \| 100%\nChecking \| #{50} \| 100%\n$/,
    );
    expect(board.runToMark(1000)).toBe(42);
  });

  test('so does a serial server', async () => {
    const board = unoWith('oldNano');
    expect(await upload(flashNano, { port: await serveOnLoopback(answering(board)) })).toContain('57600 baud');
    expect(board.runToMark(5000)).toBe(42);
  });

  test('so does an Arduboy', async () => {
    const caterina = new Caterina();
    await upload(flashArduboy, { port: serveOnTerminal((bytes) => caterina.receiveStream(bytes)).port });
    const image = readIntelHex(readFileSync(path, 'utf8'));
    expect(caterina.flash.slice(0, image.length)).toEqual(image);
  });

  test('a port that another program has is busy, and works once that lets go', async () => {
    const { port } = serveOnTerminal(answering(unoWith('optiboot')));
    const monitor = await SerialPort.binding.open({ path: port, baudRate: 9600 });
    await expect(upload(flashUno, { port })).rejects.toThrow('is busy');
    await monitor.close();
    expect(await upload(flashUno, { port })).toMatch(/100%\n$/);
  });

  test('a device that goes half-way is said to be cut off, on a line of its own', async () => {
    const answer = answering(unoWith('optiboot'));
    let pages = 0;
    const { port, unplug } = serveOnTerminal((bytes) =>
      bytes.length > 128 && ++pages === 2 ? unplug() : answer(bytes),
    );
    const shown = [];
    await expect((await flashUno({ port }))(path, (text) => shown.push(text))).rejects.toThrow('was cut off');
    expect(shown.join('')).toMatch(/Writing {2}\| #+\n$/);
  });

  // As serialport words them on Linux and on Windows.
  test.each([
    ['Error: Permission denied, cannot open P', 'usermod -aG dialout'],
    ['Error: Device or resource busy, cannot open P', 'is busy'],
    ['Error: No such file or directory, cannot open P', 'There is no board'],
    ['Opening COM3: Access denied', 'is busy'],
    ['Opening COM3: File not found', 'There is no board'],
    ['Error: something new', 'could not be opened: Error: something new'],
  ])('explains %j', async (complaint, advice) => {
    const open = vi.spyOn(SerialPort.binding, 'open').mockRejectedValue(new Error(complaint));
    onTestFinished(() => open.mockRestore());
    await expect(upload(flashUno, { port })).rejects.toThrow(advice);
  });
});

test.each([
  ['stm32flash', 'Failed to init device, timeout.', 'Set BOOT0 to 1'],
  ['stm32flash', 'Failed to open port: P', 'is busy or'],
  ['st-flash', "WARN usb.c: Couldn't find any ST-Link devices", 'No ST-Link was found'],
  ['st-flash', 'Could not open USB device 0x0483:0x3748, access error.', 'udev rules'],
  ['st-flash', 'something new\n\n', 'st-flash failed: something new'],
  ['st-flash', 'Failed to connect to target', 'SWDIO'],
])('explains %s: %j', async (tool, complaint, advice) => {
  standIn(tool, complaint);
  await expect(upload(uploadToStm32, tool === 'st-flash' ? {} : { port })).rejects.toThrow(advice);
});

test('a port that is gone points to brltty, on Linux alone', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('linux');
  onTestFinished(() => platform.mockRestore());
  expect(() => onlyPort([])).toThrow('brltty');
  await expect(choosePort(join(directory, 'ttyUSB0'))).rejects.toThrow('brltty');
  platform.mockReturnValue('darwin');
  expect(() => onlyPort([])).toThrow(/--port\.$/);
});

test('stm32flash gets the port as one argument, and erases only what the image needs', async () => {
  const args = standIn('stm32flash');
  writeFileSync(join(directory, 'firmware.bin'), new Uint8Array(1234));
  await upload(uploadToStm32, { port }, join(directory, 'firmware.bin'));
  expect(args()).toEqual([
    '-b',
    '115200',
    '-w',
    'firmware.bin',
    '-v',
    '-S',
    '0x08000000:1234',
    '-g',
    '0x08000000',
    port,
  ]);
});

test('st-flash writes at the start of flash and resets', async () => {
  const args = standIn('st-flash');
  await upload(uploadToStm32, {}, join(directory, 'firmware.bin'));
  expect(args()).toEqual(['--reset', 'write', 'firmware.bin', '0x08000000']);
});

test('a missing tool or port is known before the build', async () => {
  writeFileSync(join(directory, 'notes.txt'), '');
  await expect(flashUno({ port: join(directory, 'absent') })).rejects.toThrow('There is no board at');
  await expect(flashUno({ port: ' ' })).rejects.toThrow('--port needs');
  await expect(flashUno({ port: join(directory, 'notes.txt') })).rejects.toThrow('is not a serial port');
  await expect(flashUno({ port: 'net:nowhere' })).rejects.toThrow('net:HOST:PORT');
  standIn('other');
  await expect(uploadToStm32({})).rejects.toThrow(/st-flash is not installed.*install stlink/);
});

test('a link is the same port as its device', () => {
  expect(nodePort(port).id).toBe(nodePort('/dev/null').id);
});

test('finds the port when there is just one', async () => {
  const devices = join(directory, 'dev');
  mkdirSync(devices);
  const add = (...names) => names.map((name) => writeFileSync(join(devices, name), ''));
  add('ttyS0', 'cu.Bluetooth-Incoming-Port', 'tty.usbmodem1');
  expect(await unixPorts(devices)).toEqual([]);
  expect(() => onlyPort([])).toThrow('No board was found');
  add('ttyACM0');
  expect(onlyPort(await unixPorts(devices))).toBe(join(devices, 'ttyACM0'));
  add('cu.usbmodem1');
  const both = await unixPorts(devices);
  expect(() => onlyPort(both)).toThrow(/several serial ports: .*cu.usbmodem1, .*ttyACM0/);
  const listing = ['Serial0    REG_SZ    COM1', 'BthModem0    REG_SZ    COM4', 'USBSER000    REG_SZ    COM12'];
  expect(windowsPorts(listing.map((line) => `    \\Device\\${line}\r\n`).join(''))).toEqual(['COM12']);
});
