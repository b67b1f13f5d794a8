import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { STEPS } from '../../../src/web/studio/guide/steps.ts';
import { PHONE, useBrowser } from '../../support/browser.ts';
import {
  addressOf,
  code,
  fieldIs,
  gameWith,
  LAPTOP,
  press,
  problems,
  shown,
  stage,
  status,
  WAIT,
  write,
} from './studio.ts';

const open = useBrowser();
const hasScored = (page) =>
  stage(page)
    .locator('[data-field=score] .value', { hasText: /^[1-9]/ })
    .waitFor(WAIT);

it('plays the starter before the tools have come, and a change once they have', async () => {
  const page = await open('nothing', LAPTOP);
  let letThrough: () => void;
  const allowed = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  await page.route('**/tools-*', (route) => allowed.then(() => route.continue()));
  await page.goto(new URL('studio', page.url()).href);
  await hasScored(page);
  expect(await code(page).textContent()).toContain('const BASKET');
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('project')))).toEqual([]);

  await write(page, gameWith({ n: '42', setUp: "console.log('<i>', [1, 2]);" }));
  await status(page, 'Checking');
  letThrough();
  await fieldIs(page, 'n', 42);
  expect(await stage(page).locator('.log').textContent()).toMatch(/^\d+\t<i> \(2\) 1 2/);
  expect((await shown(page)).split('\n', 3).map((line) => line.slice(0, 4))).toEqual(['###.', '###.', '....']);
  expect(await page.evaluate(() => document.activeElement.className)).toContain('cm-content');
});

it('completes, imports, explains, and puts errors in their place while the last good game goes on', async () => {
  const page = await open(await addressOf('code', gameWith()), LAPTOP);
  await fieldIs(page, 'n', 1);
  const line = (text) => page.locator('.cm-line', { hasText: text });
  const accept = async (name) => {
    await page.locator('.cm-tooltip-autocomplete [aria-selected]', { hasText: name }).click(WAIT);
  };
  await line('fillRect').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\nscreen.fillCi');
  await accept('fillCircle');
  await page.keyboard.type('(9,');
  await page.locator('.help b', { hasText: /^y:/ }).waitFor(WAIT);
  await page.keyboard.type(" 9, 'big'");
  await expect.poll(() => problems(page), WAIT).toMatch(/still the last good game.*game\.ts:10:\d+Argument of type/);
  expect(await page.locator('.cm-lintRange-error').textContent()).toBe("'big'");
  await fieldIs(page, 'n', 1);

  await page.locator('.cm-line').nth(1).click();
  await page.keyboard.type('const S = flipX');
  await accept('flipX');
  await line(/^import .*flipX.* from 'oledcade'/).waitFor(WAIT);
  await page.keyboard.press('ControlOrMeta+i');
  await page.locator('.help', { hasText: /flipX\(.*Sprite/ }).waitFor(WAIT);
});

it('plays several files, and leads from a fault to its line in another', async () => {
  const page = await open(await addressOf('code', gameWith()), LAPTOP);
  await press(page, 'Files');
  await page.keyboard.type('rules\n');
  await write(
    page,
    "import type { u8 } from 'oledcade';\nexport class Count {\n  value: u8 = 250;\n  add() { this.value++; }\n}",
  );
  await press(page, 'game.ts');
  await write(
    page,
    gameWith({ setUp: "import { Count } from './rules.ts';", n: 'new Count()', update: 'this.n.add();' }),
  );
  await expect
    .poll(() => problems(page), WAIT)
    .toMatch(/Stopped at tick 6rules\.ts:4:11.*holds 0 to 255, and this gives it 256/);
  await press(page, 'rules.ts:4:11');
  expect(await page.locator('.cm-activeLine').textContent()).toContain('add()');

  await stage(page).getByRole('button', { name: 'Back', exact: true }).click();
  await fieldIs(page, 'n', 'value: 255');
  await stage(page).getByRole('button', { name: 'Back', exact: true }).click();
  await fieldIs(page, 'n', 'value: 254');
  await stage(page).getByRole('button', { name: 'Step' }).click();
  await fieldIs(page, 'n', 'value: 255');

  await write(page, "export class Count { add() {} }\n\nthrow new Error('<b>no</b>');");
  await expect.poll(() => problems(page), WAIT).toMatch(/rules\.ts:3:1<b>no<\/b>/);
});

it("shows a board's refusal at its line while the game plays, and the meter once it is mended", async () => {
  const page = await open(await addressOf('code', gameWith({ update: 'try { this.n = 2; } catch {}' })), LAPTOP);
  await fieldIs(page, 'n', 2);
  await expect.poll(() => problems(page), WAIT).toMatch(/Will not run on a boardgame\.ts:6:5.*try/);
  expect(await page.locator('.cm-lintRange-warning').first().textContent()).toMatch(/^try/);
  await write(
    page,
    gameWith({ n: 'new Uint8Array(100)', update: 'this.n[1] = this.n[(this.n[1] + 7) % 100] ^ 1;' }).replace(
      '3, 2',
      'this.n[1], 2',
    ),
  );
  await stage(page)
    .locator('.gauges:not(.stale) .gauge', { hasText: /^Game10\d B/ })
    .waitFor(WAIT);
  await status(page, 'No problems');
});

it('times the frames of the real firmware, and names the function that costs most', async () => {
  const page = await open('studio/#/example?name=hopper', LAPTOP);
  await stage(page)
    .getByText(/HopperView\.draw\w+ \d/)
    .waitFor(WAIT);
  await stage(page)
    .locator('.gauge:not(.over)', { hasText: /^Mean frame\d+\.\d+ ms/ })
    .waitFor(WAIT);
});

it('names the lines that fill the heap as the tabs name their files', async () => {
  const game = readFileSync('test/fixtures/natural/dungeon.ts', 'utf8');
  const page = await open(await addressOf('code', game), LAPTOP);
  expect(await stage(page).getByText('Most of the heap').textContent(WAIT)).toMatch(/heap: game\.ts:\d+ /);
});

it("carries a game's save through a restart and a change, and rewinds with the save that it began with", async () => {
  const game = `import { type Context, defineGame, type Input, saveFields } from 'oledcade';
const SAVE = saveFields({ best: { keep: 'highest' } });
class Probe {
  version = 1;
  began = -1;
  best = 0;
  start(context: Context): void { this.began = this.best = context.save.get(SAVE.best); }
  update(input: Input, context: Context): void { if (input.pressed('right')) context.save.put(SAVE.best, ++this.best); }
  draw(): void {}
}
export default defineGame({ id: 'probe', title: 'Probe', save: SAVE, create: () => new Probe() });`;
  const page = await open(await addressOf('code', game), LAPTOP);
  const score = async (best) => {
    await stage(page).locator('.screen').press('ArrowRight', WAIT);
    await fieldIs(page, 'best', best);
  };
  await fieldIs(page, 'began', 0);
  await score(1);
  await page.keyboard.press('r');
  await fieldIs(page, 'began', 1);
  await score(2);
  await stage(page).getByRole('slider', { name: 'Tick' }).press('Home');
  await fieldIs(page, 'best', 1);
  await write(page, game.replace('version = 1', 'version = 2'));
  await fieldIs(page, 'version', 2);
  await fieldIs(page, 'began', 2);
});

it('opens each example as a copy that plays', async () => {
  const page = await open('studio/', LAPTOP);
  for (const name of ['Empty', 'Hopper', 'Blocks', 'Bricks']) {
    const title = name === 'Empty' ? 'New game' : name;
    await press(page, 'My games');
    await page.locator('.examples').getByRole('button', { name }).click();
    await stage(page).locator(`.screen[aria-label$=": ${title}"]`).waitFor(WAIT);
    await stage(page).locator('.tick', { hasText: /\d\d/ }).waitFor(WAIT);
    expect(await problems(page)).toBe('');
    expect(await page.locator('.saved').textContent()).toBe('A copy to change');
  }
});

it('leads through the first game, whose every step plays, and keeps its place', async () => {
  const page = await open('studio/', LAPTOP);
  await press(page, 'First game');
  for (const { additions } of STEPS.slice(1)) {
    await press(page, 'Next');
    if (additions.length > 0) await press(page, 'Add it for me');
    await status(page, 'No problems');
    expect(await page.locator('.lesson .done').count()).toBe(additions.length);
  }
  await hasScored(page);
  await page.reload();
  expect(await page.locator('.guide h2').textContent()).toBe('6/6 Make it yours');
  await press(page, 'Finish');
  expect(await page.locator('.guide').isVisible()).toBe(false);

  await press(page, 'Reference');
  const address = page.url();
  await page.locator('.reference nav').getByRole('link', { name: 'Sprites' }).click(WAIT);
  expect(await page.locator('.reference article').evaluate((text) => text.scrollTop)).toBeGreaterThan(500);
  expect(page.url()).toBe(address);
});

it('takes a student to the line that a step names, and turns one step for a double click', async () => {
  const page = await open('studio/#/guide', LAPTOP);
  await page.getByRole('button', { name: 'Next' }).dblclick(WAIT);
  await press(page, 'Under line 17');
  await page.keyboard.insertText(
    '\nif (input.held("left") && this.x>0) this.x -= 3\nif (input.held("right") && this.x<120) this.x += 3',
  );
  await page.locator('.lesson .done').waitFor(WAIT);
  await press(page, 'Next');
  await press(page, 'Add it for me');
  await status(page, 'No problems');
  expect(await code(page).textContent()).toContain('this.x += 3    this.rockY += 1;');
});

it('has a header of one row on a laptop, and every file of Hopper in sight, in Russian too', async () => {
  const page = await open('studio/#/example?name=hopper', { ...LAPTOP, locale: 'ru' });
  const { x, width } = await page.locator('.files').boundingBox(WAIT);
  const last = await page.locator('.tabs button').last().boundingBox();
  expect(last.x + last.width).toBeLessThanOrEqual(x + width);
  expect((await page.locator('header').boundingBox()).height).toBeLessThan(70);
});

it('is worked by the keyboard alone', async () => {
  const page = await open(
    await addressOf('code', gameWith({ update: "if (input.pressed('right')) this.n++;" })),
    LAPTOP,
  );
  await fieldIs(page, 'n', 1);
  const focused = () =>
    page.evaluate(
      () => document.activeElement.ariaLabel ?? (document.activeElement.title || document.activeElement.textContent),
    );
  const stops = [];
  while (stops.length < 20 && stops.at(-1) !== 'The code of game.ts') {
    await page.keyboard.press('Tab');
    stops.push(await focused());
  }
  expect(stops).toEqual(
    expect.arrayContaining(['My games', 'Reference', 'Share', 'Files', 'Undo', 'The code of game.ts']),
  );
  await page.keyboard.press('ControlOrMeta+Enter');
  await stage(page).locator('.screen:focus').waitFor(WAIT);
  await page.keyboard.press('ArrowRight');
  await fieldIs(page, 'n', 2);
  await page.keyboard.press('f');
  await stage(page).getByRole('button', { name: 'Run' }).waitFor(WAIT);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(focused, WAIT).toBe('The code of game.ts');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+Tab');
  expect(await focused()).toBe('Redo');
});

describe('on small screens', () => {
  const TABLET = { ...PHONE, deviceScaleFactor: 1, viewport: { width: 768, height: 1024 } };
  const overflow = (page) =>
    page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

  it('a tablet shows the game and the code together, upright and lying', async () => {
    const page = await open('studio/', TABLET);
    await status(page, 'No problems');
    for (const viewport of [TABLET.viewport, { width: 1024, height: 768 }]) {
      await page.setViewportSize(viewport);
      for (const part of ['.code', 'iframe']) {
        const { width, height, y } = await page.locator(part).boundingBox();
        expect(Math.min(width, height)).toBeGreaterThan(350);
        expect(y + height).toBeLessThanOrEqual(viewport.height);
      }
      expect(await overflow(page)).toBe(0);
    }
  });

  it('a phone shows one at a time, in Russian too, with buttons for a thumb', async () => {
    const page = await open('studio/', { ...PHONE, locale: 'ru' });
    await stage(page).getByRole('button', { name: 'Заново' }).first().waitFor(WAIT);
    expect(await code(page).isVisible()).toBe(false);
    await press(page, 'Код');
    expect(await code(page).isVisible()).toBe(true);
    expect(await overflow(page)).toBe(0);
    const heights = await page.locator('button:visible').evaluateAll((all) => all.map((each) => each.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    await press(page, 'English');
    await stage(page).getByRole('button', { name: 'Freeze' }).waitFor(WAIT);
  });
});
