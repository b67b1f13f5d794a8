// `oledcade dev`, from the save of a file until Chromium plays the new game. `npm run bench` builds dist/ first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { findGameFile } from '../src/authoring/game-file.ts';
import { PACKAGE_ROOT } from '../src/compiler/package-root.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { median, type Row } from './row.ts';

const BIN = join(PACKAGE_ROOT, 'bin', 'oledcade.js');
const PROJECTS = { starter: 'template', bricks: 'examples/bricks' };
const SAVES = 7;
const PATIENCE_MILLISECONDS = 180_000;

export async function measure(): Promise<Row[]> {
  const browser = await launchChromium();
  const rows: Row[] = [];
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    for (const [name, path] of Object.entries(PROJECTS)) {
      const value = median(await timeReloads(page, join(PACKAGE_ROOT, path)));
      rows.push({ name: `dev, ${name}, from a save to the reloaded game`, value, unit: 'ms', atMost: 1000 });
    }
  } finally {
    await browser.close();
  }
  return rows;
}

/** Each save changes the game's title, which the page takes as its own once the new game is playing. */
async function timeReloads(page: Page, project: string): Promise<number[]> {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-bench-'));
  cpSync(project, folder, { recursive: true });
  const file = findGameFile(folder);
  const text = readFileSync(file, 'utf8');
  const server = spawn(process.execPath, [BIN, 'dev', folder, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    await page.goto(/http:\S+/.exec(String(line))?.[0] ?? '');
    const times: number[] = [];
    for (let save = 0; save < SAVES; save++) {
      await page.getByText('No problems').waitFor();
      const start = performance.now();
      writeFileSync(file, text.replace(/^ +title: .*/m, `title: 'Save ${save}',`));
      await page.waitForFunction(`document.title.startsWith('Save ${save} ')`);
      times.push(performance.now() - start);
    }
    return times;
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
}
