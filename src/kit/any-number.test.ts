// The kit takes any number: a fraction, one far off the screen, or Infinity.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { drawCall, runCall } from '../../test/support/draw-calls.ts';
import { paint } from '../../test/support/paint.ts';
import { Context } from './context.ts';
import { collides, isLit, saveFields, sprite, TileMap } from './index.ts';

const SEEDED = { seed: 1, numRuns: 150 };
const DOT = sprite('#');
const BLANK = paint(() => {});
const FULL = paint((screen) => screen.fillRect(0, 0, 128, 64));
const painted = (...call) => paint((screen) => runCall(screen, call));
const within = (most) => fc.integer({ min: -most, max: most });

describe('drawing', () => {
  it('rounds every number down', () =>
    fc.assert(
      fc.property(drawCall, (call) => {
        const whole = call.map((each) => (typeof each === 'number' ? Math.floor(each) : each));
        const raised = whole.map((each) => (typeof each === 'number' ? each + 0.75 : each));
        expect(painted(...raised)).toBe(painted(...whole));
      }),
      SEEDED,
    ));

  it.each([1e5, 1e30, Infinity])('covers the screen or misses it at %d', (far) => {
    expect(painted('fillRect', -far, -far, 2 * far, 2 * far)).toBe(FULL);
    expect(painted('fillCircle', 64, 32, far)).toBe(FULL);
    expect(painted('rect', -far, -far, 2 * far, 2 * far)).toBe(BLANK);
    expect(painted('circle', 64, 32, far)).toBe(BLANK);
    expect(painted('fillCircle', far, 32, 300)).toBe(BLANK);
    expect(painted('line', far, 0, far, 63)).toBe(BLANK);
    expect(painted('text', 'Hi', far, 0, 'right')).toBe(BLANK);
    expect(painted('line', -far, 9, far, 9)).toBe(painted('line', 0, 9, 127, 9));
    expect(painted('line', -far, -far, far, far)).toBe(painted('line', 0, 0, 63, 63));
  });

  it('keeps the slope of a line to a far point', () =>
    expect(painted('line', 0, 0, 3e8, 1e8)).toBe(painted('line', 0, 0, 300, 100)));

  it('gives a long line the pixels that walking all of it gives', () =>
    fc.assert(
      fc.property(fc.nat(127), fc.nat(63), within(4900), within(4900), fc.nat(9), (midX, midY, dx, dy, part) => {
        const ends = [midX + dx, midY + dy, midX - Math.trunc((dx * part) / 9), midY - Math.trunc((dy * part) / 9)];
        expect(painted('line', ...ends, 'invert')).toBe(paint((screen) => walkLine(screen, ends)));
      }),
      SEEDED,
    ));

  it('fills a large circle to within radius + 1/2 of its centre', () =>
    fc.assert(
      fc.property(within(5000), within(5000), within(20), (cx, cy, more) => {
        const radius = Math.round(Math.hypot(cx - 64, cy - 32)) + more;
        const expected = paint((screen) => {
          for (let at = 0; at < 128 * 64; at++) {
            if (Math.hypot((at % 128) - cx, (at >> 7) - cy) < radius + 0.5) screen.pixel(at % 128, at >> 7);
          }
        });
        expect(painted('fillCircle', cx, cy, radius, 'invert')).toBe(expected);
      }),
      { ...SEEDED, numRuns: 60 },
    ));

  it('shows a number up to the ends of 32 bits', () => {
    expect(painted('number', Infinity, 0, 0)).toBe(painted('text', '4294967295', 0, 0));
    expect(painted('number', -Infinity, 0, 0)).toBe(painted('text', '-2147483648', 0, 0));
    expect(painted('number', 4294967295, 0, 0)).toBe(painted('text', '4294967295', 0, 0));
  });

  it('scrolls to the far end of a wide tile map and of a long text', () => {
    const map = new TileMap(255, 1, [sprite('#.......')]);
    map.set(250.5, 0.5, 1);
    expect(painted('tileMap', map, -1989.5, 3)).toBe(painted('pixel', 10, 3));
    expect(painted('text', `${' '.repeat(400)}Hi`, -2400, 0)).toBe(painted('text', 'Hi', 0, 0));
  });
});

function walkLine(screen, [x1, y1, x2, y2]) {
  let [x, y, endX, endY] = x1 <= x2 ? [x1, y1, x2, y2] : [x2, y2, x1, y1];
  const [across, rise, step] = [endX - x, Math.abs(endY - y), Math.sign(endY - y)];
  for (let error = across - rise; ; ) {
    screen.pixel(x, y);
    if (x === endX && y === endY) return;
    const doubled = 2 * error;
    if (doubled >= -rise) [error, x] = [error - rise, x + 1];
    if (doubled <= across) [error, y] = [error + across, y + step];
  }
}

it('finds a collision where the sprites would be drawn, however far off', () => {
  expect(collides(DOT, 3.9, 0.5, DOT, 3.1, 0)).toBe(true);
  expect(collides(DOT, 2.9, 0, DOT, 3.1, 0)).toBe(false);
  expect(collides(DOT, 1e6, 0, DOT, 1e6, 0)).toBe(true);
  expect(collides(DOT, 1e6, 0, DOT, 2e6, 0)).toBe(false);
  expect([0.9, -0.1, Infinity].map((x) => isLit(DOT, x, 0))).toEqual([true, false, false]);
});

it('rounds down and limits a tone, a saved number and the bounds of chance', () => {
  const { sound, save, random } = new Context(1, 2, false);
  sound.tone(261.63, Infinity);
  expect(sound.hertz).toBe(261);
  const fields = saveFields({ first: { keep: 'latest' }, second: { keep: 'latest' } });
  const kept = (value) => save.put(fields.first, value) && save.get(fields.first);
  expect([12.9, 70_000, -3].map(kept)).toEqual([12, 65535, 0]);
  expect(save.put(fields.second, 5, -1)).toBe(false);
  const seen = (draw) => [...new Set(Array.from({ length: 50 }, draw))].sort();
  expect(seen(() => random.below(2.5))).toEqual([0, 1]);
  expect(seen(() => random.below(0))).toEqual([0]);
  expect(seen(() => random.between(100_000.5, 100_001.5))).toEqual([100_000, 100_001]);
});
