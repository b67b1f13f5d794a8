import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generateLevels } from '../../src/games/maze/design/generator.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { serveFiles } from '../../src/server/static-server.ts';
import { useBrowser, withPlayer } from '../support/browser.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { gameText, lineOf } from './dev-game.ts';

const open = useBrowser();

function project(text: string) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'src'));
  writeFileSync(join(folder, 'src', 'game.ts'), text);
  return folder;
}

function bundle(folder: string, ...words: string[]) {
  const { status, stderr } = oledcade(folder, 'bundle', ...words, '--out', 'game.html');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return join(folder, 'game.html');
}

const openFile = (path: string) => open(pathToFileURL(path).href);

test('a game with a PNG sprite plays from disk, and its strings stay text', async () => {
  const title = '</title></script><!--<script>alert(1)</SCRIPT> $& &amp; Игра';
  const top = `import dot from './dot.png';\nconst SHOUT = '<!--<SCRIPT>';`;
  const folder = project(gameText({ title, top, fields: 'shout = SHOUT;', draw: 'screen.sprite(dot, 127, 56);' }));
  const dot = Object.assign(new PNG({ width: 1, height: 2 }), {
    data: Buffer.from([255, 255, 255, 255, 0, 0, 0, 255]),
  });
  writeFileSync(join(folder, 'src', 'dot.png'), PNG.sync.write(dot));
  const file = bundle(folder, '.');
  expect(readFileSync(file, 'utf8')).not.toContain(folder);

  const page = await openFile(file);
  expect(await page.title()).toBe(title);
  expect(await page.locator('h1').textContent()).toBe(title);
  expect(await page.locator('script').count()).toBe(1);
  expect(await withPlayer(page, (player) => player.session.game.shout)).toBe('<!--<SCRIPT>');
  expect(await withPlayer(page, (player) => player.session.draw().pixels[1023])).toBe(1);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => document.querySelector('.player').player.session.game.x > 15);
});

test('a built-in game plays, with its options, in a frame that may store nothing', async () => {
  const html = readFileSync(bundle(scratchFolder(), 'snake', '--option', 'wrap=on', '--lang', 'ru'));
  const host = '<iframe sandbox="allow-scripts" src="game.html" width="640" height="400"></iframe>';
  const server = await serveFiles({
    files: new Map(Object.entries({ 'index.html': host, 'game.html': html })),
    port: 0,
  });
  onTestFinished(() => server.close());
  const frame = (await open(server.url)).frames()[1];
  await expect(frame.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
  expect(
    await withPlayer(frame, ({ session }) => [session.setup.language, session.setup.games[0].options.wrap]),
  ).toEqual(['ru', true]);
  await frame.locator('.screen').click();
  await frame.page().keyboard.press('Space');
  await frame.waitForFunction(() => document.querySelector('.player').player.session.context.inPlay);
  const outcome = await withPlayer(frame, (player) => {
    player.restart([{ definition: player.session.definition }]);
    player.continueFrom(player.session.setup, [
      { buttons: 16, again: 0, tiltX: 0, tiltY: 0 },
      { buttons: 8, again: 0, tiltX: 0, tiltY: 0 },
    ]);
    player.step(3000);
    return player.session.context.outcome;
  });
  expect(outcome).toBe('lost');
});

test('several games get a menu, and the maze its pack', async () => {
  const folder = project(gameText());
  const pack = generateLevels({ seed: 3, count: 2 });
  writeFileSync(join(folder, 'mine.maze'), writeMaze(pack));
  const page = await openFile(bundle(folder, 'maze', 'src/game.ts', '--levels', 'mine.maze'));
  const games = await withPlayer(page, ({ session }) =>
    session.setup.games.map(({ definition }) => [definition.id, definition.levels?.text]),
  );
  expect(games).toEqual([
    ['arcade', undefined],
    ['maze', writeMaze(pack)],
    ['walker', undefined],
  ]);
});

test('set-up code that asks where it runs is bundled, and a page that it stops says why', async () => {
  const top = `const DEBUG = typeof process === 'undefined' ? false : process.env.DEBUG;
    const HOME = typeof window === 'undefined' ? process.env.HOME : location.hash;
    if (HOME === '#broken') throw new Error('<b>No home</b>');`;
  const file = bundle(project(gameText({ top })), '.');
  expect(await withPlayer(await openFile(file), ({ session }) => session.definition.id)).toBe('walker');
  const page = await openFile(file);
  await page.goto(`${pathToFileURL(file).href}?#broken`);
  expect(await page.getByRole('alert').textContent()).toBe('Error: <b>No home</b>');
});

test('a game that was opened from the menu restarts, keeps its way back, and outlasts a reload', async () => {
  const page = await openFile(bundle(scratchFolder(), 'maze', 'snake'));
  const shows = (name) => page.getByRole('application', { name }).waitFor();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.getByLabel('Speed').selectOption('slow');
  await page.getByRole('button', { name: 'Restart' }).click();
  await shows('Snake');
  for (const key of ['ArrowUp', 'Enter', 'ArrowDown', 'Enter', 'p']) await page.keyboard.press(key);
  await page.getByRole('status').getByText('Paused').waitFor();
  await page.reload();
  await page.getByRole('status').getByText('Paused').waitFor();
  for (const key of ['Escape', 'Escape', 'Escape']) await page.keyboard.press(key);
  await shows('Arcade');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await shows('Snake');
  expect([await page.getByLabel('Speed').inputValue(), await page.getByLabel('Wrap').isChecked()]).toEqual([
    'slow',
    true,
  ]);
});

test("a second tab leaves alone a 'latest' number that it never wrote, also when its paused run comes back", async () => {
  const game = `
    import { type Context, defineGame, type Input, saveFields } from 'oledcade';
    const SAVE = saveFields({ coins: { keep: 'latest' }, best: { keep: 'highest' } });
    class Purse {
      update(input: Input, { save }: Context): void {
        if (input.pressed('up')) save.put(SAVE.coins, 77);
        if (input.pressed('down')) save.put(SAVE.coins, 5);
        if (input.pressed('right')) save.put(SAVE.best, 120);
      }
      draw(): void {}
    }
    export default defineGame({ id: 'purse', title: 'Purse', save: SAVE, create: () => new Purse() });`;
  const server = await serveFiles({
    files: new Map([['index.html', readFileSync(bundle(project(game), '.'))]]),
    port: 0,
  });
  onTestFinished(() => server.close());
  const first = await open(server.url);
  const second = await first.context().newPage();
  await second.goto(server.url);
  const stored = (page) => page.evaluate(() => JSON.parse(localStorage['oledcade:save:purse'] ?? '{}').fields);
  const press = async (page, key, fields) => {
    await page.keyboard.press(key);
    for (const tab of [first, second]) await expect.poll(() => stored(tab), { timeout: 20_000 }).toEqual(fields);
  };
  await press(first, 'ArrowUp', { coins: [77], best: [0] });
  await press(second, 'ArrowRight', { coins: [77], best: [120] });
  await press(second, 'ArrowDown', { coins: [5], best: [120] });
  await first.reload();
  await first.getByRole('status').getByText('Paused').waitFor();
  expect(await stored(first)).toEqual({ coins: [5], best: [120] });
});

describe('refusals', () => {
  test.each([
    ['a constructor that throws', { fields: "broken = sprite('#?');" }, "sprite('#?')", /has "\?"/],
    [
      'a module that no browser has',
      { top: "import { EOL } from 'node:os';", fields: 'end = EOL;' },
      'node:os',
      /`node:os` is a part of Node, and a web page has no Node/,
    ],
    [
      'the same without its prefix',
      { top: "import { EOL } from 'os';", fields: 'end = EOL;' },
      "'os'",
      /a part of Node/,
    ],
    ["Node's `process`", { top: 'const DEBUG = process.env.DEBUG;' }, 'DEBUG', /in a web page: process is not defined/],
    ['a `Buffer` in a constructor', { fields: "bytes = Buffer.from('a');" }, 'Buffer', /Buffer is not defined/],
    [
      "the file's address",
      { top: "const ART = new URL('art', import.meta.url);" },
      'ART',
      /in a web page: Invalid URL/,
    ],
  ])('%s is named by its line, and nothing is written', (_, code, at, problem) => {
    const text = gameText(code);
    const folder = project(text);
    const { status, stderr } = oledcade(folder, 'bundle', '.', '--out', 'game.html');
    expect(status).toBe(1);
    expect(stderr).toContain(`game.ts:${lineOf(text, at)}:`);
    expect(stderr).toMatch(problem);
    expect(stderr).not.toContain('npm install');
    expect(existsSync(join(folder, 'game.html'))).toBe(false);
  });

  test('the source is never written over', () => {
    const folder = project(gameText());
    expect(oledcade(folder, 'bundle', '.', '--out', 'src/game.ts').stderr).toMatch(/must end in \.html/);
    expect(readFileSync(join(folder, 'src', 'game.ts'), 'utf8')).toBe(gameText());
  });
});
