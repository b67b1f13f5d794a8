import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeMaze } from '../../src/games/maze/formats/maze-format.ts';
import { oledcade, scratchFolder } from '../support/command.ts';
import { levelWith } from '../support/levels.ts';

const SHUT = { ...levelWith([[30, 0, 1, 32]]), name: 'Shut\x1b[2J' };

describe('oledcade level', () => {
  it('generates a pack that converts, checks, plays and replays', () => {
    const folder = scratchFolder();
    const generate = (...flags) => oledcade(folder, 'level', 'generate', '--seed', '5', '--count', '3', ...flags);
    generate('--out', 'pack.PNG');
    expect(oledcade(folder, 'level', 'convert', 'pack.PNG', '--to', 'json').stdout).toBe(
      generate('--to', 'json').stdout,
    );

    const check = oledcade(folder, 'level', 'check', 'pack.PNG');
    expect(check.status).toBe(0);
    expect(check.stdout).toMatch(
      /^Level 1 can be won: par \d+\.\d s, tightest gap \d+ px.*3 of 3 levels can be won\.\n$/s,
    );

    const run = oledcade(folder, 'run', 'maze', '--bot', '--levels', 'pack.PNG', '--record', 'run.json', '--json');
    expect(JSON.parse(run.stdout)).toMatchObject({ outcome: 'won', score: 3 });
    expect(oledcade(folder, 'run', 'maze', '--replay', 'run.json', '--json').stdout).toBe(run.stdout);
  });

  it('fails a check, and refuses to play, when one level cannot be won', () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'pack.maze'), writeMaze([levelWith([]), SHUT]));
    const check = oledcade(folder, 'level', 'check', 'pack.maze');
    expect(check.stdout).toContain('Level 2 "Shut [2J" cannot be won: the hole is out of reach');
    expect([check.status, check.stderr]).toEqual([1, 'oledcade: pack.maze: 1 of 2 levels cannot be won.\n']);
    const run = oledcade(folder, 'run', 'maze', '--levels', 'pack.maze');
    expect(run.status).toBe(1);
    expect(run.stderr).toMatch(/^oledcade: pack.maze: Level 2: cannot be won.*\n$/);
  });

  it.each([
    ['check missing.maze', 'no such file'],
    ['check huge.maze', 'the limit is 8 MB'],
    ['convert short.maze --out kept.json', 'short.maze: Level 1, line 2: there are 0 rows'],
    ['convert short.maze --to gif', 'maze, json, sketch, png'],
    ['generate --seed 1 --to png', '--out'],
    ['generate --seed 1 --count 0 --out new.maze', 'from 1 to 2000'],
  ])('answers `%s` in one line and touches no file', (words, cause) => {
    const folder = scratchFolder();
    for (const name of ['short.maze', 'huge.maze', 'kept.json'])
      writeFileSync(join(folder, name), 'oledcade maze 1\nlevel');
    truncateSync(join(folder, 'huge.maze'), 9 * 2 ** 20);
    const { status, stderr, stdout } = oledcade(folder, 'level', ...words.split(' '));
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^oledcade: .*\n$/);
    expect(stderr).toContain(cause);
    expect(readFileSync(join(folder, 'kept.json'), 'utf8')).toBe('oledcade maze 1\nlevel');
    expect(existsSync(join(folder, 'new.maze'))).toBe(false);
  });
});
