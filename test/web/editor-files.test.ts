import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { MAX_FILE_BYTES } from '../../src/games/maze/formats/level.ts';
import { encodeLink } from '../../src/games/maze/formats/link.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { readPicture, writePicture } from '../../src/games/maze/formats/png-format.ts';
import { readLevels, writeLevels } from '../../src/games/maze/formats/text-formats.ts';
import { PHONE, useBrowser } from '../support/browser.ts';
import {
  captions,
  chooseFiles,
  drop,
  noticeSaying,
  packInPlay,
  paste,
  press,
  shareLink,
  storedPack,
  storedText,
} from './editor.ts';

const open = useBrowser();

const [FIRST, SECOND] = BUILT_IN_LEVELS;
const nameless = (pack) => pack.map((level) => ({ ...level, name: '' }));
const countReaches = (page, count) =>
  page
    .getByRole('listbox')
    .getByRole('option')
    .nth(count - 1)
    .waitFor();

function pngOf(pack) {
  const { width, height, data } = writePicture(pack);
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(data) }));
}

async function openEditor(options = {}) {
  const page = await open('#/editor', options);
  await page.getByLabel('Drawing board').waitFor();
  return page;
}

async function exported(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

describe('importing', () => {
  it('takes every format by file, drop, paste and field', async () => {
    const page = await openEditor({ permissions: ['clipboard-read', 'clipboard-write'] });
    const windows1251 = Buffer.from([0x2f, 0x2f, 0xd3, 0xf0, 0x20, 0x7b, 0x31, 0x0a]);
    await chooseFiles(page, {
      'saved.txt': `\ufeffMy levels\r\n${writeMaze([FIRST]).replaceAll('\n', ' \r\n')}`,
      'two.png': pngOf([FIRST, SECOND]),
      'lesson.ino': Buffer.concat([windows1251, Buffer.from(writeLevels([SECOND], 'sketch'))]),
    });
    await countReaches(page, 4);
    await drop(page, '.board', writeLevels([FIRST], 'json'));
    await countReaches(page, 5);
    await paste(page, writeMaze([SECOND]));
    await countReaches(page, 6);
    await page.getByLabel('Paste levels').focus();
    await paste(page, `${page.url().split('#')[0]}#/shared?pack=${await encodeLink([FIRST])}\n`);
    await press(page, 'Import text');
    await countReaches(page, 7);
    expect(await storedPack(page)).toEqual([FIRST, ...nameless([FIRST, SECOND, SECOND, FIRST]), SECOND, FIRST]);
  });

  it('reads a picture of many strips', async () => {
    const page = await openEditor();
    const pack = nameless(Array.from({ length: 70 }, (_, index) => BUILT_IN_LEVELS[index % 5]));
    await chooseFiles(page, { 'tall.png': pngOf(pack) });
    await countReaches(page, 70);
    expect(JSON.parse(await storedText(page)).levels).toBe(writeMaze(pack));
  });

  it('says why a file is refused, and leaves the work as it was', async () => {
    const page = await openEditor();
    await press(page, 'Add built-in');
    const before = await storedText(page);
    const picture = pngOf(BUILT_IN_LEVELS);
    const vast = Buffer.from(picture);
    vast.writeUInt32BE(64_000, 16);
    vast.writeUInt32BE(32_000, 20);
    const refusals = [
      [
        { 'good.maze': writeMaze([FIRST]), 'short.maze': writeMaze([SECOND]).slice(0, -65) },
        /short.maze: Level 1, line 3: there are 31 rows/,
      ],
      [{ 'large.maze': Buffer.alloc(MAX_FILE_BYTES + 1) }, /the limit is 8 MB/],
      [{ 'vast.png': vast }, /64000x32000, and the limit/],
      [{ 'cut.png': picture.subarray(0, picture.length - 200) }, /cut short or damaged/],
      [{ 'photo.jpg': Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10]) }, /neither a PNG nor UTF-8/],
      [{ 'empty.maze': '' }, /the text is empty/],
    ];
    for (const [files, reason] of refusals) {
      await chooseFiles(page, files);
      await noticeSaying(page, reason);
      expect([await storedText(page), await captions(page)]).toEqual([before, ['1 Slalom']]);
    }
  });
});

it('exports every format', async () => {
  const page = await openEditor();
  await page.getByLabel('Built-in level').selectOption('All five');
  await press(page, 'Add built-in');
  for (const label of ['JSON', 'Arduino']) {
    expect(readLevels(String((await exported(page, label)).bytes))).toEqual(nameless(BUILT_IN_LEVELS));
  }
  expect(readPicture(PNG.sync.read((await exported(page, 'PNG')).bytes))).toEqual(nameless(BUILT_IN_LEVELS));
  const { bytes } = await exported(page, '.maze');
  expect(readLevels(String(bytes))).toEqual(BUILT_IN_LEVELS);
});

describe('a share link', () => {
  it('leaves the work alone when it is played, and joins it once when it is edited', async () => {
    const page = await openEditor();
    await press(page, 'Add built-in');
    await page.goto(page.url().replace('editor', `shared?pack=${await encodeLink([SECOND])}`));
    await page.locator('.player').waitFor();
    expect(await storedPack(page)).toEqual([FIRST]);
    await page.getByRole('link', { name: 'Edit a copy' }).click();
    await countReaches(page, 2);
    await page.reload();
    await countReaches(page, 2);
    await page.goBack();
    await page.getByRole('link', { name: 'Edit a copy' }).click();
    await noticeSaying(page, 'Already in your work: 1');
    expect(await storedPack(page)).toEqual([FIRST, SECOND]);
  });

  it('opens from a message, wrapped and without its scheme, and a damaged one is refused in Russian', async () => {
    const page = await open('#/editor?lang=ru', PHONE);
    const link = `example.org/#/shared?pack=${await encodeLink([FIRST])}`;
    const importText = async (text) => {
      await page.locator('textarea').fill(text);
      await press(page, 'Из текста');
    };
    await importText(link.slice(0, -9));
    await noticeSaying(page, 'Ничего не добавлено. Ссылка обрезана');
    await importText(`Try mine (${link.replace(/.{60}/g, '$&\n')}). Good luck`);
    await noticeSaying(page, 'Добавлено уровней: 1');
    expect(await storedPack(page)).toEqual([FIRST]);
  });

  it('with a level that cannot be won warns its maker, names it to its visitor and plays the rest', async () => {
    const page = await openEditor();
    const stuck = { ...SECOND, name: 'Stuck', ball: { x: 0, y: 0 } };
    await chooseFiles(page, { 'stuck.maze': writeMaze([FIRST, stuck, SECOND]) });
    await countReaches(page, 3);
    const link = await shareLink(page);
    await noticeSaying(page, 'Level 2: cannot be won');
    const friend = await open(link);
    await noticeSaying(friend, 'Level 2 "Stuck": cannot be won: the ball starts in a wall');
    expect(await packInPlay(friend)).toEqual([FIRST, SECOND]);
    await friend.getByRole('link', { name: 'Edit a copy' }).click();
    await countReaches(friend, 3);

    await friend.goto(link.replace(/pack=.*/, `pack=${await encodeLink([stuck])}`));
    await noticeSaying(friend, 'Level 1 "Stuck": cannot be won');
    expect([await friend.locator('.player').count(), await friend.getByText('Edit a copy').count()]).toEqual([0, 1]);
  });

  it.each(['shared', 'editor'])('that is cut short is refused at #/%s', async (name) => {
    const page = await open(`#/${name}?pack=${(await encodeLink([FIRST])).slice(0, -9)}`);
    await noticeSaying(page, 'cut short or damaged');
    expect(await storedText(page)).toBeNull();
  });
});

it('keeps names as text, in the list, in messages and behind a link', async () => {
  const name = '<img src=x onerror=alert(1)>"\'&amp;</h2><script>WWWWWWWWWWWW';
  const page = await openEditor(PHONE);
  await chooseFiles(page, { [`${name.replace('/', '')}.maze`]: '' });
  await noticeSaying(page, '<img src=x');
  await chooseFiles(page, { 'named.maze': writeMaze([{ ...FIRST, name }]) });
  await noticeSaying(page, 'Levels added: 1');
  expect([await captions(page), await page.getByLabel('Name').inputValue()]).toEqual([[`1 ${name}`], name]);
  const friend = await open(await shareLink(page), PHONE);
  expect(await friend.locator('.pack-bar h2').textContent()).toBe(name);
  for (const shown of [page, friend]) {
    expect(await shown.locator('main :is(img, script)').count()).toBe(0);
    expect(await shown.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
