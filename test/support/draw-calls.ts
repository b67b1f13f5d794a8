// Random draw calls of every kind, on and off every edge of the screen.
import fc from 'fast-check';
import { type Screen, spriteFrom } from '../../src/kit/index.ts';

export const coord = fc.oneof(
  { weight: 6, arbitrary: fc.integer({ min: -24, max: 140 }) },
  { weight: 1, arbitrary: fc.integer({ min: -512, max: 511 }) },
);
export const ink = fc.constantFrom('white', 'black', 'invert');
const size = fc.constantFrom('small', 'large');
const align = fc.constantFrom('left', 'center', 'right');
const radius = fc.oneof(fc.nat(20), fc.nat(255));
const value = fc.oneof(fc.nat(120), fc.integer());
const text = fc.constantFrom('', 'A', 'B', 'Hi, Ёж', 'a line that is far wider than the screen, and then some more');
const sprite = fc.constantFrom(
  ...[
    [5, 5],
    [5, 5],
    [9, 19],
    [200, 3],
  ].map(([width, height], salt) =>
    spriteFrom(width, height, (x, y) => (['#', '.', 'o'] as const)[(x * y + x + salt) % 3]),
  ),
);

/** The name of a Screen method, then its arguments. */
export const drawCall = fc.oneof(
  fc.tuple(fc.constant('pixel'), coord, coord, ink),
  fc.tuple(fc.constantFrom('rect', 'fillRect', 'line'), coord, coord, coord, coord, ink),
  fc.tuple(fc.constantFrom('circle', 'fillCircle'), coord, coord, radius, ink),
  fc.tuple(fc.constant('sprite'), sprite, coord, coord, ink, size),
  fc.tuple(fc.constant('text'), text, coord, coord, align, size, ink),
  fc.tuple(fc.constant('number'), value, coord, coord, align, size, ink, fc.integer({ min: 1, max: 10 })),
  fc.tuple(fc.constant('label'), text, value, coord, coord, align, size, ink),
);

export function runCall(screen: Screen, [method, ...args]: readonly unknown[]): void {
  screen[method](...args);
}
