import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel } from '../../../../test/support/levels.ts';
import { UserError } from '../../../kit/user-error.ts';
import { BUILT_IN_LEVELS } from '../built-in.ts';
import { decodeLink, encodeLink, holdsLinks, MAX_LINK_LEVELS, readLinks } from './link.ts';
import { writeMaze } from './maze-format.ts';
import { writeLevels } from './text-formats.ts';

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

describe('a pasted link', async () => {
  const code = await encodeLink(BUILT_IN_LEVELS);
  const link = `https://example.org/arcade/#/shared?pack=${code}`;
  const wrapped = (width, between) => link.match(new RegExp(`.{1,${width}}`, 'g')).join(between);

  it.each([
    ['with words round it', `Try this: ${link} and tell me what you think`],
    ['with Russian words round it', `Смотри «${link}», правда трудно?`],
    ['without its scheme', link.slice('https://'.length)],
    ['ending in a full stop', `${link}.`],
    ['in brackets', `(see ${link})`],
    ['twice, as Markdown', `[${link}](${link})`],
    ['with a language', `${link}&lang=ru.`],
    ['after a language', link.replace('?', '?lang=ru&amp;')],
    ['wrapped, with words after', `Hello\r\n${wrapped(72, '\r\n')}\r\nSee you\r\nAnn`],
    ['wrapped inside "pack="', wrapped(38, '\n')],
    ['wrapped in a quoted letter', `> ${wrapped(60, '\n> > ')}\n\nThanks!`],
    ['with its line breaks turned to spaces', wrapped(80, ' ')],
    ['with unseen hints to wrap', wrapped(10, '\u200b')],
    ['escaped by a mail filter', `https://example.org/check?url=${encodeURIComponent(link)}&data=05`],
  ])('opens %s', async (_, text) => {
    expect([holdsLinks(text), await readLinks(text)]).toEqual([true, BUILT_IN_LEVELS]);
  });

  it('opens with the others in its message, or not at all', async () => {
    const other = `#/shared?pack=${await encodeLink([BUILT_IN_LEVELS[1]])}`;
    expect(await readLinks(`${link}\nand ${other}`)).toEqual([...BUILT_IN_LEVELS, BUILT_IN_LEVELS[1]]);
    await expect(readLinks(`${link}\nand ${other.slice(0, -9)} too`)).rejects.toThrow('cut short');
    await expect(readLinks(`${other} `.repeat(51))).rejects.toThrow('over 50 links');
    await expect(readLinks('https://example.org/#/maze')).rejects.toThrow('holds no maze levels');
  });

  it.each(['maze', 'json', 'sketch'])('in a comment of a %s file does not stand in for the file', (format) => {
    expect(holdsLinks(`// ${link}\n${writeLevels(BUILT_IN_LEVELS, format)}`)).toBe(false);
  });
});
