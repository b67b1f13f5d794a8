import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Heartbeat, holdOn, liftHold, noteEndless } from './hold.ts';

const [ONE, TWO] = [{ 'game.ts': '// one' }, { 'game.ts': '// two' }];

beforeEach(() => {
  const texts = new Map();
  const localStorage = {
    getItem: (key) => texts.get(key),
    setItem: (key, text) => texts.set(key, text),
    removeItem: (key) => texts.delete(key),
  };
  vi.stubGlobal('window', { localStorage });
  vi.useFakeTimers();
});
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

it('holds a game whose page died, whatever other tabs have done since', () => {
  const [dead, other] = [new Heartbeat(), new Heartbeat()];
  dead.note(ONE);
  expect(holdOn(ONE)).toBeUndefined();
  for (const files of [TWO, undefined, undefined]) other.note(files);
  vi.advanceTimersByTime(10_000);
  expect([holdOn(ONE), holdOn(TWO)]).toEqual([expect.anything(), undefined]);
  liftHold(ONE);
  expect(holdOn(ONE)).toBeUndefined();
});

it('does not hold a version that a later one has replaced', () => {
  const page = new Heartbeat();
  for (const files of [ONE, TWO]) page.note(files);
  vi.advanceTimersByTime(10_000);
  expect(holdOn(ONE)).toBeUndefined();
});

it("remembers each game's endless loop until that game is run anyway", () => {
  const problem = { problem: 'This loop does not end', fix: '' };
  for (const files of [ONE, TWO]) noteEndless(files, problem);
  liftHold(TWO);
  expect([holdOn(ONE)?.problem, holdOn(TWO)]).toEqual([problem, undefined]);
});
