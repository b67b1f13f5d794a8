import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { BIN, oledcade } from '../support/command.ts';
import { eventually, KEYS, Pty } from './pty.ts';

it.each([
  ['Q', 'Q'],
  ['Q on a Russian layout', 'й'],
  ['Ctrl+C', '\x03'],
  ['Ctrl+C in the Kitty protocol', '\x1b[99;5u'],
  ['Esc', KEYS.escape],
])('%s restores the terminal', async (_, keys) => {
  const pty = Pty.play([]);
  await pty.shows('Arcade');
  pty.type(keys);
  expect(await pty.exitCode()).toBe(0);
  pty.expectScreenRestored();
});

it.each([
  ['SIGHUP', 129],
  ['SIGINT', 130],
  ['SIGQUIT', 131],
  ['SIGTERM', 143],
])('%s restores the terminal and keeps the recording', async (signal, code) => {
  const pty = Pty.play(['dino', '--record', 'game.json']);
  await pty.shows('Dino');
  process.kill(pty.pid, signal);
  expect(await pty.exitCode()).toBe(code);
  pty.expectScreenRestored();
  expect(oledcade(pty.folder, 'run', '--replay', 'game.json').stdout).toMatch(/^dino: /);
});

it('keeps the recording when the window is closed', async () => {
  const pty = Pty.play(['dino', '--record', 'game.json']);
  await pty.shows('Dino');
  pty.child.destroy();
  await eventually(() => expect(existsSync(join(pty.folder, 'game.json'))).toBe(true));
});

it.each([
  ['tick', 1, 'The game broke'],
  ['timer', 1, 'The game broke'],
  ['exit', 3, 'exit 3'],
])('a failure by %s restores the terminal, and is left on show', async (failure, code, message) => {
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  const pty = Pty.node(['--import', tsx, fileURLToPath(new URL('crashing-game.ts', import.meta.url)), failure], {
    rows: 50,
  });
  await pty.shows('Fragile');
  pty.type(' ');
  expect(await pty.exitCode()).toBe(code);
  pty.expectScreenRestored();
  expect(pty.text).toContain(message);
});

it('gives the shell back on Ctrl+Z, and comes back paused at the new size', async () => {
  const env = { PS1: 'prompt> ', NODE: process.execPath, BIN, HISTFILE: '' };
  const pty = new Pty('bash', ['--norc', '-i'], { env });
  // The outer `sh` stands for npx: the shell sees a stop only when the whole job stops.
  pty.type(`sh -c '"$NODE" "$BIN" play console-snake --option wrap=on; echo "over $?"'\r`);
  await pty.shows('to start');
  pty.type('s');
  await eventually(() => expect(pty.text).not.toContain('to start'));
  pty.type('\x1a');
  await pty.shows(/Stopped.*prompt>/s);
  pty.expectScreenRestored();
  pty.resize(120, 24);
  pty.type('fg\r');
  await pty.shows('PAUSE');
  await pty.shows(/^ {20}\S{60} /m);
  pty.type('q');
  await pty.shows('over 0');
  pty.expectScreenRestored();
});

it('ends when it is killed while suspended, and keeps the recording', async () => {
  const pty = new Pty('bash', ['--norc', '-i'], { env: { NODE: process.execPath, BIN, HISTFILE: '' } });
  pty.type('"$NODE" "$BIN" play dino --record game.json\r');
  await pty.shows('Dino');
  pty.type('\x1a');
  await pty.shows('Stopped');
  pty.type('kill %1\r');
  await pty.shows(/Recorded \d+ ticks/);
  pty.expectScreenRestored();
});
