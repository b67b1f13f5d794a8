import { describe, expect, test } from 'vitest';
import { anyFloats, floatsBetween } from '../../../test/support/floats.ts';
import * as library from './math.ts';

const math = { ...library };

const { fround, PI } = Math;
const ANY = anyFloats(20_000);
const NEAR = floatsBetween(-20, 20, 20_000);
const EDGES = [0, 0.5, 1, 1.5, 2.5, 0.49999997, 1e-45, 1e-38, 8388607.5, 2 ** 23, 2 ** 24, 2 ** 31, 3.4e38, Infinity]
  .flatMap((value) => [value, -value])
  .map(fround);
const ALL = [...ANY, ...NEAR, ...EDGES];
const pairs = (values) => values.map((value, index) => [value, values[(index * 7 + 1) % values.length]]);
const EDGE_PAIRS = EDGES.flatMap((first) => EDGES.map((second) => [first, second]));

/** The cases whose result is no float32, or is further from JavaScript's than the tolerance. */
function misses(ours, theirs, cases, { relative = 0, absolute = 0 } = {}) {
  const results = cases.map((operands) => {
    const list = [operands].flat();
    // -0 is 0 in play.
    return { list, got: ours(...list), wanted: fround(theirs(...list.map((operand) => operand + 0))) };
  });
  const isRight = ({ got, wanted }) =>
    got === wanted ||
    (Number.isNaN(got) && Number.isNaN(wanted)) ||
    (got === fround(got) &&
      Number.isFinite(wanted) &&
      Math.abs(got - wanted) <= absolute + relative * Math.abs(wanted));
  return results.filter((result) => !isRight(result)).slice(0, 3);
}

describe('agrees with JavaScript', () => {
  const sixDigits = { relative: 1e-6, absolute: 1e-44 };
  const fiveDigits = { relative: 2e-5, absolute: 1e-38 };
  test.each([
    ['sin', ALL, { absolute: 2e-5 }],
    ['cos', ALL, { absolute: 2e-5 }],
    ['tan', floatsBetween(-1.4, 1.4, 5000), { absolute: 2e-5, relative: 1e-4 }],
    ['atan', ALL, sixDigits],
    ['atan2', [...pairs(ANY), ...pairs(NEAR), ...EDGE_PAIRS], sixDigits],
    ['asin', [...ALL, ...floatsBetween(-1, 1, 5000)], sixDigits],
    ['acos', [...ALL, ...floatsBetween(-1, 1, 5000)], sixDigits],
    ['sqrt', ALL, {}],
    ['cbrt', ALL, sixDigits],
    ['hypot', [...pairs(ANY), ...pairs(NEAR), ...EDGE_PAIRS], sixDigits],
    ['exp', ALL, fiveDigits],
    ['log', ALL, sixDigits],
    ['log2', ALL, sixDigits],
    ['log10', ALL, sixDigits],
    ['pow', [...pairs(NEAR), ...pairs(NEAR).map(([x, y]) => [x / 8, Math.round(y * 5)])], fiveDigits],
    ['pow', EDGE_PAIRS.filter(([base]) => base !== -Infinity), fiveDigits],
    ['sinh', [...NEAR, ...EDGES], fiveDigits],
    ['cosh', [...NEAR, ...EDGES], fiveDigits],
    ['tanh', ALL, fiveDigits],
    ['clz32', [0, 1, -1, 255, 2 ** 31, 2 ** 32 - 1], {}],
  ])('%s', (name, cases, tolerance) => {
    expect(misses(math[name], Math[name], cases, tolerance)).toEqual([]);
  });

  test('hypot of three', () => {
    const cases = [...pairs(ANY), ...pairs(NEAR)].map(([x, y]) => [x, y, x / 2]);
    expect(misses(math.hypot3, Math.hypot, cases, sixDigits)).toEqual([]);
  });

  test('remainder', () => {
    expect(misses(math.remainder, (a, b) => a % b, [...pairs(ANY), ...pairs(NEAR), ...EDGE_PAIRS])).toEqual([]);
  });

  test.each(['floor', 'ceil', 'round', 'trunc'])('%s, which stops at the ends of 32 bits', (name) => {
    const values = [...ALL, ...NEAR.map((value) => Math.round(value * 2) / 2)];
    const wanted = (value) => Math.max(-(2 ** 31), Math.min(Math[name](value), 2 ** 31 - 1));
    expect(values.filter((value) => math[`${name}Of`](value) !== wanted(value)).slice(0, 3)).toEqual([]);
  });
});

test('quarter turns are exact', () => {
  for (let quarters = -40; quarters <= 40; quarters++) {
    const angle = (quarters * PI) / 2;
    expect([math.sin(angle), math.cos(angle)]).toEqual([
      Math.round(Math.sin(angle)) + 0,
      Math.round(Math.cos(angle)) + 0,
    ]);
  }
  expect([math.atan2(0, 0), math.atan2(1, 1), math.atan2(1, 0), math.atan2(-0, -1)]).toEqual(
    [0, PI / 4, PI / 2, PI].map(fround),
  );
  expect(math.tan(PI / 4)).toBe(1);
  expect(math.tan(PI / 2)).toBe(2 ** 24);
});

test('a sine never passes 1', () => {
  expect(Math.max(...floatsBetween(1.5, 1.65, 20_000).map(math.sin))).toBe(1);
});

test('results that are whole are exact', () => {
  expect([math.pow(2, 3), math.pow(9, 0.5), math.pow(8, 1 / 3), math.pow(0, 0), math.pow(-3, 3)]).toEqual([
    8, 3, 2, 1, -27,
  ]);
  expect([math.hypot(3, 4), math.hypot3(1, 2, 2), math.exp(0), math.log(1)]).toEqual([5, 3, 1, 0]);
  expect([math.wholePower(3, 20), math.wholePower(-2, 31), math.wholePower(0, 0)]).toEqual([3 ** 20, -(2 ** 31), 1]);
  for (let power = -149; power < 128; power++) expect(math.log2(2 ** power)).toBe(power);
  for (let power = -10; power <= 10; power++) expect(math.log10(Number(`1e${power}`))).toBe(power);
  for (let root = -255; root < 256; root++) expect(math.cbrt(root ** 3)).toBe(root);
  for (let digits = 1; digits <= 5; digits++) expect(Math.floor(math.log10(10 ** digits - 1))).toBe(digits - 1);
});

test('a double gives what its float32 gives', () => {
  const doubles = pairs(NEAR.slice(0, 500).map((value) => value / 7));
  for (const [name, run] of Object.entries(math)) {
    if (['wholePower', 'multiplied', 'clz32'].includes(name)) continue;
    const rounded = doubles.map(([x, y]) => run(fround(x), fround(y), fround(x)));
    expect(
      doubles.map(([x, y]) => run(x, y, x)),
      name,
    ).toEqual(rounded);
  }
});
