import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel } from '../../../../test/support/levels.ts';
import { UserError } from '../../../kit/user-error.ts';
import { BUILT_IN_LEVELS } from '../built-in.ts';
import { decodeLink, encodeLink, MAX_LINK_LEVELS } from './link.ts';
import { writeMaze } from './maze-format.ts';

describe('a link', () => {
  it('keeps any pack with its names, in characters that a URL leaves alone', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyLevel, { minLength: 1, maxLength: 4 }), async (pack) => {
        const code = await encodeLink(pack);
        expect(encodeURIComponent(code)).toBe(code);
        expect(writeMaze(await decodeLink(code))).toBe(writeMaze(pack));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('holds the most levels with the longest names, and no more', async () => {
    const pack = Array(MAX_LINK_LEVELS).fill({ ...BUILT_IN_LEVELS[0], name: '迷'.repeat(60) });
    expect(await decodeLink(await encodeLink(pack))).toHaveLength(MAX_LINK_LEVELS);
    await expect(encodeLink([...pack, pack[0]])).rejects.toThrow('too large to share');
  });

  it('never gives other levels when it is cut or mistyped', async () => {
    const code = await encodeLink(BUILT_IN_LEVELS);
    const place = fc.nat(code.length - 1);
    const cut = place.map((at) => code.slice(0, at));
    const mistyped = fc
      .tuple(place, fc.string({ maxLength: 2 }))
      .map(([at, typed]) => code.slice(0, at) + typed + code.slice(at + 1));
    await fc.assert(
      fc.asyncProperty(fc.oneof(cut, mistyped), (damaged) =>
        decodeLink(damaged).then(
          (pack) => writeMaze(pack) === writeMaze(BUILT_IN_LEVELS),
          (error) => error instanceof UserError,
        ),
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it.each([
    ['hello', 'holds no maze levels'],
    ['2.abc', 'version 2, from a newer oledcade'],
    ['1.abc', 'cut short or damaged'],
    [`1.${'A'.repeat(32_000)}`, 'too large'],
    [`1.${deflateSync(Buffer.alloc(20_000_000)).toString('base64url')}`, 'too large'],
  ])('is refused with the cause (%#)', async (code, message) => {
    await expect(decodeLink(code)).rejects.toThrow(message);
  });
});
