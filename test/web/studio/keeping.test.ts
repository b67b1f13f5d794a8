import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { serveFiles } from '../../../src/server/static-server.ts';
import { builtWebApp, useBrowser, withPlayer } from '../../support/browser.ts';
import { oledcade, scratchFolder } from '../../support/command.ts';
import { pngOf, writeFiles } from '../../support/project.ts';
import {
  addressOf,
  code,
  downloaded,
  fieldIs,
  gameWith,
  importFiles,
  LAPTOP,
  press,
  stage,
  status,
  WAIT,
  write,
} from './studio.ts';

const open = useBrowser();
const textOf = (page) => code(page).textContent(WAIT);
const keptNames = (page) =>
  page.locator('.opener').evaluateAll((all) => all.map((each) => each.firstChild.textContent));

it('keeps each key through a reload and a crash, and brings back a deleted file and a deleted game', async () => {
  const page = await open('studio/', LAPTOP);
  await write(page, '// one');
  await page.reload();
  expect(await textOf(page)).toBe('// one');
  await press(page, 'Files');
  await page.keyboard.type('art\n// two');
  await press(page, 'Files');
  await press(page, 'Delete: art.ts');
  const home = new URL('.', page.url()).href;
  const session = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('crash', WAIT), void session.send('Page.crash').catch(() => {})]);

  const next = await page.context().newPage();
  await next.goto(home);
  await press(next, 'My games');
  await press(next, 'Delete: My game');
  await next.goto(home);
  expect(await textOf(next)).toContain('BASKET');
  await press(next, 'My games');
  await press(next, 'Bring back: My game');
  await next.locator('.opener').click();
  await press(next, 'Files');
  await press(next, 'Bring back: art.ts');
  await press(next, 'Close');
  await press(next, 'art.ts');
  expect(await textOf(next)).toBe('// two');
});

it('shows in one tab what is typed in another', async () => {
  const first = await open('studio/', LAPTOP);
  await write(first, '// one');
  const second = await first.context().newPage();
  await second.goto(first.url());
  await write(second, '// two');
  await expect.poll(() => textOf(first), WAIT).toBe('// two');
  await write(first, '// three');
  await expect.poll(() => textOf(second), WAIT).toBe('// three');
  await press(second, 'My games');
  expect(await keptNames(second)).toEqual(['My game']);
});

it('says plainly that storage is full, offers the work as a file, and saves when there is room', async () => {
  const page = await open('studio/', LAPTOP);
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${key++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await write(page, '// precious');
  expect(await page.getByRole('alert').textContent()).toMatch(/Not saved: this browser's storage is full/);
  const { bytes } = await downloaded(page, 'Download the project');
  expect(Buffer.from(unzipSync(bytes)['my-game/src/game.ts']).toString()).toBe('// precious');
  expect(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(false);
  await page.evaluate(() => location.assign('#/example?name=starter'));
  await page.getByText('Another game in My games is not saved').waitFor(WAIT);
  await page.goBack();
  await expect.poll(() => textOf(page), WAIT).toBe('// precious');

  await page.evaluate(() => localStorage.removeItem('filler0'));
  await write(page, '// precious still');
  expect(await page.locator('.saved').textContent()).toBe('Saved');
  await page.reload();
  expect(await textOf(page)).toBe('// precious still');
});

it("shares a link that plays, shows its code as a copy, and leaves the reader's own game alone", async () => {
  const author = await open('studio/', LAPTOP);
  await write(author, gameWith({ n: '7' }));
  await press(author, 'Share');
  const field = author.getByRole('textbox', { name: 'Link' });
  await expect.poll(() => field.inputValue(), WAIT).toMatch(/studio\/#\/play\?game=1\./);
  const link = await field.inputValue();

  const reader = await open('studio/', LAPTOP);
  await write(reader, '// mine');
  await reader.goto(link);
  await stage(reader).locator('.screen[aria-label$=": Probe"]').waitFor(WAIT);
  expect(await code(reader).count()).toBe(0);
  await reader.getByRole('link', { name: 'See the code' }).click();
  await fieldIs(reader, 'n', 7);
  await write(reader, '// theirs, changed');
  await reader.goBack();
  await reader.goBack();
  await expect.poll(() => textOf(reader), WAIT).toBe('// mine');
  await press(reader, 'My games');
  expect(await keptNames(reader)).toHaveLength(2);

  await reader.goto(link.slice(0, -9));
  expect(await reader.locator('.trouble').textContent()).toMatch(/cut short or damaged/);
});

it('writes one page that plays, rounds as a board does, and keeps its strings as text', async () => {
  const setUp = "import { TEXT } from './words.ts';";
  const game = gameWith({ setUp, n: '[0, TEXT] as [number, string]', update: 'this.n[0] = 1 / 3;' });
  const words = { 'words.ts': "export const TEXT = '</script><!--<script>';" };
  const page = await open(await addressOf('code', game.replace('create:', 'float32: true, create:'), words), LAPTOP);
  await fieldIs(page, 'n', `(2) ${Math.fround(1 / 3)} "</script><!--<script>"`);
  await press(page, 'Share');
  const { name, bytes } = await downloaded(page, 'Download the page');
  const file = join(scratchFolder(), name);
  writeFileSync(file, bytes);
  await page.goto(pathToFileURL(file).href);
  const n = await withPlayer(page, (player) => {
    player.step();
    return player.session.game.n;
  });
  expect(n).toEqual([Math.fround(1 / 3), '</script><!--<script>']);
});

it('exports a project that the command tests, and imports a project with a picture as a new game', async () => {
  const page = await open('studio/#/example?name=bricks', LAPTOP);
  await press(page, 'Share');
  const { name, bytes } = await downloaded(page, 'Download the project');
  const folder = scratchFolder();
  writeFiles(folder, unzipSync(bytes));
  expect(name).toBe('bricks.zip');
  expect(Buffer.from(unzipSync(bytes)['bricks/README.md']).toString()).toContain('npm install --save-dev');
  expect(oledcade(join(folder, 'bricks'), 'test')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/pass 1/),
  });
  await press(page, 'Close');

  await importFiles(page, { 'notes.zip': zipSync({ 'notes.txt': strToU8('hello') }) });
  await page.getByRole('alert').getByText('There is no game.ts here').waitFor(WAIT);
  const game = gameWith({ setUp: "import DOT from './art/dot.png';", n: 'DOT.width' });
  const project = {
    'dots/src/game.ts': strToU8(game),
    'dots/src/art/dot.png': pngOf('#.#.#'),
    'dots/src/a.txt': strToU8(''),
  };
  await importFiles(page, { 'dots.zip': zipSync(project) });
  await fieldIs(page, 'n', 5);
  expect(await page.locator('.banner[role=status]').textContent()).toContain('a.txt');
  await importFiles(page, { [name]: bytes });
  await stage(page).locator('.screen[aria-label$=": Bricks"]').waitFor(WAIT);
  await press(page, 'My games');
  expect(await keptNames(page)).toEqual(['bricks', 'dots']);
});

it('imports the folder of a new project, and goes Back and Forward between it and a game that was just typed', async () => {
  const folder = scratchFolder();
  expect(oledcade(folder, 'new', 'Моя игра').status).toBe(0);
  const page = await open('studio/', LAPTOP);
  await write(page, '// mine');
  await press(page, 'My games');
  await page.locator('input[webkitdirectory]').setInputFiles(join(folder, 'Моя игра'));
  await stage(page).locator('.screen[aria-label$=": Моя игра"]').waitFor(WAIT);
  expect(await page.locator('.banner[role=status]').textContent()).toBe('');
  await write(page, '// imported');
  await page.goBack();
  await expect.poll(() => textOf(page), WAIT).toBe('// mine');
  await page.goForward();
  await expect.poll(() => textOf(page), WAIT).toBe('// imported');
});

it('meters the very image that the command builds from the exported project', async () => {
  const page = await open('studio/', LAPTOP);
  const flash = await stage(page)
    .locator('.gauge', { hasText: 'Flash' })
    .locator('progress')
    .getAttribute('value', WAIT);
  await press(page, 'Share');
  const folder = scratchFolder();
  writeFiles(folder, unzipSync((await downloaded(page, 'Download the project')).bytes));
  await page.close();
  const built = oledcade(
    folder,
    'build',
    'my-game',
    '--board',
    'uno',
    '--compiler',
    'builtin',
    '--lang',
    'en',
    '--out',
    'out',
  );
  expect(built.stdout).toContain(Number(flash).toLocaleString('en'));
});

it('works under a sub-path, fetches its tools once, and then works offline', async () => {
  const files = new Map([...builtWebApp()].map(([path, content]) => [`club/games/${path}`, content]));
  const asked: string[] = [];
  const server = await serveFiles({ files, port: 0, intercept: ({ url }) => asked.push(url) < 0 });
  let isServing = true;
  onTestFinished(() => (isServing ? server.close() : undefined));
  const page = await open(`${server.url}club/games/studio/`, { ...LAPTOP, serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, WAIT);
  expect(asked.filter((url) => !url.startsWith('/club/games/studio/'))).toEqual([]);
  expect(asked.filter((url) => url.includes('tools-'))).toHaveLength(1);
  isServing = false;
  await server.close();

  await page.reload();
  await status(page, 'No problems');
  await write(page, gameWith({ n: '5' }));
  await fieldIs(page, 'n', 5);
  await press(page, 'Reference');
  await page.locator('.reference table').first().waitFor(WAIT);
});
