import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadGame } from '../src/authoring/load.ts';
import { play } from '../src/testing/index.ts';
import { BIN, oledcade, scratchFolder } from './support/command.ts';
import { pngOf, writeFiles } from './support/project.ts';

function gameWith({ top = '', fields = '', update = '', draw = '' }) {
  return `import { defineGame, type Input, type Screen, sprite, type u8 } from 'oledcade';
${top}
class Mine {
  x: u8 = 0;
  ${fields}
  update(input: Input): void { ${update} }
  draw(screen: Screen): void { screen.pixel(this.x, 63); ${draw} }
}
export default defineGame({ id: 'mine', title: 'Mine', create: () => new Mine(), bot: () => () => ({ buttons: ['right'] }) });`;
}

const SHIP_GAME = gameWith({
  top: "import ship from '../рисунки/my ship.png'; import { next } from './rules.js';",
  update: "if (input.held('right')) this.x = next(this.x);",
  draw: 'screen.fillRect(0, 1, 9, 1); screen.sprite(ship, this.x, 0);',
});

const SAVING_GAME = gameWith({
  top: "import { type Context, saveFields } from 'oledcade'; const SAVE = saveFields({ x: { keep: 'latest' } });",
  fields: 'start(context: Context) { this.x = context.save.get(SAVE.x) & 7; }',
});

function project(files) {
  const folder = scratchFolder();
  writeFiles(folder, files);
  return folder;
}

const shipProject = (picture = pngOf('.#.', '#o#')) =>
  project({
    'src/game.ts': `\ufeff${SHIP_GAME.replaceAll('\n', '\r\n')}`,
    'src/rules.ts': "import type { u8 } from 'oledcade'; export const next = (x: u8): u8 => (x + 1) & 63;",
    'рисунки/my ship.png': picture,
  });

describe('a game of several files with a PNG sprite', () => {
  test('runs, replays and verifies, by its folder or its file', () => {
    const folder = shipProject();
    const recorded = oledcade(folder, 'run', '.', '--bot', '--ticks', '90', '--record', 'run.json');
    expect(recorded.stdout).toContain('mine: still playing after 90 ticks');
    const file = join(folder, 'src', 'game.ts');
    expect(oledcade(folder, 'run', file, '--replay', 'run.json', '--checked').stdout).toBe(recorded.stdout);
    expect(oledcade(folder, 'verify', '.', '--board', 'uno', '--replay', 'run.json').stdout).toContain('Passed');
    expect(oledcade(folder, 'run', '--replay', 'run.json').stderr).toContain('Name its file or project too');
  });

  test.each([
    ['transparent is clear and dark is black', ['.#.', '#o#'], '.#..\n#.##'],
    ['without transparency dark is clear', ['o#o', '#o#'], '.#..\n####'],
  ])('%s', async (_, rows, picture) => {
    const game = await loadGame(join(shipProject(pngOf(...rows)), 'src', 'game.ts'));
    expect(play(game).picture({ width: 4, height: 2 })).toBe(picture);
  });

  test('bytes after the end of the picture are passed over', async () => {
    const padded = Buffer.concat([pngOf('.#.', '#o#'), Buffer.from('\0an exporter was here')]);
    const game = await loadGame(join(shipProject(padded), 'src', 'game.ts'));
    expect(play(game).picture({ width: 4, height: 2 })).toBe('.#..\n#.##');
  });

  test.each([
    ['is not a PNG picture', Buffer.from('GIF89a, under another name')],
    ['is cut short or damaged', pngOf('#.#').subarray(0, 40)],
    ['is 4097x1', pngOf('#'.repeat(4097))],
    ['has no light pixel', pngOf('o.o')],
  ])('refuses a file that %s', async (reason, bytes) => {
    const loading = loadGame(join(shipProject(bytes), 'src', 'game.ts'));
    await expect(loading).rejects.toThrow(new RegExp(`my ship\\.png: .*${reason}`));
  });
});

test.each([
  ['absent.ts', {}, 'absent.ts: there is no such file or folder.'],
  ['.', {}, 'this folder has no src/game.ts or game.ts'],
  ['game.js', { 'game.js': '' }, 'a game is a TypeScript file'],
  ['.', { 'game.ts': 'export const game = 1;' }, 'this file exports no game'],
  ['.', { 'game.ts': "\nconst я = 'я' +;" }, 'game.ts:2:16: Expression expected.'],
  ['.', { 'game.ts': "import a from './a.tmx'; a;", 'a.tmx': '<map/>' }, 'save the map as JSON'],
  ['.', { 'game.ts': "import a from './a.png'; a;" }, 'Check the path or, for a package'],
  ['.', { 'game.ts': gameWith({ top: 'tune([440, 2]);' }) }, "import { tune } from 'oledcade';"],
  [
    '.',
    {
      'game.ts': gameWith({}).replace('create:', "options: { n: { label: 'N', min: 1, max: 5, default: 9 } }, create:"),
    },
    'game.ts:9:1: The default of the option "n" is 9, which is no whole number from 1 to 5.',
  ],
  ['.', { 'game.ts': SAVING_GAME }, 'game.ts:5:38: This uses the save, but the game was defined without one'],
  ['.', { 'game.ts': gameWith({ top: "sprite('#x');" }) }, 'game.ts:2:1: Row 1 of this sprite has "x"'],
])('run %s with %j is refused', (path, files, message) => {
  const { status, stderr } = oledcade(project(files), 'run', path);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
});

describe('a call that the kit refuses', () => {
  const top = "import { spriteFrom, TileMap, tune } from 'oledcade';";
  const WIDE_MAP = 'new TileMap(512, 8, [])';
  const TOO_WIDE = 'A tile map is 1 to 255 cells each way, but this one is 512x8.';

  function expectRefusal(parts, words, line, message) {
    const { status, stderr } = oledcade(project({ 'game.ts': gameWith({ top, ...parts }) }), ...words);
    expect(stderr.split('\n').findLast((each) => each.startsWith('oledcade'))).toMatch(
      `oledcade: game.ts:${line}:3: ${message}`,
    );
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(1);
  }

  test.each(['run .', 'run . --checked', 'bundle . --out game.html', 'check .', 'verify . --board uno'])(
    "is shown at the author's line by %s",
    (command) => expectRefusal({ fields: `map = ${WIDE_MAP};` }, command.split(' '), 5, TOO_WIDE),
  );

  test.each([
    [{ fields: `start() { ${WIDE_MAP}; }` }, 5, TOO_WIDE],
    [{ update: 'tune([440, 0]);' }, 6, 'A note is 0 to 20000 Hz'],
    [{ draw: "spriteFrom(4097, 1, () => '#');" }, 7, 'A sprite is 1 to 4096 pixels'],
  ])('is shown there in %j too', (parts, line, message) => expectRefusal(parts, ['run', '.'], line, message));
});

describe('files as people save them', () => {
  const GAME = gameWith({ top: "import { WORD } from './words.ts';", draw: 'screen.text(WORD, 0, 0);' });
  const WORDS = "\nexport const WORD = 'café';";

  test('names in capitals are found, run, checked and built', () => {
    const folder = project({ 'SRC/GAME.TS': GAME.replace('words.ts', 'WORDS.TS'), 'SRC/WORDS.TS': WORDS });
    const { stdout } = oledcade(project({ 'game.ts': GAME, 'words.ts': WORDS }), 'run', '.', '--ticks', '1');
    expect(oledcade(folder, 'run', 'SRC/GAME.TS', '--ticks', '1', '--checked')).toMatchObject({ status: 0, stdout });
    expect(oledcade(folder, 'check', '--ticks', '1').stdout).toContain('Found no mistakes in mine');
  });

  test('a source in Latin-1 runs, with a warning at the letters that are lost', () => {
    const folder = project({ 'game.ts': GAME, 'words.ts': Buffer.from(WORDS, 'latin1') });
    const { status, stderr } = oledcade(folder, 'run', '.', '--ticks', '1');
    expect(stderr).toMatch(/^oledcade: warning: words\.ts:2:25: This file is not UTF-8 text/);
    expect(status).toBe(0);
  });

  test.each([
    ['UTF-16', Buffer.from(`\ufeff${WORDS}`, 'utf16le')],
    ['UTF-16 without a mark', Buffer.from(WORDS, 'utf16le').swap16()],
    ['Latin-1 with an accent in a name', Buffer.from(`${WORDS} const é = 1;`, 'latin1')],
  ])('a source in %s is refused for its encoding', (_, bytes) => {
    const { status, stderr } = oledcade(project({ 'game.ts': GAME, 'words.ts': bytes }), 'run', '.');
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^oledcade: .*words\.ts: this file is not UTF-8 text.*\n$/),
    ]);
  });
});

test('run warns of a sprite that is made in play, and goes on', () => {
  const folder = project({ 'game.ts': gameWith({ draw: "screen.sprite(sprite('#'), 0, 0);" }) });
  const { status, stdout, stderr } = oledcade(folder, 'run', '.', '--ticks', '1');
  expect(stderr).toMatch(/^oledcade: warning: game\.ts:7:\d+: `sprite` is for set-up/);
  expect(stdout).toContain('mine: still playing');
  expect(status).toBe(0);
});

test("build refuses a sprite that is made in play at the author's line, not the kit's", () => {
  const folder = project({ 'game.ts': gameWith({ draw: "screen.sprite(sprite('#'), 0, 0);" }) });
  const { status, stderr } = oledcade(folder, 'build', '.', '--board', 'arduino');
  expect(stderr.match(/\S+\.ts:\d+/g)).toEqual(['game.ts:7']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('`sprite` is for set-up')]);
});

describe('check', () => {
  /** With nothing on the PATH there is no C compiler. */
  function check(parts, ...words) {
    const cwd = project({ 'game.ts': gameWith(parts) });
    return spawnSync(process.execPath, [BIN, 'check', ...words], { cwd, env: { PATH: '' }, encoding: 'utf8' });
  }

  test("gives the game's RAM and its 32-bit arithmetic without a C compiler", () => {
    const parts = { fields: 'total = 1;', update: 'this.total = (this.total * 3) | 1; this.x = this.total % 7 & 7;' };
    const { status, stdout } = check(parts, '--wide', '--ticks', '0');
    expect(stdout).toMatch(/game\.ts:6:\d+: This is computed in 32 bits/);
    expect(stdout).toMatch(/game +5 B of RAM\n +flash .*of stack.*built +with the built-in compiler/s);
    expect(status).toBe(0);
  });

  test.each([
    [{ update: "this.x = 'one';" }, /game\.ts:6:\d+: Type 'string' is not assignable/],
    [{ top: 'setInterval(() => {}, 16);' }, /game\.ts:2:1: A board has no clock/],
    [{ update: 'this.x = Date.now();' }, /game\.ts:6:\d+: A board has no clock/],
    [
      { update: "this.x += input.held('left') ? -9 : 1;" },
      /game\.ts:6:\d+: `this.x` holds 0 to 255, and this gives it 256/,
    ],
    [
      { fields: 'cells = new Uint8Array(3000);', update: 'this.x = ++this.cells[this.x * 9];' },
      /game\.ts:5:3: This does not fit the Arduino Uno.* of RAM.* biggest users: \S*cells\S* \(3,000 B\)/,
    ],
    [
      {
        top: 'const TABLE = Uint16Array.from({ length: 20000 }, (_, i) => i);',
        update: 'this.x = TABLE[this.x * 9 + 1] & 255;',
      },
      /game\.ts:2:7: This does not fit the Arduino Uno.* of flash/,
    ],
  ])('refuses %j', (parts, message) => {
    expect(check(parts)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  });

  const HOARDER = { fields: 'log: number[] = []; ticks = 0;', draw: 'screen.number(this.log.at(-1) ?? 0, 0, 0);' };

  test('gives the peak heap and its line, and warns of a leak', () => {
    const update = 'if (++this.ticks % 10 === 0) this.log.push(this.ticks);';
    const { status, stdout, stderr } = check({ ...HOARDER, update }, '--ticks', '300');
    expect(stderr).toMatch(/^oledcade: warning: game\.ts:6:3: This list only grows\. .* in about a minute\./);
    expect(stdout).toMatch(/heap +\d+ B of [\d,]+ B \(\d+%\) at its peak\n +most of it from game\.ts:6 \(\d+ B\)/);
    expect(status).toBe(0);
  });

  test('fails where a replay would run the board out of memory', () => {
    const folder = project({ 'game.ts': gameWith({ ...HOARDER, update: 'this.log.push(++this.ticks);' }) });
    oledcade(folder, 'run', '.', '--ticks', '1000', '--seed', '7', '--record', 'long.json');
    const { status, stderr } = oledcade(folder, 'check', '--ticks', '10', '--replay', 'long.json');
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/game\.ts:6:3: The board runs out of memory on tick \d+/),
    ]);
  });

  test('names the code that its input missed, and finds the fault there with a replay', () => {
    const game = gameWith({
      fields: 'ticks = 0; finish(): void { this.x += this.ticks * 3; }',
      update: 'if (++this.ticks === 100) this.finish();',
    });
    const folder = project({ 'game.ts': game });
    expect(oledcade(folder, 'check', '--ticks', '50').stdout).toMatch(
      /reached 50% of the game's code \(2 of 4 lines\).*\n +game\.ts:5 +all of `Mine.finish`\n +game\.ts:6 +in `Mine.update`/,
    );
    oledcade(folder, 'run', '.', '--ticks', '100', '--record', 'far.json');
    const { status, stderr } = oledcade(folder, 'check', '--ticks', '50', '--replay', 'far.json');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/game\.ts:5:\d+: `this.x` holds 0 to 255/)]);
  });
});

test('verify says what its input missed, and warns of a fault that no pixel shows', () => {
  const update = 'this.unseen++; this.x = this.unseen & 7; if (this.x > 9) this.x = 0;';
  const folder = project({ 'game.ts': gameWith({ fields: 'unseen: u8 = 250;', update }) });
  const { status, stdout, stderr } = oledcade(folder, 'verify', '.', '--board', 'uno', '--ticks', '20');
  expect(stderr).toMatch(/warning: game\.ts:6:\d+: `this.unseen` holds 0 to 255/);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Passed: .*\nThe input reached 66% .*\n +game\.ts:6 /)]);
});

test('a board draws a letter and its combining accent as the one letter', () => {
  const draw = "screen.text('Ёжик и йод', 64, 0, 'center'); screen.label('café ', this.x, 128, 20, 'right');";
  const folder = project({ 'whole.ts': gameWith({ draw }), 'split.ts': gameWith({ draw }).normalize('NFD') });
  const run = (file) => oledcade(folder, 'run', file, '--ticks', '2').stdout;
  expect(run('split.ts')).toBe(run('whole.ts'));
  expect(oledcade(folder, 'verify', 'split.ts', '--board', 'uno', '--ticks', '20').stdout).toContain('Passed');
});

test('verify reports the highest score, and not the last', () => {
  const game = gameWith({ update: 'this.x = (this.x + 1) & 15; context.score = this.x;' });
  const folder = project({ 'game.ts': game.replace('Input)', "Input, context: import('oledcade').Context)") });
  expect(oledcade(folder, 'verify', '.', '--board', 'uno', '--ticks', '50').stdout).toContain('(highest score 15)');
});

test("an author's tests see PNG sprites, and fail on a fault", () => {
  const folder = shipProject();
  writeFiles(folder, {
    'test/ship.test.ts': `import { test } from 'node:test';
      import { play } from 'oledcade/testing';
      import game from '../src/game.ts';
      test('draws', () => void play(game).expectPicture('.#.'));
      test('overflows', () => { const run = play(game); run.game.x = 300; run.press('right'); });`,
  });
  const { status, stdout } = oledcade(folder, 'test');
  expect(stdout).toMatch(/✔ draws.*\n.*✖ overflows/);
  expect(stdout).toMatch(/game\.ts:6:\d+: `x` of `next` takes 0 to 255, and this passes 300/);
  expect(status).toBe(1);
});

describe('new', () => {
  test('writes nothing when one file is in the way', () => {
    const folder = project({ 'src/game.ts': 'mine' });
    expect(oledcade(folder, 'new', '.').stderr).toContain('would overwrite src/game.ts');
    expect(readdirSync(folder, { recursive: true })).toEqual(['src', join('src', 'game.ts')]);
    expect(readFileSync(join(folder, 'src', 'game.ts'), 'utf8')).toBe('mine');
  });

  test.each([
    ["Bob's $& Café", 'bob-s-cafe'],
    ['змейка', 'my-game'],
    ['snake', 'my-snake'],
  ])('the folder %s holds the game %s', async (name, id) => {
    const folder = scratchFolder();
    oledcade(folder, 'new', name, '--from', '^1.0.0');
    const manifest = JSON.parse(readFileSync(join(folder, name, 'package.json'), 'utf8'));
    expect(manifest).toMatchObject({ name: id, devDependencies: { oledcade: '^1.0.0' } });
    expect((await loadGame(join(folder, name, 'src', 'game.ts'))).id).toBe(id);
  });
});
