// The address, the launcher, the Options card and a game's own menu all tell of the same game and options.
import { describe, expect, it } from 'vitest';
import dino from '../../src/games/dino/game.ts';
import { launcher } from '../../src/games/index.ts';
import { generateLevels } from '../../src/games/maze/design/generator.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import maze from '../../src/games/maze/game.ts';
import { InputLog } from '../../src/runtime/input-log.ts';
import { formatReplay } from '../../src/runtime/replay.ts';
import { resolveSetup } from '../../src/runtime/session.ts';
import { freeze, PHONE, step, useBrowser, withPlayer } from '../support/browser.ts';
import { shownPixels } from './picture.ts';

const open = useBrowser();

const hashOf = (page) => page.evaluate(() => location.hash);
const shows = (page, title) => page.getByRole('application', { name: `: ${title}` }).waitFor();
const says = (page, text) => page.getByRole('status').getByText(text).waitFor();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();
const click = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function press(page, ...keys) {
  await page.getByRole('application').waitFor();
  for (const key of keys) await page.keyboard.press(key);
}

describe.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('on %s', (_, device) => {
  it('a game from the launcher has an address, a place in the history and a way back', async () => {
    const page = await open('#/', device);
    await press(page, 'ArrowDown', 'Enter');
    await shows(page, 'Snake');
    expect([await hashOf(page), await page.title()]).toEqual(['#/snake', 'Snake · oledcade']);
    await page.goBack();
    await shows(page, 'Arcade');
    await page.goForward();
    await page.reload();
    await click(page, 'Restart');
    await shows(page, 'Snake');
    await page.getByLabel('Speed').selectOption('fast');
    await page.getByRole('application').focus();
    await press(page, 'ArrowLeft');
    await shows(page, 'Arcade');
    await press(page, 'Space');
    await shows(page, 'Snake');
    expect(await hashOf(page)).toBe('#/snake?speed=fast');
    // The second time, the link is to the page itself.
    for (let times = 0; times < 2; times++) {
      await follow(page, 'Arcade');
      await shows(page, 'Arcade');
    }
    await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Space');
    await shows(page, 'Console Snake');
  });

  it('a paused run comes back after a reload, a link, the launcher, another language and a demo', async () => {
    const page = await open('#/snake?speed=slow', device);
    await press(page, 'ArrowUp', 'Enter', 'ArrowDown', 'Enter');
    await page.waitForFunction(() => document.querySelector('.player').player.session.context.inPlay);
    await step(page, 100);
    await press(page, 'p');
    await says(page, 'Paused');
    const snake = () => withPlayer(page, (player) => JSON.stringify(player.session.game.snake));
    const paused = await snake();
    const expectBack = async (status = 'Paused') => {
      await says(page, status);
      expect([await hashOf(page), await snake()]).toEqual(['#/snake?speed=slow&wrap=true', paused]);
    };
    await page.reload();
    await expectBack();
    await follow(page, 'Dino');
    await shows(page, 'Dino');
    await follow(page, 'Snake');
    await expectBack();
    await follow(page, 'Arcade');
    await shows(page, 'Arcade');
    await press(page, 'Space');
    await expectBack();
    await click(page, 'Watch the bot');
    await click(page, 'Play');
    await expectBack();
    await click(page, 'Русский');
    await expectBack('Пауза');
    expect(await withPlayer(page, (player) => player.session.setup.language)).toBe('ru');
    await click(page, 'Заново');
    await page.reload();
    expect(await withPlayer(page, (player) => player.session.game.phase)).toBe('title');
  });
});

it('each tab has its own paused run and options, and a new tab has the last options', async () => {
  const first = await open('#/dino?mode=classic');
  await press(first, 'Space', 'p');
  await says(first, 'Paused');
  await follow(first, 'Snake');
  const second = await first.context().newPage();
  await second.goto(first.url());
  await follow(second, 'Dino');
  await shows(second, 'Dino');
  expect(await withPlayer(second, ({ session: { game } }) => [game.scene, game.isArcade])).toEqual(['title', false]);
  await second.getByLabel('Mode').selectOption('arcade');
  await first.reload();
  await follow(first, 'Dino');
  await says(first, 'Paused');
});

it.each([
  ['dino', 'classic'],
  ['maze', 'marble'],
  ['daily', 'marble'],
])('a mode from the title of %s is in the address and on the card, and outlasts End', async (name, mode) => {
  const page = await open(`#/${name}`);
  await freeze(page);
  await press(page, 'ArrowDown');
  await step(page, 2);
  const chosen = async () => [await hashOf(page), await page.getByLabel('Mode').inputValue()];
  expect(await chosen()).toEqual([`#/${name}?mode=${mode}`, mode]);
  await press(page, 'Escape');
  await withPlayer(page, (player) => player.step(5));
  await page.reload();
  expect(await chosen()).toEqual([`#/${name}?mode=${mode}`, mode]);
});

it("Dino's best is stored up to the tick of a pause", async () => {
  const page = await open('#/dino?seed=1');
  await freeze(page);
  await press(page, 'Space');
  await step(page, 60);
  await press(page, 'p');
  await step(page, 2);
  const score = await withPlayer(page, (player) => player.session.game.score);
  await page.reload();
  await click(page, 'Restart');
  expect(score).toBeGreaterThan(0);
  expect(await withPlayer(page, (player) => player.session.game.best)).toBe(score);
});

async function pausedDino(page, ticks) {
  await freeze(page);
  await press(page, 'Space');
  await step(page, ticks);
  await press(page, 'p');
  await step(page, 2);
  return withPlayer(page, (player) => player.session.game.score);
}

it("a restored run of Dino shows the latest record, be it its own or another tab's", async () => {
  const page = await open('#/dino?seed=1');
  const restored = async () => {
    await page.reload();
    await says(page, 'Paused');
    return withPlayer(page, ({ session: { game } }) => [game.score, game.best]);
  };
  const own = await pausedDino(page, 30);
  expect(await restored()).toEqual([own, own]);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const higher = await pausedDino(other, 70);
  expect([own > 0, higher > own]).toEqual([true, true]);
  await page.waitForFunction((best) => localStorage['oledcade:save:dino'].includes(best), higher);
  expect(await restored()).toEqual([own, higher]);
});

it.each([
  [
    'the browser has no room for',
    () => {
      let filler = '';
      for (let size = 2 ** 23; size >= 1; size >>= 1) {
        try {
          sessionStorage.filler = filler + 'x'.repeat(size);
          filler = sessionStorage.filler;
        } catch {}
      }
      sessionStorage.filler = filler.slice(80);
    },
  ],
  ['outgrew its recording', ({ log }) => log.add([...log].at(-1), 2_500_000 - log.ticks)],
])('a paused run that %s is missed aloud, once', async (_, spoil) => {
  const page = await open('#/dino?seed=1');
  await pausedDino(page, 30);
  await withPlayer(page, spoil);
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toContain('The paused run was too long to keep');
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toBe('');
});

it('a number gives the keys back on Enter, and one that is refused gives way to the one in force', async () => {
  const page = await open('#/maze');
  const field = page.getByLabel('First level');
  for (const typed of ['3', '3', '9', '', '2.5']) {
    await field.fill(typed);
    await field.press('Enter');
    expect([await field.inputValue(), await hashOf(page)]).toEqual(['3', '#/maze?level=3']);
    expect(await page.locator('.screen:focus').count()).toBe(1);
  }
  expect(await page.getByRole('alert').textContent()).toContain('from 1 to 5');
});

it('sound and colour in an address go along and are not stored, until the card changes them', async () => {
  const page = await open('#/snake?sound=off&colour=white');
  const shown = async () => [await page.getByLabel('Sound').isChecked(), await page.getByLabel('Display').inputValue()];
  await follow(page, 'Dino');
  await shows(page, 'Dino');
  expect(await shown()).toEqual([false, 'white']);
  await page.getByLabel('Display').selectOption('yellowBlue');
  expect(await hashOf(page)).toBe('#/dino?sound=off');
  await page.evaluate(() => location.assign('#/maze'));
  await shows(page, 'Maze');
  expect(await shown()).toEqual([true, 'yellowBlue']);
});

it('a link leaves out a remembered option that the game no longer takes', async () => {
  const before = () => {
    if (!isSecureContext) return;
    const options = { level: '40', mode: 'marble' };
    localStorage.setItem('oledcade:options:maze', JSON.stringify({ format: 'oledcade-options', version: 1, options }));
  };
  const page = await open('#/', { before });
  expect(await page.getByRole('link', { name: 'Maze' }).getAttribute('href')).toBe('#/maze?mode=marble');
});

describe('Open replay', () => {
  async function openReplay(page, ...games) {
    const text = formatReplay({ setup: resolveSetup({ games }), input: InputLog.parse('20') });
    const dialog = page.waitForEvent('filechooser');
    await click(page, 'Open replay');
    await (await dialog).setFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await page.getByText('replay is over').waitFor();
  }

  it('pauses play, leads to the page of its game, and Back leads to the run', async () => {
    const page = await open('#/snake?wrap=on');
    await press(page, 'Space');
    await says(page, 'Score');
    await openReplay(page, { definition: dino, options: { mode: 'classic' } });
    expect([await hashOf(page), await page.title()]).toEqual(['#/dino?mode=classic', 'Dino · oledcade']);
    await press(page, 'Space');
    await shows(page, 'Dino');
    expect(await page.getByRole('alert').textContent()).toBe('');
    await page.goBack();
    await says(page, 'Paused');
    expect(await hashOf(page)).toBe('#/snake?wrap=on');
  });

  it('stops play and a title that counts down for as long as its dialog is open', async () => {
    const page = await open('#/snake?wrap=on');
    page.on('filechooser', () => {});
    await press(page, 'Space');
    await says(page, 'Score');
    await click(page, 'Open replay');
    expect(await page.getByRole('status').textContent()).toBe('Paused');
    await follow(page, 'Maze');
    await shows(page, 'Maze');
    await click(page, 'Open replay');
    const picture = await shownPixels(page);
    await page.waitForTimeout(300);
    expect(await shownPixels(page)).toBe(picture);
    await page.locator('[type=file]').dispatchEvent('cancel');
    await expect.poll(() => shownPixels(page), { timeout: 20_000 }).not.toBe(picture);
  });

  it('leads to the levels that it has, or to the launcher', async () => {
    const page = await open('#/maze');
    const levels = writeMaze(generateLevels({ seed: 3, count: 2 }));
    await openReplay(page, { definition: maze.levels.load(levels), options: { level: 2 } });
    expect(await hashOf(page)).toMatch(/^#\/shared\?pack=.*&level=2$/);
    await press(page, 'Space');
    expect(await withPlayer(page, (player) => player.session.definition.levels.text)).toBe(levels);
    await openReplay(page, { definition: launcher([maze, dino]) }, { definition: maze }, { definition: dino });
    expect(await hashOf(page)).toBe('#/');
  });
});

it('Daily turns to the new day on its link and on Restart', async () => {
  const page = await open('#/', { locale: 'en-US', timezoneId: 'UTC' });
  const levels = new Set();
  for (const [day, act] of [
    [1, () => follow(page, 'Daily')],
    [2, () => follow(page, 'Daily')],
    [3, () => click(page, 'Restart')],
  ]) {
    await page.clock.setFixedTime(Date.UTC(2025, 2, day, 0, 1));
    await act();
    await page.getByRole('heading', { name: `Daily maze: Mar ${day}` }).waitFor();
    levels.add(await withPlayer(page, (player) => player.session.definition.levels.id));
  }
  expect(levels.size).toBe(3);
});
