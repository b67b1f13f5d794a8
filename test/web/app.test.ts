import { describe, expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { serveFiles } from '../../src/server/static-server.ts';
import { addLevels } from '../../src/server/web-app.ts';
import { builtWebApp, freeze, PHONE, step, useBrowser, withPlayer } from '../support/browser.ts';

const open = useBrowser();

describe('addresses', () => {
  it('carry the game, its options, the seed and the language', async () => {
    const page = await open('#/Snake/?wrap=on&seed=7&lang=ru');
    const setup = () =>
      withPlayer(page, ({ session: { setup } }) => [setup.seed, setup.language, setup.games[0].options.wrap]);
    expect(await setup()).toEqual([7, 'ru', true]);
    await page.getByRole('switch').first().click();
    expect([new URL(page.url()).hash, await setup()]).toEqual(['#/snake?seed=7&lang=ru', [7, 'ru', false]]);
    await page.getByRole('button', { name: 'English' }).click();
    await page.getByRole('link', { name: 'Dino' }).click();
    await page.getByRole('application', { name: 'Game screen: Dino' }).waitFor();
    expect([await page.title(), await page.locator('canvas').count()]).toEqual(['Dino · oledcade', 1]);
  });

  it('get a message when they are wrong, and their text stays text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const page = await open('#/');
    for (const [address, message] of [
      [`snake?speed=${markup}`, `"${markup}" is no speed of snake`],
      [`snake?${markup.replaceAll('=', '%3D')}`, `snake has no option "${markup}"`],
      [`dino?seed=${markup}`, `"${markup}" is no seed`],
      ['dino?seed=4294967296', '"4294967296" is no seed'],
      ['maze?lang=de', '"de" is no language. Use en, ru.'],
      ['maze?colour=red', '"red" is no colour. Use white, blue, yellow-blue.'],
      ['maze?sound=constructor', '"constructor" is no sound. Use on, off.'],
      ['maze?__proto__=1', 'maze has no option "__proto__"'],
      ['<b>%', 'There is no game or page'],
    ]) {
      await page.evaluate((hash) => location.assign(hash), `#/${address}`);
      await page.getByRole('alert').getByText(message).waitFor();
      expect(await page.locator('img, b, .player').count()).toBe(0);
    }
  });
});

it('is installable from a sub-path, and reloads offline', async () => {
  const files = new Map([...builtWebApp()].map(([name, content]) => [`some/where/${name}`, content]));
  const server = await serveFiles({ files, port: 0 });
  const page = await open(`${server.url}some/where/#/snake`, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // Playwright's profiles are private windows, from which nothing can be installed.
  expect(installabilityErrors.map((error) => error.errorId).filter((id) => id !== 'in-incognito')).toEqual([]);
  await server.close();
  await page.reload();
  await page.getByRole('link', { name: 'Dino' }).click();
  await page.waitForFunction(() => {
    const session = document.querySelector('.player')?.player.session;
    return session?.definition.id === 'dino' && session.ticks > 5;
  });
});

it('shows a new version at once, and then keeps that one alone', async () => {
  const files = builtWebApp();
  const server = await serveFiles({ files, port: 0 });
  const page = await open(`${server.url}#/maze`, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const cacheNames = () => page.evaluate(() => caches.keys());
  const [old] = await cacheNames();
  const levelCount = () => page.getByLabel('First level').getAttribute('max');
  addLevels(files, writeMaze(BUILT_IN_LEVELS.slice(3)));
  await page.reload();
  expect(await levelCount()).toBe('2');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const afterReload = () => page.reload().then(cacheNames);
  await expect.poll(afterReload, { timeout: 60_000, interval: 500 }).toEqual([expect.not.stringContaining(old)]);
  await server.close();
  await page.reload();
  expect(await levelCount()).toBe('2');
});

it('offers a reload for a page that it could not fetch', async () => {
  const server = await serveFiles({ files: builtWebApp(), port: 0 });
  const page = await open(`${server.url}#/snake`);
  await page.getByRole('application').waitFor();
  await server.close();
  await page.getByRole('link', { name: 'Editor' }).click();
  expect(await page.getByRole('alert').getByRole('button').textContent()).toMatch(/reload/i);
});

it('runs 60 ticks a second at 30, 60 and 144 Hz', async () => {
  const before = () => {
    window.waiting = [];
    window.requestAnimationFrame = (callback) => window.waiting.push(callback);
  };
  const page = await open('#/snake', { before });
  const ticks = await withPlayer(page, (player) => {
    const showFrame = (now) => {
      for (const callback of window.waiting.splice(0)) callback(now);
    };
    showFrame(0);
    return [30, 60, 144].map((hertz, index) => {
      const start = player.session.ticks;
      for (let frame = 1; frame <= hertz * 5; frame++) showFrame(index * 5000 + (frame * 1000) / hertz);
      return player.session.ticks - start;
    });
  });
  expect(ticks).toEqual([300, 300, 300]);
});

it('pauses when the tab is hidden, and stays paused on return', async () => {
  const page = await open('#/snake?wrap=on');
  await page.keyboard.press('Space');
  await page.waitForFunction(() => document.querySelector('.player').player.session.context.inPlay);
  await page.evaluate(() => {
    for (const value of [true, false, true, false]) {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }
  });
  await step(page, 10);
  expect(await page.getByRole('status').textContent()).toBe('Paused');
});

it('sounds the notes of a game unless it is muted, and remembers that', async () => {
  const before = () => {
    window.volumes = [];
    AudioParam.prototype.setTargetAtTime = (volume) => window.volumes.push(volume);
  };
  const page = await open('#/snake', { before });
  const loudestOfNote = async () => {
    await page.keyboard.press('Shift');
    return withPlayer(page, async (player) => {
      player.session.context.sound.tone(440, 255);
      await new Promise(requestAnimationFrame);
      return Math.max(0, ...window.volumes);
    });
  };
  expect(await loudestOfNote()).toBeGreaterThan(0);
  await page.getByLabel('Sound').click();
  await page.reload();
  expect(await loudestOfNote()).toBe(0);
});

it('announces a result, and names every control', async () => {
  const page = await open('#/console-snake');
  await freeze(page);
  await page.keyboard.press('s');
  await step(page, 2);
  const playing = await page.getByRole('status').textContent();
  await step(page, 400);
  expect(await withPlayer(page, (player) => player.session.context.outcome)).toBe('lost');
  expect([playing, '']).not.toContain(await page.getByRole('status').textContent());
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|link|switch|combobox|spinbutton|img)(?! ")/);
});

it.each([
  [360, 640],
  [640, 360],
])('fits the whole handheld, with whole dots, in %ix%i', async (width, height) => {
  const page = await open('#/', { ...PHONE, viewport: { width, height }, locale: 'ru-RU' });
  for (const name of ['Конс', 'Лабиринт']) {
    await page.getByRole('link', { name }).click();
    await page.getByRole('application', { name }).waitFor();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const box = await page.locator('.handheld').boundingBox();
    expect(box.y + box.height).toBeLessThanOrEqual(height);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  const [pixels, shown] = await page.locator('canvas').evaluate((canvas) => [canvas.width, canvas.clientWidth]);
  expect([pixels % 128, pixels]).toEqual([0, shown * PHONE.deviceScaleFactor]);
  expect(shown).toBeGreaterThanOrEqual(320);
});

describe('on a phone 360 pixels wide', () => {
  it.each([1, 1.5, 3])('the screen fills the width with equal dots, at %d device pixels to one', async (ratio) => {
    const page = await open('#/snake', { ...PHONE, deviceScaleFactor: ratio });
    await page.locator('canvas[style]').waitFor();
    const { dot, shown, isSmooth } = await page.locator('canvas').evaluate((canvas) => ({
      dot: canvas.width / 128,
      shown: canvas.getBoundingClientRect().width,
      isSmooth: getComputedStyle(canvas).imageRendering === 'auto',
    }));
    expect(shown).toBeGreaterThan(340);
    expect([dot % 1, isSmooth]).toEqual([0, Math.abs(shown * ratio - dot * 128) > 0.1]);
  });

  it('targets suit a finger, labels can be read, and a notice covers nothing', async () => {
    const page = await open('#/daily', PHONE);
    await withPlayer(page, (player) => player.notify('A long notice. '.repeat(12)));
    const [handheld, notice] = [
      await page.locator('.handheld').boundingBox(),
      await page.getByRole('alert').boundingBox(),
    ];
    expect(notice.y).toBeGreaterThanOrEqual(handheld.y + handheld.height);
    const small = await page.locator('a, button:not(.pad *), select, .field, .strip').evaluateAll((all) =>
      all.flatMap((each) => {
        const { width, height } = each.getBoundingClientRect();
        const isSmall = !each.matches('.strip') && Math.min(width, height) < 44;
        return width > 0 && (isSmall || Number.parseFloat(getComputedStyle(each).fontSize) < 12)
          ? each.textContent
          : [];
      }),
    );
    expect(small).toEqual([]);
  });

  it('Console Snake speaks of touch, and of keys on a desktop', async () => {
    const startLine = async (device) =>
      withPlayer(await open('#/console-snake', device), (player) => player.session.announcement());
    expect(await startLine(PHONE)).toContain('Tap to start');
    expect(await startLine()).not.toContain('Tap');
  });
});

it("the launcher fetches its games for a demo, from the address and from the card's button", async () => {
  const page = await open('#/?demo');
  const demoOfGame = () =>
    page.waitForFunction(() => {
      const { driver, session } = document.querySelector('.player').player;
      return driver === 'bot' && session.definition.bot && session.definition.id !== 'arcade';
    });
  await demoOfGame();
  await page.getByRole('link', { name: 'Arcade' }).click();
  await page.reload();
  await page.getByRole('button', { name: 'Watch the bot' }).click();
  await demoOfGame();
});
