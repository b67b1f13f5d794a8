// The editor loses no work.
import { describe, expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { generateLevels } from '../../src/games/maze/design/generator.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { PHONE, useBrowser } from '../support/browser.ts';
import {
  captions,
  chooseFiles,
  drag,
  noticeSaying,
  press,
  storedPack,
  storedText,
  verdict,
  wallCount,
} from './editor.ts';

const open = useBrowser();

describe('the work', () => {
  it('survives a reload, and follows another tab', async () => {
    const page = await open('#/editor');
    for (const name of ['Add built-in', 'Add blank']) await press(page, name);
    await drag(page, [
      [64, 0],
      [64, 63],
    ]);
    await page.reload();
    expect([await verdict(page), await captions(page)]).toEqual([expect.stringMatching(/^Cannot/), ['1 Slalom', '2!']]);
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await tab.getByLabel('Name').fill('Wall');
    await page.getByRole('option', { name: '2 Wall' }).waitFor();
    await press(page, 'Add blank');
    expect((await storedPack(page)).map(({ name }) => name)).toEqual(['Slalom', 'Wall', '']);
  });

  it("of another tab outlives this one's Undo", async () => {
    const page = await open('#/editor');
    await press(page, 'Add built-in');
    await page.getByLabel('Name').fill('Mine');
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await press(tab, 'Add blank');
    await tab.getByLabel('Name').fill('Theirs');
    await page.getByRole('option', { name: '2 Theirs' }).waitFor();
    await press(page, 'Undo');
    expect(await captions(page)).toEqual(['1 Slalom', '2 Theirs']);
    await tab.getByRole('option', { name: '1 Slalom' }).waitFor();
    expect(await tab.getByLabel('Name').inputValue()).toBe('Theirs');
  });

  it.each([
    ['{"format":"oledcade-draft","version":1,"sel', 'cut short'],
    ['{"format":"oledcade-draft","version":2}', 'newer oledcade'],
    ['{"format":"oledcade-draft","version":1,"selected":0,"levels":"oledcade maze 1\\nlevel"}', '0 rows'],
  ])('is set aside when it is %s', async (text, reason) => {
    const page = await open('#/snake');
    await page.evaluate((damaged) => localStorage.setItem('oledcade:editor', damaged), text);
    await page.getByRole('link', { name: 'Editor' }).click();
    await noticeSaying(page, reason);
    await press(page, 'Add built-in');
    const stored = await page.evaluate(() => Object.entries(localStorage));
    expect(stored).toContainEqual([expect.stringMatching(/^oledcade:editor:damaged:\d+$/), text]);
    expect(await storedPack(page)).toHaveLength(1);
  });

  it('is said to be damaged in Russian on a Russian page', async () => {
    const page = await open('#/snake?lang=ru');
    await page.evaluate(() => localStorage.setItem('oledcade:editor', '{"format":"oledcade-draft","version":1,"sel'));
    await page.getByRole('link', { name: 'Редактор' }).click();
    await noticeSaying(page, 'Черновик обрезан');
  });

  it('is not stored at each stroke of a long pack, but before a reload', async () => {
    const page = await open('#/editor');
    await page.getByLabel('Drawing board').waitFor();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const [level] = generateLevels({ seed: 1 });
    await chooseFiles(page, { 'long.maze': writeMaze(Array(201).fill(level)) });
    await noticeSaying(page, '201');
    await page.clock.runFor(1000);
    await drag(page, [
      [60, 1],
      [60, 62],
      [70, 62],
    ]);
    expect(wallCount((await storedPack(page))[0])).toBe(wallCount(level));
    await page.reload();
    expect(wallCount((await storedPack(page))[0])).toBeGreaterThan(wallCount(level));
  });

  it('lasts for the visit, with a warning, when storage is full', async () => {
    const before = () => {
      Storage.prototype.setItem = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    };
    const page = await open('#/editor', { before });
    await press(page, 'Add built-in');
    await noticeSaying(page, 'blocked or full');
    for (const name of ['Dino', 'Editor']) await page.getByRole('link', { name }).click();
    await noticeSaying(page, 'blocked or full');
    expect([await captions(page), await storedText(page)]).toEqual([['1 Slalom'], null]);
  });
});

describe.each([
  ['a desktop', {}],
  ['a phone', { ...PHONE, viewport: { width: 390, height: 720 } }],
])('deleting on %s', (_, device) => {
  async function openWithFive() {
    const page = await open('#/editor', device);
    await page.getByLabel('Built-in level').selectOption('All five');
    await press(page, 'Add built-in');
    return page;
  }

  it('is undone after another language, another page or a reload, and brought back in a new tab', async () => {
    const page = await openWithFive();
    const click = (role, ...names) => names.map((name) => () => page.getByRole(role, { name, exact: true }).click());
    for (const detour of [
      click('button', 'Русский', 'English'),
      click('link', 'Dino', 'Editor'),
      [() => page.reload()],
    ]) {
      await press(page, 'Delete all');
      for (const go of detour) await go();
      expect(await captions(page)).not.toHaveLength(5);
      await press(page, 'Undo');
      expect(await storedPack(page)).toEqual(BUILT_IN_LEVELS);
    }
    await press(page, 'Delete all');
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await page.close();
    await press(tab, 'Bring back: Levels: 5');
    expect(await storedPack(tab)).toEqual(BUILT_IN_LEVELS);
  });

  it('takes one level for a double click or a held key, and its notice goes with Undo', async () => {
    const page = await openWithFive();
    await page.getByRole('button', { name: 'Delete', exact: true }).dblclick();
    expect(await captions(page)).toHaveLength(4);
    for (const _ of [1, 2, 3]) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await captions(page)).toHaveLength(3);
    await noticeSaying(page, 'Deleted');
    await press(page, 'Undo');
    expect(await page.getByRole('alert').getByText('Deleted').count()).toBe(0);
  });

  it('shows a notice that covers no control and moves no button', async () => {
    const page = await openWithFive();
    const button = page.getByRole('button', { name: 'Delete', exact: true });
    await button.evaluate((element) => element.scrollIntoView({ block: 'end' }));
    const before = await button.boundingBox();
    await button.click();
    expect(await button.boundingBox()).toEqual(before);
    const covered = await page
      .getByRole('alert')
      .filter({ hasText: 'Deleted' })
      .evaluate((notice) => {
        const { left, right, top, bottom } = notice.getBoundingClientRect();
        const isUnder = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
        const controls = [...document.querySelectorAll('main :is(button:not([role]), input, select)')];
        const under = controls.filter(
          (control) => !notice.contains(control) && isUnder(control.getBoundingClientRect()),
        );
        return under.map((control) => control.textContent);
      });
    expect(covered).toEqual([]);
  });
});
