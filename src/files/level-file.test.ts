import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unnamed } from '../../test/support/levels.ts';
import { BUILT_IN_LEVELS } from '../games/maze/built-in.ts';
import { MAX_LEVELS, MAX_NAME_LENGTH, packId } from '../games/maze/formats/level.ts';
import { writeMaze } from '../games/maze/formats/maze-format.ts';
import { UserError } from '../runtime/errors.ts';
import { decodePack, encodePack } from './level-file.ts';

const PLAIN = writeMaze(unnamed(BUILT_IN_LEVELS));
const PICTURE = encodePack(BUILT_IN_LEVELS, 'png');

function chunk(type: string, data: Buffer) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** The header of an interlaced RGBA picture. */
function header(width: number, height: number) {
  const data = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 1]);
  data.writeUInt32BE(width);
  data.writeUInt32BE(height, 4);
  return chunk('IHDR', data);
}

function png(headers: Buffer[], zeros: number) {
  const pixels = chunk('IDAT', deflateSync(Buffer.alloc(zeros)));
  return Buffer.concat([PICTURE.subarray(0, 8), ...headers, pixels, chunk('IEND', Buffer.alloc(0))]);
}

describe('a file of levels', () => {
  it('goes through every format and back', () => {
    const formats = ['maze', 'json', 'png', 'sketch', 'maze'] as const;
    expect(writeMaze(formats.reduce((pack, format) => decodePack(encodePack(pack, format)), BUILT_IN_LEVELS))).toBe(
      PLAIN,
    );
  });

  it('may be a sketch with comments in Windows-1251', () => {
    const word = '\xd3\xf0\xee\xe2\xe5\xed\xfc\xff\xe0';
    const sketch = encodePack(BUILT_IN_LEVELS, 'sketch')
      .toString()
      .replaceAll(',\n', `, /*${word}*/ // {1, ${word}\r\n`);
    expect(writeMaze(decodePack(Buffer.from(sketch, 'latin1')))).toBe(PLAIN);
  });

  it.each([
    ['a line break', Buffer.from('\0\0\n')],
    ['another picture', encodePack([BUILT_IN_LEVELS[0]], 'png').subarray(8)],
  ])('may be a PNG with %s after its end', (_, rest) => {
    expect(writeMaze(decodePack(Buffer.concat([PICTURE, rest])))).toBe(PLAIN);
  });

  it.each(['maze', 'json', 'png', 'sketch'])('holds the longest pack as %s', (format) => {
    const pack = Array(MAX_LEVELS).fill({ ...BUILT_IN_LEVELS[0], name: '€'.repeat(MAX_NAME_LENGTH) });
    expect(packId(decodePack(encodePack(pack, format)))).toBe(packId(pack));
  });

  it.each([
    [png([header(65_536, 32_768)], 10), 'This picture is 65536x32768, and the limit is'],
    [png([header(100, 100)], 10), 'multiple of 64x32'],
    [png([header(128, 64)], 128 * 64 * 4 + 120), 'no red pixel'],
    [png([header(128, 64)], 5_000_000), 'cut short or damaged'],
    [png([header(128, 64), header(128, 128)], 128 * 128 * 4 + 240), 'cut short or damaged'],
    [PICTURE.subarray(0, 12), 'cut short or damaged'],
    [PICTURE.subarray(0, -40), 'cut short or damaged'],
  ])('is refused as a bad PNG (%#)', (bytes, message) => {
    expect(() => decodePack(bytes)).toThrow(message);
  });

  it('never gives other levels from a damaged PNG', () => {
    const place = fc.oneof(fc.nat(50), fc.nat(PICTURE.length - 1));
    fc.assert(
      fc.property(place, fc.nat(255), (at, byte) => {
        try {
          return writeMaze(decodePack(Buffer.from(PICTURE.with(at, byte)))) === PLAIN;
        } catch (error) {
          return error instanceof UserError;
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
