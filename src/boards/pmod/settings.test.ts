import { expect, test } from 'vitest';
import { settingsHeader } from './settings.ts';

test.each(['0x44A00000', '44a00000', '0x44A0_0000', ' 0X44A00000U '])('the address "%s" is read', (address) => {
  expect(settingsHeader({ 'oled-gpio': address })).toContain('\n#define OLED_GPIO_ADDRESS 0x44A00000u\n');
});

test.each([
  ['oled-gpio', ''],
  ['oled-spi', '0x144A00000'],
  ['oled-spi', '0x44A00001'],
  ['keypad-gpio', '0\n#include <stdio.h>'],
  ['orientation', 'sideways'],
  ['frame-time', '-1'],
  ['frame-time', '1e3'],
  ['frame-time', '100001'],
])('--%s %j is refused in one line', (name, value) => {
  expect(() => settingsHeader({ [name]: value })).toThrow(new RegExp(`^--${name} takes .*$`));
});
