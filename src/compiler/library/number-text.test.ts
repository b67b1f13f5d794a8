import { expect, test } from 'vitest';
import { anyFloats, floatsBetween } from '../../../test/support/floats.ts';
import {
  fixedText,
  fractionText,
  numberFrom,
  parseInteger,
  radixText,
  wholeFixedText,
  wholeText,
} from './number-text.ts';

const { fround } = Math;
const WHOLES = [0, 1, 9, 10, 99, 100, 255, 65535, 1e9 - 1, 1e9, 2 ** 31, 2 ** 32 - 1, -1, -10, -12345, -(2 ** 31)];
const FLOATS = [
  ...anyFloats(5000),
  ...floatsBetween(-1000, 1000, 2000),
  ...Array.from({ length: 277 }, (_, index) => 2 ** (index - 149)),
  ...Array.from({ length: 83 }, (_, index) => fround(Number(`1e${index - 44}`))),
  ...[0, 0.5, 1.5, 2.5, -0.5, 0.125, 9.995, 99.95, 999.9999, -9.96, -0.001, 3.4028235e38].map(fround),
];

test('whole numbers read as in JavaScript', () => {
  for (const whole of WHOLES) {
    expect(wholeText(whole)).toBe(String(whole));
    for (const decimals of [0, 1, 3, 100]) expect(wholeFixedText(whole, decimals)).toBe(whole.toFixed(decimals));
    for (const radix of [2, 10, 16, 36]) {
      expect(radixText(whole, radix)).toBe(whole.toString(radix));
      expect(parseInteger(whole.toString(radix), radix)).toBe(whole);
    }
  }
});

test.each([
  [1.1, '1.1'],
  [-0.25, '-0.25'],
  [1 / 3, '0.33333334'],
  [-0, '0'],
  [33554448, '33554448'],
  [0.000001, '0.000001'],
  [1.5e-7, '1.5e-7'],
  [-1e20, '-100000000000000000000'],
  [1e21, '1e+21'],
  [Infinity, 'Infinity'],
  [-Infinity, '-Infinity'],
])('%d is written %s', (value, text) => {
  expect(fractionText(value)).toBe(text);
});

test('a float has the fewest digits that read back as it', () => {
  for (const value of FLOATS.filter((float) => !Number.isInteger(float) || Math.abs(float) > 2 ** 31)) {
    const text = fractionText(value);
    let digits = 1;
    while (fround(Number(value.toPrecision(digits))) !== value) digits++;
    const nearest = String(Number(value.toPrecision(digits)));
    // Just above a power of two, there may be a shorter one that is not the nearest of its length.
    const isShorter = text.length < nearest.length && fround(Number(text)) === value;
    if (!isShorter) expect(text).toBe(nearest);
  }
});

test("toFixed is JavaScript's for the float's exact value", () => {
  for (const value of [...FLOATS.filter((float) => Math.abs(float) < 1e21), -0, Infinity, -Infinity]) {
    for (const decimals of [0, 1, 2, 12]) expect(fixedText(value, decimals)).toBe(value.toFixed(decimals));
  }
  expect(fixedText(1e-40, 100)).toBe(fround(1e-40).toFixed(100));
  expect(fixedText(2 ** 127, 1)).toBe(`${2n ** 127n}.0`);
});

test('decimal texts are read', () => {
  const texts = [
    '0',
    '12',
    ' -3.25',
    '+.5',
    '5.',
    '0.1',
    '1.2.3',
    '12px',
    '1e3',
    '2.5E-3',
    '1e',
    '1e99',
    '0.000123',
    'x',
    '.',
  ];
  for (const text of texts) expect(numberFrom(text), text).toBe(fround(Number.parseFloat(text)));
  expect(numberFrom(' ')).toBe(0);
  for (const value of floatsBetween(-1000, 1000, 500))
    expect(numberFrom(value.toFixed(3))).toBe(fround(Number(value.toFixed(3))));
  expect(numberFrom('123456789012345.678') / 123456789012345).toBeCloseTo(1, 6);
  for (const text of ['42', ' -7 ', '+3.9', '12px', '007'])
    expect(parseInteger(text, 10)).toBe(Number.parseInt(text, 10));
  expect([parseInteger('0xFf', 16), parseInteger('102', 2), parseInteger('px', 10)]).toEqual([255, 2, 0]);
});
