import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { cachedRequire } from './cached-require.ts';

afterEach(() => vi.restoreAllMocks());

function install(folder: string, version: string, answer: number) {
  const home = join(folder, 'node_modules', 'oracle');
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'package.json'), JSON.stringify({ version }));
  writeFileSync(join(home, 'index.js'), `module.exports = ${answer};`);
}

/** A command from its start to its end. */
function run(folder: string, cache = join(folder, 'cache')) {
  const once = vi.spyOn(process, 'once').mockReturnThis().mockClear();
  const answer = cachedRequire('oracle', join(folder, 'main.js'), cache);
  for (const [, atExit] of once.mock.calls) atExit();
  return { answer, wrote: once.mock.calls.length > 0 };
}

it('keeps bytecode once, and replaces it when it is cut short', () => {
  const folder = scratchFolder();
  install(folder, '1.0.0', 42);
  expect(run(folder)).toEqual({ answer: 42, wrote: true });
  expect(run(folder)).toEqual({ answer: 42, wrote: false });
  const file = join(folder, 'cache', readdirSync(join(folder, 'cache'))[0]);
  writeFileSync(file, readFileSync(file).subarray(0, 10));
  // V8 would otherwise reuse what it has just compiled, and never read the file.
  install(folder, '1.0.0', 43);
  expect(run(folder)).toEqual({ answer: 43, wrote: true });
});

it('never runs the bytecode of another version', () => {
  const folder = scratchFolder();
  install(folder, '1.0.0', 51);
  run(folder);
  install(folder, '1.0.1', 52);
  expect(run(folder)).toEqual({ answer: 52, wrote: true });
});

it('works where nothing can be written', () => {
  const folder = scratchFolder();
  install(folder, '1.0.0', 42);
  expect(run(folder, join(folder, 'node_modules', 'oracle', 'index.js', 'cache')).answer).toBe(42);
});
