import { expect, it } from 'vitest';
import { buttonBit, Input } from './input.ts';

const RIGHT = buttonBit('right');

function watch(frames, look) {
  const input = new Input();
  return frames.map(({ buttons = 0, again = 0, tiltX = 0, tiltY = 0 }) => {
    input.feed(buttons, again, tiltX, tiltY);
    return look(input);
  });
}

it('tells a press, a hold and a release apart', () => {
  const state = (input) => ['pressed', 'held', 'released'].filter((name) => input[name]('right')).join();
  const frames = [{ buttons: RIGHT }, { buttons: RIGHT }, { buttons: RIGHT, again: RIGHT }, {}, {}];
  expect(watch(frames, state)).toEqual(['pressed,held', 'held', 'pressed,held', 'released', '']);
});

it('holds a direction from past 2.5 m/s² until below 1.5', () => {
  const frames = [-250, -251, -150, -149, -250].map((tiltY) => ({ tiltY }));
  expect(watch(frames, (input) => input.held('up'))).toEqual([false, true, true, false, false]);
});

it('takes no directions from tilt once a button has been pressed, but still reports the tilt', () => {
  const frames = [{ tiltX: 400 }, { buttons: buttonBit('a') }, { tiltX: 400 }];
  const look = (input) => [input.held('right'), input.anyButtonPressed(), input.tiltX];
  expect(watch(frames, look)).toEqual([
    [true, false, 400],
    [false, true, 0],
    [false, false, 400],
  ]);
});

it('turns a held direction into a tilt that grows to a cap, and starts again on a turn', () => {
  const tilts = watch([...Array(100).fill({ buttons: RIGHT }), { buttons: buttonBit('left') }], (input) => input.tiltX);
  expect([tilts[0], tilts[45], tilts[99], tilts[100]]).toEqual([60, 330, 330, -60]);
});

it('repeats a held button after a delay, whatever the others do', () => {
  const input = new Input();
  const repeats = Array.from({ length: 16 }, (_, tick) => {
    input.feed((tick === 12 ? 0 : buttonBit('left')) | (tick % 2 === 0 ? buttonBit('a') : 0), 0, 0, 0);
    return input.repeated('left', 5, 3) ? 'x' : '.';
  });
  expect(repeats.join('')).toBe('x....x..x..x.x..');
});
