import { describe, expect, test } from 'vitest';
import { Accelerometer } from '../drivers/accelerometer.ts';
import { Oled } from '../drivers/oled.ts';
import { isPixelLit } from '../runtime/frame.ts';
import { I2cBus } from './i2c-bus.ts';
import { Panel } from './panel.ts';
import { createSensor, SENSOR_CHIPS, snapTilt } from './sensors.ts';

function hardwareOn(bus) {
  let isWell = true;
  return {
    awaitTicks: () => 1,
    i2cBegin: (address) => (isWell = bus.start(address, false)),
    i2cWrite: (value) => (isWell &&= bus.write(value)),
    i2cRequest: (address) => (isWell = bus.start(address, true)),
    i2cRead: () => bus.read(),
    i2cEnd: () => isWell,
  };
}

const PICTURE = Uint8Array.from({ length: 1024 }, (_, index) => (index * index) >> 3);

function paint(panel, settings) {
  const oled = new Oled(hardwareOn(new I2cBus([panel])), { chip: 'ssd1306', rows: 64, rotated: false, ...settings });
  while (!oled.connect());
  oled.beginFrame();
  for (let page = 0; page < (settings.rows ?? 64) / 8; page++) oled.write(page, 0, 128, PICTURE, page * 128);
  oled.endFrame(false);
  return panel.frame();
}

function send(panel, commands, data = []) {
  for (const byte of commands) panel.command(byte);
  for (const byte of data) panel.data(byte);
}

describe('panel', () => {
  test.each([
    {},
    { rows: 32 },
    { rows: 32, rotated: true },
    { chip: 'sh1106' },
    { chip: 'sh1106', rotated: true, address: 0x3d },
    { chip: 'sh1106', columnOffset: 0 },
  ])('shows what a matching driver sends: %j', (settings) => {
    const panel = new Panel(settings);
    expect(paint(panel, settings).pixels).toEqual(PICTURE.slice(0, panel.rows * 16));
    expect(panel.faults).toEqual([]);
    expect(panel.dataBytes).toBe(panel.rows * 16);
  });

  test('an SH1106 driven as an SSD1306 is shifted by two columns and reports the commands', () => {
    const panel = new Panel({ chip: 'sh1106' });
    expect(paint(panel, {}).pixels.slice(0, 126)).toEqual(PICTURE.slice(2, 128));
    expect(panel.faults).toContain('the sh1106 has no command 8D');
  });

  test('an SSD1306 driven as an SH1106 stays dark', () => {
    expect(paint(new Panel(), { chip: 'sh1106' }).pixels).toEqual(new Uint8Array(1024));
  });

  test('32 rows on tall glass light every other line', () => {
    const frame = paint(new Panel(), { rows: 32 });
    expect(frame.pixels.every((byte) => (byte & 0x55) === 0)).toBe(true);
    expect(frame.pixels.some((byte) => byte !== 0)).toBe(true);
  });

  test('begins with noise, and is upside down until mirrored', () => {
    const panel = new Panel();
    send(panel, [0x8d, 0x14, 0xaf], [0x01]);
    expect(new Set(panel.frame().pixels).size).toBeGreaterThan(200);
    expect([63, 62].map((y) => isPixelLit(panel.frame(), 127, y))).toEqual([true, false]);
  });

  test('fills a window in horizontal mode', () => {
    const panel = new Panel();
    send(panel, [0x8d, 0x14, 0xa1, 0xc8, 0xaf, 0x20, 0, 0x21, 5, 6, 0x22, 1, 2], [1, 2, 3, 4, 5]);
    expect([133, 134, 261, 262].map((index) => panel.frame().pixels[index])).toEqual([5, 2, 3, 4]);
  });

  test('stops answering and goes dark when unplugged in a transfer', () => {
    const panel = new Panel();
    const bus = new I2cBus([panel]);
    send(panel, [0x8d, 0x14, 0xaf]);
    expect(bus.start(0x3c, false)).toBe(true);
    bus.unplug(panel);
    expect([bus.write(0), bus.start(0x3c, false), panel.isLit]).toEqual([false, false, false]);
  });
});

describe.each(SENSOR_CHIPS)('%s', (chip) => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7])('gives the driver every snapped tilt exactly in mounting %i', (bits) => {
    const mounting = { swapAxes: (bits & 1) > 0, invertX: (bits & 2) > 0, invertY: (bits & 4) > 0 };
    const sensor = createSensor(chip, { mounting });
    const driver = new Accelerometer(hardwareOn(new I2cBus([sensor])), mounting);
    driver.start();
    const wrong = [];
    for (let tilt = -2047; tilt <= 2047; tilt++) {
      sensor.setTilt(tilt, 5 - tilt);
      driver.read();
      if (driver.tiltX !== snapTilt(tilt) || driver.tiltY !== snapTilt(5 - tilt)) wrong.push(tilt);
    }
    expect(wrong).toEqual([]);
  });
});

test('an MPU-6050 reads zero until it is woken', () => {
  const sensor = createSensor('mpu6050');
  const bus = new I2cBus([sensor]);
  sensor.setTilt(981, 0);
  bus.start(0x68, false);
  bus.write(0x3b);
  bus.start(0x68, true);
  expect(bus.read()).toBe(0);
});
