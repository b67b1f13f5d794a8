// What "Download firmware" and the dialog make of code that has just changed, is broken, or is someone else's.
import { expect, it } from 'vitest';
import { readIntelHex } from '../../../src/emulator/intel-hex.ts';
import { useBrowser } from '../../support/browser.ts';
import { dialog, openDialog, pressIn, savedFrom, says } from './board.ts';
import { openEditor } from './drawing.ts';
import { addressOf, code, downloaded, gameWith, LAPTOP, problems, stage, WAIT, write } from './studio.ts';

const open = useBrowser();

const gameShowing = (row: string) =>
  gameWith({
    setUp: `import { sprite } from 'oledcade'; const ROW = sprite('${row}');`,
    draw: 'screen.sprite(ROW, 0, 0);',
  });
/** A sprite of one row is kept as a byte for each pixel. */
const holds = ({ bytes }, row: string) =>
  Buffer.from(readIntelHex(String(bytes))).includes(Buffer.from([...row].map((dot) => Number(dot === '#'))));

it('gives the code that is on the screen: just typed, changed by another tab, or none when it is broken', async () => {
  const rows = ['#.##.###.####', '####..##..#.#', '#...#.#.###.#'];
  const found = (file) => rows.filter((row) => holds(file, row));
  const page = await open('studio/', LAPTOP);
  for (const row of rows.slice(0, 2)) {
    await write(page, gameShowing(row));
    expect(found(await downloaded(page, 'Download firmware'))).toEqual([row]);
  }
  await openDialog(page);
  await says(page, 'ready for the Uno');
  const second = await page.context().newPage();
  await second.goto(page.url());
  await write(second, gameShowing(rows[2]));
  await expect.poll(() => code(page).textContent(), WAIT).toContain(rows[2]);
  await second.close();
  expect(found(await savedFrom(page))).toEqual([rows[2]]);

  await page.keyboard.press('Escape');
  await write(page, gameWith({ update: 'this.n = (1;' }));
  await page.getByRole('button', { name: 'Download firmware' }).press('Enter');
  await dialog(page).locator('footer [aria-disabled=true]').first().waitFor(WAIT);
  expect(await dialog(page).locator('footer').textContent()).toContain("game.ts:6: ')' expected");
});

it.each([
  ['an endless loop in set-up', { setUp: 'let i = 0; while (i < 9) i = 1;' }, /game\.ts:2: This loop does not end/],
  [
    'an endless loop in create',
    { setUp: 'function spin() { for (;;); }', n: 'spin()' },
    /game\.ts:2: This loop does not end/,
  ],
  ['an error in set-up', { setUp: "JSON.parse('{');" }, /game\.ts:2: .*JSON/],
])('names the line of %s', async (_, parts, message) => {
  const page = await open(await addressOf('code', gameWith(parts)), LAPTOP);
  await expect.poll(() => problems(page), WAIT).toContain('game.ts:2');
  await page.reload();
  await page.getByRole('button', { name: 'Download firmware' }).press('Enter', WAIT);
  await dialog(page).locator('footer [aria-disabled=true]').first().waitFor(WAIT);
  expect(await dialog(page).locator('footer').textContent()).toMatch(message);
});

it('goes on answering while the virtual board runs a loop that does not end', async () => {
  const page = await open(await addressOf('code', gameWith({ update: 'while (this.n > 0) this.n = 1;' })), LAPTOP);
  await expect.poll(() => problems(page), WAIT).toMatch(/game\.ts:6:5This loop.*does not end/);
  await openDialog(page);
  await pressIn(page, 'Play on a virtual board');
  await dialog(page).getByText('Virtual Uno').waitFor(WAIT);
  await pressIn(page, 'Back');
  await says(page, 'ready for the Uno');
});

it("runs a shared game's code only in the sandbox on its way to a board, and shows its texts as text", async () => {
  const setUp = `import { sprite } from 'oledcade';
const page: any = globalThis;
const WHERE = String(page.origin);
if (WHERE !== 'null') page.console.error('outside the sandbox');
export const DOT = sprite('#');
export const WORKED_OUT = sprite(WHERE === 'null' ? '#' : page.console.error('worked out by an editor'));`;
  const game = gameWith({ setUp }).replace("title: 'Probe'", "title: '<u>' + WHERE + '</u>'");
  const page = await open('studio/', LAPTOP);
  const errors: string[] = [];
  page.context().on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  await page.goto(new URL(`/${await addressOf('code', game)}`, page.url()).href);
  await stage(page).locator('.gauge', { hasText: 'Mean frame' }).waitFor(WAIT);
  await openEditor(page, 'Sprite DOT');
  await openDialog(page);
  await says(page, '<u>null</u>: ready for the Uno');
  await pressIn(page, 'Play on a virtual board');
  await dialog(page).getByText('Virtual Uno').waitFor(WAIT);
  expect([await page.locator('u').count(), await stage(page).locator('u').count(), errors]).toEqual([0, 0, []]);
});
