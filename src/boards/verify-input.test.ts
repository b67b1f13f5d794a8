import { expect, test } from 'vitest';
import { NO_INPUT } from '../runtime/input-frame.ts';
import { firstTicks, randomInput, replayInput } from './verify-input.ts';

test.each([
  ['a held button comes up a tick early', [1, 1, 1, 1], [0, 0, 1, 0], [1, 0, 1, 1]],
  ['a press of one tick is kept', [0, 1, 1], [0, 0, 1], [0, 1, 1]],
  ['other buttons stay down', [3, 3, 3], [0, 0, 2], [3, 1, 3]],
])('for a press within a tick, %s', (_, buttons, again, expected) => {
  const frames = buttons.map((mask, tick) => ({ ...NO_INPUT, buttons: mask, again: again[tick] }));
  expect([...replayInput(frames)].map((frame) => frame.buttons)).toEqual(expected);
});

test('random input follows its seed, begins with tilt alone, and comes to every button', () => {
  const run = (seed) => [...firstTicks(randomInput(seed), 20_000)];
  const frames = run(1);
  expect(run(1)).toEqual(frames);
  expect(run(2)[0]).not.toEqual(frames[0]);
  expect(frames.findIndex((frame) => frame.buttons !== 0)).toBeGreaterThan(10);
  expect(frames.reduce((all, frame) => all | frame.buttons, 0)).toBe(0xff);
});
