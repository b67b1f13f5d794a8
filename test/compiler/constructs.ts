// One function body for each construct of the subset. Each gets `a` and `b`, both from -100 to 100, and may use SHARED.

export const SHARED = `
const TABLE = Uint8Array.of(3, 1, 4, 1, 5, 9, 2, 6);
const SIGNED = Int16Array.of(-300, 0, 300);
const LARGE = Uint32Array.of(4000000000, 7, 0x80000000);
const GRID = [[1, 2, 3], [4, 5], [6]];
const POINTS = [{ x: 1, y: -2 }, { x: 30, y: 400 }, { x: -5, y: 6 }];
const TEXTS = ['', 'one', 'Ёж "*/ \\\\ ??/ \\n', 'three'];
const MAP = ['#..#', '.Ё😀'];
const NOBODY: { x: number }[] = [];
const WORTH: Record<string, number> = { '#': 5, '.': 1 };
const STEP = { left: -1, right: 1, none: 0 };
const WIDTH = 128;
const { HEIGHT } = { HEIGHT: 64 };
type Way = keyof typeof STEP;
enum Suit { Clubs, Hearts = 5, Spades }

class Counter {
  static readonly LIMIT = 7;
  count: i16 = 0;
  next(): i16 { this.count = (this.count + 1) % 1000; return this.count; }
  get doubled(): number { return this.count * 2; }
  bump = (by: u8): void => { this.count = (this.count + by) % 1000; };
}
class Stack {
  size: u8 = 0;
  readonly items: Int16Array;
  constructor(length: number) { this.items = new Int16Array(length); }
  add(item: i16): void { this.items[this.size] = item; this.size = (this.size + 1) % this.items.length; }
  holdsLessThan(limit: number): boolean { return this.items.every((item, i) => i >= this.size || item < limit); }
  sum(): number { let sum = 0; for (const item of this.items) sum += item; return sum; }
}
interface Shape { area(scale: i8): number; grow?(): void }
class Square implements Shape { side = 3; area(scale: i8) { return this.side * this.side * scale; } grow() { this.side = (this.side + 1) & 15; } }
class Dot implements Shape { area() { return 1; } }
class Link { value = 0; next: Link = this; }

const counter = new Counter();
const stacks = [new Stack(2), new Stack(5)];
const shapes: Shape[] = [new Square(), new Dot(), new Square(), { area: (scale) => -scale }];
const bytes = new Uint8Array(8);
const chars = new Int8Array(4);
const flags = [false, true, false];
const board = [new Uint8Array(3), new Uint8Array(3)];
const ring = [new Link(), new Link(), new Link()];
ring.forEach((link, index) => { link.next = ring[(index + 1) % 3]; });
const state = { way: 'left' as Way, text: 'one', at: ring[0], seen: '' as unknown, seed: 1 as u32, int: 0, é: 0, NULL: 0 };
const pool = [{ id: 1, hits: 0 }, { id: 2, hits: 0 }];

type Foe = { kind: 'bat'; wings: number; flap(): void } | { kind: 'rat'; tail: number };
const foes: Foe[] = [{ kind: 'bat', wings: 2, flap() { this.wings ^= 1; } }, { kind: 'rat', tail: 9 }];
class Ring<Item> {
  at = 0;
  constructor(readonly items: Item[]) {}
  get current(): Item { return this.items[this.at]; }
  turn(): Item { this.at = (this.at + 1) % this.items.length; return this.current; }
  has(item: Item): boolean { return this.items.includes(item); }
}
const rings = { across: new Ring([{ x: 1 }, { x: 2 }]), down: new Ring([{ y: 5 }, { y: 6 }, { y: 7 }]), names: new Ring(['a', 'bc']) };
abstract class Actor { x = 1; abstract speed(n: number): number; move(n: number): number { return (this.x += this.speed(n)); } }
class Walker extends Actor { state = 'slow'; speed(n: number) { this.state = n > 1 ? 'fast' : 'slow'; return this.state === 'fast' ? 2 : 1; } }
class Runner extends Actor { state = 4; speed(n: number) { return (this.state += n); } }
const actors: Actor[] = [new Walker(), new Runner()];
class Lair { foe = foes[0]; way: Way = 'none'; swap(): number { this.foe = foes[this.foe === foes[0] ? 1 : 0]; return 1; } }
class Dealer { turns = 0; get next() { return pool[this.turns++ & 1]; } }
const players: { readonly turns: number }[] = [new Dealer(), { get turns() { return counter.next(); } }, { turns: 300 }];
const lair = new Lair();
const TURN = { left: 3, right: 1 };
const croupier = new Dealer();
const masked: { readonly next: { hits: number }; readonly turns: number } = new Dealer();
const LEVELS: [name: string, speed: number][] = [['Easy', 1], ['Harder', 300]];
enum Side { Left, Right }
const LEAN: Record<Side, number> = { [Side.Left]: -1, [Side.Right]: 1 };
const alike = { x: 1, x_: 2, _x: 3, $x: 4, 'a-b': 5, a_b: 6 };
interface Mark { x: number }
const Mark = 3;
const marks: Mark[] = [{ x: 1 }, { x: 2 }];

function isspace(n: number): number { return n + 1; }
function signbit(n: number): number { return n * 2; }
function weigh(first: number, second: number, third = 5): number { return first * 100 + second * 10 + third; }
function total(items: Uint8Array): number { let sum = 0; for (let i = 0; i < items.length; i++) sum += items[i]; return sum; }
function wayOf(value: number): Way { return value < 0 ? 'left' : value > 0 ? 'right' : 'none'; }
function hash(text: string): u16 { let sum: u16 = 0; for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) & 0xffff; return sum; }
function isNew(thing: unknown): boolean { const differs = thing !== state.seen; state.seen = thing; return differs; }
function countDown(from: u8 = 4): number { let sum = 0; while (from > 0) sum += from--; return sum; }
function dot({ x, y }: { x: number; y: number }): number { return x * y; }
const twice = (value: number) => value * 2;
function first<Item>(items: Item[]): Item { return items[0]; }
`;

export const CONSTRUCTS: Record<string, string> = {
  'every byte divided by constants': `let sum = 0;
    for (let n: u16 = 0; n < 256; n++) {
      const byte: u8 = (n + a) & 255;
      sum = (sum * 3 + (byte % 3) + Math.trunc(byte / 3) + (byte % 7) + Math.trunc(byte / 10) + (byte % 48)) & 0xffff;
      sum = (sum * 3 + Math.trunc(byte / 127) + (byte % 129) + Math.trunc(byte / 255) + (byte % 255)) & 0xffff;
    }
    return sum;`,
  'a loop whose test has an effect': `let left: i16 = a & 15, steps: i16 = b;
    while (steps < 50 && --left > 0) steps += 7;
    while (steps < 0 || ++left < 4) steps += 9;
    return steps * 100 + left;`,
  'sums and products': 'return a * b - a + b * -3;',
  'products past 16 bits': 'return a * b * b * 1000;',
  'products that need all 16 bits': 'return (a + 150) * (b + 150);',
  'truncating division': 'return Math.trunc(a / 7) + Math.trunc((a * 1000) / (b + 101));',
  'flooring division': 'return Math.floor(a / 7) * 100 + Math.floor(b / (a | 1));',
  'flooring by a power of two':
    'return Math.floor(a / 4) + Math.floor((b * 300) / 16) + Math.floor((a * b * 999) / 16384) + Math.floor(b / 1) + Math.floor(a / -8);',
  'division under a bit operator': 'return ((a / 3) | 0) + ~~(b / 5);',
  'exact division of constants': 'return a + WIDTH / 2 + HEIGHT / 4;',
  remainders: 'return (a % 7) * 1000 + (b % (a | 1)) + ((a + 100) % 8);',
  'negating the lowest byte': 'chars[0] = a - 28; return -chars[a < 0 ? 0 : 1];',
  'negative zero': 'return -0 === a * 0 ? -a * 0 : 1;',
  'bit operators on mixed signs': 'return (a & b) + (a | 0x100) + (b ^ -300) + ~a;',
  'left shifts': 'return (a << 24) ^ (b << 9) ^ (1 << (a & 31)) ^ (3 << b);',
  'right shifts': 'return (a >> 2) + (b >> 20) + ((a * 99999) >> b) + (a >>> 28);',
  'unsigned results': 'return a >>> (b & 3);',
  'u32 arithmetic': 'const big: u32 = LARGE[(a + 100) % 3]; return big >= 7 ? (big % 1000) + Math.trunc(big / 3) : 0;',
  xorshift:
    'let s: u32 = state.seed; s = (s ^ (s << 13)) >>> 0; s = (s ^ (s >>> 17)) >>> 0; state.seed = (s ^ (s << 5)) >>> 0; return state.seed;',
  imul: 'return Math.imul(a + 0x7654321, b * 77777);',
  'a wrapping chain': 'return (a * 1103515245 + 12345 + b) | 0;',
  'min, max, abs and sign': 'return Math.min(a, b, 5) * 1000 + Math.max(a * 500, b) + Math.abs(a - b) * Math.sign(b);',
  'rounding a whole number': 'return Math.round(a) + Math.floor(b) + Math.ceil(a);',
  comparisons: 'return Number(a < b) + Number(a <= 0) * 2 + Number(a * 400 > b + 30000) * 4 + Number(a !== b) * 8;',
  'short circuits':
    'const before = counter.count; const is = (a > 0 && counter.next() > 0) || (b > 0 && !(counter.next() > 0)); return Number(is) + 2 * (counter.count - before);',
  'a number as a condition': 'return (a ? 1 : 0) + (!b ? 2 : 0) + (a & 1 && b ? 4 : 0) + Number(Boolean(a));',
  '&& as a statement': 'a > 0 && counter.next(); b > 0 || counter.bump(2); return counter.count;',
  'if and else': 'if (a > 50) return 1; else if (a > 0) { if (b > 0) return 2; } else return 3; return 4;',
  'switch with fall-through':
    'let r = 0; switch (a & 7) { case 0: r += 1; case 1: { const k = b; r += k; break; } default: r += 4; case 9: r += 8; } return r;',
  'switch on words': "switch (wayOf(a)) { case 'left': return 1; case 'right': return 2; case 'none': return 3; }",
  'switch on drawn strings':
    "switch (TEXTS[a & 3]) { case 'one': return hash('one'); case '': return 2; default: return 3; }",
  'switch on conditions': 'switch (true) { case a > 10: return 1; case b > counter.next() % 9: return 2; } return 3;',
  'for with break and continue':
    'let r = 0; for (let i = 0; i < 300; i++) { if (i % 3 === 0) continue; if (i > a + 150) break; r += i; } return r;',
  'continue from a switch':
    'let r = 0; for (let i = 9; i >= -2; i--) { switch (i & 3) { case 1: continue; case 2: break; default: r += a; } r += i; } return r;',
  'two counters': 'let r = 0; for (let i = 0, j = b; i < 5; i++, j--) r += i * j; return r;',
  'while and do-while':
    'let n = a; let r = 0; while (n > 3) { n >>= 1; r++; } do { r += 10; n++; } while (n < 0); return r;',
  'an endless loop that returns': 'let n = Math.abs(a) + 1; for (;;) { if (n > 1000) return n; n *= 3; }',
  'shadowed names':
    'const x = a; { const x = b; if (x > 0) return x; } const int = x + 1; const index = int; return index;',
  'a late initialiser': 'let x: i16; if (a > 0) x = a; else x = b * 2; return x;',
  'the order of arguments': 'return weigh(counter.next(), counter.next(), counter.count);',
  'the order of operands': 'return counter.count * 3 - counter.next() + counter.count;',
  'the order of +=': 'counter.count = 1; counter.count += counter.next(); return counter.count;',
  'the order of a store':
    'let i = a & 3; bytes[i] = i = 7; bytes[counter.next() & 7] += 1; bytes[0] &= 15; return total(bytes) + i;',
  '++ as a value': 'let x = a; const y = x++ + ++x * x--; return y * 1000 + x;',
  'assignment as a value': 'let x = 0; let y = 0; x = y = a; return (x += b) + x + y;',
  'assignment inside a comparison': 'let x = a; if (x < (x = b)) return x; return x - 1000;',
  'every compound assignment':
    'let x = a; x *= 3; x -= b; x %= 50; x <<= 2; x |= 1; x ^= b; x &= 0x3ff; x >>= 1; x >>>= 1; return x;',
  'logical assignment': 'let is = a > 0; is &&= b > 0; is ||= a === b; return is;',
  'constant tables': 'return TABLE[a & 7] + SIGNED[(b + 100) % 3] + TABLE.length;',
  'a ragged table': 'const row = GRID[(a + 100) % 3]; return row[row.length - 1] * 10 + row.length;',
  'a table written in place': 'let r = 0; for (const step of [-1, 1, WIDTH]) r += step * a; return r;',
  'constant records': 'const point = POINTS[(a + 100) % 3]; return point.x * point.y;',
  destructuring:
    'const { x, y: down } = POINTS[a & 1]; const [one, , three] = GRID[0]; return x + down + one * three + dot(POINTS[b & 1]);',
  'a record looked up by word': 'return STEP[wayOf(a)] * b + STEP["right"];',
  'typed arrays wrap': 'bytes[1] = a * 7; chars[2] = b * 5; return bytes[1] * 1000 + chars[2];',
  'one function for flash and RAM': 'bytes[a & 7] = b & 63; return total(TABLE) * 1000 + total(bytes);',
  'arrays of different lengths': 'stacks[a & 1].add(b); return stacks[0].sum() * 1000 + stacks[1].sum();',
  'arrays of arrays': 'board[a & 1][(b + 100) % 3] = a & 63; return total(board[0]) - total(board[1]);',
  'arrays of booleans': 'flags[a & 1] = !flags[b & 1]; return flags[0] !== flags[1];',
  fill: 'bytes.fill(a & 15); bytes.fill(1, b >> 4); bytes.fill(2, a >> 5, b >> 3); return total(bytes) + bytes[3];',
  'indexOf and includes': 'return TABLE.indexOf(a & 7) + (GRID[1].includes(b & 7) ? 100 : 0);',
  'some, every and findIndex':
    'return Number(TABLE.some((n) => n === a)) + 2 * Number(POINTS.every(({ x }) => x > b)) + 4 * TABLE.findIndex((n, i) => n + i > a) + 100 * Number(SIGNED.some(twice));',
  'callbacks that stop early':
    'TABLE.some((n) => counter.next() % 5 === 0 || n > a); TABLE.every(() => counter.next() & b); return counter.count;',
  forEach:
    'bytes.forEach((_, i, all) => { if (i === (a & 7)) return; all[i] = b & 31; }); GRID[a & 1].forEach((n) => counter.bump(n)); stacks.forEach(() => {}); return total(bytes) + counter.count;',
  reduce:
    'return TABLE.reduce((sum, n, i) => sum + n * i * a, b) + POINTS.reduce((far, point) => (point.x * a > far.x ? point : far), POINTS[0]).y;',
  'callbacks inside callbacks':
    'let low = a >> 4; low++; return GRID.findIndex((row) => row.every((n) => n > low && stacks[b & 1].holdsLessThan(n * a)));',
  find: 'const point = POINTS.find(({ x }) => x > a); const other = POINTS.find(({ y }) => y < b); if (!point) return other === undefined ? 1 : other.x; return point.y + (other && other.x > 0 ? 1000 : 0);',
  'callbacks on lists written in place and on none':
    'let late: i16; late = b; const none = NOBODY.find(({ x }) => x > a); return Number([-1, 1].some((step) => step * a > late)) + (none ? none.x : 2) + Number(NOBODY.every(({ x }) => x > 0)) * 4 + Number(flags.reduce((all, flag) => all !== flag, a > 0)) * 8;',
  'characters as keys and cases':
    "let r = 0; for (const mark of '#.#') r += WORTH[mark] * a; switch (MAP[0][b & 3]) { case '#': return r; default: return -r; }",
  entries:
    'let r = 0; for (const [i, { x }] of POINTS.entries()) r += i * x * a; for (const [, n] of TABLE.entries()) r += n; return r;',
  'characters of a string':
    "let r = Number(MAP[a & 1][b & 3] === '#') + ['.', '#', 'Ё'].indexOf(MAP[b & 1][a & 3]) * 2; for (const mark of MAP[a & 1]) r = r * 3 + (mark === '.' ? 1 : mark.length); return r;",
  'characters that are drawn': 'return hash(TEXTS[1 + (a & 1)][b & 1]);',
  'rounding a quotient':
    'return Math.round(a / 4) * 10000 + Math.round(b / (a | 1)) * 100 + Math.round(a / -2) + Math.ceil(b / (a | 1)) * 7 + Math.ceil(a / 8);',
  'the first number that is not zero':
    'let x = a & 3; x ||= b; return ((a & 1) || counter.next()) + ((b & 1) && counter.next()) * 3 + x;',
  'Object.assign':
    'const hits = b; Object.assign(pool[a & 1], { id: pool[0].hits, hits }); Object.assign(state, { way: wayOf(a), int: WIDTH }); return pool[0].id * 1000 + pool[1].hits + STEP[state.way];',
  'swapping objects in an array':
    'const top = pool[0]; if (a > b) { pool[0] = pool[1]; pool[1] = top; } pool[0].hits++; return pool[0].id * 1000 + pool[1].hits;',
  'a circle of objects':
    'state.at = state.at.next; state.at.value = a; return ring[0].value + (state.at === ring[1] ? 1000 : 0);',
  'classes behind an interface': 'const shape = shapes[a & 3]; shape.grow?.(); return shape.area(b);',
  'getters, statics and arrow fields': 'counter.bump(a & 15); return counter.doubled + Counter.LIMIT;',
  enums: 'const suit = a > 0 ? Suit.Hearts : Suit.Spades; return suit === Suit.Hearts ? suit + b : Suit.Clubs;',
  'words in a field':
    "const before = state.way; state.way = wayOf(a); return Number(before === state.way) + (before !== 'none' ? 2 : 0);",
  strings: 'state.text = TEXTS[a & 3]; return hash(state.text) + state.text.length;',
  identities:
    "return Number(isNew(TEXTS[a & 1])) + 2 * Number(isNew(b > 0 ? '' : 'one')) + 4 * Number(isNew(bytes)) + 8 * Number(isNew(a > 0 ? bytes : board[0]));",
  'default and changed parameters': 'return weigh(a, b) + countDown();',
  'arrow and generic functions': 'return twice(a) + first(GRID[b & 1]);',
  'a union told apart by its kind':
    "let r = 0; for (const foe of foes) switch (foe.kind) { case 'bat': foe.flap(); r += foe.wings; break; default: r += foe.tail * b; } const foe = foes[a & 1]; return foe.kind === 'rat' ? r + foe.tail : r - foe.wings;",
  'generics over several types':
    'rings.across.turn().x += a; rings.down.turn().y += b; return rings.across.current.x * 100 + rings.down.current.y + first(TEXTS).length + first(POINTS).x + Number(rings.down.has(rings.down.turn())) + Number(rings.names.has(TEXTS[a & 1])) + rings.names.turn().length;',
  'subclasses that use one name differently': 'return actors[a & 1].move(b);',
  'a getter that changes things, under +=': 'croupier.next.hits += a; return croupier.turns + pool[0].hits;',
  'such a getter behind an interface': 'masked.next.hits += a; masked.next.hits++; return masked.turns + pool[0].hits;',
  'a getter here and a field there': 'return players[(a + 100) % 3].turns - players[b & 1].turns;',
  '?: as a statement':
    'a > 0 ? counter.next() : wayOf(b); b > 0 ? (state.int = a) : counter.bump(1); return counter.count + state.int;',
  'a union in a field':
    "const home = lair; home.way = wayOf(b); if (a > 0) home.swap(); let r = home.way === 'none' ? 0 : TURN[home.way]; if (home.foe.kind === 'rat') { r += home.foe.tail; counter.next(); r += home.foe.tail; } return r;",
  'a test that a later store undoes':
    'const home = lair; let r = 0; if (home.foe === foes[0]) { if (a > 0) home.swap(); r += Number(home.foe === foes[0]); } if (home.foe === foes[home.swap()]) r += 2 + 4 * Number(home.foe === foes[1]); if (home.foe === foes[1]) for (let i = 0; i < 2; i++) { r = r * 2 + Number(home.foe === foes[1]); lair.foe = foes[b & 1]; } return r;',
  'a thing compared with itself': 'const home = lair; return Number(home.foe === lair.foe) + Number(a < a);',
  tuples: 'let r = 0; for (const [name, speed] of LEVELS) r += name.length * speed; return r + LEVELS[a & 1][1];',
  'a record looked up by enum': 'return LEAN[a > 0 ? Side.Left : Side.Right] * b;',
  'a result that is left out':
    'void counter.next(); let late: number | undefined; late = a; return late + counter.count;',
  'booleans as numbers': 'const is = a > 0; return Number(!is === b > 0) + ~Number(is);',
  'names that C would confuse':
    "alike.x += a; alike.x_ += b; alike._x++; alike.$x--; alike['a-b']++; alike.a_b += 2; marks[a & 1].x += Mark; const Word = wayOf(a); const other = wayOf(b); return alike.x + alike.x_ * 3 + alike._x + alike.$x + alike['a-b'] + alike.a_b + marks[b & 1].x + isspace(a) + signbit(b) + Number(Word === other);",
  'names that C reserves':
    'state.int = a; state.é = b; state.NULL = state.int - state.é; const double = state.NULL * 2; return double;',
};
