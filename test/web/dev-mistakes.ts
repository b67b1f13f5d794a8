// The mistakes that a newcomer is likeliest to make. `at` is on the line to blame: by default, the last addition.
import type { Additions } from './dev-game.ts';

export interface Mistake {
  name: string;
  code: Additions;
  at?: string;
  problem: RegExp;
  fix: RegExp;
}

/** The compiler reports all of these at once. */
export const OUTSIDE_THE_SUBSET: Mistake[] = [
  { name: 'Date.now', code: { update: 'this.x = Date.now() % 100;' }, problem: /no clock/, fix: /Count ticks/ },
  { name: 'try', code: { update: 'try { this.x++; } catch {}' }, problem: /cannot catch/, fix: /with `if`/ },
  {
    name: 'a regular expression',
    code: { update: 'if (/7/.test(String(this.ticks))) this.x++;' },
    problem: /no regular expressions/,
    fix: /`includes`/,
  },
  {
    name: 'async',
    code: { update: 'void later();', top: 'async function later() { await 0; }' },
    problem: /no `async`/,
    fix: /one step in each/,
  },
  {
    name: 'a deep copy',
    code: { update: 'this.x = JSON.stringify(this.lanes).length;' },
    problem: /JSON\.stringify/,
    fix: /Copy with/,
  },
  {
    name: 'state changed in draw',
    code: { fields: 'frames = 0;', draw: 'screen.number(this.frames++, 0, 40);' },
    problem: /change of state/,
    fix: /only read in/,
  },
  { name: 'a missing glyph', code: { draw: "screen.text('Go 🚀', 0, 50);" }, problem: /no "🚀"/, fix: /sprite/ },
  { name: 'a line break', code: { draw: "screen.text('a\\nb', 0, 9);" }, problem: /line break/, fix: /paragraph/ },
  {
    name: 'a sprite made in draw',
    code: { draw: 'drawDot(screen);', top: "function drawDot(screen: Screen) { screen.sprite(sprite('#'), 0, 0); }" },
    problem: /`sprite` is for set-up/,
    fix: /top of the file/,
  },
];

/** These stop a game before the compiler sees it. */
export const TYPE_ERRORS: Mistake[] = [
  { name: 'a timer', code: { update: 'setTimeout(() => this.x++, 500);' }, problem: /no clock/, fix: /Count ticks/ },
  { name: 'the page', code: { draw: "document.title = 'Go';" }, problem: /web page/, fix: /draw on `screen`/ },
  { name: 'a key', code: { update: "input.pressed('space');" }, problem: /"space"/, fix: /'right', 'a', 'b'/ },
  { name: 'no import', code: { top: 'const BEEP = tune([440, 5]);' }, problem: /'tune'/, fix: /import \{ tune \}/ },
];

export const TOO_BIG: Mistake[] = [
  {
    name: 'a game too big',
    code: { fields: 'readonly world = new Uint8Array(4000);', update: 'this.x = this.world[this.ticks]++;' },
    at: 'readonly world',
    problem: /RAM/,
    fix: /Uint8Array|narrower|smaller|fewer/i,
  },
];
