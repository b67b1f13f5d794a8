// The compiler in a Chromium worker, with no file system.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Browser, Worker } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { browserLibrary } from '../../scripts/browser-library.ts';
import { builtModule, FOR_BROWSER } from '../../scripts/studio/scripts.ts';
import { loadGame } from '../../src/authoring/load.ts';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { spriteModule } from '../../src/png/sprite-module.ts';
import { launchChromium } from '../support/chromium.ts';
import { GAME_FILE, translate } from './browser-worker.ts';

const STARTER = 'template/src/game.ts';

let browser: Browser;
let worker: Worker;
beforeAll(async () => {
  const { outputFiles } = await build({
    ...FOR_BROWSER,
    entryPoints: [join(import.meta.dirname, 'browser-worker.ts')],
    plugins: [builtModule('oledcade:library', { LIBRARY: browserLibrary() })],
  });
  browser = await launchChromium();
  const page = await browser.newPage();
  const start = (script: string) =>
    new Promise((resolve, reject) => {
      globalThis.kept = new Worker(URL.createObjectURL(new Blob([script, ';postMessage("ready")'])));
      globalThis.kept.onmessage = () => resolve(undefined);
      globalThis.kept.onerror = ({ message }) => reject(new Error(message));
    });
  [worker] = await Promise.all([
    page.waitForEvent('worker', { timeout: 0 }),
    page.evaluate(start, outputFiles[0].text),
  ]);
});
afterAll(() => browser?.close());

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');

/** What a plan reads of a game, with none of its code, which cannot be sent. */
async function definitionOf(path: string) {
  return JSON.parse(JSON.stringify(await loadGame(join(PACKAGE_ROOT, path))));
}

function inWorker(files, definition) {
  return worker.evaluate((words) => globalThis.compiler.translate(...words), [files, definition]);
}

it.each([STARTER, 'test/fixtures/natural/asteroids.ts', 'test/fixtures/natural/dungeon.ts'])(
  'gives the same C as in Node for %s',
  async (path) => {
    const [files, definition] = [{ [GAME_FILE]: read(path) }, await definitionOf(path)];
    const c = await inWorker(files, definition);
    expect(c).toContain('void boot(void)');
    expect(c).toBe(translate(files, definition));
  },
);

it('takes a picture as the module that stands for it, and points at the line where set-up fails', async () => {
  const files = {
    [GAME_FILE]: `import dot from './dot.png';\nimport { fail } from './fail.ts';\nfail(dot.width);\n${read(STARTER)}`,
    '/game/fail.ts': 'export function fail(width: number) {\n\n  throw new Error("Width " + width);\n}',
    '/game/dot.png.ts': spriteModule({ width: 2, height: 1, data: new Uint8Array(8).fill(255) }),
  };
  await expect(inWorker(files, await definitionOf(STARTER))).rejects.toThrow(/fail\.ts:3:3: .*Width 2/);
});

it('instruments a game and the kit', async () => {
  const paths = await worker.evaluate((files) => globalThis.compiler.instrumented(files), {
    [GAME_FILE]: read(STARTER),
  });
  expect(paths).toEqual(expect.arrayContaining([GAME_FILE, '/oledcade/src/kit/screen.ts']));
});
