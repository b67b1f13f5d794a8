import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { ARDUINO } from './arduino/board.ts';
import { findBoard } from './index.ts';

const generated = (source = '') => ({ program: { exports: [], natives: [] }, source, header: '', gameIds: ['snake'] });

test.each([
  ['uno', 'game.c'],
  ['bluepill', 'main.c'],
  ['pmod', 'settings.h'],
  ['arduino', 'snake/snake.ino'],
])("a build for %s refuses to replace the user's own %s, and writes nothing", async (id, name) => {
  const folder = scratchFolder();
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, 'mine');
  await expect(findBoard(id).build(generated(), folder, {})).rejects.toThrow(`${path} is in the way`);
  expect([readFileSync(path, 'utf8'), readdirSync(dirname(path)).length]).toEqual(['mine', 1]);
});

test('building a sketch again replaces the game and keeps the pins', async () => {
  const folder = scratchFolder();
  const { files } = await ARDUINO.build(generated('// first'), folder, {});
  appendFileSync(files[0], '// my pins');
  await ARDUINO.build(generated('// second'), folder, {});
  expect(readFileSync(files[0], 'utf8')).toMatch(/BUTTON_PINS.*my pins$/s);
  expect(readFileSync(join(folder, 'snake', 'game.c'), 'utf8')).toMatch(/\n\/\/ second$/);
});
