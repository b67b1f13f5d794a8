// What the studio's tests do on its page.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { PACKAGE_ROOT } from '../../../src/compiler/package-root.ts';
import { encodeGame } from '../../../src/web/studio/project/link.ts';
import { pixelsOfCanvas } from '../picture.ts';

export const WAIT = { timeout: 120_000 };
export const LAPTOP = { viewport: { width: 1366, height: 720 } };

if (!existsSync(join(PACKAGE_ROOT, 'dist/web/studio'))) {
  throw new Error('These tests need the studio. Run: npm run build -- web studio');
}

/** A game that shows `n`, with some code in its set-up, its `update` and its `draw`. */
export function gameWith({ setUp = '', update = '', draw = 'screen.fillRect(0, 0, 3, 2);', n = '1' } = {}) {
  return `import { defineGame, type Input, type Screen } from 'oledcade';
${setUp}
class Probe {
  n = ${n};
  update(input: Input): void {
    ${update}
  }
  draw(screen: Screen): void {
    ${draw}
  }
}
export default defineGame({ id: 'probe', title: 'Probe', create: () => new Probe() });
`;
}

export async function addressOf(page: 'play' | 'code', game: string, others = {}) {
  return `studio/#/${page}?game=${await encodeGame({ name: 'Probe', files: { 'game.ts': game, ...others } })}`;
}

export const stage = (page: Page) => page.frameLocator('iframe');
export const code = (page: Page) => page.locator('.cm-content');
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click(WAIT);
export const shown = (page: Page) => stage(page).locator('canvas').evaluate(pixelsOfCanvas, undefined, WAIT);
export const problems = (page: Page) => page.locator('.problems').textContent();

export function status(page: Page, text: string) {
  return page.locator('.status', { hasText: text }).waitFor({ ...WAIT, state: 'attached' });
}

export function fieldIs(page: Page, name: string, value: unknown) {
  const read = () => stage(page).locator(`[data-field="${name}"] .value`).first().textContent(WAIT);
  return expect.poll(read, WAIT).toBe(String(value));
}

/** Replaces the open file, as pasting does. */
export async function write(page: Page, text: string) {
  await code(page).focus(WAIT);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function downloaded(page: Page, button: string) {
  // Just after the page has moved, Chromium may send a click to the frame that was there.
  const pressed = page.getByRole('button', { name: button }).press('Enter');
  const [download] = await Promise.all([page.waitForEvent('download', WAIT), pressed]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function importFiles(page: Page, files: Record<string, string | Uint8Array>) {
  if (!(await page.getByRole('dialog').isVisible())) await press(page, 'My games');
  const given = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }));
  await page.locator('input[multiple]').setInputFiles(given);
}
