import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { step, useBrowser, withPlayer } from '../support/browser.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { type Additions, gameText } from './dev-game.ts';
import { devPages, field, placeOf, SOON, seek, textOf } from './dev-page.ts';
import { useDevServer } from './dev-server.ts';

const dev = useDevServer();
const open = useBrowser();
const { load, openFrozen } = devPages(dev, open);

test('a save, by rename or in place, runs the new code up to the same tick', async () => {
  const page = await openFrozen();
  await step(page, 20);
  await load(page, { update: 'this.x += 2;' });
  await field(page, 'x').toEqual(['50']);
  writeFileSync(dev.file, gameText({ update: 'this.x += 3;' }));
  await field(page, 'x').toEqual(['70']);

  await page.getByRole('switch', { name: 'Keep my place' }).uncheck();
  await step(page, 3000);
  await load(page);
  expect(await withPlayer(page, (player) => player.session.ticks < 3000 && !player.isPaused)).toBe(true);
});

test('console.log shows by tick, as text, and not twice after a reload', async () => {
  const update = (word) => `if (this.ticks % 2 === 0) console.log('<b>${word}', this.ticks, this.lanes);`;
  const page = await openFrozen({ update: update('at') });
  await step(page, 4);
  await textOf(page, '.log').toEqual(['2\t<b>at 2 (3) 3 1 2\n4\t<b>at 4 (3) 3 1 2']);
  await load(page, { update: update('now') });
  await textOf(page, '.log').toEqual(['2\t<b>now 2 (3) 3 1 2\n4\t<b>now 4 (3) 3 1 2']);
});

test('games in ordinary TypeScript play, and so does one that no board can take', async () => {
  const page = await openFrozen();
  const folder = new URL('../fixtures/natural/', import.meta.url);
  for (const name of readdirSync(folder)) {
    dev.save(
      readFileSync(new URL(name, folder), 'utf8').replace(/title: '.*?', (?=save|create)/, `title: '${name}', `),
    );
    await expect.poll(() => page.title(), SOON).toBe(`${name} · oledcade dev`);
    const before = await withPlayer(page, (player) => player.session.ticks);
    await step(page, 60);
    expect(await withPlayer(page, (player) => player.session.ticks)).toBe(before + 60);
  }
  await load(page, { update: 'this.x = Date.now() > 0 ? 7 : 0;' });
  await textOf(page, '.problems h2').toEqual(['Will not run on a board']);
  await step(page, 1);
  await field(page, 'x').toEqual(['7']);
});

test('a missing picture is awaited, and then watched', async () => {
  const picture = (width: number) =>
    PNG.sync.write(Object.assign(new PNG({ width, height: 1 }), { data: Buffer.alloc(width * 4, 255).fill(0, 0, 3) }));
  const page = await openFrozen();
  const text = gameText({ top: "import ship from './art/ship.png';", fields: 'width = ship.width;' });
  dev.save(text);
  await textOf(page, '.place').toEqual(placeOf(text, 'ship.png'));
  dev.save('no picture', 'art/ship.png');
  await textOf(page, '.what').toEqual([expect.stringContaining('PNG')]);
  dev.save(picture(3), 'art/ship.png');
  await field(page, 'width').toEqual(['3']);
  dev.save(picture(5), 'art/ship.png');
  await field(page, 'width').toEqual(['5']);
});

test('the last good game runs on through every kind of bad save, whose source stays text', async () => {
  const page = await openFrozen();
  await page.getByRole('button', { name: 'Run' }).click();
  const saves: [Additions, string, RegExp][] = [
    [{ update: "this.x = '<img src=x>';" }, '<img', /not assignable/],
    [{ draw: 'screen.pixel(1 2);' }, '1 2', /expected/],
    [{ top: "export const BAD = sprite('#?');" }, 'BAD', /has "\?"/],
    [{ fields: 'bad = new Uint8Array(-1);' }, 'bad =', /length/],
  ];
  for (const [code, at, problem] of saves) {
    const text = gameText(code);
    dev.save(text);
    await textOf(page, '.place').toEqual(placeOf(text, at));
    await textOf(page, '.problem pre').toEqual([Object.values(code)[0]]);
    await textOf(page, '.what').toEqual([expect.stringMatching(problem)]);
  }
  dev.save('export const game = 1;');
  await textOf(page, '.problem').toEqual([expect.stringContaining('export default defineGame')]);
  rmSync(dev.file);
  await textOf(page, '.what').toEqual([expect.stringContaining('no such file')]);

  const ticks = () => withPlayer(page, (player) => player.session.ticks);
  await expect.poll(ticks, SOON).toBeGreaterThan(await ticks());
  await load(page);
  await textOf(page, '.status').toEqual(['No problems']);
});

test('a fault stops the game at its line, can be rewound, and goes with the fix', async () => {
  const page = await openFrozen();
  const text = await load(page, { fields: 'fuel: u8 = 30;', update: 'this.fuel--;' });
  await page.keyboard.press('f');
  await textOf(page, '.problems h2').toEqual(['Stopped at tick 31']);
  await textOf(page, '.place').toEqual(placeOf(text, 'this.fuel--'));
  await textOf(page, '.what').toEqual([expect.stringMatching(/holds 0 to 255, and this gives it -1/)]);

  await page.keyboard.press(',');
  await field(page, 'fuel').toEqual(['0']);
  await textOf(page, '.problem').toEqual([]);
  await page.keyboard.press('.');
  await textOf(page, '.problems h2').toEqual(['Stopped at tick 31']);

  await load(page, { fields: 'fuel: u8 = 30;', update: 'if (this.fuel > 0) this.fuel--;' });
  await expect.poll(() => withPlayer(page, (player) => player.session.ticks), SOON).toBeGreaterThan(31);
  await textOf(page, '.problem').toEqual([]);
});

test('a rewind keeps the input, and the fields unfold', async () => {
  const page = await openFrozen();
  await page.keyboard.down('ArrowRight');
  await step(page, 70);
  await page.keyboard.up('ArrowRight');
  await page.getByRole('button', { name: 'Back 1 s' }).click();
  await field(page, 'x').toEqual(['20']);
  await page.getByRole('button', { name: 'Step' }).click();
  await field(page, 'x').toEqual(['21']);
  await textOf(page, '.tick').toEqual(['tick 11 of 70']);
  await seek(page, 70);
  await field(page, 'x').toEqual(['80']);
  await page.getByRole('button', { name: 'Step' }).click();
  await field(page, 'ticks').toEqual(['71']);
  await field(page, 'x').toEqual(['80']);

  await page.locator('[data-field="lanes"] > summary').click();
  await textOf(page, '[data-field="lanes"] .fields .value').toEqual(['3', '1', '2']);
});

test('a rewind begins the top level anew, and an endless loop in set-up is stopped at its line', async () => {
  const page = await openFrozen();
  await load(page, { top: 'let steps = 0;', update: 'this.x = ++steps;' });
  await step(page, 20);
  await page.keyboard.press(',');
  await field(page, 'x').toEqual(['19']);

  const text = gameText({ top: 'while (BALL.width > 0);' });
  dev.save(text);
  await textOf(page, '.place').toEqual(placeOf(text, 'while'));
  await textOf(page, '.what').toEqual([expect.stringContaining('This loop does not end')]);
});

test('a Map and a Set show their contents, and unfold', async () => {
  const page = await openFrozen();
  const scores = "scores = new Map<unknown, number>([['a', 1], [2, 3], [this.lanes, 4], [[], 5]]);";
  await load(page, { fields: `${scores} seen = new Set([7, 8]); view = new DataView(new ArrayBuffer(1));` });
  await field(page, 'scores').toEqual(['Map (4) "a": 1, 2: 3, #2: {…}, #3: {…}']);
  await field(page, 'seen').toEqual(['Set (2) 7 8']);
  await field(page, 'view').toEqual(['{}']);
  await page.locator('[data-field="scores"] > summary').click();
  await field(page, '#2').toEqual(['key: […], value: 4']);
});

test('a file that is not UTF-8 is named at its lost letters', async () => {
  const page = await openFrozen();
  const text = gameText({ top: '// café' });
  dev.save(Buffer.from(text, 'latin1'));
  await textOf(page, '.problems h2').toEqual(['Misread']);
  await textOf(page, '.place').toEqual(placeOf(text, 'café'));
});

test('the meter follows the memory and the bus', async () => {
  const page = await openFrozen();
  await load(page, {
    fields: 'readonly seen = new Uint8Array(100);',
    update: 'this.seen[this.ticks % 100] += this.seen[this.x % 100] + 1; context.score = this.seen[7];',
    draw: "screen.number(this.seen[5], 0, 0); screen.fillRect(0, 0, 128, 64, this.ticks === 9 ? 'white' : 'black');",
  });
  await textOf(page, '.status').toEqual(['No problems']);
  await textOf(page, '.gauges .gauge').toEqual([
    expect.stringMatching(/^Game.*10\d /),
    expect.stringMatching(/^RAM.* of 2,048 B$/),
    expect.stringMatching(/^Stack\d+ B$/),
    expect.stringMatching(/^Flash.* of 32,256 B$/),
  ]);
  await textOf(page, '.frame-time .gauge').toEqual([expect.stringMatching(/^Mean frame\d+\.\d ms$/)]);
  await textOf(page, '.frame-time .hint').toContainEqual(
    expect.stringMatching(/^CPU .* ms, bus .* ms\. Worst frame: /),
  );
  await step(page, 9);
  // Each of 8 pages is two transfers, each with an address and a control byte, and has 3 commands of 2 bytes and 128 of pixels.
  // The first needs only one command, as the number's last change left the panel there.
  await textOf(page, '.bus .figure').toEqual(['24.8 ms, 1,100 B']);
});

test('the meter shows the peak heap, and a gauge that is past its limit', async () => {
  const page = await openFrozen({
    fields: 'trail: number[] = [];',
    draw: 'screen.number(this.trail[0] ?? 0, 0, 9);',
    update: 'this.trail = [this.x, ...this.trail].slice(0, 9);',
  });
  await textOf(page, '.gauges .gauge').toContainEqual(expect.stringMatching(/^Heap\d+ of 1,\d+ B$/));
  await textOf(page, '.gauges .hint').toEqual([expect.stringMatching(/^Most of the heap: \S*game\.ts:\d+ \(\d+ B\)/)]);
  await load(page, {
    fields: 'readonly seen = new Uint8Array(1900);',
    update: 'this.x = ++this.seen[this.ticks] & 63;',
  });
  await textOf(page, '.gauges .gauge.over').toEqual([expect.stringMatching(/^RAM2,\d+ of 2,048 B$/)]);
});

test('the server answers to no name but the local ones', async () => {
  const request = get(dev.url, { headers: { host: 'games.example' } });
  const [response] = await once(request, 'response');
  expect(response.resume().statusCode).toBe(403);
});

test('a busy port and a folder without a game are refused in a line', () => {
  const busy = oledcade(scratchFolder(), 'dev', dev.file, '--port', new URL(dev.url).port);
  expect([busy.status, busy.stderr]).toEqual([1, expect.stringMatching(/^oledcade: Port \d+ is busy.*\n$/)]);
  expect(oledcade(scratchFolder(), 'dev').stderr).toMatch(/^oledcade: \.: this folder has no .*\n$/);
});
