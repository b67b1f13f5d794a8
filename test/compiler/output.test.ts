// What the C looks like, and what it leaves out.
import { beforeAll, expect, test } from 'vitest';
import { atSetUp } from '../../src/runtime/set-up.ts';
import { TYPE_IMPORT, translate } from './differential.ts';
import { compileGame } from './game.ts';

let game: ReturnType<typeof compileGame>;
beforeAll(() => {
  game = compileGame({
    top: "const BEEP = tune([440, 2]), BOOP = tune([220, 2]); const SHIP = sprite('#.#'); const UNDRAWN = sprite('###'); function unused() { return [1].map((n) => n / 3); }",
    fields: 'lives: u8 = 3; readonly top = 20; neverRead = 0; trail = new Uint8Array(10);',
    update:
      "if (input.pressed('a') && this.lives > 0) this.lives--; this.neverRead++; context.sound.play(this.lives > 1 ? BEEP : BOOP); this.trail[this.lives] = this.ticks;",
    draw: "screen.sprite(SHIP, this.trail[2], this.top); screen.text('Я*/\\'', this.lives, 0);",
  });
});

test('a small function keeps its names and its shape', () => {
  const { source, header } = translate(`${TYPE_IMPORT}
    const RIGHT_EDGE = 123;
    class Ship { x: Coord = 60; move(isRight: boolean): void { if (isRight && this.x < RIGHT_EDGE) this.x++; } }
    const ship = new Ship();
    export function step(isRight: boolean): Coord { ship.move(isRight); return ship.x; }`);
  expect(source).toContain(`static void Ship_move(bool isRight) {
  if (isRight && ship.x < RIGHT_EDGE) ship.x++;
}`);
  expect(header).toContain('uint8_t step(bool isRight);');
});

test('a game takes RAM only for the fields that change and are read', () => {
  expect(game.gameBytes).toEqual([12]);
  expect(game.source).not.toMatch(/neverRead|malloc/);
});

test('constants go to flash, and what nothing reaches is left out', () => {
  expect(game.data).toContainEqual(expect.objectContaining({ name: 'SHIP', bytes: 4, memory: 'flash' }));
  expect(game.source).not.toMatch(/UNDRAWN|unused\(|paintCircle/);
});

test('the font keeps only the glyphs that are drawn', () => {
  const codes = /FONT_codes\[\d+\] = \{([^}]*)\}/.exec(game.source)?.[1].split(',').map(Number) ?? [];
  expect(new Set(String.fromCharCode(...codes))).toEqual(new Set("-0123456789PAUSEЯ*/'"));
});

test("a user's text cannot end a C literal or comment", () => {
  expect(game.source).toContain("{1071, '*', '/', 39}");
});

test('plain text and the names of interfaces can be read in the C', () => {
  const text =
    "export function f(a: number) { const text = a > 0 ? 'Game over' : 'Why??/'; return text.charCodeAt(text.length - 1); }";
  expect(translate(text).source).toContain('{9, "Game over"}');
  expect(translate(text).source).toContain('{6, "Why?\\077/"}');
  expect(game.source).toContain('struct Tune {');
});

test('a note shows where 32-bit arithmetic remains', () => {
  const { notes } = translate(`${TYPE_IMPORT}
    export function narrow(a: Coord, b: u8) { return a + b; }
    export function wide(a: i16, b: u8) { return a + b; }`);
  expect(notes.map(({ line }) => line)).toEqual([3]);
});

test('chance in a constructor is the fixed sequence of set-up', () => {
  const { source } = compileGame({
    fields: 'readonly lucky = Math.floor(Math.random() * 1_000_000);',
    draw: 'screen.number(this.lucky + this.ticks, 0, 0);',
  });
  expect(source).toContain(`${atSetUp(() => Math.floor(Math.random() * 1_000_000))}`);
});
