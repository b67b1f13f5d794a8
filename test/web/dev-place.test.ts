// What `dev` keeps through saves, faults, rewinds and a new server: the tick, the clock and who is playing.
import { expect, test } from 'vitest';
import { step, useBrowser, withPlayer } from '../support/browser.ts';
import { devPages, field, placeOf, SOON, seek, textOf } from './dev-page.ts';
import { useDevServer } from './dev-server.ts';

const dev = useDevServer();
const { load, openFrozen } = devPages(dev, useBrowser());

const stateOf = (page) => withPlayer(page, ({ driver, isPaused, log }) => ({ driver, isPaused, tick: log.ticks }));
const botThatHolds = (button) => ({ described: `bot: () => () => ({ buttons: ['${button}'] })` });
const AT_TICK_5 = 'this.lanes[this.ticks === 5 ? 3 : 0]';

test('a frozen tick outlasts a fault before it, in update or in draw', async () => {
  const page = await openFrozen();
  await step(page, 250);
  await seek(page, 200);
  for (const code of [{ update: `this.x = ${AT_TICK_5};` }, { draw: `screen.pixel(${AT_TICK_5}, 0);` }]) {
    const text = await load(page, code);
    await textOf(page, '.problems h2').toContain('Stopped at tick 5');
    await textOf(page, '.problems .card:first-child .place').toEqual(placeOf(text, AT_TICK_5));
  }
  await load(page);
  await textOf(page, '.tick').toEqual(['tick 200 of 250']);
  expect(await stateOf(page)).toEqual({ driver: 'person', isPaused: true, tick: 200 });
});

test('a fault that was stepped into stays frozen when mended, and the slider cannot jump one', async () => {
  const faulty = { draw: `screen.pixel(${AT_TICK_5}, 0);` };
  const page = await openFrozen(faulty);
  await step(page, 9);
  await textOf(page, '.problems h2').toContain('Stopped at tick 5');
  await load(page);
  expect(await stateOf(page)).toEqual({ driver: 'person', isPaused: true, tick: 5 });

  await step(page, 245);
  await seek(page, 2);
  await load(page, faulty);
  await seek(page, 250);
  await textOf(page, '.tick').toEqual(['tick 5 of 250']);
});

test('a fault in start on Restart is shown until it is mended', async () => {
  const start = (fault) => `start() { if ((globalThis as { isUnlucky?: boolean }).isUnlucky) ${fault}; }`;
  const page = await openFrozen();
  const text = await load(page, { fields: start('this.ticks--') });
  await page.evaluate(() => Object.assign(globalThis, { isUnlucky: true }));
  await page.keyboard.press('r');
  await textOf(page, '.problems h2').toContain('Stopped at the start');
  await textOf(page, '.problems .card:first-child .place').toEqual(placeOf(text, 'isUnlucky'));
  await load(page, { fields: start('this.x = 77') });
  await field(page, 'x').toEqual(['77']);
  await textOf(page, '.problems h2').not.toContain('Stopped at the start');
  expect(await stateOf(page)).toMatchObject({ isPaused: false });
});

test('the bot comes and goes with saves, and plays on through them and through rewinds', async () => {
  const page = await openFrozen();
  const watch = page.getByRole('button', { name: 'Watch the bot' });
  await load(page, botThatHolds('right'));
  await watch.click();
  await withPlayer(page, (player) => player.pause());
  await step(page, 30);
  await seek(page, 20);
  await step(page, 5);
  await field(page, 'x').toEqual(['35']);

  await load(page, botThatHolds('left'));
  await field(page, 'x').toEqual(['10']);
  expect(await stateOf(page)).toEqual({ driver: 'bot', isPaused: true, tick: 25 });

  await load(page);
  await expect.poll(() => page.getByText('no bot any more').count(), SOON).toBe(1);
  expect([await watch.count(), await page.locator('.panel').count()]).toEqual([0, 1]);
  expect(await stateOf(page)).toEqual({ driver: 'person', isPaused: true, tick: 25 });
});

test('a replay plays on through saves and rewinds', async () => {
  const games = [{ id: 'walker', options: {}, save: {} }];
  const settings = { seed: 9, language: 'en', rows: 64, ticks: 90_000, input: '50,8 89950' };
  const buffer = Buffer.from(JSON.stringify({ format: 'oledcade-replay', version: 1, games, ...settings }));
  const page = await openFrozen();
  await page.locator('input[type=file]').setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer });
  await expect.poll(() => stateOf(page), SOON).toMatchObject({ driver: 'replay' });
  await seek(page, 20);
  await load(page, { update: 'if (this.ticks === 1) this.x = 0;' });
  await step(page, 40);
  await field(page, 'x').toEqual(['49']);
  await textOf(page, '.tick').toEqual(['tick 60 of 90000']);
  expect(await withPlayer(page, ({ driver, session }) => [driver, session.setup.seed])).toEqual(['replay', 9]);
});

test('a restarted server brings its seed and its language, and the place stays', async () => {
  const page = await openFrozen();
  const setup = () => withPlayer(page, ({ session: { setup } }) => [setup.seed, setup.language]);
  await step(page, 12);
  await dev.restart('--seed', '42', '--lang', 'ru');
  await expect.poll(setup, SOON).toEqual([42, 'ru']);
  expect(await stateOf(page)).toEqual({ driver: 'person', isPaused: true, tick: 12 });
  await page.keyboard.press('r');
  expect(await setup()).toEqual([42, 'ru']);
});
