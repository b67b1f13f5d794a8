import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { oledcade, scratchFolder } from '../support/command.ts';

const REPLAY = {
  format: 'oledcade-replay',
  version: 1,
  games: [{ id: 'snake', options: {}, save: {} }],
  seed: 1,
  language: 'en',
  rows: 64,
  ticks: 5,
  input: '5',
};
const replayWith = (changes) => JSON.stringify({ ...REPLAY, ...changes });

function expectRefusal({ status, stdout, stderr }, cause) {
  expect(stderr).toMatch(/^oledcade: \P{C}+\n$/u);
  expect(stderr).toContain(cause);
  expect([status, stdout]).toEqual([1, '']);
}

it.each([
  ['dance', 'There is no command "dance"'],
  ['run', 'Name a game'],
  ['run tetris\x1b[2J', 'The games: maze, snake, dino, hopper, console-snake'],
  ['run snake dino', 'too many arguments'],
  ['run snake --bots', "unknown option '--bots' (Did you mean --bot?)"],
  ['run snake --seed', 'argument missing'],
  ['run snake --seed 4294967296', 'from 0 to 4294967295'],
  ['run snake --ticks 1.5', 'Use a whole number'],
  ['run snake --lang de', 'en, ru'],
  ['run hopper --mode marble', 'hopper has no option "mode"'],
  ['run snake --option wrap', 'name=value'],
  ['run snake --levels pack.maze', '--levels is for the maze'],
  ['run snake --rows 32', 'needs a screen of 64 rows'],
  ['run maze --mode easy', 'Use classic, marble'],
  ['run maze --level 6', 'from 1 to 5'],
  ['run snake --bot --replay r.json', 'cannot be used with'],
  ['run snake --replay r.json', 'r.json: no such file'],
  ['run snake --replay .', 'this is a folder'],
  ['run snake --record r.json --ticks 2500001', 'at most 2500000 ticks'],
  ['run snake --gif a.gif --png nowhere/a.png', 'nowhere/a.png: no such file'],
  ['run snake --record .', 'this is a folder'],
  ['play tetris', 'There is no game "tetris"'],
  ['play --bot', 'Name a game'],
  ['play snake --record r.json', 'not a TTY'],
])('%j is refused in one line, and leaves no file', (line, cause) => {
  const folder = scratchFolder();
  expectRefusal(oledcade(folder, ...line.split(' ')), cause);
  expect(readdirSync(folder)).toEqual([]);
});

it.each([
  ['empty', '', 'is empty'],
  ['truncated', replayWith({}).slice(0, -9), 'cut short'],
  ['foreign', '{"name":"something else"}', 'not an oledcade replay'],
  ['UTF-16', Buffer.from('\ufeff{"format":"oledcade-replay"}', 'utf16le'), 'it is not UTF-8 text'],
  ['newer', replayWith({ version: 2 }), 'from a newer oledcade'],
  ['too long', replayWith({ ticks: 9_000_000, input: '9000000' }), 'at most 2,500,000 ticks'],
  ['of another game', replayWith({ games: [{ id: 'dino', options: {}, save: {} }] }), 'replay of dino, not of snake'],
  ['with damaged levels', replayWith({ games: [{ id: 'maze', options: {}, save: {}, levels: 'x' }] }), 'r.json: '],
])('a replay that is %s is refused, and an earlier recording is kept', (_, text, cause) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'r.json'), text);
  writeFileSync(join(folder, 'earlier.json'), 'precious');
  expectRefusal(oledcade(folder, 'run', 'snake', '--replay', 'r.json', '--record', 'earlier.json'), cause);
  expect(readFileSync(join(folder, 'earlier.json'), 'utf8')).toBe('precious');
});

it('refuses an oversized replay with the limit', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'r.json'), replayWith({}));
  truncateSync(join(folder, 'r.json'), 64 * 2 ** 20 + 1);
  expectRefusal(oledcade(folder, 'play', '--replay', 'r.json'), 'the limit is 64 MB');
});
