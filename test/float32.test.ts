import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundleGames, importLine, outputText, ownFile } from '../src/authoring/bundle.ts';
import { loadCheckedGames, loadGame } from '../src/authoring/load.ts';
import { firstTicks, randomInput } from '../src/boards/verify-input.ts';
import { roundToFloat32 } from '../src/compiler/float32/rewrite.ts';
import * as library from '../src/compiler/library/math.ts';
import { runHeadless } from '../src/runtime/headless.ts';
import { InputLog } from '../src/runtime/input-log.ts';
import { Session } from '../src/runtime/session.ts';
import { writeFiles } from './support/project.ts';

const NATURAL_FOLDER = join(import.meta.dirname, 'fixtures', 'natural');
const NATURAL = readdirSync(NATURAL_FOLDER);

const { fround } = Math;
const TENTH = fround(0.1);
const THIRD = fround(1 / 3);
const NEARLY_FIVE = 4.999999999999;

/** The body of a function, and what it gives on a board. */
const CASES = [
  ['return tenth + 0.2', fround(TENTH + fround(0.2))],
  ['return 1 - tenth * 3', fround(1 - fround(TENTH * 3))],
  ['return 1 / 3', THIRD],
  ['return 1 % tenth', 1 % TENTH],
  ['return 1 / (0 * -1)', Infinity],
  ['return 16777217 + 2', 16777219],
  ['return 16777217 + 0.5', 16777216],
  ['return (65537 * 2147483647) & 255', 255],
  ['return [Math.floor(2147483647 / 2), (2147483647 / 2) | 0, ~~(33554431 / 2)]', [1073741823, 1073741823, 16777215]],
  ['return [floor(2147483647 / 2), Math.ceil(33554433 / 2)]', [1073741823, 16777217]],
  ['return [Math.floor(nearlyFive), nearlyFive | 0, ~nearlyFive, Math.trunc(1 / tenth)]', [5, 5, -6, 10]],
  ['let x = nearlyFive; x |= 0; return x', 5],
  ['return [tenth * 3 === 0.3, tenth * 1 === tenth, nearlyFive < 5]', [true, true, false]],
  ['switch (tenth * 1) { case 0.1: return 1 } return 0', 1],
  [
    'return [Math.max(tenth, 0), Math.min(16777217, 16777219), Math.min(16777217, Infinity)]',
    [TENTH, 16777217, 16777216],
  ],
  [
    'return [Math.sin(1), sin(1), cosine(1), ...[1].map(Math.sin)]',
    [1, 1, 0, 1].map((is) => (is ? library.sin : library.cos)(1)),
  ],
  [
    'return [Math.hypot(1, 2), Math.hypot(1, 2, 3), Math.atan2(-0, -1)]',
    [library.hypot(1, 2), library.hypot3(1, 2, 3), library.atan2(0, -1)],
  ],
  ['return [3 ** 19, Math.pow(3, 20), 1.1 ** 3, 3 ** -1]', [3 ** 19, 3 ** 20, library.pow(1.1, 3), THIRD]],
  ['let x = tenth; x += 0.2; x *= 3; return x', fround(fround(TENTH + fround(0.2)) * 3)],
  ['let x = tenth; return [x++ * 1, x, --x]', [TENTH, fround(TENTH + 1), fround(fround(TENTH + 1) - 1)]],
  ['let i = 0; const list = [1, 1]; list[i++] /= 3; list[i]!++; return [i, ...list]', [1, THIRD, 2]],
  ['let n = 0; const box = { x: 1 }; const get = () => (n++, box); get().x /= 3; return [n, box.x]', [1, THIRD]],
  [
    'class Box { #x = 1 / 3; next() { return [this][0].#x++ + this.#x } } return new Box().next()',
    fround(THIRD + fround(THIRD + 1)),
  ],
  ['let a = 1, b = 2\na++\n;[a, b] = [b, a + 1]\nb++\n++a\nreturn [a, b]', [3, 4]],
  ['let big = 1n; big++; big *= 3n; return String(big / 2n)', '3'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: It is the text of a template.
  ['const x = 1 + tenth; return `${x} ${[x, 2]} ${0 * -1}` + x + String(x) + x.toString()', '1.1 1.1,2 01.11.11.1'],
  ["let text = ''; text += 1 / 3; return [text, [1 / 3].join(), ...[1 / 3].map(String)]", Array(3).fill('0.33333334')],
  [
    'return [(1.005).toFixed(2), (2.675).toFixed(2), (255).toString(16), (7).toFixed(1)]',
    ['1.00', '2.67', 'ff', '7.0'],
  ],
  ['return (8.345).toFixed(2) + (0.35).toFixed(1) + (0.15).toFixed(1)', '8.350.30.2'],
  ['const box = undefined as { x: number } | undefined; return box?.x.toFixed(1)', undefined],
  ["return [Number('0.1'), parseFloat('0.1'), Number('12')]", [TENTH, TENTH, 12]],
  ['return [[0.1, 0.2].indexOf(tenth * 2), new Set([0.1]).has(tenth)]', [1, true]],
  ['return [same(nearlyFive), same(...([nearlyFive] as const))]', [5, 5]],
];

const gameWith = (property) => `import { defineGame } from 'oledcade';
import { same } from './same.ts';
const { sin, floor } = Math;
const cosine = Math.cos;
const tenth = 0.1;
const nearlyFive = ${NEARLY_FIVE};
const CASES = [${CASES.map(([body]) => `() => { ${body} }`).join(',\n')}];
const results = () => CASES.map((run) => run());
class Game {
  atSetUp = results();
  inPlay: unknown[] = [];
  update(): void { this.inPlay = results(); }
  draw(): void {}
}
export default defineGame({ id: 'cases', title: 'Cases', ${property} create: () => new Game() });`;

const games = {};
let folder: string;

function played(definition, Kind = Session) {
  const session = new Kind({ games: [{ definition }] });
  session.tick();
  return session.game;
}

async function playedInPage(file) {
  const entry = [
    importLine('definition', file),
    importLine('{ Session }', ownFile('runtime/session.ts')),
    'const session = new Session({ games: [{ definition }] }); session.tick(); report(session.game.inPlay);',
  ].join('\n');
  const options = { platform: 'browser', format: 'iife', minify: true, outfile: 'page.js' };
  const { outputFiles } = await bundleGames({ entry }, options);
  return new Promise((report) => runInNewContext(outputText(outputFiles, '.js'), { report }));
}

beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'oledcade-float32-')));
  const files = { asks: 'float32: true,', declines: 'float32: false,', silent: '' };
  for (const [name, property] of Object.entries(files)) writeFiles(folder, { [`${name}.ts`]: gameWith(property) });
  writeFiles(folder, { 'same.ts': 'export const same = (value: number) => value;' });
  for (const name of Object.keys(files)) games[name] = played(await loadGame(join(folder, `${name}.ts`)));
  return () => rmSync(folder, { recursive: true });
});

describe('a game with `float32: true`', () => {
  test.each(CASES.map((each, index) => [...each, index]))('plays %j as a board does', (_, expected, index) => {
    expect(games.asks.inPlay[index]).toEqual(expected);
  });

  test('is set up in doubles', () => {
    expect(games.asks.atSetUp).toEqual(games.silent.inPlay);
  });

  test('gives the same in a page', async () => {
    expect(await playedInPage(join(folder, 'asks.ts'))).toEqual(games.asks.inPlay);
  });
});

test('any other game keeps its doubles', () => {
  expect(games.silent.inPlay[0]).toBe(0.1 + 0.2);
  expect(games.declines.inPlay).toEqual(games.silent.inPlay);
});

test.each([
  ['asks', false, 'asks'],
  ['silent', false, 'silent'],
  ['silent', true, 'asks'],
])('a checked run of %s.ts with roundsAll %s plays like %s.ts', async (name, roundsAll, like) => {
  const checked = await loadCheckedGames([join(folder, `${name}.ts`)], { roundsAll });
  expect(played(checked.definitions[0], checked.Session).inPlay).toEqual(games[like].inPlay);
  expect(checked.float32.hasMetFraction).toBe(like === 'asks');
});

test('checks and rounding leave every kind of syntax doing what it did', async () => {
  const file = join(import.meta.dirname, 'fixtures', 'odd-syntax.ts');
  const plain = played(await loadGame(file));
  const checked = await loadCheckedGames([file], { roundsAll: true });
  const { atSetUp, inPlay } = played(checked.definitions[0], checked.Session);
  expect(plain.inPlay.length).toBeGreaterThan(70);
  expect([atSetUp, inPlay]).toEqual([plain.inPlay, plain.inPlay]);
});

test('the rewriting moves no line, and joins no statements', () => {
  const lines = roundToFloat32('function f() {\n  x\n    += 1\n  y++\n  (z)()\n}').split('\n');
  expect(lines.slice(3, 6)).toEqual([expect.stringMatching(/y.*;$/), '  (z)()', '}']);
});

test.each(NATURAL)(
  '%s keeps its frames when it is rewritten and does not round, and plays when it does',
  async (name) => {
    const text = readFileSync(join(NATURAL_FOLDER, name), 'utf8');
    const run = async (property) => {
      writeFiles(folder, { [name]: text.replace('defineGame({', `defineGame({ ${property}`) });
      const input = new InputLog();
      for (const frame of firstTicks(randomInput(2), 900)) input.add(frame);
      return runHeadless(new Session({ games: [{ definition: await loadGame(join(folder, name)) }] }), {
        input,
        ticks: 900,
      });
    };
    expect(await run('float32: false,')).toEqual(await run(''));
    expect(await run('float32: true,')).toMatchObject({ ticks: 900 });
  },
);
