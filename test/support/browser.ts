// Real Chromium on the built web app, for any test file.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { type RunningServer, readFolder, serveFiles } from '../../src/server/static-server.ts';
import { launchChromium } from './chromium.ts';

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export function builtWebApp() {
  const folder = join(PACKAGE_ROOT, 'dist', 'web');
  if (!existsSync(folder)) throw new Error('These tests need the web app. Run: npm run build -- web');
  return readFolder(folder);
}

/**
 * Gives a test file a browser and a server. `open('#/snake')` loads an address, or any URL, in a fresh profile.
 * A test fails when one of its pages throws, breaks its content security policy or asks another host for anything.
 */
export function useBrowser() {
  let browser: Browser;
  let server: RunningServer;
  let faults: string[] = [];
  beforeAll(async () => {
    server = await serveFiles({ files: builtWebApp(), port: 0 });
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return async function open(address: string, options: BrowserContextOptions & { before?: () => void } = {}) {
    const url = new URL(address, server.url);
    const { before, ...contextOptions } = options;
    const context = await browser.newContext({ locale: 'en-GB', serviceWorkers: 'block', ...contextOptions });
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    context.on('request', (request) => {
      const { origin, protocol } = new URL(request.url());
      if (/^(http|ws)/.test(protocol) && origin !== url.origin) faults.push(`A request went to ${request.url()}`);
    });
    if (before) await context.addInitScript(before);
    context.on('page', waitForGames);
    const page = await context.newPage();
    await page.goto(url.href);
    return page;
  };
}

/** A game is fetched after the page's `load`, and a key that came before it would be lost. */
function waitForGames(page: Page) {
  for (const method of ['goto', 'reload'] as const) {
    const navigate = page[method].bind(page);
    page[method] = async (...given) => {
      const response = await navigate(...given);
      await page.locator('main[aria-busy]').waitFor({ state: 'detached' });
      return response;
    };
  }
}

/** Runs a function in the page, on the handle of its player. */
export function withPlayer(page: Page, work: (player, argument) => unknown, argument?: unknown) {
  return page
    .locator('.player')
    .evaluateHandle((element) => element.player)
    .then((handle) => handle.evaluate(work, argument));
}

/** Stops the player's clock and begins anew, so that `step` alone moves the game. */
export function freeze(page: Page) {
  return withPlayer(page, (player) => {
    player.restart();
    player.pause();
  });
}

/** Runs ticks, and gives their input. */
export function step(page: Page, ticks = 1) {
  return withPlayer(
    page,
    (player, count) => {
      const before = player.log.ticks;
      player.step(count);
      return [...player.log].slice(before);
    },
    ticks,
  );
}
