// An Uno with another bus, another panel and other pins.
import { expect, test } from 'vitest';
import { describeWiring, wireUno } from '../../src/boards/uno/wiring.ts';
import { firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { displayProblem } from '../../src/emulator/diagnosis.ts';
import { runFor } from '../../src/emulator/virtual-board.ts';
import { UNO_WIRING } from '../../src/emulator/wiring.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { NO_INPUT } from '../../src/runtime/input-frame.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { buildUno, chain, hold, powerOn, taps } from '../support/uno-firmware.ts';

test.each([
  [{ compiler: 'builtin', bus: 'spi', display: 'ssd1309' }, { bus: 'spi', pins: 'cs=3,down=12' }, 'chip select, D3'],
  [
    { compiler: 'gcc', bus: 'spi', display: 'sh1106', pins: 'cs=none,dc=9,rst=8,buzzer=A3,pause=12' },
    {},
    'Try --bus spi',
  ],
  [
    { compiler: 'builtin', display: 'ssd1309', pins: 'reset=A0,up=A1,a=2,b=none,buzzer=13' },
    { pins: 'reset=A3' },
    'reset pin, A3',
  ],
])('%j shows, reads and sounds, and emulate names other wiring', async (flags, otherWiring, problem) => {
  const firmware = await buildUno(['test-card'], flags);
  const { uno, rig, verify } = powerOn(firmware, 'mpu6050');
  const buttons = taps('up', 'down', 'left', 'right', 'a', 'b', 'pause', 'end');
  const { failure, framesCompared } = verify(chain(hold(NO_INPUT, 40), firstTicks(randomInput(1), 60), buttons));
  expect([failure, rig.panel.faults]).toEqual([undefined, []]);
  expect(framesCompared).toBeGreaterThan(240);
  expect(uno.peakStack).toBeLessThanOrEqual(firmware.memory.stack);

  uno.setButtons(buttonBit('a'));
  runFor(uno, 60);
  expect(Math.abs(uno.toneHertz - 784)).toBeLessThan(15);
  runFor(uno, 200);
  expect(uno.toneHertz).toBe(0);

  const miswired = powerOn(firmware, undefined, { wiring: wireUno(otherWiring) });
  runFor(miswired.uno, 300);
  expect(displayProblem(miswired.uno, miswired.rig.panel)).toContain(problem);
});

test('pins may be typed in any of the usual ways', () => {
  expect(wireUno({ pins: ' UP = d2, down=3,Buzzer=D09, ' })).toEqual(UNO_WIRING);
  expect(describeWiring(wireUno({ pins: 'RES=14,a=none,buzzer=none' }))).toEqual([
    'Display (I2C, 0x3C or 0x3D): SDA to A4, SCL to A5, RESET to A0',
    'Accelerometer (optional, BMX055 or MPU-6050): on the same two wires',
    'Buttons to ground (optional): D2 up, D3 down, D4 left, D5 right, D7 B, D8 pause, D10 end',
  ]);
});

test.each([
  ['i2c', '', 'takes PART=PIN'],
  ['i2c', 'up:2', 'takes PART=PIN'],
  ['i2c', 'fire=2', 'has no part "fire"'],
  ['i2c', 'constructor=2', 'has no part'],
  ['i2c', 'a=11,a=12', 'names a twice'],
  ['i2c', 'a=20', 'there is no pin "20"'],
  ['i2c', 'a=A6', 'only an analogue input'],
  ['i2c', 'a=1', 'uploads go through'],
  ['i2c', 'a=A4', 'the I2C bus'],
  ['i2c', 'a=13', 'LED would hold'],
  ['i2c', 'dc=11', 'add --bus spi'],
  ['i2c', 'a=11,b=11', /D11 has both a and b\.$/],
  ['spi', 'dc=9,reset=8', 'D9 has both buzzer and dc. Add another pin, or none, for pause and buzzer.'],
  ['spi', 'dc=none', 'needs its data/command pin'],
  ['spi', 'buzzer=11', "SPI's data and clock"],
  ['spi', 'dc=12', 'makes D12 an input'],
  ['spi', 'cs=none,end=10', 'needs D10 to be an output'],
])('on %s, --pins %s is refused', (bus, pins, message) => {
  expect(() => wireUno({ bus, pins })).toThrow(message);
});

test('boards prints the wiring that was chosen, for the boards that can have it', () => {
  const { stdout } = oledcade(scratchFolder(), 'boards', '--bus', 'spi', '--pins', 'dc=A3', '--pins', 'a=12');
  expect(stdout.match(/^\w+(?=:)/gm)).toEqual(['uno', 'nano']);
  expect(stdout).toMatch(/CS to D10, DC to A3, RESET to A1.*D12 A/s);
  const { stderr } = oledcade(scratchFolder(), 'boards', '--board', 'arduboy', '--pins', 'a=2');
  expect(stderr).toContain('--pins does not apply to --board arduboy');
});
