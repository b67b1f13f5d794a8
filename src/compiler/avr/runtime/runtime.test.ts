import { describe, expect, test } from 'vitest';
import { binary, convert, perform, procedure, program, unary, value } from '../../../../test/support/low-ir.ts';
import { buildForAvr, runOnCore } from '../../../../test/support/run-low-avr.ts';
import { Random } from '../../../kit/random.ts';
import { bitsOf, floatFrom } from '../../library/intrinsics.ts';

/** `FLOAT_PAIRS=1000000` tries that many for each operation. */
const PAIRS = Number(process.env.FLOAT_PAIRS ?? 3000);
const REPORT = procedure('report', { value: 'u32' });

/** Runs `make(a, b)` on the emulator for each pair of bits, and returns the first pairs that `expected` disagrees with. */
function wrongResults(type, make, pairs, expected) {
  const run = procedure('run', { a: type, b: type }, undefined, ({ a, b }) => {
    const result = value(make(a, b));
    return [perform(REPORT, result.type === 'f32' ? unary('toBits', result) : convert('u32', result))];
  });
  const { reports } = runOnCore(buildForAvr(program([run])), pairs, pairs.length * 5000);
  expect(reports).toHaveLength(pairs.length);
  const wrong = pairs.flatMap(([a, b], index) =>
    reports[index] === expected(a, b) >>> 0 ? [] : [[a, b, reports[index]]],
  );
  return wrong.slice(0, 5).map((words) => words.map((word) => word.toString(16)).join(' '));
}

const everyPair = (words) => words.flatMap((a) => words.map((b) => [a >>> 0, b >>> 0]));

function randomPairs(count, make) {
  const random = new Random();
  random.seed(count);
  return Array.from({ length: count }, () => make((limit = 2 ** 32) => random.below(limit)).map((word) => word >>> 0));
}

describe('floats', () => {
  const EDGES = [
    ...[0, 1, 2, 3, 0x400000, 0x7fffff, 0x800000, 0x800001, 0xffffff, 0x1000000, 0x1f800000, 0x1fffffff, 0x33000000],
    ...[0x33000001, 0x33800000, 0x33c00000, 0x3f000000, 0x3f7fffff, 0x3f800000, 0x3f800001, 0x3fc00000, 0x3fffffff],
    ...[0x40400000, 0x4b7fffff, 0x4b800000, 0x5f800000, 0x73000000, 0x7f000000, 0x7f7fffff, 0x7f800000],
  ].flatMap((bits) => [bits, bits | 0x80000000]);

  /** Most have exponents that are close or that lead to the ends of the range, and some have few bits, for ties. */
  const pairs = [
    ...everyPair(EDGES),
    ...randomPairs(PAIRS, (next) => {
      const exponent = next(255);
      const other =
        [next(255), exponent, 127 - exponent, 381 - exponent, exponent + 127, exponent - 127][next(6)] + next(53) - 26;
      const fraction = () => (next() << [0, 0, next(23)][next(3)]) & 0x807fffff;
      const sign = () => next(2) << 31;
      return [exponent, Math.min(Math.max(other, 0), 254)].map((each) => fraction() | sign() | (each << 23));
    }),
  ];

  test.each([
    ['+', (a, b) => a + b],
    ['-', (a, b) => a - b],
    ['*', (a, b) => a * b],
    ['/', (a, b) => a / b],
  ])(
    '%s rounds as Math.fround does',
    (operator, exact) => {
      const result = (a, b) => Math.fround(exact(floatFrom(a), floatFrom(b)));
      const defined = pairs.filter(([a, b]) => !Number.isNaN(result(a, b)));
      expect(
        wrongResults(
          'f32',
          (a, b) => binary(a, operator, b),
          defined,
          (a, b) => bitsOf(result(a, b)),
        ),
      ).toEqual([]);
    },
    PAIRS * 10,
  );

  const COMPARISONS = [
    ['<', (a, b) => a < b],
    ['>', (a, b) => a > b],
    ['==', (a, b) => a === b],
  ];

  test.each(COMPARISONS)(
    '%s takes -0 for 0',
    (operator, holds) => {
      const expected = (a, b) => Number(holds(floatFrom(a), floatFrom(b)));
      expect(wrongResults('f32', (a, b) => binary(a, operator, b), pairs, expected)).toEqual([]);
    },
    PAIRS * 10,
  );

  test.each(COMPARISONS)('%s with a constant needs no call and gives the same', (operator, holds) => {
    for (const limit of [0, -0, 1, -1, 1e-45, -1e-45, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]) {
      const expected = (a) => Number(holds(floatFrom(a), Math.fround(limit)));
      const edges = EDGES.map((bits) => [bits >>> 0, 0]);
      expect(wrongResults('f32', (a) => binary(a, operator, limit), edges, expected)).toEqual([]);
    }
  });

  const wholes = [
    ...[0, 1, -1, 2 ** 24 + 1, 2 ** 24 + 3, 2 ** 31, 2 ** 31 - 64, 2 ** 32 - 128].map((word) => [word >>> 0, 0]),
    ...randomPairs(PAIRS, (next) => [(next() << next(20)) >> next(32), 0]),
  ];

  test.each([
    ['u32', (word) => word],
    ['i32', (word) => word | 0],
  ])(
    'a %s is rounded to a float, and a float is cut towards zero',
    (type, read) => {
      expect(
        wrongResults(
          type,
          (a) => convert('f32', a),
          wholes,
          (a) => bitsOf(read(a)),
        ),
      ).toEqual([]);
      const fitting = pairs.filter(([a]) => read(floatFrom(a) >>> 0) === Math.trunc(floatFrom(a)));
      expect(
        wrongResults(
          'f32',
          (a) => convert(type, a),
          fitting,
          (a) => Math.trunc(floatFrom(a)),
        ),
      ).toEqual([]);
    },
    PAIRS * 10,
  );
});

describe.each([
  ['u8', (word) => word & 0xff],
  ['i8', (word) => (word << 24) >> 24],
  ['u16', (word) => word & 0xffff],
  ['i16', (word) => (word << 16) >> 16],
  ['u32', (word) => word >>> 0],
  ['i32', (word) => word | 0],
])('%s', (type, read) => {
  const bits = Number(type.slice(1));
  const pairs = [
    ...everyPair([0, 1, -1, 2, 127, 128, 255, 256, 0x7fff, 0x8000, 0xffff, 0x10000, 0x7fffffff, 0x80000000]),
    ...randomPairs(300, (next) => [next() >> next(32), next() >> next(32)]),
  ];
  const OPERATIONS = { '*': Math.imul, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b };

  test.each(Object.entries(OPERATIONS))('%s gives what JavaScript does', (operator, exact) => {
    const defined = pairs.filter(([, b]) => operator === '*' || read(b) !== 0);
    const expected = (a, b) => read(exact(read(a), read(b)));
    expect(wrongResults(type, (a, b) => binary(a, operator, b), defined, expected)).toEqual([]);
  });

  test.each(Object.entries(OPERATIONS))('%s by a constant gives the same', (operator, exact) => {
    const dividends = bits === 8 ? Array.from({ length: 256 }, (_, word) => [word, 0]) : pairs.slice(150);
    for (const number of [3, 7, 8, 10, 60, -2, 1000].map(read)) {
      const expected = (a) => read(exact(read(a), number));
      expect(wrongResults(type, (a) => binary(a, operator, number), dividends, expected)).toEqual([]);
    }
  });

  test.each([
    ['<<', (a, count) => a << count],
    ['>>', (a, count) => (type.startsWith('u') ? a >>> count : a >> count)],
  ])('%s by each count gives what JavaScript does', (operator, exact) => {
    for (let count = 0; count < bits; count++) {
      const expected = (a) => read(exact(read(a), count));
      expect(wrongResults(type, (a) => binary(a, operator, count), pairs.slice(-12), expected)).toEqual([]);
    }
    const counted = pairs.slice(-100).map(([a], index) => [a, index % bits]);
    const expected = (a, count) => read(exact(read(a), count));
    expect(wrongResults(type, (a, b) => binary(a, operator, convert('u8', b)), counted, expected)).toEqual([]);
  });
});
