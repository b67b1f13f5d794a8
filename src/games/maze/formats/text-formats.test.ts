import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel, levelWith, unnamed } from '../../../../test/support/levels.ts';
import { UserError } from '../../../kit/user-error.ts';
import { BUILT_IN_LEVELS } from '../built-in.ts';
import { generateLevels } from '../design/generator.ts';
import { MAX_FILE_BYTES, MAX_LEVELS } from './level.ts';
import { readLevels, writeLevels } from './text-formats.ts';

const FORMATS = ['maze', 'json', 'sketch'] as const;
const PACK = unnamed(BUILT_IN_LEVELS.slice(3));

/** Levels as text, because comparing typed arrays is slow and their differences are unreadable. */
const shown = (pack) => writeLevels(pack, 'maze');

/** PACK in a format with one line replaced, or with it removed. Lines count from 1. */
function edited(format, line, ...replacement) {
  return writeLevels(PACK, format)
    .split('\n')
    .toSpliced(line - 1, 1, ...replacement)
    .join('\n');
}

describe.each(FORMATS)('%s', (format) => {
  const expectRoundTrip = (pack) =>
    expect(shown(readLevels(writeLevels(pack, format)))).toBe(shown(format === 'maze' ? pack : unnamed(pack)));

  it('keeps built-in, generated and arbitrary packs', () => {
    expectRoundTrip(BUILT_IN_LEVELS);
    fc.assert(
      fc.property(fc.nat(), (seed) => void expectRoundTrip(generateLevels({ seed, count: 3 }))),
      { seed: 1, numRuns: 8 },
    );
    fc.assert(
      fc.property(fc.array(anyLevel, { minLength: 1, maxLength: 3 }), (pack) => void expectRoundTrip(pack)),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['trailing spaces', (text) => text.replaceAll('\n', ' \t\n')],
    ['no-break spaces as indentation', (text) => text.replaceAll('\n', '\n\u00a0 ')],
    ['blank lines', (text) => `\n${text.replaceAll('\n', '\n\n')}`],
    ['no last line break', (text) => text.trimEnd()],
    ['capitals', (text) => text.toUpperCase()],
    ['a title', (text) => `Level 1 and 2: Ann's "best" mazes\n[draft]\n=====\n\n${text}`],
  ])('reads the same with %s', (_, change) => {
    expect(shown(readLevels(change(writeLevels(PACK, format))))).toBe(shown(PACK));
  });

  it('answers any damage with levels or a one-line message', () => {
    const text = writeLevels(PACK, format);
    const junk = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom(...'{}[]",;#\n-', '/*', '*/', '//', 'level', 'null', '9'.repeat(400)),
    );
    const edit = fc.tuple(fc.oneof(fc.nat(150), fc.nat(text.length)), fc.oneof(fc.nat(3), fc.nat(text.length)), junk);
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
        const damaged = edits.reduce(
          (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
          text,
        );
        try {
          return readLevels(damaged).every(({ walls, ball }) => walls.length === 2048 && ball.x < 128);
        } catch (error) {
          return error instanceof UserError && /^[^\p{Cc}]{1,300}$/u.test(error.message);
        }
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('refuses a file that is cut short inside a level', () => {
    const text = writeLevels(PACK, format);
    for (const share of [0.2, 0.4, 0.7, 0.98])
      expect(() => readLevels(text.slice(0, text.length * share))).toThrow(UserError);
  });

  it('refuses too many levels', () => {
    expect(() => readLevels(writeLevels(Array(MAX_LEVELS + 1).fill(PACK[0]), format))).toThrow('at most 2000');
  });
});

describe('a fault', () => {
  it.each([
    ['maze', 50, [], 'Level 2, line 39: there are 31 rows, not 32.'],
    ['maze', 38, ['.'.repeat(64)], 'Level 1, line 38: there are more than 32 rows.'],
    ['maze', 50, ['.'.repeat(63)], 'Level 2, line 50: row 9 has 63 cells, not 64.'],
    ['maze', 50, ['.x'.repeat(32)], 'Level 2, line 50: row 9 has "x" in column 2.'],
    ['maze', 50, ['# '.repeat(32).concat('#')], 'Level 2, line 50: row 9 has a space in column 2.'],
    ['maze', 50, ['# the hard part'], 'A comment begins with a semicolon.'],
    ['maze', 40, ['ball 128 5'], 'Level 2, line 40: the ball at (128, 5) is off the field'],
    ['maze', 40, ['ball 1.5 5'], 'Level 2, line 40: write "ball X Y"'],
    ['maze', 41, [], 'Level 2, line 39: the line "hole X Y" is missing.'],
    ['maze', 39, [], 'Level 1, line 39: this is a second ball.'],
    ['maze', 39, [`level ${'n'.repeat(61)}`], 'Level 2, line 39: the name has 61 characters'],
    ['maze', 39, ['level \ufffd\ufffd'], 'Level 2, line 39: the name is not UTF-8'],
    ['maze', 1, ['oledcade maze 2'], 'version 2, from a newer oledcade'],
    ['maze', 1, [], 'begins with the line "oledcade maze 1"'],
    ['json', 50, [], 'Level 2, line 47: there are 31 rows, not 32.'],
    ['json', 50, ['"#",'], 'Level 2, line 50: row 3 has 1 cells, not 64.'],
    ['json', 82, ['-1,'], 'Level 2, line 81: the ball at (-1, 55) is off the field'],
    ['json', 82, ['"6",'], 'Level 2, line 81: "ball" must be two numbers'],
    ['json', 50, ['"#"'], 'Level 2, line 51: this JSON is cut short or damaged'],
    ['json', 82, ['NaN,'], 'Level 2, line 82: this JSON'],
    ['json', 82, ['6,,'], 'Level 2, line 82: this JSON'],
    ['json', 50, ["'#',"], 'Level 2, line 50: this JSON'],
    ['json', 50, ['"#,'], 'Level 2, line 50: this JSON'],
    ['json', 81, ['"hole": [1, 1], "ball": ['], 'Level 2, line 85: this is a second "hole".'],
    [
      'sketch',
      80,
      ['00000000000000000000000000000111,'],
      'line 80: the number "000000000000000000000000000001…" looks binary',
    ],
    ['sketch', 80, ['019,'], 'Level 2, line 80: the number "019" begins with 0, which in C means octal'],
    ['sketch', 70, ['}},'], 'Level 1, line 70: a "}" too many ends the array here'],
    ['sketch', 80, ['0,'.repeat(20_000)], 'Level 2, line 71: there are over 10000 numbers'],
    ['sketch', 80, [], 'Level 2, line 71: there are 67 numbers, not 68'],
    ['sketch', 80, ['0, 0,'], 'Level 2, line 71: there are 69 numbers, not 68'],
    ['sketch', 80, ['0x100000000,'], 'Level 2, line 80: the number "0x100000000" is over 32 bits.'],
    ['sketch', 80, ['0b012,'], 'Level 2, line 80: expected a number, not "0b012".'],
    ['sketch', 80, ['-1,'], 'Level 2, line 80: expected a number, not "-1".'],
    ['sketch', 80, ['1 << 3,'], 'Level 2, line 80: expected a comma or "}", not "<".'],
    ['sketch', 136, ['6, 55, 25, 64'], 'Level 2, line 136: the hole at (25, 64) is off the field'],
  ])('in %s at line %i is named (%#)', (format, line, replacement, message) => {
    expect(() => readLevels(edited(format, line, ...replacement))).toThrow(message);
  });

  it.each([
    ['', 'empty'],
    ['Dear diary', 'No level was found'],
    ['o\0l\0', 'UTF-8'],
    ['[]', 'no level'],
    ['['.repeat(100_001), 'too many for levels'],
    ['{1, 2, 3}', 'Level 1, line 1: there are 3 numbers'],
    [' '.repeat(MAX_FILE_BYTES + 1), 'the limit is 8 MB'],
  ])('in the whole text is named (%#)', (text, message) => {
    expect(() => readLevels(text)).toThrow(message);
  });
});

describe('JSON', () => {
  it('may have trailing commas and a fence round it', () => {
    const text = writeLevels(PACK, 'json').replace(/\n *[\]}]/g, ',$&');
    expect(shown(readLevels(`\`\`\`json\n${text}\`\`\`\n`))).toBe(shown(PACK));
  });

  it('loses no level that shares its line with a title', () => {
    const [first, second] = JSON.parse(writeLevels(PACK, 'json')).map((level) => JSON.stringify(level));
    expect(() => readLevels(`Mine: ${first}\n${second}`)).toThrow('Level 1, line 1: other text stands before');
  });

  it('names the fault in a file of millions of escapes', () => {
    expect(() => readLevels(`{"walls":"${'\\n'.repeat(4_000_000)}"}`)).toThrow('"walls" must be a list');
  });
});

describe('a .maze file', () => {
  it('may be joined to another, with comments', () => {
    const text = PACK.map((level) => `; Mine\n${shown([level])}// Done\n`).join('');
    expect(shown(readLevels(text))).toBe(shown(PACK));
  });

  it('may have brackets round a position and a comment after it', () => {
    const text = shown(PACK).replace(/^(ball|hole) (\d+) (\d+)$/gm, '$1: ($2, $3) ; was 1 2');
    expect(shown(readLevels(text))).toBe(shown(PACK));
  });

  it('keeps a name to one line of plain text, and out of C', () => {
    const pack = [{ ...PACK[0], name: '\x1b[2J*/ "walls": <b>\nball 1 1' }];
    expect(readLevels(shown(pack))[0].name).toBe('[2J*/ "walls": <b> ball 1 1');
    expect(writeLevels(pack, 'sketch')).toBe(writeLevels(unnamed(pack), 'sketch'));
  });
});

describe('a sketch', () => {
  const level = levelWith(
    [
      [0, 0, 1, 1],
      [1, 31, 1, 1],
      [2, 0, 1, 32],
      [3, 3, 1, 1],
    ],
    [20, 21],
    [100, 41],
  );
  const braces = (first = '1, 0x80000000, 4294967295, 8') => `{${first}, ${'0, '.repeat(60)}20, 21, 100, 41}`;
  const array = (body = `${braces()},\n${braces()},`) =>
    `const uint32_t tableArray[quantityLevel][68] PROGMEM = {\n${body}\n};`;
  const program = (code) => `#include <Wire.h>\nconst uint8_t logo[] = {${'0xFF, '.repeat(68)}};\n${code}
    void loop() { Serial.print("/* {"); if (x == '{') { y = pgm_read_dword(&tableArray[i][64]); } } /* end */`;

  it.each([
    ['binary and suffixes', braces(`0b1u, 0B1${'0'.repeat(31)}UL, 0XFFFFFFFFul, 8LU`)],
    ["octal, separators and Arduino's binary", braces("B00000001, 0x8000'0000, 037777777777, 010")],
    [
      'comments with digits and braces',
      braces('1, // 2, {3}, /*\n /* 4, } // \n 5 */ 0x80000000/**/, 4294967295, /*/ 6 */ 8'),
    ],
    [
      'a trailing comma and prose',
      `Here's mine {as promised}, 68 numbers:\n${braces().replace('}', ',}')},\nEnjoy, it's 100% {fun}.`,
    ],
    ['a web address on its line', `From https://example.com/maze: ${braces()}`],
    ['a bitmap before it', program(`uint32_t level[] = ${braces()};`)],
    ['spaces of a web page, in UTF-8 or not', braces().replaceAll(' ', '\u200b\ufffd')],
    ['a one-level declaration', `uint32_t level[68] = ${braces()};`],
  ])('is one level with %s', (_, text) => {
    expect(shown(readLevels(text))).toBe(shown([level]));
  });

  it.each([
    ['a whole program', program(array())],
    ['an old array in a comment', `/* ${array(braces('0, 0, 0, 0'))} */\n${array()}`],
    ['a level commented out', array(`${braces()},\n// ${braces('0, 0, 0, 0')},\n${braces()}`)],
    ['another name', program(array().replace('tableArray[quantityLevel]', 'mine []'))],
    ['a bitmap 68 wide', `const byte PROGMEM logo[1][68] = {{${'0xFF, '.repeat(68)}}};\n${array()}`],
    ['a comment that looks like JSON', `// "walls": one bit a cell\n${array()}`],
    [
      'an attribute for PROGMEM',
      `int tune[] = {${'440, '.repeat(20)}};\n${array().replace('PROGMEM', '__attribute__((progmem))')}`,
    ],
    ['no declaration', `{${braces()}, ${braces()}}`],
    ['the same array twice', `${array()}\nAnd again:\n${array()}`],
    [
      'a web page round it',
      `Урок 5" — see https://example.com/a and src/*.ino. It's ${array('{...}, {...},')} like {1, 2}:\n${program(array())}\n© 2019 {`,
    ],
  ])('is two levels with %s', (_, text) => {
    expect(shown(readLevels(text))).toBe(shown([level, level]));
  });

  it('is refused when it has two different arrays', () => {
    expect(() => readLevels(`${array()}\n${array(braces())}`)).toThrow(
      'two different arrays of levels, at lines 1 and 5',
    );
  });

  it('loses no level whose start was not copied', () => {
    for (const rest of [braces().slice(1), '0, 20, 21, 100, 41}'])
      expect(() => readLevels(`${rest},\n${braces()}`)).toThrow('Level 1, line 1: numbers end here, but their "{"');
  });

  it('loses no short level among bare braces', () => {
    expect(() => readLevels(`${braces()},\n{1, 2}`)).toThrow('Level 2, line 2: there are 2 numbers');
    expect(() => readLevels(`{1, 2},\n${braces()}`)).toThrow('Level 1, line 1: there are 2 numbers');
  });
});
