// The studio's weight, and its waits in Chromium. `npm run bench` builds dist/ first.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { type Files, readFolder, serveFiles } from '../src/server/static-server.ts';
import { QUIET_MILLISECONDS } from '../src/web/studio/board-check.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { median, type Row } from './row.ts';

const EXAMPLES = ['starter', 'hopper'];
const CHANGES = 7;
const PATIENCE_MILLISECONDS = 180_000;

export async function measure(): Promise<Row[]> {
  const files = readFolder(join(PACKAGE_ROOT, 'dist', 'web', 'studio'));
  const server = await serveFiles({ files, port: 0 });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ locale: 'en' });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const rows = [...sizes(files), await timeStart(page, server.url)];
    for (const name of EXAMPLES) {
      await page.goto(`${server.url}#/example?name=${name}`);
      const { plays, builds } = await timeChanges(page);
      rows.push(
        { name: `studio, ${name}, from a key to the changed game`, value: median(plays), unit: 'ms', atMost: 1000 },
        {
          name: `studio, ${name}, compiled to a hex`,
          value: median(builds),
          unit: 'ms',
          atMost: name === 'starter' ? 3000 : undefined,
        },
      );
    }
    return rows;
  } finally {
    await browser.close();
    await server.close();
  }
}

function sizes(files: Files): Row[] {
  const kilobytes = (pattern: RegExp): number =>
    [...files].reduce((sum, [path, content]) => sum + (pattern.test(path) ? gzipSync(content).length / 1000 : 0), 0);
  return [
    { name: 'studio until the starter plays, gzipped', value: kilobytes(/index|main-|chunk-|stage-/), unit: 'KB' },
    { name: 'studio in all, gzipped', value: kilobytes(/./), unit: 'KB', atMost: 2500 },
  ];
}

async function timeStart(page: Page, url: string): Promise<Row> {
  const start = performance.now();
  await page.goto(url);
  await page.frameLocator('iframe').locator('canvas').waitFor();
  return { name: 'studio, from the address to the playing starter', value: performance.now() - start, unit: 'ms' };
}

/** Each change prints something else, which shows once it is playing. The meter follows when the hex has been made. */
async function timeChanges(page: Page): Promise<{ plays: number[]; builds: number[] }> {
  const [plays, builds]: number[][] = [[], []];
  await page.frameLocator('iframe').locator('.gauges:not(.stale) progress').first().waitFor();
  const frame = page.frames()[1];
  for (let change = 0; change < CHANGES; change++) {
    await page.locator('.cm-content').press('ControlOrMeta+End');
    const start = performance.now();
    await page.keyboard.insertText(`console.log('change ${change}');\n`);
    await frame.waitForFunction(`document.querySelector('.log')?.textContent.includes('change ${change}')`);
    const played = performance.now();
    await frame.waitForFunction("document.querySelector('.gauges:not(.stale) progress')");
    plays.push(played - start);
    builds.push(performance.now() - played - QUIET_MILLISECONDS);
  }
  return { plays, builds };
}
