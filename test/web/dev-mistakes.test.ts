import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkGame } from '../../src/authoring/check.ts';
import { loadGame } from '../../src/authoring/load.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { launchChromium } from '../support/browser.ts';
import { gameText, lineOf } from './dev-game.ts';
import { MISTAKES } from './dev-mistakes.ts';
import { useDevServer } from './dev-server.ts';

const dev = useDevServer();
let page: Page;

beforeAll(async () => {
  page = await (await launchChromium()).newPage();
  await page.goto(dev.url);
  // A running game would only take time from the compiler.
  await page.getByRole('button', { name: 'Freeze' }).click();
});
afterAll(() => page?.context().browser().close());

async function check(file: string) {
  try {
    await checkGame(UNO, { games: [{ definition: await loadGame(file), file }] });
    return [];
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.diagnostics;
  }
}

function problemsOnPage() {
  return page.$$eval('.problem', (problems) =>
    problems.map((each) => ['.place', '.what', 'pre', '.fix'].map((part) => each.querySelector(part)?.textContent)),
  );
}

test.each(MISTAKES)('$name gets its file, line and fix', async ({ code, at, problem, fix }) => {
  const text = gameText(code);
  const line = lineOf(text, at ?? Object.values(code).at(-1));
  dev.save(text);

  const diagnostics = await check(dev.file);
  const expected = { file: dev.file, line, problem: expect.stringMatching(problem), fix: expect.stringMatching(fix) };
  expect(diagnostics).toContainEqual(expect.objectContaining(expected));

  const plain = (message: string) => message.replaceAll('`', '');
  const shown = diagnostics.map((each) => [
    `src/game.ts:${each.line}:${each.column}`,
    plain(each.problem),
    each.lineText.trim(),
    plain(each.fix),
  ]);
  await expect.poll(problemsOnPage, { timeout: 240_000 }).toEqual(expect.arrayContaining(shown));
});
