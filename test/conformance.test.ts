import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { snakeCases } from '../scripts/conformance/snake.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const REFERENCE = join(ROOT, 'test/fixtures/reference');

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'oledcade-traces-'));
});
afterEach(() => rmSync(directory, { recursive: true }));

function conformance(folder) {
  const command = ['--import', 'tsx', 'scripts/conformance/main.ts', folder];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: ROOT, encoding: 'utf8' });
  return { status, stderr, lines: stdout.trim().split('\n') };
}

const reference = (name) => JSON.parse(readFileSync(join(REFERENCE, name), 'utf8'));

function tamper(name, change) {
  const traces = reference(name);
  change(traces);
  writeFileSync(join(directory, name), JSON.stringify(traces));
}

it('passes the reference set, and skips just the cases with quirks', () => {
  const cases = ['maze.json', 'snake.json', 'console-snake.json'].flatMap((name) => reference(name).cases);
  const skipped = cases.filter(({ quirks }) => quirks.length > 0).length;
  const { status, lines } = conformance(REFERENCE);
  expect(lines.at(-1)).toMatch(new RegExp(`^\\d+ passed, 0 failed, ${skipped} skipped$`));
  expect(Number.parseInt(lines.at(-1), 10)).toBeGreaterThan(
    cases.length - skipped + reference('dino.json').runs.length,
  );
  expect(status).toBe(0);
});

it('fails on a tampered trace of each game', () => {
  tamper('snake.json', ({ cases }) => cases[0].after[3][0]++);
  tamper('console-snake.json', ({ cases }) => cases[0].after[3][4]++);
  tamper('maze-levels.json', () => {});
  tamper(
    'maze.json',
    ({ cases }) => cases.find(({ quirks, positions }) => !quirks.length && positions.length > 2).positions[0][0]++,
  );
  tamper('dino.json', ({ runs }) => runs[0].finalScore++);
  const { status, lines } = conformance(directory);
  expect(lines).toContain('FAIL snake: right wall: headX after step 4 is 11, but the trace has 12');
  expect(lines.at(-1)).toMatch(/ passed, 4 failed, /);
  expect(status).toBe(1);
});

it.each([
  ['outcome', (trace) => Object.assign(trace, { outcome: 'self' })],
  ['step of the outcome', (trace) => trace.outcomeStep++],
  ['score', (trace) => trace.after.at(-1)[3]++],
  ['length', (trace) => trace.after[5][2]++],
  ['number of steps', (trace) => trace.after.push(trace.after.at(-1))],
])('notices a wrong %s in both snakes', (what, change) => {
  for (const name of ['snake.json', 'console-snake.json']) tamper(name, ({ cases }) => change(cases[0]));
  const tampered = snakeCases(directory).filter(({ name }) => name.endsWith(': right wall'));
  expect(tampered).toHaveLength(2);
  for (const trace of tampered) expect(trace.check).toThrow(what);
});

it('fails on a folder without traces', () => {
  expect(conformance(directory)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^.* has no traces .*\n$/) });
});

it('counts a damaged file as a failure, and names the place', () => {
  tamper('snake.json', ({ cases }) => Object.assign(cases[2], { keys: 'up' }));
  expect(conformance(directory)).toMatchObject({
    status: 1,
    lines: [
      expect.stringContaining('snake.json has a missing or wrong value at cases.2.keys'),
      '0 passed, 1 failed, 0 skipped',
    ],
  });
});

it('replays maze traces on the built-in levels when the set has none', () => {
  tamper('maze.json', () => {});
  const { status, lines } = conformance(directory);
  expect([status, lines.at(-1)]).toEqual([0, '25 passed, 0 failed, 2 skipped']);
});
