import { dirname } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { oledcade } from '../support/command.ts';
import { gameText, lineOf } from './dev-game.ts';
import { type Mistake, OUTSIDE_THE_SUBSET, TOO_BIG, TYPE_ERRORS } from './dev-mistakes.ts';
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

/** Each statement is under a condition of its own, so that no mistake hides the next. */
function gameWithAll(mistakes: Mistake[]) {
  const all = (part: string) => mistakes.flatMap(({ code }) => code[part] ?? []);
  const statements = (part: string) => all(part).map((line, index) => `if (this.ticks > ${index + 9}) { ${line} }`);
  return gameText({
    top: all('top').join('\n'),
    fields: all('fields').join('\n'),
    update: statements('update').join('\n'),
    draw: statements('draw').join('\n'),
  });
}

function check() {
  const { status, stderr } = oledcade(dirname(dev.file), 'check');
  expect(status).toBe(1);
  const messages = [...stderr.matchAll(/^(?:oledcade: )?game\.ts:(\d+):(\d+): (.*)\n(.*)\n.*\n +(.*)$/gm)];
  return messages.map(([, line, column, problem, source, fix]) => ({ line: +line, column, problem, source, fix }));
}

function problemsOnPage() {
  return page.$$eval('.problem', (problems) =>
    problems.map((each) => ['.place', '.what', 'pre', '.fix'].map((part) => each.querySelector(part)?.textContent)),
  );
}

describe.each([
  ['the subset', OUTSIDE_THE_SUBSET],
  ['types', TYPE_ERRORS],
  ['size', TOO_BIG],
])('mistakes of %s', (_, mistakes) => {
  const text = gameWithAll(mistakes);
  let messages: ReturnType<typeof check>;
  beforeAll(() => {
    dev.save(text);
    messages = check();
  });

  test.each(mistakes)('$name gets its file, line and fix', async ({ code, at, problem, fix }) => {
    const line = lineOf(text, at ?? Object.values(code).at(-1));
    const expected = { line, problem: expect.stringMatching(problem), fix: expect.stringMatching(fix) };
    expect(messages).toContainEqual(expect.objectContaining(expected));

    const plain = (message: string) => message.replaceAll('`', '');
    const shown = messages
      .filter((each) => each.line === line)
      .map((each) => [`src/game.ts:${line}:${each.column}`, plain(each.problem), each.source.trim(), plain(each.fix)]);
    await expect.poll(problemsOnPage, { timeout: 240_000 }).toEqual(expect.arrayContaining(shown));
  });
});
