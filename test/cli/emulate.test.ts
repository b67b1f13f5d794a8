import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { beforeAll, expect, test } from 'vitest';
import { compileBare, I2C_HELPERS } from '../support/bare-avr.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';
import { buildUnoProgram } from '../support/uno-program.ts';
import { eventually, Pty } from '../terminal/pty.ts';

// The top left of the panel shows a column each for the buttons, the high byte of the sensor's X, and a saved count of
// the ticks on which A was down.
const HELPERS = `const SET_UP = [0x00, 0x8d, 0x14, 0xa1, 0xc8, 0xaf, 0xb0, 0x00, 0x10];
const pixels = new Uint8Array([0x40, 0, 0, 0]);
function send(bytes: readonly number[] | Uint8Array): void {
  hardware.i2cBegin(0x3c);
  for (const byte of bytes) hardware.i2cWrite(byte);
  hardware.i2cEnd();
}`;
const STEP = `
  hardware.awaitTicks();
  pixels[1] = hardware.buttons();
  pixels[3] = hardware.storageRead(0, 0);
  hardware.i2cBegin(0x19); hardware.i2cWrite(3); hardware.i2cEnd(); hardware.i2cRequest(0x19, 1); pixels[2] = hardware.i2cRead(); hardware.i2cEnd();
  if (pixels[1] & 16) { hardware.storageWrite(0, 0, (pixels[3] + 1) & 0xff); hardware.led(true); }
  send(SET_UP);
  send(pixels);
  hardware.mark(2);`;

let hex: string;
beforeAll(async () => {
  ({ hex } = await buildUnoProgram(STEP, HELPERS));
});

function folderWithFirmware() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.hex'), hex);
  return folder;
}

function columnsAfter(folder, ...flags) {
  expect(oledcade(folder, 'emulate', 'a.hex', '--png', 'a.png', ...flags).stderr).toBe('');
  const { width, data } = PNG.sync.read(readFileSync(join(folder, 'a.png')));
  const scale = width / 128;
  const isLit = (x, y) => data[(y * scale * width + x * scale) * 4 + 1] > 127;
  return [0, 1, 2].map((x) => [0, 1, 2, 3, 4, 5, 6, 7].reduce((byte, y) => byte | (isLit(x, y) << y), 0));
}

test('presses buttons, saves a picture and keeps the EEPROM between runs', () => {
  const folder = folderWithFirmware();
  expect(columnsAfter(folder, '--eeprom', 'saves', '--press', 'a@10-12, Right@100-200')).toEqual([8, 0, 2]);
  expect(columnsAfter(folder, '--eeprom', 'saves', '--press', 'a@5')).toEqual([0, 0, 3]);
});

test('--tilt turns directions into tilt', () => {
  // 3.3 m/s² is 344 counts, whose top byte is 21.
  expect(columnsAfter(folderWithFirmware(), '--tilt', '--press', 'right@0-200')).toEqual([0, 21, 255]);
});

test('reports the run, and a display that does not match', () => {
  const { stdout } = oledcade(folderWithFirmware(), 'emulate', 'a.hex', '--ticks', '120', '--display', 'sh1106');
  expect(stdout).toMatch(/^Ran 2.00 s: 119 frames shown, .*\nIs --display right\? The sh1106 has no command 8D/);
});

test("runs other people's firmware, which reads A0 and has its display at 0x3D, and counts its frames", async () => {
  const folder = scratchFolder();
  const seed = 'ADCSRA = 0xc7; loop_until_bit_is_clear(ADCSRA, ADSC);';
  const draw = 'light(0x3d); for (int frame = 0; frame < 9; frame++) pixels(0, 0, 128);';
  writeFileSync(join(folder, 'a.hex'), await compileBare(seed + draw, I2C_HELPERS));
  expect(oledcade(folder, 'emulate', 'a.hex', '--ticks', '91').stdout).toMatch(/^Ran 1.52 s: 9 frames shown, .*\n$/);
});

test('refuses an image for another chip', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a.hex'), await compileBare('', '', 'atmega32u4'));
  expect(oledcade(folder, 'emulate', 'a.hex', '--ticks', '1').stderr).toMatch(/a.hex was built for an ATmega32U4/);
});

test.each([
  [['none.hex', '--ticks', '1'], 'none.hex: no such file'],
  [['.', '--ticks', '1'], 'is a folder'],
  [['notes.txt', '--ticks', '1'], 'notes.txt, line 1: an Intel HEX record begins with a colon'],
  [['a.hex', '--ticks', '1', '--eeprom', 'notes.txt'], 'too small for an EEPROM image'],
  [['a.hex', '--press', 'jump@3'], 'The buttons: up, down'],
  [['a.hex', '--press', 'a@500'], 'Raise --ticks'],
  [['a.hex', '--tilt', '--sensor', 'none'], 'needs a sensor'],
  [['a.hex'], 'add --ticks or --png'],
])('refuses %j in one line', (words, message) => {
  const folder = folderWithFirmware();
  writeFileSync(join(folder, 'notes.txt'), 'notes');
  const { status, stderr } = oledcade(folder, 'emulate', ...words);
  expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  expect(stderr).toContain(message);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('notes');
});

test('plays in a terminal, and keeps the EEPROM on quitting', async () => {
  const folder = folderWithFirmware();
  const pty = Pty.node([BIN, 'emulate', 'a.hex', '--eeprom', 'saves'], { folder });
  await eventually(() => expect(pty.output).toContain('○'));
  pty.child.write(' ');
  await eventually(() => expect(pty.output).toContain('●'));
  pty.child.write('q');
  await eventually(() => expect(pty.output).toContain('exit 0.'));
  expect(readFileSync(join(folder, 'saves'))[0]).toBeLessThan(255);
});
