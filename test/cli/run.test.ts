import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import dino from '../../src/games/dino/game.ts';
import { frameToText } from '../../src/runtime/frame.ts';
import { runHeadless } from '../../src/runtime/headless.ts';
import { Session } from '../../src/runtime/session.ts';
import { oledcade, scratchFolder } from '../support/command.ts';

function run(folder, ...words) {
  const { status, stdout, stderr } = oledcade(folder, 'run', ...words, '--json');
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

it.each([
  [['maze', '--mode', 'marble'], 5],
  [['console-snake', '--option', 'fruit=9', '--lang', 'ru'], 9],
])('the bot wins %j, and its recording gives the same result', (words, score) => {
  const folder = scratchFolder();
  const result = run(folder, ...words, '--bot', '--seed', '7', '--record', 'game.json');
  expect(result).toMatchObject({ outcome: 'won', score, seed: 7, hash: expect.stringMatching(/^[0-9a-f]{16}$/) });
  expect(run(folder, words[0], '--replay', 'game.json')).toEqual(result);
});

it('reads a replay that an editor has given a byte-order mark and CRLF', () => {
  const folder = scratchFolder();
  const result = run(folder, 'snake', '--bot', '--ticks', '200', '--record', 'game.json');
  const json = JSON.stringify(JSON.parse(readFileSync(join(folder, 'game.json'), 'utf8')), null, 2);
  writeFileSync(join(folder, 'game.json'), `\ufeff${json.replaceAll('\n', '\r\n')}`);
  expect(run(folder, '--replay', 'game.json')).toEqual(result);
});

it("neither reads nor writes the player's saves", () => {
  const folder = scratchFolder();
  const fresh = run(folder, 'console-snake', '--bot', '--ticks', '900');
  expect([fresh.score > 0, readdirSync(folder)]).toEqual([true, []]);
  mkdirSync(join(folder, 'data'));
  writeFileSync(
    join(folder, 'data', 'console-snake.json'),
    '{"format":"oledcade-save","version":1,"fields":{"best":[70]}}',
  );
  expect(run(folder, 'console-snake', '--bot', '--ticks', '900')).toEqual(fresh);
});

it('writes the last frame as a PNG at four times its size', () => {
  const folder = scratchFolder();
  run(folder, 'dino', '--bot', '--ticks', '300', '--png', 'last.png');
  const session = new Session({ games: [{ definition: dino }] });
  runHeadless(session, { input: 'bot', ticks: 300 });
  const { width, height, data } = PNG.sync.read(readFileSync(join(folder, 'last.png')));
  const row = (y) => Array.from({ length: width / 4 }, (_, x) => (data[(y * width + x * 4) * 4] ? '#' : '.')).join('');
  expect(Array.from({ length: height / 4 }, (_, y) => row(y * 4 + 3)).join('\n')).toBe(frameToText(session.draw()));
});

it.each([
  ['dino', 120, [512, 256]],
  ['console-snake', 120, [948, 480]],
  ['snake', 0, [512, 256]],
])('writes a GIF of %s that lasts its %i ticks and a second more', (id, ticks, size) => {
  const folder = scratchFolder();
  run(folder, id, '--bot', '--ticks', String(ticks), '--gif', 'run.gif');
  const gif = readFileSync(join(folder, 'run.gif'));
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8), gif.at(-1)]).toEqual([
    'GIF89a',
    ...size,
    0x3b,
  ]);
  // Each frame has a control block with its delay in hundredths of a second.
  const blocks = [...gif.toString('hex').matchAll(/21f904..(....)..00(?:21ff|2c)/g)];
  const delays = blocks.map(([, delay]) => Buffer.from(delay, 'hex').readUInt16LE());
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);
  expect(delays.reduce((sum, delay) => sum + delay) / 100).toBeCloseTo(ticks / 60 + 1, 0.8);
});

it('takes the flags of a recording with its replay, and refuses other values', () => {
  const folder = scratchFolder();
  const flags = ['--seed', '7', '--mode', 'classic', '--lang', 'ru', '--rows', '32', '--ticks', '90'];
  const result = run(folder, 'dino', ...flags, '--bot', '--record', 'game.json');
  expect(run(folder, 'dino', ...flags, '--replay', 'game.json')).toEqual(result);
  for (const [flag, value, cause] of [
    ['--seed', '0', 'seed 7, not 0'],
    ['--mode', 'arcade', 'mode classic, not arcade'],
    ['--lang', 'en', 'language ru, not en'],
  ]) {
    const { status, stderr } = oledcade(folder, 'run', '--replay', 'game.json', flag, value);
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  }
});

it('writes no picture over the replay that it plays', () => {
  const folder = scratchFolder();
  const result = run(folder, 'snake', '--bot', '--ticks', '9', '--record', 'game.json');
  const { status, stderr } = oledcade(folder, 'run', '--replay', 'game.json', '--png', './game.json');
  expect([status, stderr]).toEqual([1, 'oledcade: --png and --replay name the same file.\n']);
  expect(run(folder, '--replay', 'game.json')).toEqual(result);
});
