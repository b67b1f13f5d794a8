// What a browser really fetches before a page of the arcade plays, for a test and a benchmark.
import { gzipSync } from 'node:zlib';
import { GAMES } from '../../src/games/index.ts';
import { type Files, serveFiles } from '../../src/server/static-server.ts';
import { readWebApp } from '../../src/server/web-app.ts';
import { launchChromium } from './chromium.ts';

export const MOST_FIRST_KILOBYTES = 70;

export function kilobytesOf(files: Files, paths: Iterable<string>): number {
  return [...paths].reduce((sum, path) => sum + gzipSync(files.get(path) ?? '').length, 0) / 1000;
}

/** Gzipped kilobytes by address, from an empty profile. The icons and the service worker count, but not what that keeps. */
export async function firstLoads(): Promise<Map<string, number>> {
  const files = readWebApp();
  const always = [...files.keys()].filter((path) => !path.includes('/'));
  const [server, browser] = await Promise.all([serveFiles({ files, port: 0 }), launchChromium()]);
  const loads = new Map<string, number>();
  try {
    for (const address of ['#/', ...GAMES.map(({ id }) => `#/${id}`)]) {
      const page = await browser.newPage({ serviceWorkers: 'block' });
      const fetched = new Set(always);
      page.on('request', (request) => fetched.add(request.url().slice(server.url.length) || 'index.html'));
      await page.goto(server.url + address);
      await page.locator('.player').waitFor();
      loads.set(address, kilobytesOf(files, fetched));
      await page.close();
    }
  } finally {
    await browser.close();
    await server.close();
  }
  return loads;
}
