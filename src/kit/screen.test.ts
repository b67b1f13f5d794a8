import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coord, drawCall, runCall } from '../../test/support/draw-calls.ts';
import { art, paint } from '../../test/support/paint.ts';
import { FONT } from './font.ts';
import { flipX, flipY, outline, rotate, sprite, spriteFrom, TileMap } from './index.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const HOOK = sprite(`
  ##.
  #o.`);

function expectPicture(draw, picture) {
  const rows = art(picture).split('\n');
  expect(paint(draw, rows[0].length, rows.length)).toBe(rows.join('\n'));
}

function pictureOf(isLit) {
  const row = (y) => Array.from({ length: 128 }, (_, x) => (isLit(x, y) ? '#' : '.')).join('');
  return Array.from({ length: 64 }, (_, y) => row(y)).join('\n');
}

describe('shapes', () => {
  it('draws a line with both ends, the same in either direction', () => {
    const picture = `
      ....##.
      ..##...
      ##.....`;
    expectPicture((screen) => screen.line(0, 2, 5, 0), picture);
    expectPicture((screen) => screen.line(5, 0, 0, 2), picture);
  });

  it('draws a ring', () =>
    expectPicture(
      (screen) => screen.circle(3, 3, 3),
      `..###...
       .#...#..
       #.....#.
       #.....#.
       #.....#.
       .#...#..
       ..###...
       ........`,
    ));

  it('fills the pixels within radius + 1/2 of the centre', () =>
    fc.assert(
      fc.property(coord, coord, fc.nat(255), (cx, cy, radius) => {
        const expected = pictureOf((x, y) => Math.hypot(x - cx, y - cy) < radius + 0.5);
        expect(paint((screen) => screen.fillCircle(cx, cy, radius))).toBe(expected);
      }),
      SEEDED,
    ));

  it('draws the edge of a rectangle wherever it lies', () =>
    fc.assert(
      fc.property(coord, coord, coord, coord, (left, top, width, height) => {
        const within = (x, y, inset) =>
          x >= left + inset && x < left + width - inset && y >= top + inset && y < top + height - inset;
        const expected = pictureOf((x, y) => within(x, y, 0) && !within(x, y, 1));
        expect(paint((screen) => screen.rect(left, top, width, height))).toBe(expected);
      }),
      SEEDED,
    ));

  it('paints each pixel once, so inverting a blank screen looks like white ink', () =>
    fc.assert(
      fc.property(drawCall, (call) => {
        const inInk = (ink) =>
          paint((screen) =>
            runCall(
              screen,
              call.map((arg) => (/^(white|black|invert)$/.test(arg) ? ink : arg)),
            ),
          );
        expect(inInk('invert')).toBe(inInk('white'));
      }),
      SEEDED,
    ));

  it('keeps any call inside a clip, and changes nothing else about it', () =>
    fc.assert(
      fc.property(drawCall, coord, coord, coord, coord, (call, left, top, width, height) => {
        const whole = paint((screen) => runCall(screen, call)).split('\n');
        const inside = (x, y) => x >= left && x < left + width && y >= top && y < top + height;
        const clipped = paint((screen) => {
          screen.clip(left, top, width, height);
          runCall(screen, call);
        });
        expect(clipped).toBe(pictureOf((x, y) => inside(x, y) && whole[y][x] === '#'));
      }),
      SEEDED,
    ));
});

describe('sprites', () => {
  it('puts every pixel in its place at any position, in both sizes', () =>
    fc.assert(
      fc.property(coord, coord, fc.nat(40), fc.nat(40), fc.constantFrom(1, 2), (left, top, right, bottom, scale) => {
        const pattern = (x, y) => x >= 0 && y >= 0 && x <= right && y <= bottom && (x * 7 + y * y) % 3 !== 1;
        const shape = spriteFrom(right + 1, bottom + 1, (x, y) => (pattern(x, y) ? '#' : '.'));
        const expected = pictureOf((x, y) => pattern(Math.floor((x - left) / scale), Math.floor((y - top) / scale)));
        expect(paint((screen) => screen.sprite(shape, left, top, 'white', scale === 2 ? 'large' : 'small'))).toBe(
          expected,
        );
      }),
      SEEDED,
    ));

  it('masks with solid black, and erases in black ink', () =>
    expectPicture(
      (screen) => {
        screen.fillRect(0, 0, 7, 2);
        screen.sprite(HOOK, 0, 0);
        screen.sprite(HOOK, 4, 0, 'black');
      },
      `####..#
       #.##.##`,
    ));

  it('flips, turns and outlines', () => {
    expect(flipX(HOOK)).toEqual(sprite('.##\n.o#'));
    expect(flipY(HOOK)).toEqual(sprite('#o.\n##.'));
    expect(rotate(HOOK)).toEqual(sprite('##\no#\n..'));
    expect(outline(sprite('#.'))).toEqual(sprite('ooo.\no#o.\nooo.'));
  });

  it('reads art with Windows line ends and trailing spaces', () =>
    expect(sprite('\r\n\t##. \r\n #o.\r\n')).toEqual(HOOK));

  it.each([
    ['##\n#', /Row 2 .* 1 wide/],
    ['#x', /Row 1 .* "x"/],
    ['', /0x0/],
    ['#'.repeat(4097), /4097x1/],
  ])('says what is wrong with bad art %#', (text, message) => expect(() => sprite(text)).toThrow(message));
});

describe('tile maps', () => {
  it('look like their tiles drawn one by one', () =>
    fc.assert(
      fc.property(coord, coord, fc.array(fc.tuple(fc.nat(50), fc.nat(30), fc.nat(3))), (left, top, changes) => {
        const tiles = [HOOK, flipX(HOOK)];
        const map = new TileMap(49, 29, tiles);
        const cells = new Map(changes.map(([column, row, tile]) => [`${column},${row}`, [column, row, tile]]));
        for (const [column, row, tile] of changes) map.set(column, row, tile);
        const expected = paint((screen) => {
          for (const [column, row, tile] of cells.values()) {
            if (column < 49 && row < 29 && tiles[tile - 1])
              screen.sprite(tiles[tile - 1], left + column * 3, top + row * 2);
          }
        });
        expect(paint((screen) => screen.tileMap(map, left, top))).toBe(expected);
      }),
      SEEDED,
    ));
});

describe('text', () => {
  it('draws Latin and Cyrillic', () =>
    expectPicture(
      (screen) => screen.text('MЖ', 0, -1),
      `#...#.#.#.#
       #...#.#.#.#
       ##.##.#.#.#
       #.#.#..###.
       #...#.#.#.#
       #...#.#.#.#
       #...#.#.#.#`,
    ));

  it('draws a question mark for a character that the font lacks', () =>
    expect(paint((screen) => screen.text('猫', 0, 0))).toBe(paint((screen) => screen.text('?', 0, 0))));

  it('aligns by the ink of the text', () => {
    const at = (x, align) => paint((screen) => screen.text('MMM', x, 0, align));
    expect(at(128, 'right')).toBe(at(111, 'left'));
    expect(at(64, 'center')).toBe(at(56, 'left'));
  });

  it('writes numbers and labels as it writes their text', () =>
    fc.assert(
      fc.property(fc.oneof(fc.nat(1000), fc.integer()), fc.integer({ min: 1, max: 10 }), (value, digits) => {
        const padded = (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(digits, '0');
        const asText = (text) => paint((screen) => screen.text(text, 64, 3, 'center'));
        expect(paint((screen) => screen.number(value, 64, 3, 'center', 'small', 'white', digits))).toBe(asText(padded));
        expect(paint((screen) => screen.label('N ', value, 64, 3, 'center'))).toBe(asText(`N ${value}`));
      }),
      SEEDED,
    ));
});

it('draws a letter and its combining accent as the one letter, at its width', () => {
  const line = (text) => (screen) => {
    screen.text(text, 64, 0, 'center');
    screen.label(text, 7, 128, 20, 'right');
  };
  const accented = String.fromCharCode(...FONT.codes)
    .match(/./g)
    .filter((each) => each.normalize('NFD') !== each);
  expect(accented).toEqual(expect.arrayContaining([...'йЁїéÅž']));
  for (const letter of accented) {
    const text = `${letter}и${letter}`;
    expect(paint(line(text.normalize('NFD'))), letter).toBe(paint(line(text)));
  }
  expect(paint(line('\u0306x\u0306'))).toBe(paint(line('?x?')));
});
