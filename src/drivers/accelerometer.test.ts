import { describe, expect, test, vi } from 'vitest';
import { FakeHardware } from '../../test/support/fake-hardware.ts';
import { createSensor, SENSOR_CHIPS } from '../emulator/sensors.ts';
import { Accelerometer } from './accelerometer.ts';

const UPRIGHT = { swapAxes: false, invertX: false, invertY: false };

function tick(driver) {
  driver.read();
  driver.releaseBus();
}

function started(sensor, mounting = UPRIGHT) {
  const hardware = new FakeHardware(sensor ? [sensor] : []);
  const driver = new Accelerometer(hardware, mounting);
  driver.start();
  const read = () => {
    tick(driver);
    return [driver.tiltX + 0, driver.tiltY + 0];
  };
  return { bus: hardware.bus, driver, read };
}

test.each([
  ['bmx055', { address: 0x19 }],
  ['bmx055', { address: 0x18 }],
  ['mpu6050', { address: 0x68 }],
  ['mpu6050', { address: 0x69 }],
  ['mpu6050', { identity: 0x98 }],
])('finds a %s with %j', (chip, settings) => {
  const sensor = createSensor(chip, settings);
  const { read } = started(sensor);
  sensor.setTilt(300, -120);
  expect(read()).toEqual([300, -120]);
});

test.each([
  ['a BMX055', 'bmx055', 0xfa, 62.5],
  ['an MPU-6050', 'mpu6050', 0x68, 42],
  ['an MPU-6500', 'mpu6050', 0x70, 42],
  ['an MPU-9250', 'mpu6050', 0x71, 42],
])('%s filters out the noise above the pace of play', (_, chip, identity, hertz) => {
  const sensor = createSensor(chip, { identity });
  expect(sensor.filterHertz).toBeGreaterThan(200);
  started(sensor);
  expect(sensor.filterHertz).toBe(hertz);
});

test.each([
  ['no sensor', undefined],
  ['another chip at the address of a BMX055', createSensor('bmx055', { identity: 0x33 })],
])('%s is no fault, and costs no bus time in play', (_, sensor) => {
  const { bus, driver, read } = started(sensor);
  const before = bus.bytes;
  expect([read(), driver.isLost, bus.bytes - before]).toEqual([[0, 0], false, 0]);
});

test.each([
  [{}, [300, 100]],
  [{ invertX: true }, [-300, 100]],
  [{ invertY: true }, [300, -100]],
  [{ swapAxes: true }, [-100, -300]],
  [{ swapAxes: true, invertX: true }, [100, -300]],
])('the mounting %j turns a tilt of 300, 100 into %j', (mounting, expected) => {
  const sensor = createSensor('bmx055');
  const { read } = started(sensor, { ...UPRIGHT, ...mounting });
  sensor.setTilt(300, 100);
  expect(read()).toEqual(expected);
});

describe.each(SENSOR_CHIPS)('%s', (chip) => {
  test('takes the pose at power-on as level, and keeps a tilt within its range', () => {
    const sensor = createSensor(chip);
    sensor.setTilt(981, -981);
    const { read } = started(sensor);
    expect(read()).toEqual([0, 0]);
    sensor.setTilt(0, 0);
    expect(read()).toEqual([-981, 981]);
    sensor.setTilt(-1900, 1900);
    expect(read()).toEqual([-2047, 2047]);
  });

  test('is read once a tick, in seven bytes', () => {
    const sensor = createSensor(chip);
    const { bus, read } = started(sensor);
    sensor.setTilt(10, 0);
    const [samples, bytes] = [sensor.samples, bus.bytes];
    read();
    expect([sensor.samples - samples, bus.bytes - bytes]).toEqual([1, 7]);
  });

  test('works again after a dip in its power between two readings', () => {
    const sensor = createSensor(chip);
    const { read } = started(sensor);
    sensor.powerOn();
    sensor.setTilt(300, -120);
    read();
    expect(read()).toEqual([300, -120]);
  });

  test('is found when the first transfer meets a stuck bus', () => {
    const sensor = createSensor(chip);
    const hardware = new FakeHardware([sensor]);
    vi.spyOn(hardware.bus, 'start').mockReturnValueOnce(false);
    const driver = new Accelerometer(hardware, UPRIGHT);
    driver.start();
    sensor.setTilt(300, 0);
    tick(driver);
    expect(driver.tiltX).toBe(300);
  });

  test('reads level while it is away, and comes back with its old level', () => {
    const sensor = createSensor(chip);
    sensor.setTilt(981, 0);
    const { bus, driver, read } = started(sensor);
    bus.unplug(sensor);
    expect([read(), read(), driver.isLost]).toEqual([[0, 0], [0, 0], true]);
    bus.plug(sensor);
    sensor.setTilt(0, 200);
    const readings = Array.from({ length: 12 }, read);
    expect(new Set(readings.map(String))).toEqual(new Set(['0,0', '-981,200']));
    expect([readings.at(-1), driver.isLost]).toEqual([[-981, 200], false]);
  });

  test('is levelled when it comes back, if it was lost while it was being levelled', () => {
    const sensor = createSensor(chip);
    sensor.setTilt(400, 400);
    const hardware = new FakeHardware([sensor]);
    hardware.awaitTicks = () => {
      if (sensor.samples === 3) hardware.bus.unplug(sensor);
      return 1;
    };
    const driver = new Accelerometer(hardware, UPRIGHT);
    driver.start();
    expect(driver.isLost).toBe(true);
    hardware.bus.plug(sensor);
    for (let count = 0; count < 30; count++) tick(driver);
    expect([driver.isLost, driver.tiltX + 0, driver.tiltY + 0]).toEqual([false, 0, 0]);
  });
});
