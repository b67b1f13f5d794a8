import { expect, it } from 'vitest';
import { ButtonQueue } from './button-queue.ts';
import { buttonOfKey } from './keys.ts';

function ticksAfter(act, count) {
  const queue = new ButtonQueue();
  act(queue);
  return Array.from({ length: count }, () => Object.values(queue.next()).join('/'));
}

it('keeps two taps within one tick, in their order', () => {
  const taps = (queue) => {
    for (const button of ['right', 'up']) {
      queue.press(button);
      queue.release(button);
    }
  };
  expect(ticksAfter(taps, 3)).toEqual(['8/0', '1/0', '0/0']);
});

it('marks a key that is tapped on every tick as pressed again', () => {
  const taps = (queue) => ['a', 'a'].map((button) => queue.tap(button, 2));
  expect(ticksAfter(taps, 4)).toEqual(['16/0', '16/16', '16/0', '0/0']);
});

it('ends a tapped direction when another is tapped', () => {
  const taps = (queue) => ['down', 'up'].map((button) => queue.tap(button, 30));
  expect(ticksAfter(taps, 2)).toEqual(['2/0', '1/0']);
});

it('reads letter keys in either case and on a Russian layout', () =>
  expect(['P', 'з', 'Ы', 'л', 'w'].map(buttonOfKey)).toEqual(['pause', 'pause', 'a', 'a', undefined]));
