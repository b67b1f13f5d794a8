import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildUnoProgram } from '../../../test/support/uno-program.ts';
import { serveUno } from '../../../test/support/uno-serial-server.ts';
import { uploadToNano, uploadToUno } from './avrdude.ts';
import { choosePort, onlyPort, unixPorts, windowsPorts } from './ports.ts';
import { uploadToStm32 } from './stm32.ts';

const directory = mkdtempSync(join(tmpdir(), 'oledcade-upload: '));
const path = join(directory, 'firmware.hex');
const port = join(directory, 'port; $(echo) "one"');
writeFileSync(port, '');
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

async function upload(uploader, options, image = { path, flashBytes: 1000 }) {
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

describe('the real avrdude', () => {
  beforeAll(async () => writeFileSync(path, (await buildUnoProgram('hardware_awaitTicks(); hardware_mark(42);')).hex));

  test.concurrent('uploads through Optiboot, which then starts the program', async ({ onTestFinished }) => {
    const { board, port, close } = await serveUno();
    onTestFinished(close);
    expect(await upload(uploadToUno, { port })).toMatch(
      /^Uploading .* 115200 baud\nWriting .*100%.*\nTesting .*100%.*\n$/,
    );
    expect(board.runToMark(1000)).toBe(42);
  });

  test.concurrent('falls back to the old Nano bootloader', async ({ onTestFinished }) => {
    const { board, port, close } = await serveUno('oldNano', 1);
    onTestFinished(close);
    expect(await upload(uploadToUno, { port })).toMatch(/115200 baud\n.*57600 baud\nWriting/);
    expect(Math.abs(board.serial.baudRate / 57_600 - 1)).toBeLessThan(0.03);
    expect(board.runToMark(5000)).toBe(42);
  });

  test.concurrent("tries a Nano's old bootloader first, and then its new one", async ({ onTestFinished }) => {
    const { board, port, close } = await serveUno('optiboot', 1);
    onTestFinished(close);
    expect(await upload(uploadToNano, { port })).toMatch(/57600 baud\n.*115200 baud\nWriting/);
    expect(board.runToMark(1000)).toBe(42);
  });

  test.concurrent.for(['1e9516', '1e9514'])(
    "takes a clone's chip of signature %s",
    async (chip, { onTestFinished }) => {
      const { board, port, close } = await serveUno('optiboot', 0, chip);
      onTestFinished(close);
      expect(await upload(uploadToUno, { port })).toMatch(/The chip is an ATmega328(PB)?\nWriting .*100%/);
      expect(board.runToMark(1000)).toBe(42);
    },
  );

  test.concurrent('writes nothing to an ATmega168', async ({ onTestFinished }) => {
    const { board, port, close } = await serveUno('optiboot', 0, '1e9406');
    onTestFinished(close);
    await expect(upload(uploadToUno, { port })).rejects.toThrow('no ATmega328P');
    expect(board.flash[0]).toBe(0xff);
  });

  test.concurrent('says so when nothing answers', async ({ onTestFinished }) => {
    const { port, close } = await serveUno('optiboot', 2);
    onTestFinished(close);
    await expect(upload(uploadToUno, { port })).rejects.toThrow(/No bootloader answered .* 115200 or 57600 baud/);
  });

  test('refuses a file that is no port', async () => {
    await expect(upload(uploadToUno, { port })).rejects.toThrow('is not a serial port');
  });
});

test('an image that would lock a Nano goes only to a board that is said to be none', async () => {
  const received = standIn('avrdude');
  const large = { path, flashBytes: 30_721 };
  for (const options of [{}, { baud: 115_200 }, { baud: 57_600, notANano: true }]) {
    await expect(upload(uploadToUno, { port, ...options }, large)).rejects.toThrow('room for 30,720 B');
  }
  expect(received).toThrow('ENOENT');
  await upload(uploadToUno, { port, notANano: true }, large);
  expect(received()).toContain('115200');
});

test.each([
  ['avrdude', 'avrdude OS error: cannot open port P: Permission denied', 'usermod -aG dialout'],
  ['avrdude', 'avrdude OS error: cannot open port P: Device or resource busy', 'is busy'],
  ['avrdude', 'avrdude error: expected signature for ATmega328P is 1E 95 0F', 'no ATmega328P'],
  ['avrdude', 'ioctl("TIOCMGET"): Inappropriate ioctl for device\nerror: protocol expects OK byte', 'was cut off'],
  ['avrdude', 'something new\n\navrdude done.  Thank you.', 'avrdude failed: something new'],
  ['stm32flash', 'Failed to init device, timeout.', 'Set BOOT0 to 1'],
  ['stm32flash', 'Failed to open port: P', 'is busy or'],
  ['st-flash', "WARN usb.c: Couldn't find any ST-Link devices", 'No ST-Link was found'],
  ['st-flash', 'Could not open USB device 0x0483:0x3748, access error.', 'udev rules'],
  ['st-flash', 'Failed to connect to target', 'SWDIO'],
])('explains %s: %j', async (tool, complaint, advice) => {
  standIn(tool, complaint);
  const uploader = tool === 'avrdude' ? uploadToUno : uploadToStm32;
  await expect(upload(uploader, tool === 'st-flash' ? {} : { port })).rejects.toThrow(advice);
});

describe('avrdude 8, which does not say that a bootloader has answered', () => {
  const missed = (attempt) => `Warning: attempt ${attempt} of 10: not in sync: resp=0x00\n`;
  const WRITING = 'Reading 1000 bytes for flash from input file firmware.hex\nWriting 1000 bytes to flash\n';
  const EXPECTED = 'Error: expected signature for ATmega328P is 1E 95 0F';

  test.each([
    [missed(1) + missed(2), 'No bootloader answered'],
    [`${missed(1)}${WRITING}Error: programmer is not responding`, 'was cut off'],
    [WRITING + missed(1) + missed(2), 'was cut off'],
    [`${missed(1)}${WRITING}Error: flash verification mismatch`, 'did not keep'],
    [`${missed(1)}Device signature = 1E 94 06 (ATmega168, ATmega168A)\n${EXPECTED}`, 'no ATmega328P'],
  ])('gets the right advice for %j', async (complaint, advice) => {
    standIn('avrdude', complaint);
    await expect(upload(uploadToUno, { port })).rejects.toThrow(advice);
  });

  test('is run again for an ATmega328PB, and only once', async () => {
    const received = standIn('avrdude', `Device signature = 1E 95 16 (ATmega328PB)\n${EXPECTED}`);
    await expect(upload(uploadToNano, { port })).rejects.toThrow();
    expect(received().slice(0, 2)).toEqual(['-p', 'atmega328pb']);
  });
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
  await upload(uploadToStm32, { port }, { path: join(directory, 'firmware.bin'), flashBytes: 1234 });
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
  await upload(uploadToStm32, {}, { path: join(directory, 'firmware.bin'), flashBytes: 1234 });
  expect(args()).toEqual(['--reset', 'write', 'firmware.bin', '0x08000000']);
});

test('a missing tool or port is known before the build', async () => {
  await expect(uploadToUno({ port: join(directory, 'absent') })).rejects.toThrow('There is no board at');
  await expect(uploadToUno({ port: ' ' })).rejects.toThrow('--port needs');
  standIn('other');
  await expect(uploadToUno({ port })).rejects.toThrow(/avrdude is not installed.*install avrdude/);
  await expect(uploadToStm32({})).rejects.toThrow(/st-flash is not installed.*install stlink/);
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
