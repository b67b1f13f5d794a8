import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coord, drawCall, ink, runCall } from '../../test/support/draw-calls.ts';
import { art, paint } from '../../test/support/paint.ts';
import { flipX, flipY, frames, invert, isLit, rotate, rotateBy, sprite, spriteFrom } from './index.ts';

const RUNS = { seed: 1, numRuns: 150 };
const picture = (each) => paint((screen) => screen.sprite(each, 0, 0), each.width, each.height);

describe('the camera', () => {
  const FIRST_POSITION = { sprite: 2, text: 2, number: 2, label: 3 };

  it('moves every call alike, however far it is', () => {
    const offset = fc.constantFrom(-7, 634, 40_000, -5_000_000);
    fc.assert(
      fc.property(drawCall, offset, offset, (call, across, down) => {
        fc.pre(call.every((argument) => typeof argument !== 'number' || Math.abs(argument) < 1e8));
        const moved = [...call];
        for (const at of call[0] === 'line' ? [1, 3] : [FIRST_POSITION[call[0]] ?? 1]) {
          moved[at] = Math.floor(call[at]) + across;
          moved[at + 1] = Math.floor(call[at + 1]) + down;
        }
        const seen = paint((screen) => {
          screen.camera(across + 0.5, down);
          runCall(screen, moved);
        });
        expect(seen).toBe(paint((screen) => runCall(screen, call)));
      }),
      RUNS,
    );
  });

  it('leaves a clip on the screen, and goes back for a score', () => {
    const seen = paint(
      (screen) => {
        screen.camera(1000, 0);
        screen.clip(0, 0, 4, 1);
        screen.fillRect(1002, 0, 9, 9);
        screen.camera(0, 0);
        screen.pixel(0, 0);
      },
      6,
      1,
    );
    expect(seen).toBe('#.##..');
  });
});

describe('polygons', () => {
  const point = fc.record({ x: fc.oneof(coord, fc.integer({ min: -4000, max: 4000 })), y: coord });
  const points = fc.array(
    fc.oneof(
      point,
      point.map(({ x, y }) => ({ x: y, y: x })),
    ),
    { minLength: 1, maxLength: 6 },
  );
  const sidesOf = (all) => all.map((from, index) => [from, all[(index + 1) % all.length]]);

  it('have the pixels of their lines, each painted once', () => {
    fc.assert(
      fc.property(points, (all) => {
        const lines = paint((screen) => {
          for (const [from, to] of sidesOf(all)) screen.line(from.x, from.y, to.x, to.y);
        });
        expect(paint((screen) => screen.polygon(all, 0, 0, 'invert'))).toBe(lines);
      }),
      RUNS,
    );
  });

  it('are filled with their outline and all that is inside it', () => {
    const isInside = (all, x, y) =>
      sidesOf(all).filter(([a, b]) => a.x <= x !== b.x <= x && a.y + ((x - a.x) * (b.y - a.y)) / (b.x - a.x) < y)
        .length %
        2 ===
      1;
    fc.assert(
      fc.property(points, (all) => {
        const wanted = paint((screen) => screen.polygon(all)).replace(/\./g, (_, at) =>
          isInside(all, at % 129, Math.floor(at / 129)) ? '#' : '.',
        );
        expect(paint((screen) => screen.fillPolygon(all, 0, 0, 'invert'))).toBe(wanted);
      }),
      { ...RUNS, numRuns: 60 },
    );
  });

  it('include triangles, and may have no points', () => {
    const seen = paint(
      (screen) => {
        screen.camera(10, 0);
        screen.triangle(10, 0, 14, 0, 10, 4);
        screen.fillTriangle(16.9, 0, 20, 0, 16, 4);
        screen.fillPolygon([]);
      },
      11,
      5,
    );
    expect(seen).toBe(
      art(`
      #####.#####
      #..#..####.
      #.#...###..
      ##....##...
      #.....#....`),
    );
  });
});

it('fills with three shades that hide what is behind them', () => {
  const seen = paint(
    (screen) => {
      screen.fillRect(0, 0, 13, 2);
      ['darkGray', 'gray', 'lightGray'].forEach((shade, index) => void screen.fillRect(index * 4, 0, 4, 4, shade));
    },
    13,
    4,
  );
  expect(seen).toBe(
    art(`
    #.#.#.#..#.##
    .....#.######
    .#.##.#.#.#..
    .....#.#####.`),
  );
});

it('flips a sprite as it draws, like the copies of set-up', () => {
  const size = fc.integer({ min: 1, max: 20 });
  fc.assert(
    fc.property(size, size, coord, coord, fc.boolean(), fc.boolean(), ink, (width, height, x, y, across, down, pen) => {
      const source = spriteFrom(width, height, (x, y) => '#.o#.'[(x * x + y * 3 + x * y) % 5]);
      const copy = [across && flipX, down && flipY].reduce((each, flip) => (flip ? flip(each) : each), source);
      const over = (draw) =>
        paint((screen) => {
          screen.fillRect(0, 0, 128, 64, 'gray');
          draw(screen);
        });
      expect(over((screen) => screen.flippedSprite(source, x, y >> 1, across, down, pen))).toBe(
        over((screen) => screen.sprite(copy, x, y >> 1, pen)),
      );
    }),
    RUNS,
  );
});

describe('making sprites', () => {
  const ARROW = sprite('#..\n###\n#.#');

  it('cuts a long strip, a grid or art with spaces into frames', () => {
    const strip = spriteFrom(320, 8, (x, y) => (y === (x >> 3) % 8 ? '#' : '.'));
    expect(frames(strip).map((frame) => isLit(frame, 0, 7))).toEqual(Array.from({ length: 40 }, (_, n) => n % 8 === 7));
    expect(paint((screen) => screen.sprite(strip, -311, -6), 10, 2)).toBe('#.........\n.########.');
    expect(frames('#. .#\n## ..', 2, 1).map(picture)).toEqual(['#.', '.#', '##', '..']);
    expect(frames('#. #\n.# #').map(picture)).toEqual(['#.\n.#', '#\n#']);
  });

  it('turns by any angle about the middle, at one size', () => {
    expect(picture(rotateBy(ARROW, 90))).toBe(paint((screen) => screen.sprite(rotate(ARROW), 1, 1), 5, 5));
    expect(picture(rotateBy(ARROW, -720))).toBe(paint((screen) => screen.sprite(ARROW, 1, 1), 5, 5));
    expect(picture(rotateBy(sprite('#####'), 45))).toBe(
      '.......\n.......\n..#....\n...#...\n....#..\n.......\n.......',
    );
  });

  it('inverts, and keeps a clear background where there is solid black', () => {
    expect(invert(sprite('#..'))).toEqual(sprite('.##'));
    expect(invert(sprite('#o.'))).toEqual(sprite('o#.'));
  });

  it.each([
    [() => frames(ARROW, 2), 'A sheet of 3x3 pixels does not divide into frames of 2x3.'],
    [() => frames('# #\n#'), 'Row 2 of this art has 1 frames and row 1 has 2.'],
    [() => frames('# #\n# ##'), 'Frame 2: Row 2 of this sprite is 2 wide'],
    [() => frames('#.\r\n \r\n.#'), 'A blank line does not part frames.'],
    [() => sprite(['#.', '.#']), 'Art is one text between backticks'],
    [() => frames(' '), 'This art is empty'],
    [() => rotateBy(ARROW, Number.NaN), 'not by NaN'],
    [() => spriteFrom(1000, 1000, () => '#'), 'at most 250000 in all, but this one is 1000x1000.'],
  ])('names the cause of bad art: %#', (make, message) => expect(make).toThrow(message));
});
