// Random draw calls of every kind, on and off every edge of the screen.
import fc from 'fast-check';
import { font, frames, type Screen, spriteFrom, TINY_FONT } from '../../src/kit/index.ts';

export const coord = fc.oneof(
  { weight: 6, arbitrary: fc.integer({ min: -24, max: 140 }) },
  { weight: 1, arbitrary: fc.integer({ min: -512, max: 511 }) },
);
/** As games pass them: also with a fraction, far off the screen or infinite. */
const anyNumber = fc.oneof(
  { weight: 12, arbitrary: coord },
  { weight: 2, arbitrary: fc.double({ min: -24, max: 140, noNaN: true }) },
  { weight: 1, arbitrary: fc.integer({ min: -20_000, max: 20_000 }) },
  { weight: 1, arbitrary: fc.constantFrom(-Infinity, -1e30, -1e6, 1e6, 1e30, Infinity) },
);
export const ink = fc.constantFrom('white', 'black', 'invert');
const size = fc.constantFrom('small', 'large');
const align = fc.constantFrom('left', 'center', 'right');
const radius = fc.oneof(fc.nat(20), fc.nat(255), anyNumber);
const value = fc.oneof(fc.nat(120), fc.integer(), anyNumber);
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
  fc.tuple(fc.constant('pixel'), anyNumber, anyNumber, ink),
  fc.tuple(fc.constantFrom('rect', 'fillRect', 'line'), anyNumber, anyNumber, anyNumber, anyNumber, ink),
  fc.tuple(fc.constantFrom('circle', 'fillCircle'), anyNumber, anyNumber, radius, ink),
  fc.tuple(fc.constant('sprite'), sprite, anyNumber, anyNumber, ink, size),
  fc.tuple(fc.constant('text'), text, anyNumber, anyNumber, align, size, ink),
  fc.tuple(fc.constant('number'), value, anyNumber, anyNumber, align, size, ink, fc.integer({ min: 1, max: 10 })),
  fc.tuple(fc.constant('label'), text, value, anyNumber, anyNumber, align, size, ink),
);

const shade = fc.constantFrom('darkGray', 'gray', 'lightGray');
const fill = fc.oneof(ink, shade);
const points = fc.array(fc.record({ x: anyNumber, y: anyNumber }), { maxLength: 6 });
const corners = Array<typeof anyNumber>(6).fill(anyNumber);
const lines = fc.constantFrom('', 'A\n\nB', 'Hi, Ёж, and some more words to wrap', 'aaa aaa aab aaa');
const SHAPES = font('AB1', frames('#. ### .#\n.# #.# ##'));

/** Like `drawCall`, for the calls that came after the first release. */
export const laterDrawCall = fc.oneof(
  fc.tuple(fc.constant('fillRect'), anyNumber, anyNumber, anyNumber, anyNumber, shade),
  fc.tuple(fc.constant('fillCircle'), anyNumber, anyNumber, radius, shade),
  fc.tuple(fc.constant('triangle'), ...corners, ink),
  fc.tuple(fc.constant('fillTriangle'), ...corners, fill),
  fc.tuple(fc.constant('polygon'), points, coord, coord, ink),
  fc.tuple(fc.constant('fillPolygon'), points, coord, coord, fill),
  fc.tuple(fc.constant('flippedSprite'), sprite, anyNumber, anyNumber, fc.boolean(), fc.boolean(), ink),
  fc.tuple(fc.constant('paragraph'), lines, anyNumber, anyNumber, anyNumber, align, size, ink),
  fc.tuple(fc.constant('font'), fc.constantFrom(undefined, TINY_FONT, SHAPES)),
  fc.tuple(fc.constant('camera'), fc.integer({ min: -20, max: 20 }), fc.integer({ min: -20, max: 20 })),
);

export function runCall(screen: Screen, [method, ...args]: readonly unknown[]): void {
  screen[method](...args);
}
