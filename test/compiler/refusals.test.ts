import { describe, expect, test } from 'vitest';
import { MESSAGES } from '../../src/compiler/messages.ts';
import { TYPE_IMPORT, translate } from './differential.ts';
import { compileGame, GAME_FILE, type GameParts, refusalOf } from './game.ts';

const SHARED = `class Box { n = 0; grow() { this.n++; } } const box = new Box(), list = [1, 2, 3], huge = new Uint8Array(1e8);
const whole = new Uint8Array(4), half = whole.subarray(2), when = new Date(0), pattern = /a/, weak = new WeakMap<object, number>();
const holder = { seen: 0 as number | Box }, bound = box.grow.bind(...([box] as [Box]), ...[]), range = { *[Symbol.iterator]() { yield 1; } };
async function later() {} function* count() { yield 1; } const three = (x = 0, y = 0, z = 0) => x + y + z;`;

/** A function's body, the text that the carets must be under, the problem, and a part of the fix. */
const IN_FUNCTIONS: [body: string, spot: string, problem: string, fix: string][] = [
  ['later();', 'async', 'A board has no `async`, `await` or promises.', 'one step in each `update`'],
  ['for (const n of count()) a += n;', '*', 'A board has no generators.', 'Return a list.'],
  ['try { a++; } catch {}', 'try', 'A board cannot catch: `throw` stops the game there.', 'with `if`'],
  ["return /b/.test('abc');", '/b/', 'A board has no regular expressions.', '`includes`'],
  ["return pattern.test('abc');", "pattern.test('abc')", 'A board has no regular expressions.', '`includes`'],
  ["return eval('1');", 'eval', 'A board cannot run text as code.', 'as a function'],
  ['return Date.now();', 'Date', 'A board has no clock or timers.', 'Count ticks'],
  ['return when.getDay();', 'when.getDay()', 'A board has no clock or timers.', 'Count ticks'],
  [
    'class Late {} return new Late();',
    'Late',
    'A class or an enum cannot be declared while a game runs on a board.',
    'top of the file',
  ],
  [
    'return JSON.stringify(a);',
    'JSON.stringify',
    '`JSON.stringify` has no source that could run on a board.',
    'Copy with',
  ],
  ['bound();', 'bound', '`bound` has no source that could run on a board.', 'in a `const`'],
  [
    '((n: number) => n).bind(null, a)();',
    '((n: number) => n).bind',
    '`((n: number) => n).bind` has no source that could run on a board.',
    'arrow function',
  ],
  ['return weak.get(box);', 'weak.get(box)', 'A board has no WeakMap.', 'maps, sets'],
  ['return huge[a];', 'huge[a]', 'This has 100000000 items, and a list on a board has at most 32767.', '2,048 bytes'],
  ['return whole.subarray(a);', 'subarray', '`subarray` does not run on a board.', 'Write a loop.'],
  ['return whole.byteLength;', 'whole.byteLength', '`byteLength` does not run on a board.', 'Write a loop.'],
  ['return Number(1n);', '1n', 'A BigInt does not run on a board.', '`u32`'],
  ['return a % 0;', 'a % 0', 'This always divides by zero.', 'another number'],
  [
    'const big = (a + 40000) * 1000000; return big;',
    '(a + 40000) * 1000000',
    'This whole number never fits in 32 bits.',
    'divide sooner',
  ],
  ['const small: u8 = 300; return small;', '300', '300 never fits here: the type holds 0 to 255.', 'widen it'],
  [
    'return a >>> 0 > a;',
    'a >>> 0 > a',
    'This mixes a `u32` with a number that may be negative, which needs more than 32 bits.',
    '`| 0`',
  ],
  ['return (box as any) * 2;', 'box', 'This is an object, and is used as a number.', 'in place of `any`'],
  [
    'return (a as any).size;',
    '(a as any).size',
    'This is no object here, so it has no such property.',
    'in place of `any`',
  ],
  [
    '(box as any).size = a;',
    '(box as any).size = a',
    'This adds `size` to an object whose type lacks it.',
    '`size?: …`',
  ],
  ['box.grow = () => {};', 'box.grow = () => {}', 'This replaces the method `grow`.', 'as a field'],
  [
    '(box as any)[a] = 1;',
    '(box as any)[a] = 1',
    'This takes the fields of a class for keys that come and go.',
    '`Map`',
  ],
  [
    'for (const n of range) a += n;',
    'range',
    'On a board, only a list, a string, a Map or a Set can be gone through.',
    'returns a list',
  ],
  [
    'return three(...list.slice(a), 1);',
    'three(...list.slice(a), 1)',
    'This spreads a list whose length is not known.',
    'by index',
  ],
  ['list[5] = a;', 'list[5] = a', 'This index is always outside the array, whose length is 3.', '`push`'],
  [
    'half[0] = a; return whole[2];',
    'half[0] = a',
    'This changes an array that shares its memory with another, and on a board each has its own.',
    '`slice`',
  ],
  ["return 'the ' + box;", 'box', 'This turns an object into text, which gives "[object Object]".', '`toString`'],
];

const CHANGED_IN_DRAW = '`draw` leads to this change of state, but a board calls `draw` several times a frame.';
const IN_GAMES: [parts: GameParts, line: number, spot: string, problem: string][] = [
  [{ fields: 'frames = 0;', draw: 'screen.pixel(0, this.frames++);' }, 9, 'this.frames++', CHANGED_IN_DRAW],
  [{ top: 'let frames = 0;', draw: 'frames++; screen.pixel(0, frames);' }, 9, 'frames++', CHANGED_IN_DRAW],
  [
    {
      fields: 'map = new TileMap(2, 2, []);',
      update: 'this.ticks = this.map.get(0, 0);',
      draw: 'this.map.set(0, 0, 1);',
    },
    9,
    'this.map.set(0, 0, 1)',
    CHANGED_IN_DRAW,
  ],
  [
    { fields: 'dots = [{ x: 0 }];', draw: 'this.dots.forEach((dot) => screen.pixel(dot.x++, 0));' },
    9,
    'dot.x++',
    CHANGED_IN_DRAW,
  ],
  [
    { fields: 'seen: number[] = [];', draw: 'screen.pixel(this.seen.push(1), 0);' },
    9,
    'this.seen.push(1)',
    CHANGED_IN_DRAW,
  ],
  [
    { top: "const WORDS = { hello: 'Hi ☃' };", draw: 'screen.text(WORDS.hello, 0, 0);' },
    2,
    "'Hi ☃'",
    'The font has no "☃".',
  ],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the program under test has a template
  [{ draw: 'screen.text(`☃ ${this.ticks}`, 0, 0);' }, 9, '`☃ ${', 'The font has no "☃".'],
  [
    { top: "const LONG = 'ab'.repeat(200);", draw: 'screen.text(LONG, 0, 0);' },
    2,
    "'ab'",
    'This text is drawn, but has over 255 characters.',
  ],
  [
    { top: 'const N = await Promise.resolve(1);' },
    2,
    'await Promise.resolve(1)',
    '`await` at the top of a file does not run on a board.',
  ],
  [
    { top: 'const SEED = Date.now();' },
    2,
    'const SEED = Date.now();',
    'This reads the clock at set-up, and a board would keep that time for ever.',
  ],
  [
    { fields: 'day = new Date().getDay();' },
    4,
    'day = new Date().getDay();',
    'This reads the clock at set-up, and a board would keep that time for ever.',
  ],
  [
    { top: "const SHIP = sprite('#x#');" },
    2,
    "const SHIP = sprite('#x#');",
    'Row 1 of this sprite has "x". Use # for lit, . for clear and o for solid black.',
  ],
  [
    { draw: "screen.sprite(sprite('#'), 0, 0);" },
    9,
    'sprite',
    '`sprite` is for set-up, and this calls it while the game runs.',
  ],
];

test("each of the kit's makers is refused in play by its own name", () => {
  const top = "import { font, frames, invert, level, rotateBy } from 'oledcade'; const DOT = sprite('#');";
  const made = [
    'rotateBy(DOT, 1).width',
    'invert(DOT).width',
    'frames(DOT).length',
    "font('a', [DOT]).height",
    "level('a', { a: { sprite: DOT } }).width",
  ];
  const draw = `switch (this.ticks) { ${made.map((each, index) => `case ${index}: screen.pixel(${each}, 0); break;`).join(' ')} }`;
  expect(refusalOf(() => compileGame({ top, draw })).diagnostics.map(({ problem }) => problem)).toEqual(
    made.map((each) => MESSAGES.setUpOnly(each.split('(')[0]).problem),
  );
});

const underlined = ({ lineText, column, length }) => lineText.slice(column - 1, column - 1 + length);

describe('each refusal points at its cause and says what to write', () => {
  const bodies = IN_FUNCTIONS.map(([body], index) => `export function f${index}(a: i16) { ${body} }`);
  let found: ReturnType<typeof refusalOf>['diagnostics'];

  test.for(IN_FUNCTIONS)('%s', ([, spot, problem, fix]) => {
    found ??= refusalOf(() => translate([TYPE_IMPORT, SHARED, ...bodies].join('\n'))).diagnostics;
    const spots = found.filter((each) => each.problem === problem && each.fix.includes(fix)).map(underlined);
    expect(spots, found.map((each) => `${underlined(each)}: ${each.problem}`).join('\n')).toContain(spot);
  });

  test.for(IN_GAMES)('in a game: %j', ([parts, line, spot, problem]) => {
    const { diagnostics } = refusalOf(() => compileGame(parts));
    expect(diagnostics).toMatchObject([{ file: GAME_FILE, line, problem }]);
    expect(underlined(diagnostics[0])).toBe(spot);
  });

  test('every message has a case', () => {
    const problems = [...IN_FUNCTIONS.map((row) => row[2]), ...IN_GAMES.map((row) => row[3])];
    const isTested = (make: (...parts) => { problem: string }) => {
      const words = make('\0', '\0', '\0').problem.replace(/[^\w\s\0]/g, '\\$&');
      return problems.some((problem) => new RegExp(`^${words.replaceAll('\0', '.*')}$`).test(problem));
    };
    // The first, third and fourth have cases above and below. The last is advice. Tests of type errors and of the commands have the others.
    expect(Object.keys(MESSAGES).filter((name) => name === 'notAGame' || !isTested(MESSAGES[name]))).toEqual([
      'foreignValue',
      'page',
      'mixedKinds',
      'missingTinyGlyph',
      'undeclaredSave',
      'notAGame',
      'wideArithmetic',
    ]);
  });
});

test('values of different kinds are named, each with where it came from', () => {
  const { diagnostics } = refusalOf(() =>
    compileGame({
      fields: 'held: number | { x: number } = 0.5;',
      update: 'if (input.anyPressed()) this.held = { x: this.ticks };',
      draw: "screen.pixel(typeof this.held === 'number' ? this.held : this.held.x, 0);",
    }),
  );
  expect(diagnostics).toHaveLength(1);
  expect(diagnostics[0].problem).toBe(
    'This holds values of different kinds: a fraction from line 4, and an object from line 6.',
  );
});

test('no refusal hides another, and those with one cause are told together', () => {
  const { diagnostics, message } = refusalOf(() =>
    compileGame({
      update: "const now = Date.now(); if (now > 5) { try { setTimeout(() => eval('1'), Date.now()); } catch {} }",
      top: 'declare function setTimeout(work: () => void, delay: number): void;',
    }),
  );
  expect(diagnostics.map(underlined)).toEqual(['Date', 'try', 'setTimeout', 'eval', 'Date']);
  expect(message.match(/A board has no clock/g)).toHaveLength(1);
  expect(message).toMatch(/Also at .*game\.ts:6:46, .*game\.ts:6:74\./);
});

test('a literal is held to the tiny font wherever that is sure to be set', () => {
  const top = "import { TINY_FONT } from 'oledcade'; function plain(screen: Screen) { screen.font(); }";
  const draw = `screen.text('é1', 0, 0); screen.font(TINY_FONT);
    if (this.ticks > 200) screen.paragraph('You\\nwon’t', 0, 0); else screen.label('é2', Math.abs(this.ticks), 0, 0);
    if (this.ticks > 300) screen.text('é3', 0, 0);
    plain(screen); screen.text('é4', 0, 0);
    if (this.ticks > 9) { screen.font(TINY_FONT); screen.font(); screen.text('é5', 0, 0); }`;
  const { diagnostics } = refusalOf(() => compileGame({ top, draw }));
  expect(diagnostics.map(({ problem }) => problem)).toEqual(['TINY_FONT has no "’".', 'TINY_FONT has no "é".']);
  expect(diagnostics.map(underlined)).toEqual(["'You\\nwon’t'", "'é2'"]);
});

test('a refusal shows the line, with carets that allow for wide characters', () => {
  const { message } = refusalOf(() => compileGame({ update: '/* 日本 */ this.ticks = this.ticks % 0;' }));
  expect(message.replace(/^.*game\.ts/, 'game.ts').split('\n')).toEqual([
    'game.ts:6:23: This always divides by zero.',
    '  /* 日本 */ this.ticks = this.ticks % 0;',
    '                          ^^^^^^^^^^^^^^',
    '  Divide by another number.',
  ]);
});

test('nesting past what the compiler can follow gets one line', () => {
  const text = `export function f(a: number) { return ${'-('.repeat(20_000)}a${')'.repeat(20_000)}; }`;
  expect(() => translate(text)).toThrow(/^This program nests/);
});

test('type errors are refused before anything runs', () => {
  const { diagnostics } = refusalOf(() => compileGame({ update: "if (input.held('jump')) this.ticks = 0;" }));
  expect(diagnostics).toMatchObject([{ file: GAME_FILE, line: 6, problem: expect.stringContaining('"jump"') }]);
});

test('a refusal whose result feeds itself is still reported', () => {
  const text = 'const box = { n: -1 }; export function run(a: i8) { box.n = box.n % (a >>> 0); return box.n; }';
  expect(refusalOf(() => translate(`${TYPE_IMPORT}\n${text}`)).diagnostics).toMatchObject([MESSAGES.mixedSigns()]);
});
