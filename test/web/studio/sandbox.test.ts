// A game's code against the sandbox. All that it reaches for is on this test's own server.
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { type RunningServer, serveFiles } from '../../../src/server/static-server.ts';
import { builtWebApp } from '../../support/browser.ts';
import { launchChromium } from '../../support/chromium.ts';
import { addressOf, code, fieldIs, gameWith, LAPTOP, press, problems, status, WAIT, write } from './studio.ts';

let browser: Browser;
let server: RunningServer;
const probes: string[] = [];

beforeAll(async () => {
  const intercept = ({ url }) => url.startsWith('/probe') && probes.push(url) < 0;
  server = await serveFiles({ files: builtWebApp(), port: 0, intercept });
  browser = await launchChromium();
});
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

async function open(address: string, screen = LAPTOP) {
  const page = await (await browser.newContext({ ...screen, locale: 'en-GB', serviceWorkers: 'block' })).newPage();
  await page.goto(server.url + address);
  return page;
}

it("a game has no way to the studio's storage, a serial port or the network", async () => {
  const setUp = `const page: any = globalThis;
const url = '${server.url}probe';
const tries: Record<string, () => unknown> = {
  storage: () => page.localStorage.length,
  studio: () => page.parent.localStorage.length,
  database: () => page.indexedDB.open('x'),
  caches: () => page.caches.keys(),
  serial: () => page.navigator.serial.getPorts(),
  fetch: () => page.fetch(url, { mode: 'no-cors' }),
  script: () => page.eval('import("' + url + '")'),
  image: () => Object.assign(new page.Image(), { src: url }).decode(),
  peer: () => page.RTCPeerConnection.name,
  window: () => page.open(url).closed,
  top: () => { page.top.location = url; },
  harmless: () => page.Math.abs(1),
};
const found = { worked: 'pending' };
const attempts = Object.entries(tries).map(async ([name, work]) => (await work(), name));
Promise.allSettled(attempts).then((all) => {
  found.worked = all.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : [])).join();
});`;
  const page = await open(await addressOf('code', gameWith({ setUp, n: 'found' })));
  await fieldIs(page, 'n', 'worked: "harmless"');

  const refused = page.waitForEvent('console', { ...WAIT, predicate: (line) => /frame-src/.test(line.text()) });
  await write(page, gameWith({ setUp: `(globalThis as any).location.href = '${server.url}probe';` }));
  await refused;
  expect(probes).toEqual([]);
});

it('the set-up that the compiler runs is in the sandbox too', async () => {
  const setUp = `const page: any = globalThis;
if (!page.document) {
  const request = new page.XMLHttpRequest();
  const fails = (work: () => unknown) => { try { work(); return false; } catch { return true; } };
  const network = fails(() => (request.open('GET', '${server.url}probe', false), request.send()));
  throw new Error(['origin', page.origin, network, fails(() => page.indexedDB.open('x'))].join());
}`;
  const page = await open(await addressOf('code', gameWith({ setUp })));
  await expect.poll(() => problems(page), WAIT).toMatch(/Will not run on a board.*origin,null,true,true/);
  expect(probes).toEqual([]);
});

it.each([
  ['draw', { draw: 'while (this.n > 0) screen.fillRect(0, 0, 128, 64);' }, /game\.ts:9:5This loop.*does not end/],
  ['update', { update: 'while (this.n > 0) this.n = 1;' }, /game\.ts:6:5This loop.*does not end/],
  ['set-up', { setUp: 'let i = 0; while (i < 9) i = 1;' }, /game\.ts:2:1This loop does not end/],
])('an endless loop in %s is stopped and named, and does not return on reload', async (_, parts, message) => {
  const page = await open(await addressOf('code', gameWith(parts)));
  await expect.poll(() => problems(page), WAIT).toMatch(message);
  await page.reload();
  await expect.poll(() => problems(page), WAIT).toMatch(message);
  expect(await page.locator('iframe').count()).toBe(0);
  await write(page, gameWith({ n: '3' }));
  await fieldIs(page, 'n', 3);
});

it('a hang that no guard sees is stopped too, and the next version plays', async () => {
  const page = await open(await addressOf('code', gameWith({ update: "/^(a+)+$/.test('a'.repeat(60) + '!');" })));
  await expect.poll(() => problems(page), WAIT).toMatch(/did not answer for \d+ seconds/);
  await write(page, gameWith({ n: '4' }));
  // It says so only once a new frame has started the game.
  await status(page, 'No problems');
});

it("a version that is typed during such a hang plays once that is stopped, also behind a phone's code", async () => {
  const game = gameWith({ setUp: "/^(a+)+$/.test('a'.repeat(60) + '!');" });
  const page = await open(await addressOf('code', game), { viewport: { width: 360, height: 640 } });
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes('running')), undefined, WAIT);
  const hung = await page.locator('iframe').elementHandle();
  await press(page, 'Code');
  await write(page, gameWith({ n: '4' }));
  await page.waitForFunction((frame) => !frame.isConnected, hung, WAIT);
  await status(page, 'No problems');
});

it('a game that took its page down waits for a click', async () => {
  const page = await open('studio/');
  await write(page, gameWith({ n: '5' }));
  await fieldIs(page, 'n', 5);
  const address = page.url();
  const session = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('crash', WAIT), void session.send('Page.crash').catch(() => {})]);

  await page.close();

  const next = await page.context().newPage();
  await next.clock.setSystemTime(Date.now() + 60_000);
  await next.goto(address);
  await status(next, '1 problem');
  expect(await problems(next)).toMatch(/stopped answering when the game last ran/);
  await press(next, 'Run it anyway');
  await fieldIs(next, 'n', 5);
});

it('a paste past the limit is refused, and the text stays', async () => {
  const page = await open('studio/');
  await write(page, '// short');
  await write(page, 'x'.repeat(250_001));
  expect(await page.locator('.banner[role=status]').textContent()).toMatch(/at most 40 files and 250,000 characters/);
  expect(await code(page).textContent()).toBe('// short');
});
