// Driving the page of `oledcade dev`.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { freeze } from '../support/browser.ts';
import { type Additions, gameText, lineOf } from './dev-game.ts';

export const SOON = { timeout: 120_000 };

export const textOf = (page: Page, selector: string) =>
  expect.poll(() => page.locator(selector).allTextContents(), SOON);
export const field = (page: Page, name: string) => textOf(page, `[data-field="${name}"] > summary .value`);
export const placeOf = (text: string, part: string) => [expect.stringContaining(`src/game.ts:${lineOf(text, part)}:`)];

/** The slider learns of new ticks only when the page is next drawn. */
export async function seek(page: Page, tick: number) {
  const slider = page.getByRole('slider');
  await expect.poll(async () => Number(await slider.getAttribute('max')), SOON).toBeGreaterThanOrEqual(tick);
  await slider.fill(String(tick));
}

/** Takes what `useDevServer` and `useBrowser` return. */
export function devPages(dev, open) {
  let versions = 0;

  /** Saves a game, and waits until the page runs it. */
  async function load(page: Page, code: Additions = {}) {
    const title = `Version ${++versions}`;
    const text = gameText({ ...code, title });
    dev.save(text);
    await expect.poll(() => page.title(), SOON).toBe(`${title} · oledcade dev`);
    return text;
  }

  /** A page with a good game on it, frozen at tick 0. */
  async function openFrozen(code?: Additions) {
    const page = await open(dev.url);
    await load(page, code);
    await freeze(page);
    return page;
  }

  return { load, openFrozen };
}
