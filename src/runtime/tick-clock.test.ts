import { expect, it } from 'vitest';
import { TickClock } from './tick-clock.ts';

it.each([24, 30, 60, 144])('gives 60 ticks a second at %i Hz', (hertz) => {
  const clock = new TickClock();
  let ticks = 0;
  for (let frame = 0; frame <= hertz * 10; frame++) ticks += clock.due((frame * 1000) / hertz);
  expect(ticks).toBe(601);
});

it('runs one tick on each frame of a 60 Hz screen that jitters', () => {
  const clock = new TickClock();
  const ticks = Array.from({ length: 100 }, (_, frame) => clock.due((frame * 1000) / 60 - (frame % 2)));
  expect(new Set(ticks)).toEqual(new Set([1]));
});

it('drops a long backlog', () => {
  const clock = new TickClock();
  expect([0, 60_000, 60_017].map((now) => clock.due(now))).toEqual([1, 8, 1]);
});
