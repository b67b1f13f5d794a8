import { describe, expect, it } from 'vitest';
import { art, paint } from '../../test/support/paint.ts';
import { font, frames, sprite, TINY_FONT } from './index.ts';
import { Screen } from './screen.ts';

const inFont = (chosen, draw, width, height) =>
  paint(
    (screen) => {
      screen.font(chosen);
      draw(screen);
    },
    width,
    height,
  );

describe('a font of your own', () => {
  const BARS = font('Ab1', frames('# ### ##\n# #.# .#'));

  it('has glyphs of any width, for both cases, and a space for the rest', () => {
    expect(inFont(BARS, (screen) => screen.text('aB€A', 0, 0), 10, 2)).toBe('#.###...#.\n#.#.#...#.');
  });

  it('aligns, doubles and writes numbers', () => {
    expect(inFont(BARS, (screen) => screen.label('A', 11, 8, 0, 'right'), 9, 2)).toBe('.#.##.##.\n.#..#..#.');
    expect(inFont(BARS, (screen) => screen.text('A1', 0, 0, 'left', 'large'), 9, 3)).toBe(
      '##..####.\n##..####.\n##....##.',
    );
  });

  it('gives way to the standard font again', () => {
    const write = (screen) => screen.text('Ab', 0, 0);
    const back = (screen) => {
      screen.font();
      write(screen);
    };
    expect(inFont(BARS, back)).toBe(paint(write));
  });

  it('draws the same when it is trimmed for a board', () => {
    const trimmed = TINY_FONT.trimmedTo(['Ми\u0306 q'], 'z');
    const write = (screen) => screen.label('Ми\u0306 qz€', -1234567890, 0, 0);
    expect(inFont(trimmed, write)).toBe(inFont(TINY_FONT, write));
    expect(trimmed.has('A')).toBe(false);
  });

  it.each([
    [() => font('AB', [sprite('#')]), 'has 2 characters and 1 sprites'],
    [() => font('AB', '# #'), 'Cut a sheet up with frames(sheet).'],
    [() => font('AA', frames('# #')), 'has "A" twice'],
    [() => font('AB', [sprite('#'), sprite('#\n#')]), '"B" is 2 pixels high and "A" is 1'],
    [() => font('🙂', [sprite('#')]), 'cannot have "🙂"'],
    [() => font('A', [sprite('#'.repeat(65))]), '"A" is 65x1'],
  ])('names the cause of a bad one: %#', (make, message) => expect(make).toThrow(message));
});

it('has a tiny font with all of ASCII and Russian', () => {
  const codes = [...Array(95).keys()]
    .map((n) => 32 + n)
    .concat(
      [...Array(64).keys()].map((n) => 0x410 + n),
      0x401,
      0x451,
    );
  expect(String.fromCharCode(...codes.filter((code) => !TINY_FONT.has(String.fromCharCode(code))))).toBe('');
  expect(inFont(TINY_FONT, (screen) => screen.label('Ok', 7, 0, 0), 12, 6)).toBe(
    art(`
    .#..#.#.###.
    #.#.#.#...#.
    #.#.##...#..
    #.#.#.#..#..
    .#..#.#..#..
    ............`),
  );
});

describe('a paragraph', () => {
  it.each([
    ['one two three', 41, ['one two', 'three']],
    ['one two three', 40, ['one', 'two', 'three']],
    ['one   two', 30, ['one', 'two']],
    ['one\n\n two\n', 128, ['one', '', ' two']],
    ['one \ntwo', 17, ['one', 'two']],
    ['a abcdefg', 18, ['a', 'abc', 'def', 'g']],
    ['ab', 0, ['a', 'b']],
    ['мои\u0306 краи\u0306', 23, ['мой', 'край']],
    ['', 128, []],
  ])('breaks %j at %i pixels into %j', (text, width, lines) => {
    for (const [size, scale] of [
      ['small', 1],
      ['large', 2],
    ]) {
      const wanted = paint((screen) => {
        for (const [row, line] of lines.entries()) screen.text(line, 64, row * 10 * scale - 3, 'center', size);
      });
      expect(paint((screen) => screen.paragraph(text, 64, -3, width * scale, 'center', size))).toBe(wanted);
      expect(new Screen(64).textHeight(text, width * scale, size)).toBe(lines.length * 10 * scale);
    }
  });

  it('is measured in the present font', () => {
    const screen = new Screen(64);
    expect([screen.textWidth(''), screen.textWidth('ab\nabc'), screen.textWidth('ab', 'large')]).toEqual([0, 17, 22]);
    screen.font(TINY_FONT);
    expect([screen.textWidth('AM.'), screen.textHeight('a\nb')]).toEqual([11, 12]);
  });
});
