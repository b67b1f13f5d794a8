import { describe, expect, test } from 'vitest';
import { MESSAGES } from '../../src/compiler/messages.ts';
import { TYPE_IMPORT, translate } from './differential.ts';
import { compileGame, GAME_FILE, type GameParts, refusalOf } from './game.ts';

type Name = keyof typeof MESSAGES;

const SHARED = `class Box { n = 0; speed = 0.5; gone: Box | null = null; #secret = 1; set size(n: number) { this.n = n; } peek() { return this.#secret; } }
class Crate extends Box { override peek() { return super.peek(); } }
const box = new Box(), crate = new Crate(), list = [1, 2, 3], bytes = new Uint8Array(4), chars = new Int8Array(4), map = new Map<number, number>();
const floats = new Float32Array(2), record: Record<string, number> = { a: 1 }, things = [1, 'one'], spots = [{ x: 1 }, { y: 2 }];
let total = 0; const holder = { seen: '' as unknown }; const scaled = ((by: number) => (n: number) => n * by)(2); const cube = Math.cbrt;
function down(n: number): number { return n > 0 ? down(n - 1) : 0; } function maybe(n?: number) { return n; }
function sum(...all: number[]) { return all[0]; } function next(n: number, m = n + 1) { return m; } async function later() {}
const actions = { act: maybe }, huge = new Uint8Array(1e8), step = 9, steps = []; for (const step of [1]) steps.push({ go: () => step });
function sometimes(n: number) { if (n > 0) return 1; } const doers: { act?(n: number): number }[] = [{ act: () => 1 }, {}];
const whole = new Uint8Array(4), half = whole.subarray(2), gauge = { n: 1, get twice() { return this.n * 2; } };
class Peeker { n = 1; peek = () => this.n; } const detached = new Peeker().peek, sparse: Record<number, number> = { 0: 1, 3: 1 };
namespace Space { export const size = 1; }`;

/** The message, a function's body, and the text that the carets must be under. */
const IN_FUNCTIONS: [Name, string, string][] = [
  ['fraction', 'return a * 1.5;', '1.5'],
  ['fraction', 'return box.speed;', 'speed = 0.5;'],
  ['division', 'return a / 2;', 'a / 2'],
  ['division', 'a /= 3;', 'a /= 3'],
  ['division', 'return Math.round(a / 4 + 1);', 'a / 4'],
  ['divisionByZero', 'return a % 0;', 'a % 0'],
  ['power', 'return a ** 2;', 'a ** 2'],
  ['power', 'return Math.pow(a, 2);', 'Math.pow'],
  ['tooLarge', 'return a + 5000000000;', '5000000000'],
  ['tooLarge', 'return Infinity;', 'Infinity'],
  ['outOfRange', 'const small: u8 = 300; return small;', '300'],
  ['outOfBounds', 'return list[3];', 'list[3]'],
  ['mixedSigns', 'return a >>> 0 > a;', 'a >>> 0 > a'],
  ['mixedSigns', 'return Math.max(a >>> 0, -1);', 'Math.max(a >>> 0, -1)'],
  ['unsignedInNumber', 'box.n = a >>> 0;', 'box.n = a >>> 0'],
  ['random', 'return Math.random();', 'Math.random()'],
  ['mathFunction', 'return Math.sin(a);', 'Math.sin'],
  ['mathFunction', 'return a * Math.PI;', 'Math.PI'],
  ['clock', 'return Date.now();', 'Date.now'],
  ['clock', 'new Date();', 'new Date()'],
  ['clock', 'later();', 'later'],
  ['allocation', 'new Box();', 'new Box()'],
  ['allocation', 'const pair = [a, a]; return pair[0];', '[a, a]'],
  ['newObject', 'const point = { a }; return point.a;', '{ a }'],
  ['allocation', 'const pair = [0, 0]; pair[0] = a;', 'pair[0] = a'],
  ['allocation', 'return sum(a);', '...all: number[]'],
  ['resize', 'list.push(a);', 'push'],
  ['resize', 'list.length = 0;', 'list.length = 0'],
  ['arrayMethod', 'list.map((n) => n);', 'map'],
  ['arrayMethod', 'return bytes.byteLength;', 'bytes.byteLength'],
  ['collection', 'return map.get(a);', 'get'],
  ['collection', 'return floats[0];', 'floats'],
  ['mixedArrays', '(a > 0 ? bytes : chars)[0] = a;', '(a > 0 ? bytes : chars)[0] = a'],
  ['moduleState', 'total += a;', 'total'],
  ['nothing', 'box.gone = null;', 'null'],
  ['nothing', 'return box.gone === box;', 'gone: Box | null = null;'],
  ['nothing', 'return box.gone?.n;', 'box.gone?.n'],
  ['nothing', 'return record.a ?? 0;', 'record.a ?? 0'],
  ['nothing', 'return maybe();', 'maybe()'],
  ['nothing', 'return sometimes(a) === 1;', 'sometimes(a)'],
  ['nothing', 'return doers[a & 1].act?.(0) === 1;', 'doers[a & 1].act?.(0)'],
  ['nothing', 'let best: number | undefined; if (a > 0) best = 1; return best === 1;', 'best'],
  ['absent', 'return spots[a & 1].x;', 'spots[a & 1].x'],
  ['absent', 'doers[a & 1].act!(0);', 'doers[a & 1].act!(0)'],
  ['sharedBuffer', 'half[0] = a; return whole[2];', 'half[0] = a'],
  ['mixedKinds', 'return (a as any).size;', '(a as any).size'],
  ['division', 'return (a / 8) || 1;', 'a / 8'],
  ['truthiness', 'const is = crate && a > 0; return is;', 'crate'],
  ['stringMethod', "const [letter] = 'ab'; return letter;", 'letter'],
  ['closure', 'return detached();', 'this'],
  ['computedKey', 'return sparse[a & 3];', 'sparse[a & 3]'],
  ['unsupported', "return gauge[a > 0 ? 'n' : 'twice'];", "gauge[a > 0 ? 'n' : 'twice']"],
  ['unsupported', 'return Space.size;', 'Space'],
  ['mixedKinds', 'return things[a & 1];', 'things[a & 1]'],
  ['mixedKinds', 'return things.indexOf(1);', 'things.indexOf(1)'],
  ['unsupported', 'things[0] = a;', 'things[0] = a'],
  ['mixedKinds', 'holder.seen = a;', 'holder.seen = a'],
  ['privateName', 'return box.peek();', '#secret'],
  ['computedKey', "record[a > 0 ? 'a' : 'b'] = 1;", "record[a > 0 ? 'a' : 'b'] = 1"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the program under test has a template
  ['stringBuilding', 'return `${a}`;', '`${a}`'],
  ['stringBuilding', "return 'n' + a;", "'n' + a"],
  ['stringBuilding', 'return a.toString();', 'a.toString()'],
  ['stringBuilding', 'return String(a);', 'String'],
  ['stringMethod', "return 'abc'.slice(a);", 'slice'],
  ['untestedFind', 'return list.find((n) => n > a);', 'find'],
  ['untestedFind', 'const spot = spots.find(() => a > 0); return spot!.x;', 'spot'],
  ['untestedFind', 'const lost = spots.find(() => a > 0); return list.some(() => lost === spots[0]);', 'lost'],
  ['changedInCallback', 'let count = 0; list.forEach((n) => { count += n; }); return count;', 'count'],
  ['closure', 'return list.some(Number);', 'Number'],
  ['truthiness', 'return spots.some((each) => each);', '(each) => each'],
  ['unsupported', 'return list.reduce((x, y) => x + y);', 'list.reduce((x, y) => x + y)'],
  ['unsupported', 'Object.assign(box, crate);', 'Object.assign(box, crate)'],
  ['closure', 'const f = () => a;', '() => a'],
  ['closure', 'actions.act = down;', 'actions.act = down'],
  ['captured', 'return steps[0].go();', 'step'],
  ['tooLong', 'return huge[a];', 'huge'],
  ['captured', 'return scaled(a);', 'by'],
  ['recursion', 'return down(a);', 'down(n - 1)'],
  ['foreignCode', 'return cube(a);', 'cube'],
  ['foreignCode', 'return JSON.stringify(a);', 'JSON.stringify'],
  ['console', 'console.log(a);', 'console.log'],
  ['truthiness', 'if (box) return 1;', 'box'],
  ['logicalValue', "return a || 'none';", "a || 'none'"],
  ['exception', 'throw a;', 'throw'],
  ['exception', 'try { a++; } catch {}', 'try'],
  ['unsupported', 'var old = a;', 'var'],
  ['unsupported', 'for (const key in record) a++;', 'for'],
  ['unsupported', 'outer: for (;;) break outer;', 'outer'],
  ['unsupported', 'return typeof a;', 'typeof a'],
  ['unsupported', 'return box instanceof Box;', 'instanceof'],
  ['unsupported', '[a, box.n] = [box.n, a];', '[a, box.n]'],
  ['unsupported', 'box.size = a;', 'box.size = a'],
  ['unsupported', 'return crate.peek();', 'super'],
  ['unsupported', 'return next(a);', 'n + 1'],
  ['unsupported', 'return Math.max(...list);', '...list'],
];

const IN_GAMES: [Name, GameParts, number, string][] = [
  ['changedInDraw', { fields: 'frames = 0;', draw: 'this.frames++;' }, 9, 'this.frames++'],
  [
    'changedInDraw',
    { fields: 'map = new TileMap(2, 2, []);', draw: 'this.map.set(0, 0, 1);' },
    9,
    'this.map.set(0, 0, 1)',
  ],
  ['changedInDraw', { fields: 'dots = [{ x: 0 }];', draw: 'this.dots.forEach((dot) => dot.x++);' }, 9, 'dot.x++'],
  ['moduleState', { top: 'const score = { n: 0 };', update: 'score.n++;' }, 6, 'score.n++'],
  ['moduleState', { top: 'const MAP = new TileMap(2, 2, []);', update: 'MAP.fill(1);' }, 6, 'MAP.fill(1)'],
  [
    'moduleState',
    { top: 'const KEPT = new Map([[1, { n: 0 }]]);', fields: 'kept = KEPT.get(1)!;', update: 'this.kept.n++;' },
    6,
    'this.kept.n++',
  ],
  ['missingGlyph', { top: "const WORDS = { hello: 'Hi ☃' };", draw: 'screen.text(WORDS.hello, 0, 0);' }, 2, "'Hi ☃'"],
  ['longText', { top: "const LONG = 'ab'.repeat(200);", draw: 'screen.text(LONG, 0, 0);' }, 2, "'ab'"],
  ['unsupported', { top: 'const N = await Promise.resolve(1);' }, 2, 'await Promise.resolve(1)'],
  [
    'unsupported',
    {
      fields: 'all: { hit?(n: u8): void }[] = [{ hit() {} }, {}];',
      update: 'this.all[this.ticks & 1].hit?.(this.ticks++);',
    },
    6,
    'this.all[this.ticks & 1].hit?.(this.ticks++)',
  ],
  ['setUpFailed', { top: "const SHIP = sprite('#x#');" }, 2, "const SHIP = sprite('#x#');"],
];

const underlined = ({ lineText, column, length }) => lineText.slice(column - 1, column - 1 + length);
/** A message's words, without those that its arguments fill in. */
const pattern = (name: Name) => {
  const { problem } = (MESSAGES[name] as (...parts) => { problem: string })('\0', '\0', '\0');
  return new RegExp(`^${problem.replace(/[^\w\s\0]/g, '\\$&').replaceAll('\0', '.*')}$`);
};

describe('each refusal points at its cause and says what to write', () => {
  const bodies = IN_FUNCTIONS.map(([, body], index) => `export function f${index}(a: i16) { ${body} }`);
  let found: ReturnType<typeof refusalOf>['diagnostics'];

  test.for(IN_FUNCTIONS)('%s: %s', ([name, , spot]) => {
    found ??= refusalOf(() => translate([TYPE_IMPORT, SHARED, ...bodies].join('\n'))).diagnostics;
    const diagnostic = found.find((each) => underlined(each) === spot && pattern(name).test(each.problem));
    expect(diagnostic?.fix, found.map((each) => `${underlined(each)}: ${each.problem}`).join('\n')).toBeTruthy();
  });

  test.for(IN_GAMES)('%s in a game: %j', ([name, parts, line, spot]) => {
    const { diagnostics } = refusalOf(() => compileGame(parts));
    expect(diagnostics).toMatchObject([{ file: GAME_FILE, line, problem: expect.stringMatching(pattern(name)) }]);
    expect(underlined(diagnostics[0])).toBe(spot);
  });

  test('every message has a case above', () => {
    const tested = new Set([...IN_FUNCTIONS, ...IN_GAMES].map(([name]) => name));
    // The last is advice. type-errors.test.ts and authoring-commands.test.ts have the others.
    expect(Object.keys(MESSAGES).filter((name) => !tested.has(name as Name))).toEqual([
      'page',
      'setUpOnly',
      'undeclaredSave',
      'notAGame',
      'wideArithmetic',
    ]);
  });
});

test("a value that goes wrong inside the kit is refused at the author's call", () => {
  const { diagnostics } = refusalOf(() => compileGame({ update: 'this.ticks = context.random.between(10, 1);' }));
  expect(diagnostics).toMatchObject([{ file: GAME_FILE, line: 6, problem: expect.stringContaining('-8 never fits') }]);
  expect(underlined(diagnostics[0])).toBe('context.random.between(10, 1)');
});

test('a refusal shows the line, with carets that allow for wide characters', () => {
  const { message } = refusalOf(() => compileGame({ update: '/* 日本 */ this.ticks = this.ticks / 2;' }));
  expect(message.replace(/^.*game\.ts/, 'game.ts').split('\n')).toEqual([
    'game.ts:6:23: `/` can give a fraction.',
    '  /* 日本 */ this.ticks = this.ticks / 2;',
    '                          ^^^^^^^^^^^^^^',
    '  Write `Math.trunc(a / b)` or `Math.floor(a / b)`.',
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
