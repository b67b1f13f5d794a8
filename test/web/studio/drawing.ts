// What the studio's tests do in the editors of sprites, maps and tunes.
import type { Page } from 'playwright-core';
import { WAIT } from './studio.ts';

export type Spot = readonly [column: number, row: number];

export const editor = (page: Page) => page.locator('.art:visible');
export const board = (page: Page) => editor(page).getByRole('application');
export const use = (page: Page, name: string) => editor(page).getByRole('button', { name, exact: true }).click(WAIT);

/** Presses the button in the code. `title` is like "Sprite BASKET". */
export async function openEditor(page: Page, title: string) {
  await page.getByRole('button', { name: `Edit: ${title}`, exact: true }).click(WAIT);
  await editor(page).waitFor(WAIT);
}

/** The middle of a cell in the window. `gutter` is the width of a piano roll's keys. */
export function placeOf(page: Page, [column, row]: Spot, gutter = 0) {
  return board(page).evaluate(
    ({ firstElementChild: extent }, [column, row, gutter]) => {
      const { left, top, width, height } = extent.getBoundingClientRect();
      const { columns, rows } = (extent as HTMLElement).dataset;
      return {
        x: left + gutter + ((column + 0.5) * (width - gutter)) / Number(columns),
        y: top + ((row + 0.5) * height) / Number(rows),
      };
    },
    [column, row, gutter],
  );
}

/** One stroke of the mouse through these cells. */
export async function stroke(page: Page, spots: readonly Spot[], { gutter = 0, button = 'left' as const } = {}) {
  for (const [index, spot] of spots.entries()) {
    const { x, y } = await placeOf(page, spot, gutter);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down({ button });
  }
  await page.mouse.up({ button });
}

/**
 * Lights pixels of the starter's basket, which is 16x3, through its editor, and closes that again. The page is in
 * English and wide enough to show the code.
 */
export async function drawInStarter(page: Page, pixels: readonly Spot[]) {
  await openEditor(page, 'Sprite BASKET');
  for (const pixel of pixels) await stroke(page, [pixel]);
  await use(page, 'Done');
}
