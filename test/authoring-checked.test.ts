import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type CheckedGames, loadCheckedGames } from '../src/authoring/load.ts';
import { firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { fileOf } from '../src/cli/flags/game-choice.ts';
import { faultIn } from '../src/compiler/checked/faults.ts';
import { ARCADE, launcher } from '../src/games/index.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { Session } from '../src/runtime/session.ts';
import { writeFiles } from './support/project.ts';

const FAULTY = [
  ['const x: u8 = this.full + 1;', '`x` holds 0 to 255, and this gives it 256'],
  ['let x = this.big + 1;', 'comes to 2147483648'],
  ['const x = this.big * 3;', 'comes to 6442450941'],
  ['this.full = 256;', '`this.full` holds 0 to 255'],
  ['Object.assign(this, { zero: 0, full: 256 });', '`full` holds 0 to 255'],
  ['const zero = -1; Object.assign(this, { zero });', '`zero` holds 0 to 255, and this gives it -1'],
  ['this.small.forEach((item) => { this.full += item; });', '`this.full` holds 0 to 255'],
  ['this.small.reduce((sum, item) => sum + item + this.big, 9);', 'comes to 21474836'],
  ['this.full = Math.round(1 / this.zero);', 'divides by zero'],
  ['this.full += 1;', 'gives it 256'],
  ['this.full++;', 'gives it 256'],
  ['--this.zero;', 'gives it -1'],
  ['this.zero--;', 'gives it -1'],
  ['this.bytes[0] = 300;', 'holds 0 to 255, and this gives it 300'],
  ['this.bytes[1]--;', 'gives it -1'],
  ['this.bytes.fill(-1);', 'An element of `this.bytes` holds 0 to 255'],
  ['this.small.fill(10);', 'holds 0 to 9'],
  ['this.small[0] = 10;', 'holds 0 to 9'],
  ['for (const x of this.small) { const y: Int<0, 1> = x; }', 'gives it 2'],
  ['for (let i: u8 = 250; i <= 255; i++) this.zero = 0;', '`i` holds 0 to 255'],
  ['same(-1);', '`value` of `same` takes 0 to 255, and this passes -1'],
  ['const next = (): u8 => this.full + 1; next();', 'The result of `next` holds 0 to 255'],
  ['function next(): u8 { return 256; } next();', 'The result of `next` holds 0 to 255'],
  ['this.zero = this.bytes[4];', 'Index 4 is outside `this.bytes`, whose length is 4'],
  ['this.bytes[this.small[1] - 3] = 0;', 'Index -1 is outside `this.bytes`'],
  ["'abc'.charCodeAt(3);", 'whose length is 3'],
  ['this.full = Math.trunc(1 / this.zero);', 'divides by zero'],
  ['this.full %= this.zero;', 'divides by zero'],
  ['if (this.big * 4 > 0) this.zero = 0;', 'comes to 8589934588'],
  ['if (this.big + 1 > 0) this.zero = 0;', 'comes to 2147483648'],
  ['const x = this.big + 1;', 'comes to 2147483648'],
  ['(this.full as number) = 256;', 'holds 0 to 255'],
  ["this['full'] = 256;", 'holds 0 to 255'],
  ['const items = this.small; items[0] = 10;', 'holds 0 to 9'],
  ['for (const row of this.rows) row[0] = 256;', 'holds 0 to 255'],
  ['const x: Int<-1, 4000000000> = this.big + 1;', 'comes to 2147483648'],
  ['if (this.big + 1 > -1) this.zero = 0;', 'comes to 2147483648'],
  ['if (this.big - this.minus > 0) this.zero = 0;', 'comes to 2147483648'],
  ['this.zero = (this.big * this.big) & 1;', 'past 2⁵³'],
  ['this.zero = (this.big * 4) % 2;', 'does not fit the 32 bits'],
  ['this.zero = Math.min(this.big * 4, 0);', 'does not fit the 32 bits'],
  ['this.zero = (this.full > 0 ? this.big * 4 : 0) & 1;', 'does not fit the 32 bits'],
  ['switch (this.minus * this.big * 2) {}', 'does not fit the 32 bits'],
  ['while (this.full > 0) this.zero = 0;', 'does not end'],
  ['for (const item of this.small) this.small.push(item);', 'does not end'],
  ['this.big++;', 'comes to 2147483648'],
  ['this.big += 1;', 'comes to 2147483648'],
  ['this.points[0].x *= this.big;', 'comes to 4294967294'],
  ['this.plain[this.zero++] -= this.minus * this.big;', 'comes to 2147483648'],
  ['const x = this.big * 2 + 0.5;', 'comes to 4294967294'],
  ['const x = this.full ** 5;', 'does not fit the 32 bits'],
  ['const x = Math.pow(this.full, 5);', 'does not fit the 32 bits'],
  ['this.plain.push(this.big * 2);', 'comes to 4294967294'],
  // Names and characters.
  ["WORLD.touches(BOX, 'coim');", 'No level of this game has a tile "coim".'],
  ['WORLD.take(BOX, NAMES[0]);', 'has a tile "a"'],
  ["WORLD.set(0, 0, 'Coin');", 'has a tile "Coin"'],
  ["if ('coim' !== WORLD.get(0, 0)) this.zero = 0;", 'has a tile "coim"'],
  ["const cell = WORLD.get(0, 0); switch (cell) { case '^': case 'coim': }", 'has a tile "coim"'],
  ["screen.font(TINY_FONT); screen.text('It’s', 0, 0);", 'The font that this is drawn in has no "’".'],
  ["screen.font(TINY_FONT); screen.paragraph('A\\ncafe\\u0301', 0, 0);", 'has no "é"'],
  ["screen.font(TINY_FONT); screen.label('a\\nb', 1, 0, 0);", 'has a line break'],
  ['screen.font(SIGNS); screen.number(7, 0, 0);', 'has no "7"'],
  ["screen.font(SIGNS); screen.text('☃', 0, 0); screen.font(); screen.text('☃', 0, 9);", 'has no "☃"'],
  // Fractions.
  ['const x: u8 = this.full / 2;', 'only whole numbers, and this gives it 127.5'],
  ['same(this.half);', '`value` of `same` takes only whole numbers'],
  ['this.bytes[0] = this.half;', 'only whole numbers'],
  ['const x = this.plain[this.half];', 'must be a whole number, and this is 0.5'],
  ['const x = this.zero / this.zero;', 'gives NaN'],
  ['this.half /= this.zero; this.half -= Infinity;', 'gives NaN'],
  ['this.half = NaN;', 'gives NaN'],
  ['this.half = Number.NaN;', 'gives NaN'],
  ['const x = Math.sqrt(this.minus);', 'gives NaN'],
  ['const x = root(this.minus);', 'gives NaN'],
  ['const x = this.minus ** this.half;', 'gives NaN'],
  ["const x = Number('four');", 'gives NaN'],
  ['const x = this.half % this.zero;', 'divides by zero'],
  ['const x = Math.floor(this.half * 1e10);', 'makes a whole number of 5000000000'],
  ['const x = Math.floor(this.big / this.half);', 'makes a whole number of 4294967294'],
  ['const far = 1 / this.zero; const x = far | 0;', 'makes a whole number of Infinity'],
  ['const x = (this.half * this.big * 4) >>> 0;', 'makes a whole number of'],
  // `undefined` and `null`, where they are used.
  ['const x = this.plain[5] + 1;', 'Index 5 is outside `this.plain`'],
  ['const x = this.plain[5]; if (x > 0) this.zero = 0;', '`x` is undefined here'],
  ['let x!: number; x++;', '`x` is undefined here'],
  ['let x!: number; x |= 1;', '`x` is undefined here'],
  ['const x = this.plain[5]; Math.max(x, 1);', '`x` is undefined here'],
  ['const x = this.plain[5]; this.plain[x];', '`x` is undefined here'],
  ['const x = this.plain[5]; screen.pixel(x, 0);', '`x` is undefined here'],
  ['const x = this.plain[5]; this.zero = x;', 'gives it undefined'],
  ['const x = this.plain[5]; same(x);', 'passes undefined'],
  ['screen.text(NAMES[2], 0, 0);', 'Index 2 is outside `NAMES`'],
  ['screen.pixel(...(this.plain as [number, number]));', 'went wrong inside oledcade'],
  ['this.points[3].x = 1;', 'Index 3 is outside `this.points`'],
  ['const { x } = this.points.find((point) => point.x < 0)!;', 'is undefined here'],
  ['this.nobody!.x;', '`this.nobody!` is null here'],
  ['for (const x of this.rows[2]) this.zero = x;', 'Index 2 is outside `this.rows`'],
  ['for (const [x, y] of this.rows) this.zero = y;', 'gives it undefined'],
  ['this.rows.forEach(([x, y]) => x + y);', '`y` is undefined here'],
  ['this.later!();', '`this.later!` is no function here'],
  ['this.plain[2] = 1;', 'Index 2 is outside `this.plain`, whose length is 1'],
  ['this.plain[1] = 2;', "Index 1 is just past the end of `this.plain`, and a board's list does not grow"],
  ['const list: number[] = []; list.push(1); list[1] = 2;', 'Index 1 is just past the end of `list`'],
  ['this.plain[this.plain.length] = 2; this.plain[2] = 3;', 'Index 2 is just past the end'],
  ['const list: number[] = []; list[1] = 2;', 'Index 1 is outside `list`'],
  ["const text = 'a' + this.plain[5];", '`this.plain[5]` is undefined here, where it is turned into text'],
  ["const text = this.nobody?.x + 'a';", '`this.nobody?.x` is undefined here'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source of a template.
  ['const text = `a${NAMES[1]}`;', '`NAMES[1]` is undefined here'],
  ['const text = String(this.plain[5]);', '`this.plain[5]` is undefined here'],
  ["let text = 'a'; text += NAMES[1];", '`NAMES[1]` is undefined here'],
  ["let text = NAMES[1]; text += 'a';", '`text` is undefined here'],
  ['this.plain[1] += 1;', 'Index 1 is outside `this.plain`'],
  ['this.bytes[4] = 1;', 'Index 4 is outside `this.bytes`'],
  ['[this.plain[0], this.plain[3]] = [1, 2];', 'Index 3 is outside `this.plain`'],
  // What is made in play.
  ['class Ship { constructor(public x: u8) {} } new Ship(256);', '`x` of `Ship` takes 0 to 255'],
  ['class Ship { x: u8 = same(255) + 1; } new Ship();', '`x` holds 0 to 255'],
  ['class Ship { x: u8; constructor(x: number) { this.x = x; } } new Ship(-1);', '`this.x` holds 0 to 255'],
  ['const cell: Cell = { n: this.full + 1 };', '`n` holds 0 to 255'],
  ['const n = 256; const cells: Cell[] = [{ n }];', '`n` holds 0 to 255'],
  ['const wide = { n: 256 }; const cell: Cell = { ...wide };', '`n` holds 0 to 255'],
  ['const wide = { zero: 256 }; Object.assign(this, wide);', '`zero` holds 0 to 255'],
  ['const own = { n: 256 as u8 };', '`n` holds 0 to 255'],
  ['this.either.push({ kind: 1, n: -1 });', '`n` holds 0 to 255'],
  ['this.small.push(1, 10);', 'An element of `this.small` holds 0 to 9'],
  ['this.small.splice(0, 0, 10);', 'holds 0 to 9'],
  ['this.plain[0] = 10; this.small.unshift(...this.plain);', 'holds 0 to 9'],
  ['this.small = this.small.map((item) => item * 5);', 'holds 0 to 9, and this gives it 10'],
  ['const grid: u8[][] = [[1], [256]];', 'An element of `grid` holds 0 to 255'],
  ['const first = (items: u8[]) => items[0]; first([256]);', 'An element of `items` holds 0 to 255'],
  ['[this.zero, this.minus] = [this.minus, this.zero];', '`this.zero` holds 0 to 255'],
  ['let n: u8 = 0; ({ n } = { n: this.minus });', '`n` holds 0 to 255'],
  ['const down = (depth: number): number => down(same(1)) + 1; down(0);', 'This recursion does not end'],
  ["if (this.full > 0) throw new Error('No way out');", 'No way out'],
  ['try { this.full++; } catch {}', 'gives it 256'],
];

const SOUND = [
  "WORLD.take(BOX, 'coin'); WORLD.touches(BOX, '^'); if (WORLD.get(0, 0) === '.' || NAMES.at(0) === 'b') this.zero = 0;",
  "screen.font(TINY_FONT); screen.paragraph('Мои\\u0306 ход,\\nok?', 0, 0); screen.number(-19, 0, 20); screen.font(); screen.text('é’', 0, 30);",
  'const [x, y, z = 0, ...rest] = this.small; for (const [i, [first]] of this.rows.entries()) this.zero = first;',
  'interface Takes { take([x, y]: number[]): void }',
  'this.zero = (this.big * 1024 + 5) & 7;',
  'this.minus = Math.imul(this.big * 4, 3);',
  'if ((this.big + 1) >>> 0 > 0) this.zero = 1;',
  'for (const each of this.either) each.n = each.kind === 1 ? 255 : -300;',
  'if (this.huge + this.minus > this.full) this.zero = 1;',
  'if (this.huge + same(this.minus < 1 - 1 ? 1 : 2) > 0) this.zero = 1;',
  'this.words[0] = this.huge; const x = this.huge; this.bytes[this.small[0]]++;',
  'outer: for (const x of this.small) for (const y of this.bytes) if (x > y) continue outer;',
  "const point = { x: 1 }; point['x'] = 2; this.context?.random.oneIn(2);",
  'let x = this.full / 2; x *= 0.3; x++; x = 1 / this.zero; x = 1e20 * this.half; x += x; this.half = x;',
  'const x = this.half / 2 ** 32 + Math.floor(this.huge / 1) + 2 ** this.minus;',
  "if ('abc'[this.full] === 'a' || this.plain[-1] || this.rows[4]?.[0]) this.zero = this.plain[9] ?? 0;",
  'const [x, y, z] = this.small; const kept = [this.plain[5], z]; const get = () => this.plain[5]; get();',
  "const text = 'a' + this.nobody + [this.plain[5]].join() + this.half; this.later?.(); this.nobody?.x.toFixed();",
  'this.plain[this.plain.length] = 3; [this.plain[0], this.plain[1] = 1] = [this.plain[1]];',
  'const grid: number[][] = []; for (let y = 0; y < 3; y++) { grid[y] = []; for (let x = 0; x < 3; x++) grid[y][x] = x; }',
  "const texts = ['a']; let at = 0; texts[at++] += 1; texts[0] += null; if (texts[0] !== 'a1null' || at !== 1) throw 'wrong';",
  'const maybe = (n?: u8, m: u8 = 0): u8 | undefined => n; maybe(this.small[7], this.small[7]);',
  'const cell: { n?: u8 } = { n: undefined }; cell.n = this.small[7]; const holes: u8[] = new Array(3);',
  'screen.pixel(600, this.half); screen.line(Math.round(this.half * 1e12), 0, 1 / this.zero, 0);',
  'this.either.push({ kind: 2, n: -300 });',
  'class A { constructor(readonly n: u8) {} } class B extends A { #m = 1; constructor(public k = 2) { super(k); this.#m += this.k; } } new B();',
  'const sum = (n: number): number => (n === 0 ? 0 : n + sum(n - 1)); sum(500);',
  "let calls = 0; const next = () => this.points[calls++]; next().x += 1; if (calls !== 1) throw 'twice';",
  'const shapes = { Box: class {} }; new shapes.Box(); let big = 1n; big += 2n; big++;',
];

const CASES = [...FAULTY.map(([code]) => code), ...SOUND];
const HEAD = `import { type Context, defineGame, type Int, type Screen, type u8, type u32 } from 'oledcade';
import { font, level, sprite, TINY_FONT, World } from 'oledcade';
const DOT = sprite('#'); const SIGNS = font('☃', [DOT]); const BOX = { x: 0, y: 0, width: 1, height: 1 };
const WORLD = new World(level('$', { $: { sprite: DOT, name: 'coin' } })); const NEXT = level('^', { '^': { sprite: DOT } });
function same(value: u8): u8 { return value; }
const { sqrt: root } = Math; const NAMES = ['a']; interface Cell { n: u8 }
const LOOSE = same(0.5);
class Cases {
  full: u8 = 255; zero: u8 = 0; big = 2147483647; minus = -1; huge: u32 = 4000000000; context!: Context;
  bytes = new Uint8Array(4); words: Uint32Array = new Uint32Array(1); small: Int<0, 9>[] = [1, 2];
  rows: readonly u8[][] = [[0]]; either: ({ kind: 1; n: u8 } | { kind: 2; n: Int<-300, 0> })[] = [{ kind: 2, n: 0 }];
  half = 0.5; plain = [1]; points = [{ x: 2 }]; nobody: { x: number } | null = null; later?: () => void;
  constructor(readonly which: number) { same(1000); }
  start(context: Context): void { this.context = context; }
  update(): void {}
  draw(screen: Screen): void {
    switch (this.which) {`;
const GAME = `${HEAD}
${CASES.map((code, index) => `case ${index}: { ${code} break; }`).join('\n')}
} } }
export default defineGame({
  id: 'cases',
  title: 'Cases',
  options: { which: { label: 'Case', min: 0, max: 999, default: 0 } },
  create: ({ options }) => new Cases(options.which),
  bot: () => () => ({ tiltX: same(LOOSE) }),
});`;

const LITERAL = `import { defineGame, type u8 } from 'oledcade';
class Probe {
  readonly counter: { count: u8; bump(): void };
  constructor() { this.counter = { count: 250, bump() { this.count += 3; } }; }
  update = (): void => { this.update = () => this.counter.bump(); };
  draw(): void {}
}
export default defineGame({ id: 'literal', title: 'Literal', create: () => new Probe() });`;

const NATURAL_FOLDER = join(import.meta.dirname, 'fixtures', 'natural');
const NATURAL = readdirSync(NATURAL_FOLDER).map((name) => join(NATURAL_FOLDER, name));

let checked: CheckedGames;
let file: string;

beforeAll(async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'oledcade игра ')));
  writeFiles(folder, { 'game.ts': GAME, 'literal.ts': LITERAL });
  file = join(folder, 'game.ts');
  checked = await loadCheckedGames([
    file,
    join(folder, 'literal.ts'),
    ...ARCADE.map((game) => fileOf(game)),
    ...NATURAL,
  ]);
  return () => rmSync(folder, { recursive: true });
});

function faultOf(code) {
  const games = [{ definition: checked.definitions[0], options: { which: CASES.indexOf(code) } }];
  try {
    runHeadless(new checked.Session({ games }), { input: 'bot', ticks: 1 });
  } catch (error) {
    return faultIn(error) ?? error;
  }
}

describe('a checked run', () => {
  test.each(FAULTY)('stops on %s', (code, problem) => {
    const line = HEAD.split('\n').length + 1 + CASES.indexOf(code);
    const fault = faultOf(code);
    expect(fault).toMatchObject({ file, line, problem: expect.stringContaining(problem) });
    expect(fault.lineText).toContain(code);
    expect(fault.fix).not.toBe('');
  });

  test.each(SOUND)('lets %s pass, as it does set-up and bots', (code) => {
    expect(faultOf(code)).toBeUndefined();
  });

  test('stops in a method of a literal that a constructor made, called by an `update` that was swapped in', () => {
    const session = new checked.Session({ games: [{ definition: checked.definitions[1] }] });
    expect(() => runHeadless(session, { ticks: 3 })).toThrow('literal.ts:4:57: `this.count` holds 0 to 255');
  });

  test.each(NATURAL.map((path) => basename(path, '.ts')))('plays %s, which is ordinary TypeScript', (id) => {
    const session = new checked.Session({
      games: [{ definition: checked.definitions.find((game) => game.id === id) }],
    });
    const pictures = new Set();
    for (const input of firstTicks(randomInput(1), 1500)) {
      session.tick(input);
      pictures.add(Buffer.from(session.draw().pixels).toString('hex'));
    }
    expect(pictures.size).toBeGreaterThan(10);
  });
});

describe('the built-in games keep their promises, and show the same frames checked', () => {
  const twin = (definition) => checked.definitions.find(({ id }) => id === definition.id);

  test.each([
    ['maze', { mode: 'classic' }, 'en'],
    ['maze', { mode: 'marble' }, 'ru'],
    ['snake', {}, 'en'],
    ['snake', { speed: 'fast', wrap: true }, 'ru'],
    ['snake', { mode: 'courses' }, 'en'],
    ['hopper', {}, 'ru'],
    ['dino', { mode: 'arcade' }, 'ru'],
    ['dino', { mode: 'classic' }, 'en'],
  ])("%s's bot with %o", (id, options, language) => {
    const definition = ARCADE.find((game) => game.id === id);
    const run = (Kind, game) =>
      runHeadless(new Kind({ games: [{ definition: game, options }], seed: 7, language }), {
        input: 'bot',
        ticks: 6000,
      });
    const result = run(checked.Session, twin(definition));
    expect(result.ticks).toBeGreaterThan(1000);
    expect(result).toEqual(run(Session, definition));
  });

  test('the launcher and all its games, under random buttons and tilt', () => {
    const run = (Kind, menu, definitions) => {
      const session = new Kind({ games: [menu(definitions), ...definitions].map((definition) => ({ definition })) });
      const { random } = new Session({ games: [{ definition: ARCADE[0] }], seed: 3 }).context;
      const places = new Set();
      for (let burst = 0; burst < 1500; burst++) {
        const buttons = random.oneIn(40) ? 128 : (1 << random.below(8)) & 127;
        const input = { buttons, again: 0, tiltX: random.between(-2047, 2047), tiltY: random.between(-2047, 2047) };
        for (let tick = random.below(12); tick >= 0; tick--) session.tick(input);
        session.draw();
        places.add(session.machine.place);
      }
      return { places: places.size, pixels: [...session.draw().pixels] };
    };
    const result = run(checked.Session, checked.launcher, ARCADE.map(twin));
    expect(result.places).toBe(ARCADE.length + 1);
    expect(result).toEqual(run(Session, launcher, ARCADE));
  });
});
