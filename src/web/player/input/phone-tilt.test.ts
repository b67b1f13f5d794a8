import fc from 'fast-check';
import { expect, it } from 'vitest';
import { downOf, tiltOf } from './phone-tilt.ts';

const size = ({ x, y }) => Math.hypot(x, y);

it('reads any grip as level once it is calibrated', () => {
  const grips = fc.tuple(fc.integer({ min: -170, max: 170 }), fc.integer({ min: -90, max: 90 }));
  fc.assert(
    fc.property(grips, ([beta, gamma]) => size(tiltOf(downOf(beta, gamma), downOf(beta, gamma), 0)) === 0),
    { seed: 1 },
  );
});

it.each([0, 45, 90, 120])('gives the same tilt for ten degrees from a grip of %i', (beta) =>
  expect(tiltOf(downOf(beta + 10, 0), downOf(beta, 0), 0).y).toBe(170),
);

it.each([
  [0, 170, 0],
  [90, 0, -170],
  [180, -170, 0],
  [270, 0, 170],
])("puts the device's right edge where it is on a screen turned by %i", (angle, x, y) => {
  const tilt = tiltOf(downOf(0, 10), downOf(0, 0), angle);
  expect(size({ x: tilt.x - x, y: tilt.y - y })).toBe(0);
});
