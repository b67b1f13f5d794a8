// The app on a web host, in a folder: without the network, and while a new version is put there.
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { LIBRARY } from '../../src/games/index.ts';
import { type Files, serveFiles } from '../../src/server/static-server.ts';
import { builtWebApp, useBrowser } from '../support/browser.ts';
import { openDialog, savedFrom, says } from './studio/board.ts';
import { downloaded, LAPTOP, status, WAIT } from './studio/studio.ts';

const open = useBrowser();
const WITH_WORKERS = { ...LAPTOP, serviceWorkers: 'allow' } as const;

/** While `state` is 'down' the host gives an error page, and while it is 'away' nothing. */
async function hostWith(first: Files) {
  const files: Files = new Map();
  const deploy = (app: Files) => {
    files.clear();
    for (const [path, content] of app) files.set(`club/${path}`, content);
  };
  const intercept = (request, response) => {
    if (host.state === 'down') response.writeHead(503).end();
    if (host.state === 'away') request.socket.destroy();
    return host.state !== 'up';
  };
  const server = await serveFiles({ files, port: 0, intercept });
  const host = { url: `${server.url}club/`, state: 'up', deploy };
  onTestFinished(() => server.close());
  deploy(first);
  return host;
}

/** The app with other names for all its assets, as after a change to the kit. */
function nextVersion(): Files {
  const app = builtWebApp();
  const names = [...app.keys()].filter((path) => path.includes('assets/')).map((path) => basename(path));
  const anyName = new RegExp(names.join('|'), 'g');
  const renamed = (text) => text.replace(anyName, 'next-$&');
  return new Map(
    [...app].map(([path, content]) => [renamed(path), path.endsWith('.png') ? content : renamed(String(content))]),
  );
}

const isKept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller, undefined, WAIT);

/** As when the app is opened in another tab. */
function updateWorker(page: Page) {
  return page.evaluate(async () => {
    const { serviceWorker } = navigator;
    const changed = new Promise((resolve) => serviceWorker.addEventListener('controllerchange', resolve));
    await (await serviceWorker.ready).update();
    await changed;
  });
}

async function expectToPlay(page: Page, id: string) {
  await page.evaluate((name) => location.assign(`#/${name}`), id);
  await page.waitForFunction(
    (name) =>
      document.querySelector('main > div > [role=alert]') ||
      document.querySelector('.player')?.player.session.definition.id === name,
    id,
    WAIT,
  );
  expect(await page.locator('.player').count(), id).toBe(1);
}

it('plays every game after one visit, when the host is away and when it is down', async () => {
  const host = await hostWith(builtWebApp());
  const page = await open(host.url, WITH_WORKERS);
  await isKept(page);
  for (const state of ['away', 'down']) {
    host.state = state;
    expect((await page.reload()).status()).toBe(200);
    for (const { id } of LIBRARY.games) await expectToPlay(page, id);
  }
});

it('lets an open tab of the arcade fetch its games after a new version has taken over', async () => {
  const host = await hostWith(builtWebApp());
  const page = await open(host.url, WITH_WORKERS);
  await isKept(page);
  host.deploy(nextVersion());
  await updateWorker(page);
  const second = await page.context().newPage();
  await second.goto(host.url);
  await expectToPlay(second, 'dino');
  for (const { id } of LIBRARY.games) await expectToPlay(page, id);
});

it('lets an open tab of the studio build firmware after a new version has taken over', async () => {
  const host = await hostWith(builtWebApp());
  const page = await open(`${host.url}studio/`, WITH_WORKERS);
  await isKept(page);
  host.deploy(nextVersion());
  await updateWorker(page);
  expect((await downloaded(page, 'Download firmware')).name).toBe('my-game.hex');
  await status(page, 'No problems');
});

it("gives a new version's arcade the new compiler, and not the one that was kept", async () => {
  const host = await hostWith(builtWebApp());
  const page = await open(`${host.url}#/test-card`, WITH_WORKERS);
  await openDialog(page);
  await savedFrom(page);
  const stateOfStudio = () =>
    page.evaluate(async () => {
      const { scope, active } = await navigator.serviceWorker.getRegistration('studio/');
      return scope.endsWith('studio/') && active?.state;
    });
  await expect.poll(stateOfStudio, WAIT).toBe('activated');
  host.deploy(builtWebApp().set('studio/compiler.js', 'throw new Error("the new one");'));
  await page.reload();
  await openDialog(page);
  await says(page, /could not be fetched|ready for/);
  expect(await page.locator('dialog footer').textContent()).toContain('could not be fetched');
});

/** Version 1's worker was Workbox's. This keeps a page and its script as that did, in a cache of the same name. */
const VERSION_1: Files = new Map(
  Object.entries({
    'index.html': '<script src="assets/index-1.js"></script>',
    'assets/index-1.js': "navigator.serviceWorker.register('./sw.js');",
    'sw.js': `const name = 'workbox-precache-v2-' + registration.scope;
      oninstall = (event) => event.waitUntil(caches.open(name).then((kept) => kept.addAll(['./', 'assets/index-1.js'])));
      onactivate = (event) => event.waitUntil(clients.claim());
      onfetch = (event) => event.respondWith(fetch(event.request).catch(() => caches.match(event.request)));`,
  }),
);

it("takes over from version 1's worker, drops its files, and plays every game without the host", async () => {
  const host = await hostWith(VERSION_1);
  const page = await open(host.url, WITH_WORKERS);
  await isKept(page);
  host.deploy(builtWebApp());
  await updateWorker(page);
  host.state = 'away';
  const cachesAfterReload = () => page.reload().then(() => page.evaluate(() => caches.keys()));
  await expect.poll(cachesAfterReload, { ...WAIT, interval: 500 }).toEqual([expect.not.stringContaining('workbox')]);
  for (const { id } of LIBRARY.games) await expectToPlay(page, id);
});
