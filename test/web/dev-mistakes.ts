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
  { name: 'a fraction', code: { update: 'this.x += 0.5;' }, problem: /0\.5 is not a whole/, fix: /sixteenths/ },
  { name: '/', code: { update: 'this.x = this.ticks / 2;' }, problem: /can give a fraction/, fix: /Math\.trunc/ },
  { name: 'push', code: { update: 'this.lanes.push(4);' }, problem: /push.* length/, fix: /active.* flag/ },
  {
    name: 'map',
    code: { update: 'this.x = this.lanes.map((lane) => lane + 1)[0];' },
    problem: /map.* does not run/,
    fix: /Write a loop/,
  },
  {
    name: 'a Set',
    code: { fields: 'readonly seen = new Set<number>();', update: 'this.seen.add(this.x);' },
    problem: /A Set does not run/,
    fix: /Uint8Array/,
  },
  {
    name: 'a template string',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the game's source
    code: { draw: 'screen.text(`Score ${this.ticks}`, 0, 50);' },
    problem: /builds a string/,
    fix: /screen\.label/,
  },
  {
    name: 'a string joined with +',
    code: { draw: "screen.text('Score ' + this.ticks, 0, 50);" },
    problem: /builds a string/,
    fix: /screen\.label/,
  },
  {
    name: 'Math.random',
    code: { update: 'this.x = Math.floor(Math.random() * 100);' },
    problem: /Math\.random/,
    fix: /context\.random\.below/,
  },
  {
    name: 'Math.sin',
    code: { update: 'this.x = Math.round(Math.sin(this.ticks) * 20);' },
    problem: /Math\.sin/,
    fix: /const SIN = /,
  },
  { name: 'Date.now', code: { update: 'this.x = Date.now() % 100;' }, problem: /no clock/, fix: /Count ticks/ },
  {
    name: 'an array made in update',
    code: { update: 'const near = [this.x - 1, this.x + 1]; this.x = near[this.ticks & 1];' },
    problem: /needs new memory/,
    fix: /constructor/,
  },
  {
    name: 'new in update',
    code: {
      top: 'class Shot { y: u8 = 0; }',
      fields: 'shot = new Shot();',
      update: 'this.shot = new Shot(); this.shot.y++;',
    },
    problem: /needs new memory/,
    fix: /constructor/,
  },
  {
    name: 'null for "none"',
    code: { fields: 'target: u8 | null = null;', update: 'this.target = this.ticks > 9 ? 5 : null;' },
    problem: /null/,
    fix: /-1 for "none"/,
  },
  {
    name: 'a variable outside the game',
    code: { top: 'let lives = 3;', update: "if (input.pressed('a')) lives--;" },
    problem: /lives.* is outside the game/,
    fix: /Make it a field/,
  },
  {
    name: 'state changed in draw',
    code: { draw: 'this.x = this.ticks;' },
    problem: /change of state/,
    fix: /only read in/,
  },
  { name: 'a missing glyph', code: { draw: "screen.text('Go 🚀', 0, 50);" }, problem: /no "🚀"/, fix: /sprite/ },
  {
    name: 'console.log',
    code: { update: "if (input.pressed('a')) console.log(this.x);" },
    problem: /no console/,
    fix: /oledcade dev/,
  },
  {
    name: 'toString',
    code: { draw: 'screen.text(this.ticks.toString(), 0, 50);' },
    problem: /string/,
    fix: /screen\.number/,
  },
  {
    name: 'recursion',
    code: {
      update: 'this.x = sumTo(this.ticks & 7);',
      top: 'function sumTo(n: u8): u8 { return n === 0 ? 0 : n + sumTo(n - 1); }',
    },
    problem: /calling itself/,
    fix: /Write a loop/,
  },
  { name: 'a line break', code: { draw: "screen.text('a\\nb', 0, 9);" }, problem: /line break/, fix: /each line/ },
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
