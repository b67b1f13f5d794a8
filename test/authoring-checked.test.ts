import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type CheckedGames, loadCheckedGames } from '../src/authoring/load.ts';
import { fileOf } from '../src/cli/flags/game-choice.ts';
import { faultIn } from '../src/compiler/checked/faults.ts';
import { ARCADE, launcher } from '../src/games/index.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { Session } from '../src/runtime/session.ts';
import { writeFiles } from './support/project.ts';

const FAULTY = [
  ['const x: u8 = this.full + 1;', '`x` holds 0 to 255, and this gives it 256'],
  ['let x = this.big + 1;', 'gives it 2147483648'],
  ['const x = this.big * 3;', 'comes to 6442450941'],
  ['const x = this.full / 2;', 'only whole numbers, and this gives it 127.5'],
  ['this.full = 256;', '`this.full` holds 0 to 255'],
  ['Object.assign(this, { zero: 0, full: 256 });', '`full` holds 0 to 255'],
  ['const zero = -1; Object.assign(this, { zero });', '`zero` holds 0 to 255, and this gives it -1'],
  ['this.small.forEach((item) => { this.full += item; });', '`this.full` holds 0 to 255'],
  ['this.small.reduce((sum, item) => sum + item + this.big, 9);', 'comes to 21474836'],
  ["if ('abc'[this.full] === 'a') this.zero = 0;", 'whose length is 3'],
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
  ['screen.pixel(600, 0);', '`x` of `pixel` takes -512 to 511, and this passes 600'],
  ['screen.pixel(same(1), same(2) / 4);', '`y` of `pixel` takes only whole numbers'],
  ['this.context.random.below(0);', '`count` of `below` takes 1 to 65535'],
  ['this.context.random.between(5, 1);', 'takes 1 to 65535, and this passes -3'],
  ["screen.text('x'.repeat(256), 0, 0);", 'went wrong inside oledcade'],
  ['this.zero = this.bytes[4];', 'Index 4 is outside `this.bytes`, whose length is 4'],
  ['this.bytes[this.small[1] - 3] = 0;', 'Index -1 is outside `this.bytes`'],
  ['const [x, y, z] = this.small;', 'no item at index 2 for `z`'],
  ['for (const [x, y] of this.rows) this.zero = x;', 'no item at index 1 for `y`'],
  ['const [[x, y]] = this.rows;', 'no item at index 1 for `y`'],
  ['const [, [x]] = this.rows;', 'no item at index 1 for `[x]`'],
  ['const { small: [, , x] } = this;', 'no item at index 2 for `x`'],
  ['this.rows.forEach(([x, y]) => x + y);', 'no item at index 1 for `y`'],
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
  ['const x: Int<-1, 4000000000> = this.big + 1;', 'gives it 2147483648'],
  ['if (this.big + 1 > -1) this.zero = 0;', 'comes to 2147483648'],
  ['if (this.big - this.minus > 0) this.zero = 0;', 'comes to 2147483648'],
  ['this.zero = (this.big * this.big) & 1;', 'past 2⁵³'],
  ['this.zero = (this.big * 4) % 2;', 'does not fit the 32 bits'],
  ['this.zero = Math.min(this.big * 4, 0);', 'does not fit the 32 bits'],
  ['this.zero = (this.full > 0 ? this.big * 4 : 0) & 1;', 'does not fit the 32 bits'],
  ['switch (this.minus * this.big * 2) {}', 'does not fit the 32 bits'],
  ['while (this.full > 0) this.zero = 0;', 'does not end'],
  ['(this as any).absent.x = 1;', 'TypeError'],
];

const SOUND = [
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
];

const CASES = [...FAULTY.map(([code]) => code), ...SOUND];
const HEAD = `import { type Context, defineGame, type Int, type Screen, type u8, type u32 } from 'oledcade';
function same(value: u8): u8 { return value; }
const LOOSE = same(0.5);
class Cases {
  full: u8 = 255; zero: u8 = 0; big = 2147483647; minus = -1; huge: u32 = 4000000000; context!: Context;
  bytes = new Uint8Array(4); words: Uint32Array = new Uint32Array(1); small: Int<0, 9>[] = [1, 2];
  rows: readonly u8[][] = [[0]]; either: ({ kind: 1; n: u8 } | { kind: 2; n: Int<-300, 0> })[] = [{ kind: 2, n: 0 }];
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
  options: { which: { label: 'Case', min: 0, max: 99, default: 0 } },
  create: ({ options }) => new Cases(options.which),
  bot: () => () => ({ tiltX: same(LOOSE) }),
});`;

let checked: CheckedGames;
let file: string;

beforeAll(async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'oledcade игра ')));
  writeFiles(folder, { 'game.ts': GAME });
  file = join(folder, 'game.ts');
  checked = await loadCheckedGames([file, ...ARCADE.map((game) => fileOf(game))]);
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
});

describe('the built-in games keep their promises, and show the same frames checked', () => {
  const twin = (definition) => checked.definitions.find(({ id }) => id === definition.id);

  test.each([
    ['maze', { mode: 'classic' }, 'en'],
    ['maze', { mode: 'marble' }, 'ru'],
    ['snake', {}, 'en'],
    ['snake', { speed: 'fast', wrap: true }, 'ru'],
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
    expect(result.places).toBe(4);
    expect(result).toEqual(run(Session, launcher, ARCADE));
  });
});
