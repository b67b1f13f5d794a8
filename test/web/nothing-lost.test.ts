// Two tabs wander through the app at random, and are held to a model of what they have made: levels, a best and paused
// runs. `FUZZ_ROUNDS=20 FUZZ_SEED=100 npx vitest run test/web/nothing-lost` wanders for longer.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EDITOR_WORDS } from '../../src/web/editor/words.ts';
import { useBrowser, withPlayer } from '../support/browser.ts';

const open = useBrowser();

const GAMES = ['dino', 'snake', 'daily'];
const PAGES = ['', 'editor', ...GAMES];
const STEPS = 22;
const PATIENT = { timeout: 20_000 };

const pageName = (page) => page.evaluate(() => /^#\/([\w-]*)/.exec(location.hash)[1]);
const namesInList = async (page) =>
  (await page.locator('.levels [role=option]').allTextContents()).flatMap((text) => /L\d+/.exec(text) ?? []);

/** Waits until the page is the one that the address names. */
async function arrive(page) {
  const name = await pageName(page);
  await page.locator(`header [aria-current][href="#/${name}"]`).waitFor();
  await page.locator(name === 'editor' ? '.editor .board' : 'main > div > .player').waitFor();
  return name;
}

async function leavePlayTest(page) {
  if ((await page.locator('dialog[open]').count()) === 0) return;
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => !document.querySelector('dialog') && history.state !== 'play-test');
}

async function visit(page, name) {
  await leavePlayTest(page);
  if ((await pageName(page)) !== name) await page.locator(`header a[href="#/${name}"]`).click();
  await arrive(page);
}

async function pressInEditor(page, word) {
  await visit(page, 'editor');
  const words = EDITOR_WORDS[await page.evaluate(() => document.documentElement.lang)];
  await page.getByRole('button', { name: words[word], exact: true }).click();
}

/** Plays on and pauses, all between two frames of the page. The player may lose first. */
function playOn(player, ticks) {
  const { context, machine } = player.session;
  const tap = (key) => {
    for (const type of ['keydown', 'keyup']) {
      dispatchEvent(new KeyboardEvent(type, { key, code: key }));
      player.step();
    }
  };
  if (machine.paused) tap('p');
  for (let tries = 0; tries < 100 && !context.inPlay; tries++) tap(' ');
  player.step(ticks);
  if (context.inPlay) tap('p');
}

/** The input up to the last press, with the seed, decides the run. */
function runOf({ session: { machine, context, setup }, log }) {
  const presses = [...log].flatMap(({ buttons }, tick) => (buttons ? `${tick}:${buttons}` : []));
  return { isPaused: machine.paused, seed: setup.seed, score: context.score, presses: presses.join() };
}

async function play(name, { page, runs }, model, number) {
  await visit(page, name);
  await expectPageWhole({ page, runs }, model);
  await withPlayer(page, playOn, 20 + number * 15);
  const run = await withPlayer(page, runOf);
  runs.set(name, run.isPaused ? run : undefined);
  if (name === 'dino') model.best = Math.max(model.best, run.score);
}

async function addLevel(tab, model) {
  await visit(tab.page, 'editor');
  await expectPageWhole(tab, model);
  await pressInEditor(tab.page, 'addBuiltIn');
  const name = `L${model.levels.size}`;
  await tab.page.locator('.levels input').fill(name);
  model.levels.set(name, 'kept');
}

const ACTIONS = {
  link: ({ page }, _, number) => visit(page, PAGES[number % PAGES.length]),
  back: async ({ page }) => (await page.evaluate(() => navigation.canGoBack)) && page.goBack(),
  forward: async ({ page }) => (await page.evaluate(() => navigation.canGoForward)) && page.goForward(),
  reload: ({ page }) => page.reload(),
  async language({ page }) {
    await leavePlayTest(page);
    await page.locator('header button').click();
  },
  dino: (...all) => play('dino', ...all),
  otherGame: (tab, model, number) => play(number % 2 ? 'snake' : 'daily', tab, model, number),
  addLevel,
  playTest: ({ page }) => pressInEditor(page, 'play'),
  async delete(tab, model, number) {
    await visit(tab.page, 'editor');
    await expectPageWhole(tab, model);
    const isAll = number % 3 === 0;
    const going = isAll ? await namesInList(tab.page) : [await tab.page.locator('.levels input').inputValue()];
    await pressInEditor(tab.page, isAll ? 'removeAll' : 'remove');
    for (const name of going.filter(Boolean)) model.levels.set(name, 'deleted');
  },
  async undoAfterOtherTab(tab, model) {
    await pressInEditor(tab.page, 'addBuiltIn');
    await addLevel(tab.other, model);
    await expectPageWhole(tab, model);
    await pressInEditor(tab.page, 'undo');
  },
};

async function expectPageWhole({ page, runs }, { levels }) {
  const name = await arrive(page);
  const kept = [...levels.keys()].filter((level) => levels.get(level) === 'kept');
  if (name === 'editor') await expect.poll(async () => (await namesInList(page)).sort(), PATIENT).toEqual(kept.sort());
  if (runs.get(name)) expect(await withPlayer(page, runOf)).toEqual(runs.get(name));
}

/** A new tab, which has nothing but storage, finds the best and can bring back every level. */
async function expectStoredWhole(page, { best, levels }) {
  await visit(page, 'dino');
  expect(await withPlayer(page, (player) => player.session.game.best)).toBe(best);
  await visit(page, 'editor');
  const deleted = page.locator('.panel .level-list button');
  while ((await deleted.count()) > 0) await deleted.first().click();
  expect((await namesInList(page)).sort()).toEqual([...levels.keys()].sort());
}

async function wander(steps) {
  const first = await open('#/');
  const newTab = async () => {
    const page = await first.context().newPage();
    await page.goto(new URL('#/', first.url()).href);
    return page;
  };
  const tabs = [first, await newTab()].map((page) => ({ page, runs: new Map() }));
  for (const [index, tab] of tabs.entries()) tab.other = tabs[1 - index];
  const model = { levels: new Map(), best: 0 };
  for (const [index, action, number] of steps) {
    await ACTIONS[action](tabs[index], model, number);
    await expectPageWhole(tabs[index], model);
  }
  for (const tab of tabs) {
    for (const name of ['editor', ...tab.runs.keys()]) {
      await visit(tab.page, name);
      await expectPageWhole(tab, model);
    }
  }
  await expectStoredWhole(await newTab(), model);
  // A walk that made nothing could lose nothing.
  expect(Math.min(model.levels.size, model.best)).toBeGreaterThan(0);
}

const rounds = Array.from({ length: Number(process.env.FUZZ_ROUNDS ?? 2) }, (_, round) => round);

it.each(rounds.map((round) => Number(process.env.FUZZ_SEED ?? 1) + round))(
  'no level, best or paused run is lost among links, Back, Forward, reloads and two tabs: seed %i',
  async (seed) => {
    // Each action comes equally often, in a random order and tab.
    const names = Object.keys(ACTIONS);
    const actions = Array.from({ length: STEPS }, (_, step) => names[step % names.length]);
    const steps = fc
      .shuffledSubarray(actions, { minLength: STEPS })
      .chain((order) => fc.tuple(...order.map((name) => fc.tuple(fc.nat(1), fc.constant(name), fc.nat(9)))));
    // Shrinking would take a browser hours.
    await fc.assert(fc.asyncProperty(steps, wander), { seed, numRuns: 1, unbiased: true, endOnFailure: true });
  },
);
