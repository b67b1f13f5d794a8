import { expect, onTestFinished, test, vi } from 'vitest';
import { RoundCounter } from './round-counter.ts';

/** `timeAt` gives the clock's milliseconds in each round. */
function roundsUntilStopped(timeAt: (round: number) => number) {
  const counter = new RoundCounter();
  const now = vi.spyOn(Date, 'now').mockImplementation(() => timeAt(counter.rounds));
  onTestFinished(() => now.mockRestore());
  while (!counter.isOver());
  const { rounds } = counter;
  counter.reset();
  expect(counter.isOver()).toBe(false);
  return rounds;
}

test.each([
  ['quick rounds by their number', () => 0, 10_000_000],
  ['slow rounds after three seconds', (round) => round, 3072],
  ['no loop for an hour at a breakpoint', (round) => (round < 1000 ? 0 : 3_600_000), 10_000_000],
])('stops %s', (_, timeAt, rounds) => expect(roundsUntilStopped(timeAt)).toBe(rounds));
