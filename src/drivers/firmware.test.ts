import { expect, test } from 'vitest';
import { FakeHardware } from '../../test/support/fake-hardware.ts';
import { Panel } from '../emulator/panel.ts';
import { createSensor } from '../emulator/sensors.ts';
import { Context } from '../kit/context.ts';
import { buttonBit } from '../kit/input.ts';
import { Firmware } from './firmware.ts';
import { MARK_RESTART, MARK_SHOWN, MARK_TICK } from './hardware.ts';
import { SPARE } from './native.ts';
import { Oled } from './oled.ts';

function running(update = () => {}) {
  const panel = new Panel();
  const sensor = createSensor('bmx055');
  const hardware = new FakeHardware([panel, sensor]);
  const games = {
    restore() {},
    start() {},
    update: (_, input, context) => update(input, context),
    draw: (_, screen) => screen.pixel(3, 3),
  };
  const display = new Oled(hardware, { chip: 'ssd1306', rows: 64, rotated: false });
  const mounting = { swapAxes: false, invertX: false, invertY: false };
  const settings = {
    language: 'en',
    rows: 64,
    hasSensor: true,
    mounting,
    slots: [{ id: 1, count: 0 }],
  };
  const firmware = new Firmware(hardware, display, games, new Context(0, 0, false), SPARE, settings);
  firmware.boot();
  const countBlinks = () => {
    let blinks = 0;
    for (let frame = 0; frame < 128; frame++) {
      const wasOn = hardware.isLedOn;
      firmware.step();
      if (hardware.isLedOn && !wasOn) blinks++;
    }
    return blinks;
  };
  const blinksAtStart = countBlinks();
  hardware.marks.length = 0;
  return { firmware, hardware, panel, sensor, countBlinks, blinksAtStart };
}

test.each([
  [[], 0],
  [['panel'], 2],
  [['sensor'], 3],
  [['panel', 'sensor'], 4],
])('without %j the LED blinks %i times, and it stops when all is back', (lost, blinks) => {
  const rig = running();
  for (const device of lost) rig.hardware.bus.unplug(rig[device]);
  expect([rig.blinksAtStart, rig.countBlinks(), rig.countBlinks()]).toEqual([0, blinks, blinks]);
  for (const device of lost) rig.hardware.bus.plug(rig[device]);
  rig.countBlinks();
  expect([rig.countBlinks(), rig.panel.frame().pixels[3]]).toEqual([0, 8]);
});

test('late ticks are caught up, each with its own reading, and only the last is shown', () => {
  const { firmware, hardware, sensor } = running();
  const samples = sensor.samples;
  hardware.ticksDue = 3;
  firmware.step();
  expect([hardware.marks, sensor.samples - samples]).toEqual([[MARK_TICK, MARK_TICK, MARK_TICK, MARK_SHOWN], 3]);
});

test('the buzzer is told only of changes', () => {
  const { hardware, countBlinks } = running((input, context) => input.pressed('a') && context.sound.tone(440, 5));
  hardware.heldButtons = buttonBit('a');
  countBlinks();
  expect(hardware.tones).toEqual([440, 0]);
});

test('Down during a pause mutes the buzzer, and Up brings it back', () => {
  const { firmware, hardware } = running((_, context) => context.sound.tone(440, 255));
  const toneAfter = (...buttons) => {
    for (const button of buttons) {
      hardware.heldButtons = buttonBit(button);
      firmware.step();
    }
    return hardware.tones.at(-1);
  };
  expect([toneAfter('down'), toneAfter('pause', 'down', 'pause', 'up'), toneAfter('pause', 'up', 'pause')]).toEqual([
    440, 0, 440,
  ]);
});

test('a restart after a loss is marked, and an exit ends the step with false', () => {
  const { firmware, hardware } = running((input, context) => {
    if (input.pressed('up')) context.lose();
    if (input.pressed('a')) context.startPlay();
    if (input.pressed('end')) context.exit();
  });
  const steps = ['a', 'up', 'a', 'up', 'end'].map((button) => {
    hardware.heldButtons = buttonBit(button);
    return [firmware.step(), hardware.marks.splice(0).includes(MARK_RESTART)].join();
  });
  expect(steps).toEqual(['true,false', 'true,false', 'true,true', 'true,false', 'false,false']);
});
