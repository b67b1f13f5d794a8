import { describe, expect, it } from 'vitest';
import { dailyLevel, generateLevels } from '../../src/games/maze/design/generator.ts';
import { wallRows } from '../../src/games/maze/formats/level.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { serveFiles } from '../../src/server/static-server.ts';
import { builtWebApp, PHONE, step, useBrowser, withPlayer } from '../support/browser.ts';
import { keysToWin } from '../support/maze-keys.ts';
import {
  captions,
  chooseFiles,
  drag,
  drop,
  inWindow,
  noticeSaying,
  packInPlay,
  paste,
  press,
  shareLink,
  storedPack,
  verdict,
  wallCount,
} from './editor.ts';

const open = useBrowser();

const playerGone = (page) => page.locator('.player').waitFor({ state: 'detached' });

async function keys(page, text) {
  for (const key of text.split(' ')) {
    const [name, times = 1] = key.split('*');
    for (let count = 0; count < Number(times); count++) await page.keyboard.press(name);
  }
}

async function winByKeys(page, level) {
  await withPlayer(page, (player) => {
    player.pause();
    while (!player.session.context.inPlay) player.step();
  });
  for (const key of keysToWin(level)) await page.keyboard.press(`Arrow${key[0].toUpperCase()}${key.slice(1)}`);
  await step(page, 100);
  return withPlayer(page, (player) => player.session.context.outcome);
}

describe('with a mouse', () => {
  it('a level turns from unwinnable to winnable, is won, and its link plays in a fresh profile', async () => {
    const page = await open('#/editor');
    await drag(page, [
      [117, 53],
      [40, 12],
    ]);
    await press(page, 'Line');
    await drag(
      page,
      [
        [24, 0],
        [24, 70],
      ],
      { release: false },
    );
    expect(await verdict(page)).toMatch(/^Cannot be won: the hole is out of reach behind walls/);
    await page.mouse.up();
    expect(await page.locator('.board :is(.maze-reach, .maze-problem)').count()).toBe(2);
    await press(page, 'Pen');
    await drag(
      page,
      [
        [24, 20],
        [24, 22],
      ],
      { button: 'right' },
    );
    expect(await verdict(page)).toMatch(/^Cannot be won: the gap at \(2\d, 2\d\) is 4 px/);
    await press(page, 'Eraser');
    await drag(page, [[24, 20]]);
    expect(await verdict(page)).toMatch(/^Can be won: .* tightest gap 8 px/);
    expect(await page.locator('.board .maze-route').count()).toBe(1);
    const pack = await storedPack(page);
    expect([pack[0].hole, wallCount(pack[0])]).toEqual([{ x: 40, y: 12 }, 28]);

    await press(page, 'Play');
    expect(await withPlayer(page, (player) => player.session.context.inPlay)).toBe(true);
    expect(await winByKeys(page, pack[0])).toBe('won');
    await press(page, '← Edit');
    await playerGone(page);
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['oledcade:editor']);

    const friend = await open(await shareLink(page));
    expect(await packInPlay(friend)).toEqual(pack);
    expect(await winByKeys(friend, pack[0])).toBe('won');
  });

  it('levels are added, renamed, reordered, duplicated and deleted, and all of it can be undone', async () => {
    const page = await open('#/editor');
    await press(page, 'Add built-in');
    await page.getByLabel('Style').selectOption('Waves');
    await page.getByLabel('Difficulty').selectOption('Hard');
    await press(page, 'Generate');
    expect(await verdict(page)).toMatch(/^Can be won/);
    await press(page, 'Add blank');
    await page.getByLabel('Name').pressSequentially('The pit');
    for (const name of ['Move earlier', 'Duplicate']) await press(page, name);
    expect(await captions(page)).toEqual(['1 Slalom', '2 The pit', '3 The pit', '4 Waves, hard']);
    await page.getByRole('option', { name: '1 Slalom' }).click();
    await press(page, 'Delete');
    expect(await captions(page)).toEqual(['1 The pit', '2 The pit', '3 Waves, hard']);
    await press(page, 'Delete all');
    expect(await captions(page)).toEqual(['1']);
    await keys(page, 'Control+z*5');
    expect(await captions(page)).toEqual(['1 Slalom', '2 Waves, hard', '3']);
    await press(page, 'Redo');
    expect(await page.getByLabel('Name').inputValue()).toBe('The pit');
  });
});

it('a finger draws under a loupe and drags the ball, and two fingers zoom without drawing', async () => {
  const page = await open('#/editor', PHONE);
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const swipe = async (from, to) => {
    await touch('touchStart', await inWindow(page, from));
    await touch('touchMove', await inWindow(page, to));
    expect(await page.locator('.loupe').isVisible()).toBe(true);
    await touch('touchEnd');
  };
  await page.getByRole('button', { name: 'Line' }).tap();
  await swipe([60, 0], [64, 63]);
  await swipe([14, 10], [34, 30]);
  const [level] = await storedPack(page);
  expect(new Set(wallRows(level))).toEqual(new Set([`${'.'.repeat(30)}#${'.'.repeat(33)}`]));
  expect([level.ball, await page.locator('.loupe').isVisible()]).toEqual([{ x: 30, y: 30 }, false]);

  const { x, y } = await inWindow(page, [90, 32]);
  await touch('touchStart', { x: x - 20, y });
  await touch('touchStart', { x: x - 20, y }, { x: x + 20, y });
  await touch('touchMove', { x: x - 60, y }, { x: x + 60, y });
  await touch('touchEnd');
  expect((await page.locator('.maze-field').boundingBox()).width).toBeCloseTo(352 * 3, -1);
  expect((await inWindow(page, [90, 32])).x).toBeCloseTo(x, -1);
  expect(await storedPack(page)).toEqual([level]);
  await swipe([96, 30], [96, 40]);
  expect(wallRows((await storedPack(page))[0]).filter((row) => row[48] === '#')).toHaveLength(6);

  // Chromium gives no click for a tap that it takes to be stopping the swipe before it.
  const tapPlay = async () => {
    await page.getByRole('button', { name: 'Play' }).tap();
    await page.locator('.player').waitFor({ timeout: 10_000 });
  };
  await tapPlay().catch(tapPlay);
  await page.locator('[data-button=end]').tap();
  await playerGone(page);
});

it.each([
  ['en', 360, 640],
  ['ru', 360, 640],
  ['ru', 740, 360],
])('the tools, the board and the verdict fit a phone in %s at %ix%i', async (language, width, height) => {
  const page = await open(`#/editor?lang=${language}`, { ...PHONE, viewport: { width, height } });
  const box = await page.locator('.verdict').boundingBox();
  expect(box.y + box.height).toBeLessThanOrEqual(height);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  const spills = (buttons) => buttons.filter((button) => button.lastChild.offsetWidth > button.clientWidth).length;
  expect(await page.locator('.tools button').evaluateAll(spills)).toBe(0);
  expect(await verdict(page)).toMatch(language === 'ru' ? /^Можно пройти/ : /^Can be won/);
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|combobox|textbox|option|img)(?! ")/);
});

it('the loupe stays whole and clear of a finger at the top of the window', async () => {
  const page = await open('#/editor', PHONE);
  const devtools = await page.context().newCDPSession(page);
  await page.locator('.board').evaluate((board) => scrollBy(0, board.getBoundingClientRect().top));
  for (const x of [2, 50, 125]) {
    const finger = await inWindow(page, [x, 1]);
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [finger] });
    await page.locator('.loupe').waitFor();
    const loupe = await page.locator('.loupe').boundingBox();
    expect(Math.min(loupe.x, loupe.y, PHONE.viewport.width - loupe.x - loupe.width)).toBeGreaterThanOrEqual(0);
    expect(Math.max(loupe.x - finger.x, finger.x - loupe.x - loupe.width)).toBeGreaterThan(20);
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.locator('.loupe').waitFor({ state: 'hidden' });
  }
});

it('a stroke in a long pack touches only its own thumbnail, and the last is drawn once in sight', async () => {
  const page = await open('#/editor');
  await page.getByLabel('Drawing board').waitFor();
  await chooseFiles(page, { 'long.maze': writeMaze(generateLevels({ seed: 1, count: 40 })) });
  const items = page.getByRole('listbox').getByRole('option');
  await items.nth(39).scrollIntoViewIfNeeded();
  await items.nth(39).locator('svg').waitFor();
  await items.nth(39).click();
  const touched = await page.getByRole('listbox').evaluateHandle((list) => {
    const targets = new Set();
    const note = (records) => records.map(({ target }) => target.closest('[tabindex="-1"]') && targets.add(target));
    new MutationObserver(note).observe(list, { attributes: true, subtree: true });
    return targets;
  });
  const before = await storedPack(page);
  await drag(page, [
    [60, 1],
    [60, 62],
    [70, 62],
  ]);
  const after = await storedPack(page);
  expect(writeMaze(after.slice(0, 39))).toBe(writeMaze(before.slice(0, 39)));
  expect(wallRows(after[39])).not.toEqual(wallRows(before[39]));
  expect(await touched.evaluate((targets) => targets.size)).toBe(0);
});

it('the keyboard alone draws, moves the hole, undoes and play-tests', async () => {
  const page = await open('#/editor');
  const hasFocus = () => page.getByLabel('Drawing board').evaluate((board) => board === document.activeElement);
  for (let tabs = 0; tabs < 30 && !(await hasFocus()); tabs++) await keys(page, 'Tab');
  await keys(page, 'l Shift+ArrowUp*4 Space Shift+ArrowDown*8 Space');
  expect(await verdict(page)).toMatch(/^Cannot be won/);
  await keys(
    page,
    'r Space Shift+ArrowLeft*2 Escape Shift+ArrowRight*2 e Shift+ArrowUp*2 Enter Enter h ArrowLeft*3 Shift+ArrowUp',
  );
  expect(await verdict(page)).toMatch(/^Can be won/);
  const [level] = await storedPack(page);
  expect([wallCount(level), level.hole]).toEqual([28, { x: 114, y: 49 }]);
  await keys(page, 'Control+z*2');
  expect(await verdict(page)).toMatch(/^Cannot be won/);
  await keys(page, 'Control+Shift+z Control+y t');
  expect(await packInPlay(page)).toEqual([level]);
  await keys(page, 'Control+z Escape');
  await playerGone(page);
  expect([await hasFocus(), await storedPack(page)]).toEqual([true, [level]]);
});

describe('a play-test', () => {
  it('ends with Back, comes again with Forward or a reload, and leaves no entry behind', async () => {
    const page = await open('#/snake');
    await page.getByRole('link', { name: 'Editor' }).click();
    for (const name of ['Add built-in', 'Play']) await press(page, name);
    await page.goBack();
    await playerGone(page);
    expect([new URL(page.url()).hash, await captions(page)]).toEqual(['#/editor', ['1 Slalom']]);
    for (const go of ['goForward', 'reload']) {
      await page[go]();
      expect((await packInPlay(page))[0].name).toBe('Slalom');
    }
    await keys(page, 'Escape t');
    await press(page, '← Edit');
    await page.waitForFunction(() => history.state === null);
    await page.goBack();
    expect(new URL(page.url()).hash).toMatch(/^#\/snake/);
  });

  it('has the switches for sound and tilt, and the game gets the tilt', async () => {
    const before = () => {
      window.gamma = 0;
      const tilt = () => new DeviceOrientationEvent('deviceorientation', { alpha: 0, beta: 0, gamma: window.gamma });
      setInterval(() => dispatchEvent(tilt()), 30);
    };
    const page = await open('#/editor', { ...PHONE, before });
    await press(page, 'Play');
    await page.getByRole('switch', { name: 'Sound' }).click();
    expect(await page.evaluate(() => JSON.parse(localStorage.getItem('oledcade:settings')).muted)).toBe(true);
    await page.getByRole('switch', { name: 'Steer by tilting' }).click();
    await page.getByRole('button', { name: 'Set level' }).waitFor();
    await page.evaluate(() => void Object.assign(window, { gamma: 10 }));
    await expect.poll(async () => (await step(page))[0].tiltX, { timeout: 20_000 }).toBe(170);
  });

  it('lets nothing be pasted or dropped behind it', async () => {
    const page = await open('#/editor', { permissions: ['clipboard-read', 'clipboard-write'] });
    const [first, second] = generateLevels({ seed: 1, count: 2 }).map((level, index) => ({
      ...level,
      name: `N${index}`,
    }));
    await press(page, 'Play');
    await paste(page, writeMaze([first]));
    await drop(page, '.player', writeMaze([first]));
    await press(page, '← Edit');
    await playerGone(page);
    await drop(page, '.board', writeMaze([second]));
    await page.getByRole('option', { name: 'N1' }).waitFor();
    expect(await captions(page)).toEqual(['1 N1']);
  });
});

it('the daily maze is that of the local date, and can be taken to the editor', async () => {
  const page = await open('#/snake', { timezoneId: 'Pacific/Auckland' });
  await page.clock.setFixedTime('2025-01-30T20:00:00Z');
  await page.getByRole('link', { name: 'Daily' }).click();
  await page.getByRole('heading', { name: 'Daily maze: Jan 31' }).waitFor();
  const level = dailyLevel(new Date(2025, 0, 31));
  expect(await packInPlay(page)).toEqual([level]);
  await page.getByRole('link', { name: 'Edit a copy' }).click();
  await noticeSaying(page, 'Levels added: 1');
  expect(await storedPack(page)).toEqual([level]);
});

it('the player loads no other page, and after it the editor and the daily maze work offline', async () => {
  const server = await serveFiles({ files: builtWebApp(), port: 0 });
  const page = await open(`${server.url}#/maze`, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(loaded.filter((url) => /assets\/(page|pack-pages|our-games)-|studio/.test(url))).toEqual([]);
  await server.close();
  await page.reload();
  await page.getByRole('link', { name: 'Editor' }).click();
  expect(await verdict(page)).toMatch(/^Can be won/);
  await page.getByRole('link', { name: 'Daily' }).click();
  await page.getByRole('heading', { name: 'Daily maze' }).waitFor();
});
