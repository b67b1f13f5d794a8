// A real chip's RAM holds noise at power-on, and a bootloader leaves its own values there and in the registers.
import { expect, test } from 'vitest';
import { GPIOR1, GPIOR2 } from '../../src/boards/avr/registers.ts';
import { firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { buildUno, COMPILERS, powerOn } from '../support/uno-firmware.ts';

const REGISTERS = 32;
const RAM_START = 0x100;

test.each(COMPILERS.flatMap((compiler) => ['i2c', 'spi'].map((bus) => ({ compiler, bus }))))(
  'an image from $compiler for $bus counts on nothing that was in RAM',
  async (flags) => {
    const { uno, rig, verify } = powerOn(await buildUno(['test-card'], flags), 'mpu6050');
    const { data } = uno.cpu;
    data.fill(0xa5, 0, REGISTERS).fill(0xa5, RAM_START);
    data[GPIOR1] = data[GPIOR2] = 0xa5;
    const { failure, framesCompared } = verify(firstTicks(randomInput(1), 60));
    expect([failure, rig.panel.faults]).toEqual([undefined, []]);
    expect(framesCompared).toBeGreaterThan(20);
  },
);
