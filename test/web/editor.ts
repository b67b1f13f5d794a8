// Driving the level editor as a person does. Places are pixels of the level.
import { readMaze } from '../../src/games/maze/formats/maze-format.ts';
import { withPlayer } from '../support/browser.ts';

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const verdict = (page) => page.locator('.verdict').textContent();
export const captions = (page) => page.getByRole('listbox').getByRole('option').allTextContents();
export const storedText = (page) => page.evaluate(() => localStorage.getItem('oledcade:editor'));
export const storedPack = async (page) => readMaze(JSON.parse(await storedText(page)).levels);
export const packInPlay = async (page) =>
  readMaze(await withPlayer(page, (player) => player.session.definition.levels.text));
export const wallCount = ({ walls }) => walls.reduce((sum, wall) => sum + wall);
export const noticeSaying = (page, text) => page.getByRole('alert').getByText(text).waitFor({ timeout: 10_000 });

export async function inWindow(page, [x, y]) {
  const box = await page.locator('.maze-field').boundingBox();
  return { x: box.x + ((x + 0.5) * box.width) / 128, y: box.y + ((y + 0.5) * box.height) / 64 };
}

/** Leaves the button down when `release` is false. */
export async function drag(page, places, { button = 'left', release = true } = {}) {
  for (const [index, place] of places.entries()) {
    const { x, y } = await inWindow(page, place);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down({ button });
  }
  if (release) await page.mouse.up({ button });
}

export async function shareLink(page) {
  await press(page, 'Copy a link');
  await page.getByLabel('Share link').waitFor();
  return page.getByLabel('Share link').inputValue();
}

export function chooseFiles(page, files) {
  const chosen = Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) }));
  return page.locator('input[type=file]').setInputFiles(chosen);
}

export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('Control+v');
}

export async function drop(page, selector, text) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const data = new DataTransfer();
    data.items.add(new File([content], 'dropped'));
    return data;
  }, text);
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
}
