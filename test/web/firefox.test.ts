// The main journeys in Firefox. Playwright drives only its own build of it, so Puppeteer does, over WebDriver BiDi.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { LIBRARY } from '../../src/games/index.ts';
import { generateLevels } from '../../src/games/maze/design/generator.ts';
import { encodeLink } from '../../src/games/maze/formats/link.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { parseReplay } from '../../src/runtime/replay.ts';
import { Session } from '../../src/runtime/session.ts';
import { serveFiles } from '../../src/server/static-server.ts';
import { builtWebApp } from '../support/browser.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { findBrowser } from '../support/find-browser.ts';
import { pixelsOfCanvas } from './picture.ts';

const WAIT_MS = 120_000;

let browser: Browser;
beforeAll(async () => {
  const executablePath = findBrowser('Firefox', ['firefox-esr', 'firefox']);
  browser = await launch({ browser: 'firefox', executablePath, timeout: WAIT_MS });
});
afterAll(() => browser?.close());

/** Each test has a server, and so a storage, of its own. */
async function serve() {
  const server = await serveFiles({ files: builtWebApp(), port: 0 });
  onTestFinished(() => server.close());
  return server;
}

/** A test fails when its page throws. */
async function open(url: string, viewport = { width: 1100, height: 800 }) {
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.setDefaultTimeout(WAIT_MS);
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.setViewport(viewport);
  await page.goto(url);
  return page;
}

const shows = (page: Page, title) => page.waitForSelector(`.screen[aria-label$=": ${title}"]`);
const says = (page: Page, text) => page.waitForSelector(`[role=status]::-p-text(${text})`);
const click = (page: Page, text) => page.locator(`:is(a, button)::-p-text(${text})`).click();
const hashOf = (page: Page) => page.evaluate(() => location.hash);

/** Runs a function in the page, on the handle of its player. */
async function ask(page: Page, question) {
  await page.waitForSelector('.player');
  return (await page.evaluateHandle(() => document.querySelector('.player').player)).evaluate(question);
}

async function press(page: Page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Chooses wrapping on Snake's title, plays and pauses. Gives the snake. */
async function pauseSnake(page: Page) {
  await shows(page, 'Snake');
  await press(page, 'ArrowUp', 'Enter', 'ArrowDown', 'Enter');
  await says(page, 'Score');
  await ask(page, (player) => player.step(100));
  await press(page, 'p');
  return pausedSnake(page);
}

async function pausedSnake(page: Page, status = 'Paused') {
  await says(page, status);
  return ask(page, (player) => JSON.stringify(player.session.game.snake));
}

it('plays from the launcher, and keeps a paused run through a reload, the history and another language', async () => {
  const page = await open((await serve()).url);
  await shows(page, 'Arcade');
  await press(page, 'ArrowDown', 'Enter');
  const paused = await pauseSnake(page);
  expect(await hashOf(page)).toBe('#/snake?wrap=true');
  await page.reload();
  expect(await pausedSnake(page)).toBe(paused);
  await page.evaluate(() => history.back());
  await shows(page, 'Arcade');
  await page.evaluate(() => history.forward());
  expect(await pausedSnake(page)).toBe(paused);
  await click(page, 'RU');
  expect(await pausedSnake(page, 'Пауза')).toBe(paused);
  await press(page, 'Escape', 'Escape', 'Escape');
  await shows(page, 'Аркада');
});

it("shows a replay in Node's pixels, on its game's page", async () => {
  const folder = scratchFolder();
  const file = join(folder, 'dino.json');
  oledcade(folder, 'run', 'dino', '--bot', '--seed', '3', '--ticks', '600', '--record', file);
  const { setup, input } = parseReplay(readFileSync(file, 'utf8'), LIBRARY);
  const session = new Session(setup);
  for (const frame of input) session.tick(frame);
  const page = await open(`${(await serve()).url}#/console-snake`);
  await (await page.waitForSelector('[type=file]')).uploadFile(file);
  await shows(page, 'Dino');
  await ask(page, (player) => player.step(600));
  await page.waitForSelector('canvas[style]');
  expect(await page.$eval('canvas', pixelsOfCanvas)).toBe(frameToText(session.draw()));
  expect(await hashOf(page)).toBe('#/dino');
});

it('takes a typed number, a finger on the pad and a best, in a window the size of a phone', async () => {
  const page = await open(`${(await serve()).url}#/maze`, { width: 360, height: 640 });
  await page.locator('[type=number]').click({ count: 3 });
  await press(page, '4', 'Enter');
  expect([await hashOf(page), await page.evaluate(() => document.activeElement.className)]).toEqual([
    '#/maze?level=4',
    'screen',
  ]);
  await click(page, 'Dino');
  await shows(page, 'Dino');
  await page.tap('[data-button=right]');
  await page.waitForFunction(() => document.querySelector('.player').player.session.context.outcome === 'lost');
  const score = await ask(page, (player) => player.session.game.score);
  await page.reload();
  expect([score > 0, await ask(page, (player) => player.session.game.best)]).toEqual([true, score]);
  const { scrollWidth, clientWidth } = await page.$eval('html', ({ scrollWidth, clientWidth }) => ({
    scrollWidth,
    clientWidth,
  }));
  expect(scrollWidth).toBe(clientWidth);
});

it('plays a share link, and takes its levels to the editor, where they last and can be tried', async () => {
  const pack = generateLevels({ seed: 3, count: 1 });
  const levelsInPlay = (page) => ask(page, (player) => player.session.definition.levels.text);
  const page = await open(`${(await serve()).url}#/shared?pack=${await encodeLink(pack)}`);
  expect(await levelsInPlay(page)).toBe(writeMaze(pack));
  await click(page, 'Edit a copy');
  await page.waitForSelector(`[role=option][aria-selected=true]::-p-text(${pack[0].name})`);
  await page.reload();
  await click(page, 'Play');
  expect(await levelsInPlay(page)).toBe(writeMaze(pack));
});

it('works offline after one visit', async () => {
  const server = await serveFiles({ files: builtWebApp(), port: 0 });
  const page = await open(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null).finally(() => server.close());
  await page.reload();
  await click(page, 'Daily');
  await shows(page, 'Maze');
});

it('plays a bundled file from disk, and keeps its paused run and its options', async () => {
  const folder = scratchFolder();
  expect(oledcade(folder, 'bundle', 'snake', '--out', 'game.html').status).toBe(0);
  const page = await open(pathToFileURL(join(folder, 'game.html')).href);
  const paused = await pauseSnake(page);
  await page.reload();
  expect([await pausedSnake(page), await page.$eval('[name=wrap]', (box) => box.checked)]).toEqual([paused, true]);
});

it('plays a change in the studio, and keeps it', async () => {
  const page = await open(`${(await serve()).url}studio/#/guide`);
  await says(page, 'No problems');
  await page.locator('.cm-line::-p-text(60 times a second)').click();
  await page.keyboard.press('End');
  await page.keyboard.type("\nif (this.x++ > 70) throw new Error('far ' + this.x);");
  await page.waitForSelector('.problem::-p-text(Error: far 72)');
  await page.reload();
  await page.waitForSelector('.problem::-p-text(Error: far 72)');
});

it.each(['#/test-card', 'studio/'])('compiles firmware at %s, and plays it on the virtual board', async (address) => {
  const page = await open((await serve()).url + address);
  await click(page, 'Put it on my board');
  await says(page, 'ready for the Uno');
  await click(page, 'Play on a virtual board');
  const canvas = await page.waitForSelector('.virtual-board canvas[style]');
  await expect.poll(() => canvas.evaluate(pixelsOfCanvas), { timeout: WAIT_MS }).toContain('########');
});
