import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLevel, levelWith } from '../../../test/support/levels.ts';
import { courseOf, verdictAt } from './course.ts';
import { Axis, Roll } from './rules.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const tilt = fc.oneof(fc.integer({ min: -300, max: 300 }), fc.integer({ min: -2047, max: 2047 }));
const mode = fc.constantFrom('classic', 'marble');

function axisAt(position: number) {
  const axis = new Axis();
  axis.place(position);
  return axis;
}

/** The verdict that ends a roll at one tilt, and where. */
function rollUntilOver(level, tiltX, tiltY, mode = 'classic') {
  const [course, roll] = [courseOf(level), new Roll(mode)];
  roll.begin(course);
  for (let tick = 0; tick < 2000; tick++) {
    const verdict = roll.tick(course, tiltX, tiltY);
    if (verdict !== 'rolling') return [verdict, roll.x.position, roll.y.position];
  }
  return ['rolling'];
}

describe('a position', () => {
  it('crashes exactly when a pixel of the 5x5 box is a wall or the frame', () => {
    fc.assert(
      fc.property(anyLevel, (level) => {
        const { x, y } = level.ball;
        const isSolid = (x, y) =>
          x <= 0 || y <= 0 || x >= 127 || y >= 63 || level.walls[(y >> 1) * 64 + (x >> 1)] === 1;
        const box = [-2, -1, 0, 1, 2];
        const touches = box.some((across) => box.some((down) => isSolid(x + across, y + down)));
        expect(verdictAt(courseOf(level), x, y) === 'crash').toBe(touches);
      }),
      SEEDED,
    );
  });

  it('wins on the hole and its four neighbours, unless a wall is touched too', () => {
    const verdicts = (blocks) =>
      [19, 20, 21].map((y) =>
        [19, 20, 21].map((x) => verdictAt(courseOf(levelWith(blocks, [9, 9], [20, 20])), x, y)[0]).join(''),
      );
    expect(verdicts([])).toEqual(['rwr', 'www', 'rwr']);
    expect(verdicts([[8, 0, 1, 32]])).toEqual(['cwr', 'cww', 'cwr']);
  });
});

describe('Classic', () => {
  it.each([
    [29, 0],
    [30, 1],
    [149, 1],
    [150, 3],
    [249, 3],
    [250, 6],
    [2047, 6],
  ])('at a tilt of %i moves %i pixels a step', (size, pixels) => {
    for (const sign of [1, -1]) {
      const axis = axisAt(60);
      for (let tick = 0; tick < 6; tick++) axis.move('classic', sign * size, 0);
      expect(axis.position).toBe(60 + sign * pixels);
    }
  });

  it('keeps a remainder in sixths through any change of tilt', () => {
    fc.assert(
      fc.property(fc.array(tilt, { maxLength: 60, size: 'max' }), (tilts) => {
        const axis = axisAt(64);
        let [position, remainder] = [64, 0];
        for (const tilt of tilts) {
          const direction = Math.sign(tilt);
          const speed = [0, 1, 3, 6][[30, 150, 250].filter((least) => Math.abs(tilt) >= least).length];
          remainder += direction * speed;
          if (speed > 0 && remainder * direction >= 3) {
            position += direction;
            remainder -= 6 * direction;
          }
          axis.move('classic', tilt, 0);
          expect(axis.position).toBe(position);
        }
      }),
      SEEDED,
    );
  });
});

describe('Marble', () => {
  it('gathers speed, coasts when level and comes to rest', () => {
    const axis = axisAt(10);
    const travel = (tilt, ticks) => {
      const before = axis.position;
      for (let tick = 0; tick < ticks; tick++) axis.move('marble', tilt, 0);
      return axis.position - before;
    };
    const first = travel(200, 20);
    expect(travel(200, 20)).toBeGreaterThan(first);
    expect(travel(0, 120)).toBeGreaterThan(8);
    expect(travel(0, 120)).toBe(0);
  });

  it('brakes, and does not jump back, at a tap against its motion', () => {
    const axis = axisAt(10);
    for (let tick = 0; tick < 20; tick++) axis.move('marble', 200, 0);
    const { position, speed } = axis;
    axis.move('marble', 0, -1);
    expect(axis.position).toBeGreaterThanOrEqual(position);
    expect(axis.speed).toBeLessThan(speed - 25);
  });
});

describe('both modes', () => {
  it('never skip a pixel or store a number out of its range', () => {
    const holds = fc.array(fc.tuple(tilt, fc.integer({ min: -1, max: 1 }), fc.integer({ min: 1, max: 20 })));
    fc.assert(
      fc.property(mode, holds, (mode, holds) => {
        const axis = axisAt(64);
        return holds.every(([tilt, tap, ticks]) =>
          Array.from({ length: ticks }).every((_, tick) => {
            const before = axis.position;
            axis.move(mode, tilt, tick === 0 ? tap : 0);
            return (
              Math.abs(axis.position - before) <= 1 && Math.abs(axis.remainder) <= 480 && Math.abs(axis.speed) <= 960
            );
          }),
        );
      }),
      SEEDED,
    );
  });

  it('cannot pass through a slanted wall at any tilt', () => {
    const slant = Array.from({ length: 32 }, (_, row) => [40 - row, row, 1, 1] as const);
    const push = fc.integer({ min: 40, max: 2047 });
    fc.assert(
      fc.property(mode, push, push, (mode, tiltX, tiltY) => {
        const [verdict, x, y] = rollUntilOver(levelWith(slant, [30, 20]), tiltX, tiltY, mode);
        expect(verdict).toBe('crash');
        expect(x + y).toBeLessThan(80);
      }),
      SEEDED,
    );
  });

  it.each(['classic', 'marble'])('cannot roll over the hole at full speed in %s', (mode) => {
    for (let x = 100; x < 106; x++)
      expect(rollUntilOver(levelWith([], [10, 10], [x, 11]), 2047, 0, mode)).toEqual(['win', x, 10]);
  });
});
