// The player on a page of someone else's, with a game of theirs.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type RunningServer, serveFiles } from '../../src/server/static-server.ts';
import { useBrowser, withPlayer } from '../support/browser.ts';

const PAGE = `
  import { defineGame } from './kit/index.ts';
  import { mountPlayer } from './web/player/index.ts';
  const definition = defineGame({
    id: 'counter',
    title: '<b>Counter</b>',
    create: () => ({
      count: 0,
      update(input) {
        if (input.pressed('b')) throw new Error('B broke it');
        this.count++;
      },
      draw() {},
    }),
  });
  mountPlayer(document.body, { games: [{ definition }], saves: false });
`;

const open = useBrowser();
let server: RunningServer;
let sources: string[];

beforeAll(async () => {
  const stdin = { contents: PAGE, resolveDir: fileURLToPath(new URL('../../src', import.meta.url)) };
  const built = await build({ stdin, bundle: true, write: false, metafile: true, outfile: 'page.js' });
  const [script, style] = built.outputFiles.map((file) => file.text);
  sources = Object.keys(built.metafile.inputs);
  const page = `<!doctype html><style>${style}</style><body><script>${script}</script>`;
  server = await serveFiles({ files: new Map([['index.html', page]]), port: 0 });
});
afterAll(() => server.close());

it('brings no built-in game and no routing with it', () =>
  expect(sources.filter((path) => /src\/(games|levels)\/|web\/(main|route|pages)/.test(path))).toEqual([]));

it('steps, rewinds and leaves through its handle', async () => {
  const page = await open(server.url);
  const counts = await withPlayer(page, async (player) => {
    player.restart();
    player.pause();
    player.step(9);
    await new Promise(requestAnimationFrame);
    const stepped = player.session.game.count;
    player.continueFrom(player.session.setup, [...player.log].slice(0, 4));
    player.resume();
    player.destroy();
    await new Promise(requestAnimationFrame);
    return [stepped, player.session.game.count, player.log.ticks];
  });
  expect([counts, await page.locator('.player').count()]).toEqual([[9, 4, 4], 0]);
});

it('stops and says so when the game throws', async () => {
  const page = await open(server.url);
  await page.keyboard.press('x');
  await page.getByRole('alert').getByText('B broke it').waitFor();
  expect([await withPlayer(page, (player) => player.isPaused), await page.locator('b').count()]).toEqual([true, 0]);
});
