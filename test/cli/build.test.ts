// What `build` says and leaves behind when it makes no image.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateLevels } from '../../src/games/maze/design/generator.ts';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { BIN, oledcade, scratchFolder } from '../support/command.ts';
import { writeFiles } from '../support/project.ts';

const LEVELS = generateLevels({ seed: 1, count: 10 });
const BUILD = ['build', '--board', 'uno', '--out', 'out'];
const IMAGES = { 'out/firmware.hex': ':00000001FF', 'out/firmware.elf': 'ELF' };
const imagesIn = (folder) => readdirSync(join(folder, 'out')).filter((name) => name.startsWith('firmware'));

function afterABuild() {
  const folder = scratchFolder();
  writeFiles(folder, { ...IMAGES, 'out/game.c': '/* Written by oledcade. */', 'broken.ts': 'export default {' });
  return folder;
}

function buildMaze(folder, count, ...words) {
  writeFiles(folder, { 'pack.maze': writeMaze(Array.from({ length: count }, (_, index) => LEVELS[index % 10])) });
  return oledcade(folder, ...BUILD, 'maze', '--levels', 'pack.maze', ...words);
}

test('a pack that is too long is refused with how many levels fit, and those fill the flash', () => {
  const folder = afterABuild();
  const { status, stderr } = buildMaze(folder, 2000, '--level', '1500');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Of its 2,000 levels, \d+ fit\./)]);
  expect(imagesIn(folder)).toEqual([]);

  const count = Number(/(\d+) fit/.exec(stderr)[1]);
  const [, used, limit] = /flash +([\d,]+) B of ([\d,]+) B/.exec(buildMaze(folder, count).stdout);
  expect(Number(limit.replace(',', '')) - Number(used.replace(',', ''))).toBeLessThan(300);
});

test.each(['broken.ts', 'console-snake', 'maze --levels broken.ts'])('refusing %s leaves no older image', (words) => {
  const folder = afterABuild();
  expect(oledcade(folder, ...BUILD, ...words.split(' ')).status).toBe(1);
  expect(imagesIn(folder)).toEqual([]);
});

test('Ctrl-C leaves no older image', async () => {
  const folder = afterABuild();
  execFileSync('mkfifo', [join(folder, 'pipe.maze')]);
  const child = spawn(process.execPath, [BIN, ...BUILD, 'maze', '--levels', 'pipe.maze'], { cwd: folder });
  // A pipe opens when the command has begun to read it.
  const pipe = await open(join(folder, 'pipe.maze'), 'w');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  await pipe.close();
  expect(imagesIn(folder)).toEqual([]);
});

test('an image that no build made is left alone', () => {
  const folder = scratchFolder();
  writeFiles(folder, { ...IMAGES, 'out/game.c': 'int main(void) {}' });
  expect(oledcade(folder, ...BUILD, 'console-snake').status).toBe(1);
  expect(existsSync(join(folder, 'out', 'firmware.hex'))).toBe(true);
});
