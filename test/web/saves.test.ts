import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LIBRARY } from '../../src/games/index.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { InputLog } from '../../src/runtime/input-log.ts';
import { formatReplay, parseReplay } from '../../src/runtime/replay.ts';
import { formatSave, parseSave } from '../../src/runtime/save-data.ts';
import { Session } from '../../src/runtime/session.ts';
import { freeze, step, useBrowser, withPlayer } from '../support/browser.ts';
import { shownPixels } from './picture.ts';

const open = useBrowser();
const KEY = 'oledcade:save:maze';

const storedText = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const store = (page, text) => page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);

/** Makes the open game save a number, as it does on reaching a level. */
function reach(page, field, level) {
  return withPlayer(
    page,
    (player, [name, value]) => {
      player.session.context.save.put(player.session.definition.save[name], value);
      player.step();
    },
    [field, level],
  );
}

const savedAtStart = (page) => withPlayer(page, (player) => player.session.setup.games[0].save);

describe('saves', () => {
  it('keep the best of two tabs', async () => {
    const first = await open('#/maze');
    const second = await first.context().newPage();
    await second.goto(first.url());
    await reach(first, 'classicReached', 4);
    await reach(second, 'classicReached', 2);
    await reach(second, 'marbleReached', 3);
    const best = { classicReached: [4], marbleReached: [3] };
    await expect.poll(async () => parseSave(await storedText(first)), { timeout: 60_000 }).toMatchObject(best);
    // As when both tabs write in the same instant.
    await store(second, formatSave({ classicReached: [1], marbleReached: [3] }));
    await expect.poll(async () => parseSave(await storedText(second)), { timeout: 60_000 }).toMatchObject(best);
    await second.reload();
    expect(await savedAtStart(second)).toMatchObject(best);
  });

  it('are set aside with a message when damaged, and the game goes on', async () => {
    const page = await open('#/snake');
    const damaged = formatSave({ classicReached: [3] }).slice(0, -9);
    await store(page, damaged);
    await page.getByRole('link', { name: 'Maze' }).click();
    await page.getByText(/set aside: This save is cut short/).waitFor();
    await reach(page, 'classicReached', 1);
    expect(parseSave(await storedText(page)).classicReached).toEqual([1]);
    expect(await page.evaluate(() => Object.values(localStorage))).toContain(damaged);
  });

  it('last for the visit, with a message, where storage is blocked', async () => {
    const before = () =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    const page = await open('#/maze', { before });
    await reach(page, 'classicReached', 2);
    await page.getByText(/refuses to store saves/).waitFor();
    await freeze(page);
    expect(await savedAtStart(page)).toMatchObject({ classicReached: [2] });
  });

  it('are left alone by the demo, which a key ends', async () => {
    const page = await open('#/maze?demo');
    await withPlayer(page, (player) => player.step(4000));
    expect(await withPlayer(page, (player) => player.session.context.score)).toBeGreaterThan(0);
    expect([await page.locator('.badge').textContent(), await storedText(page)]).toEqual(['Demo', null]);
    await page.keyboard.press('Space');
    expect(await page.locator('.badge').textContent()).toBe('');
  });
});

describe('replays', () => {
  const choose = (page, text) =>
    page.locator('[type=file]').setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });

  function botReplay(id, ticks) {
    const session = new Session({ games: [{ definition: LIBRARY.games.find((game) => game.id === id) }], seed: 9 });
    const input = new InputLog();
    const frames = [];
    while (session.ticks < ticks) {
      const frame = session.botInput();
      input.add(frame);
      session.tick(frame);
      frames.push(frameToText(session.draw()));
    }
    return { text: formatReplay({ setup: session.setup, input }), frames };
  }

  it('from the browser show the same frames in Node', async () => {
    const page = await open('#/snake');
    await freeze(page);
    const shown = new Map();
    for (const key of ['ArrowDown', 'Space', 'ArrowUp', 'Space', 'ArrowDown', 'p', 'p', 'ArrowLeft']) {
      await page.keyboard.press(key);
      await step(page, 20);
      shown.set((shown.size + 1) * 20, await shownPixels(page));
    }
    const downloading = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save replay' }).click();
    const { setup, input } = parseReplay(readFileSync(await (await downloading).path(), 'utf8'), LIBRARY);
    const session = new Session(setup);
    const drawn = new Map();
    for (const frame of input) {
      session.tick(frame);
      if (session.ticks % 20 === 0) drawn.set(session.ticks, frameToText(session.draw()));
    }
    expect(drawn).toEqual(shown);
    expect(session.definition.id).toBe('snake');
  });

  it('from Node show the same frames in the browser, and change no save', async () => {
    const page = await open('#/console-snake');
    for (const id of ['maze', 'snake', 'dino']) {
      const { text, frames } = botReplay(id, 1500);
      await choose(page, text);
      await page.getByRole('application', { name: new RegExp(`: ${id}`, 'i') }).waitFor();
      await withPlayer(page, (player) => player.pause());
      for (let look = 0; look < 3; look++) {
        await withPlayer(page, (player) => player.step(600));
        const ticks = await withPlayer(page, (player) => player.session.ticks);
        expect(await shownPixels(page)).toBe(frames[ticks - 1]);
      }
      expect(await page.getByRole('alert').textContent()).toMatch(/replay is over/);
    }
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  it('that cannot be played get a message, and the game goes on', async () => {
    const page = await open('#/snake');
    const { text } = botReplay('snake', 10);
    const seed = () => withPlayer(page, (player) => player.session.setup.seed);
    const before = await seed();
    for (const [content, message] of [
      [text.slice(0, -20), 'cut short'],
      ['GIF89a', 'not an oledcade replay'],
      [text.replace('"version":1', '"version":9'), 'newer oledcade'],
      [text.replace('"snake"', '"<img src=x>"'), '"<img src=x>"'],
    ]) {
      await choose(page, content);
      await page.getByRole('alert').getByText(message).waitFor();
    }
    await page.locator('[type=file]').evaluate((picker) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(Array(65).fill(new Blob([new Uint8Array(2 ** 20)])), 'large.json'));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event('change'));
    });
    await page.getByText('the limit is 64 MB').waitFor();
    expect([await seed(), await page.locator('img').count()]).toEqual([before, 0]);
  });
});
