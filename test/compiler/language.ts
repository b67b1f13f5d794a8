// Ordinary TypeScript, in groups that are each small enough for an AVR. A body gets `a` and `b`, both from -100 to 100,
// and gives a whole number. `hash` sums up a string, and `sum` a list.

export const HELPERS = `
function hash(text: string): number { let sum = text.length; for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) & 0xfffff; return sum; }
function sum(items: readonly number[]): number { let total = items.length; for (const item of items) total = (total * 7 + item) | 0; return total; }
const scaled = (value: number) => Math.round(Math.max(-1e6, Math.min(value, 1e6)) * 1000);
`;

export interface Group {
  readonly shared: string;
  readonly bodies: Record<string, string>;
}

const $ = (text: string) => text.replaceAll('@{', '${').replaceAll('"', '`');

export const GROUPS: Record<string, Group> = {
  fractions: {
    shared: `const TAU = Math.PI * 2; const floats = new Float32Array(4); const ball = { x: 0.5, vx: 0 };
      const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
      const { sin, floor } = Math; const bytes = new Uint8Array(2); const WEIGHTS = [0.1, 0.25, 3];`,
    bodies: {
      'the four operations': 'return scaled((a * 0.3 - b / 7 + 1.5) / (Math.abs(b) + 0.25));',
      'a field that gathers fractions':
        'ball.vx = ball.vx * 0.9 + a * 0.01; ball.x = (ball.x + ball.vx) % 128; return scaled(ball.x);',
      roundings:
        'const x = a / 4 + b / 1000; return Math.floor(x) + Math.ceil(x) * 100 + Math.round(a * 0.5) * 10000 + Math.trunc(x) * 7 + (x | 0) + ~~-x;',
      'sines and angles':
        'return scaled(Math.sin(a) + Math.cos((b / 360) * TAU) + Math.atan2(a, b) + sin(b * 0.1)) + floor(Math.tan(a / 100) * 50);',
      'roots and powers':
        'return scaled(Math.sqrt(Math.abs(a)) + Math.hypot(a, b) + 1.05 ** (a / 10) + (b / 3) ** 2 + Math.exp(a / 50) + Math.log(b + 101));',
      'whole powers': 'return a ** 2 + 2 ** (b & 15) + Math.pow(a, 3) + (-2) ** (a & 7);',
      'infinity as the best so far':
        'let best = Infinity; for (let i = 0; i < (a & 3); i++) best = Math.min(best, b * i); return best === Infinity ? -1 : best | 0;',
      'dividing by zero':
        'const x = 1 / (a * 0.5 * 0); return Number(x > 1e30) + 2 * Number(Number.isFinite(b / (a || 1)));',
      Float32Array:
        'floats[a & 3] = b / 3; floats[b & 3] += 0.1; return scaled(floats[0] + floats[1] * floats[2] - floats[3]);',
      'a helper for both kinds of number': 'return clamp(a, -5, 5) + scaled(clamp(b * 0.1, -2.5, 2.5));',
      'sign, abs and comparisons':
        'const x = a * 0.1; return Math.sign(x) + Number(Math.abs(x) < 3.7) * 10 + Number(x === 0.6) * 100 + Number(Number.isInteger(x)) * 1000;',
      'a fraction into a byte': 'bytes[0] = Math.abs(a) * 1.7; return bytes[0];',
      'a fraction as an index': 'return scaled(WEIGHTS[a / 2] ?? 9) + scaled(WEIGHTS[Math.floor(Math.abs(b) / 34)]);',
      'a fraction that may be missing':
        'let last: number | null = null; if (a > 0) last = b * -0.0 + a / 8; return last === null ? -1 : last === 0.125 ? 1 : scaled(last || 5);',
      'generators of random numbers':
        'let seed = a + 101; for (let i = 0; i < 5; i++) seed = (seed * 16807) % 2147483647; return seed ^ ((233000 + b) * 9301 + 49297) % 233280 ^ (2000 * b) % 7;',
      'counting down a u32':
        'let big: u32 = a >>> 0; if (b > 0 || a === 0) big = 0xffffffff; const low = --big & 255; return Math.floor(big / 1000) + low;',
      'rounding a u32 division':
        'const big = (a * 40000000) >>> 0; return Math.round(big / 7) + Math.ceil(big / 1000);',
      'the least of a list': 'const list = [a, b, 3]; return scaled(Math.min(...list)) + Math.max(0, ...list);',
    },
  },
  nothing: {
    shared: `interface Foe { hp: number; name?: string; boss?: boolean; hit?(by: number): number }
      const GRID = [[1, 0, 2], [0, 3]]; const state = { foe: null as Foe | null, mark: false as number | false, cell: 0 as number | 'mine' | 'flag' };
      const foes: Foe[] = [{ hp: 1 }, { hp: 2, boss: true, hit: (by) => by * 2 }, { hp: 0, name: 'rat', boss: false }];
      function maybe(n?: number, m = (n ?? 1) + 1) { return (n ?? -7) * 100 + m; } function sometimes(n: number) { if (n > 0) return n; }
      enum Suit { Clubs, Hearts = 5, Spades = 9 } const WORTH: Record<Suit, number> = { [Suit.Clubs]: 1, [Suit.Hearts]: 20, [Suit.Spades]: 300 };
      const parent = { n: 1 }; const child: { n: number } = Object.create(parent); const pool = [{ id: 1 }, { id: 2 }, { id: 3 }];
      function size(thing: number | string | number[]): number { return typeof thing === 'number' ? thing : typeof thing === 'string' ? thing.length * 10 : thing.length * 100; }`,
    bodies: {
      'null in a field':
        'if (a > 0) state.foe = { hp: b }; else if (b > 0) state.foe = null; return state.foe ? state.foe.hp : -1;',
      'reading past the end':
        'return (GRID[a % 3]?.[b % 4] ?? 9) + (GRID[0][a] === undefined ? 10 : 0) + (GRID[1][b] === 0 ? 100 : 0);',
      'optional fields':
        'const foe = foes[(a + 100) % 3]; return (foe.boss ? 1 : 0) + (foe.boss === false ? 2 : 0) + (foe.name?.length ?? 7) * 10 + (foe.hit?.(b) ?? 5) * 100;',
      'a field that comes later':
        "const foe: Foe = { hp: a }; if (b > 0) foe.name = 'bat'; if (a > 50) delete foe.name; return Number('name' in foe) + 2 * Number('hp' in foe) + (foe.name ?? '').length * 4;",
      'number or false':
        'state.mark = a > 0 ? b & 1 : false; return (state.mark === false ? 1 : 0) + (state.mark === 0 ? 2 : 0) + (state.mark ? 4 : 0) + Number(state.mark) * 8;',
      'number or word':
        "state.cell = a > 50 ? 'mine' : a > 0 ? 'flag' : b * 300; return state.cell === 'mine' ? 1 : typeof state.cell === 'number' ? state.cell : hash(state.cell);",
      'masks that may be missing':
        'const top = a > 0 ? b << 31 : undefined; const all = a > 50 ? null : ~a >>> 0; return Number(top === undefined) + Number(all === null) * 2;',
      'optional parameters': 'return maybe() + maybe(a) + maybe(a > 0 ? b : undefined, b > 0 ? a : undefined);',
      'a result that is left out':
        'return (sometimes(a) ?? 0) + Number(sometimes(b) === undefined) * 1000 + Number(sometimes(a) == null) * 2000;',
      'a let with no value':
        'let late!: number; if (a > 0) late = b; return Number(late === undefined) + Number(late === 0) * 2;',
      'logical assignments':
        'let x: number | undefined = a > 0 ? b : undefined; x ??= 5; let foe = state.foe; foe ||= foes[0]; return x + foe.hp;',
      'an enum with gaps as a key': 'return WORTH[a > 0 ? Suit.Clubs : b > 0 ? Suit.Hearts : Suit.Spades];',
      'an object that inherits from one that changes':
        'parent.n = a; const before = child.n; if (b === 100) child.n = 7; return before * 1000 + child.n;',
      'find whose callback moves items':
        'const found = pool.find((item, index) => { const is = item.id === (a & 3); pool[index] = pool[(b + 100) % 3]; return is; }); return found?.id ?? -1;',
      typeof: "return size(a) + size('four') + size([a, b]) + hash(typeof (a > 0 ? state.foe : undefined));",
      'defaults in patterns':
        "const { hp, boss = true, name: label = 'none' } = foes[(a + 100) % 3]; const [, , third = b] = GRID[a & 1]; return hp + Number(boss) * 10 + hash(label) + third;",
      'or as a default':
        "const name = foes[(a + 100) % 3].name || 'someone'; return hash(name) + ((state.foe && state.foe.hp) || 4);",
    },
  },
  objects: {
    shared: `class Vec { static made = 0; static readonly ZERO = new Vec(0, 0); constructor(public x: number, public y: number) { Vec.made = (Vec.made + 1) & 255; }
        plus(other: Vec) { return new Vec(this.x + other.x, this.y + other.y); } toString() { return this.x + ':' + this.y; } }
      abstract class Thing { #life = 3; constructor(readonly at: Vec) {} get life() { return this.#life; } set life(to: number) { this.#life = this.#limit(to); }
        #limit(to: number) { return Math.max(0, to); } hurt(by: number) { this.life -= by; return this.life; } abstract worth(): number; }
      class Bat extends Thing { wings = 2; override hurt(by: number) { return super.hurt(by * this.wings) + 100; } worth() { return 1; } }
      class Boss extends Bat { constructor(at: Vec, private readonly armour = 1) { super(at); this.wings = 4; } override worth() { return super.worth() + this.armour; } }
      class Rat extends Thing { worth() { return this.at.x; } }
      const KINDS = [Bat, Boss, Rat]; let world = { things: [new Rat(new Vec(1, 2))] as Thing[], round: 0 };
      type Link = { value: number; next: Link | null }; let chain: Link | null = null;
      const PRICES = { apple: 3, pear: 5, 2: 7 }; const counts: Record<string, number> = {}; const tally = { up: 0, down: 0 };
      const BIG = { n: 300, wide: 70000.5 }; const SMALL = [{ n: 400 }, { n: 500 }, { n: 600 }];`,
    bodies: {
      'new and methods':
        'const to = new Vec(a, b).plus(new Vec(1, 2)).plus(Vec.ZERO); return to.x * 1000 + to.y + Vec.made;',
      'super, setters and private names':
        'const thing = new KINDS[(a + 100) % 3](new Vec(b, 0)); return thing.hurt(b & 1) * 100 + thing.worth();',
      instanceof:
        'const thing = a > 0 ? new Boss(Vec.ZERO, b) : b > 0 ? new Bat(Vec.ZERO) : new Rat(Vec.ZERO); return (thing instanceof Bat ? thing.wings : 0) + Number(thing instanceof Boss) * 10 + Number(thing instanceof Thing) * 100;',
      'replacing a whole world':
        'if (a > 60 || world.things.length > 5) world = { things: [], round: world.round + 1 }; world.things.push(new Bat(new Vec(a, b))); return world.round * 100 + world.things.length + world.things[0].at.x * 1000;',
      spread:
        'const base = { x: a, y: b, z: 1 }; const change: Partial<typeof base> = a > 0 ? { y: 5 } : { x: 6, z: b }; const { z, ...rest } = { ...base, ...change }; return rest.x * 10000 + rest.y * 100 + z;',
      'a linked list':
        'chain = a < -90 ? null : { value: b, next: chain }; let total = 0, count = 0; for (let link = chain; link; link = link.next) { total += link.value; if (++count === 8) link.next = null; } return total;',
      'keys, values and entries':
        'let r = sum(Object.values(PRICES)) + hash(Object.keys(PRICES)[a & 1]); for (const [name, price] of Object.entries(PRICES)) r += name.length * price; for (const name in tally) r += name.length; return r;',
      'a key that is deleted before its turn':
        'const left: Record<string, number> = { x: a, y: b, z: 1 }; let r = 0; for (const key in left) { r = r * 7 + (left[key] ?? 50); if (a > 0) delete left.y; } for (const at in [a, b]) r += at.length; return r;',
      'one field of structs that are aligned differently':
        'const big = a > 0 ? BIG : { n: b, wide: a * 0.5 }; const one = b > 0 ? big : SMALL[a & 1]; return one.n + scaled(big.wide);',
      'Object.assign':
        'const to = Object.assign(new Vec(0, 0), { x: a }, b > 0 ? { y: b } : {}); Object.assign(to, to.plus(to)); return to.x * 1000 + to.y;',
      'counting by a word': "tally[a > 0 ? 'up' : 'down']++; return tally.up * 100 + tally.down;",
      'keys that come and go': $(
        'const key = "k@{a & 3}"; counts[key] = (counts[key] ?? 0) + 1; counts[b & 1] = 1; if (b > 60) delete counts[key]; return hash(Object.keys(counts).join()) + sum(Object.values(counts)) + Number(key in counts);',
      ),
      identity:
        'const make = () => ({ n: 1 }); const [one, other] = [make(), make()]; const same = a > 0 ? one : other; same.n = b; return Number(one === same) + Number(one === other) * 2 + one.n * 4;',
      'an object kept from round to round':
        'let best = { n: 0 }; let last = best; for (let i = 0; i < 4; i++) { const next = { n: i * a }; last = best; if (next.n >= best.n) best = next; } return best.n * 1000 + last.n;',
      toString: $('return hash("@{new Vec(a, b)}");'),
    },
  },
  lists: {
    shared: `let kept: number[] = [1, 2, 3]; const queue: { id: number }[] = []; const three = (a: number, b: number, c: number) => a * 100 + b * 10 + c;
      const total = (first: number, ...others: number[]) => first * 1000 + sum(others);`,
    bodies: {
      'push and pop':
        'kept.push(a, b); let r = kept.pop()!; while (kept.length > 6) r += kept.shift() ?? 0; return r + sum(kept);',
      'unshift and splice':
        'const list = [1, 2, 3, 4]; list.unshift(a, b); const taken = list.splice(a % 5, b & 3, 9); list.splice(-1); return sum(list) + sum(taken);',
      'splice with a count of undefined':
        'const list = [1, 2, 3, 4, 5]; list.splice(1, undefined); list.splice(a & 1, b & 1 ? undefined : 2); return sum(list);',
      'slice and concat':
        'const list = [a, b, 5, 6]; return sum(list.slice(a % 5, b % 6).concat(list, 7, [8]).slice());',
      'map and filter':
        'return sum([a, b, 3, -4].map((n, i) => n * i).filter((n) => n > 0)) + sum([a, 0, b].filter(Boolean).map(Math.abs));',
      'flat and flatMap': 'return sum([[a], [], [b, 1]].flat()) + sum([a, b].flatMap((n) => (n > 0 ? [n, n] : [])));',
      'a stable sort':
        'const list = [a, b, 5, -5, a + b, 0].map((n, id) => ({ n: n % 3, id })); return sum(list.sort((x, y) => x.n - y.n).map(({ id }) => id));',
      'sorting as text': 'return sum([a, b, 10, 9].sort());',
      'reverse, at and swaps':
        'const list = [a, b, 3].reverse(); [list[0], list[b & 1]] = [list[b & 1], list[0]]; return sum(list) + (list.at(a % 5) ?? 77);',
      'spreading into lists and calls':
        'const pair: [number, number] = [a, b]; return sum([0, ...pair, ...kept]) + three(...pair, 1) + total(a) + total(1, ...pair, 2);',
      'Array.from and fill':
        'const grid = Array.from({ length: 1 + (a & 1) }, (_, y) => new Array<number>(3).fill(y)); grid[0][b & 1] = a; return sum(grid.flat()) + sum(Array.from(grid, (row) => row.length));',
      'setting the length':
        'queue.push({ id: a }); if (queue.length > 3) queue.length = b & 1; return sum(queue.map(({ id }) => id));',
      'filling by index':
        'const list: number[] = []; for (let i = 0; i < (a & 7); i++) list[i] = i * b; list[list.length] = 1; return sum(list);',
      'searching and folding':
        'const list = [a, b, 1, a]; return list.lastIndexOf(a) + (list.findLast((n) => n < 0) ?? 0) + list.reduce((x, y) => x - y) + list.reduceRight((x, y) => x * 2 + y, 0) + list.indexOf(a, 1);',
      'a list that changes while it is gone through':
        'const list = [1, 2, 3, 4]; let r = 0; list.forEach((n, i) => { r = r * 5 + n; if (i === (a & 3)) list.splice(b & 1, 1); }); for (const n of list) if (n === 1) list.push(2); else r += n; return r;',
      'a list that shrinks under map':
        'const list = [a, b, 3]; let r = 0; list.map((n) => { r = r * 5 + n; return list.pop(); }); return r;',
      'a list that is replaced while it is sorted':
        'const own = { list: [3, a, b] }; return sum(own.list.sort((x, y) => { own.list = [9]; return x - y; }));',
      'a list that changes after it is spread':
        'const list = [a, b]; const pair: [number, number] = [a, b]; return sum([...list, list.pop()!, ...list]) + three(...pair, (pair[0] = 9));',
      'counting up in a list': 'const counts = [1, 2, 300]; [b, 2][a & 1]++; counts[a & 1]++; return sum(counts);',
      'typed arrays made in play':
        'const bytes = new Uint8Array(2 + (a & 1)); bytes[1] = b * 5; const more = Int8Array.from([a, 200]); return bytes.map((n) => n * 2).reduce((x, y) => x + y, 0) + more[1] + bytes.length;',
      tuples:
        "const pairs = [a, b].map((n): [string, number] => [n > 0 ? 'up' : 'down', n * 1000]); const [[name, first], [, second]] = pairs; return hash(name) + first + second;",
    },
  },
  collections: {
    shared: `const ages = new Map([['ann', 3], ['bo', 4]]); const seen = new Set<number>(); const cells = new Map<string, { n: number }>();`,
    bodies: {
      'a map from set-up':
        "ages.set(a > 0 ? 'cy' : 'ann', b); if (b > 50) ages.delete('bo'); let r = ages.size; for (const [name, age] of ages) r = (r * 3 + name.length + age) | 0; return r + (ages.get('bo') ?? 0);",
      'a set keeps its order':
        'seen.add(a & 7).add(b & 7); if (seen.size > 5) seen.delete(seen.values().next().value!); return sum([...seen]) + Number(seen.has(3));',
      'deleting while going through':
        'const set = new Set([1, 2, 3, 4, 2]); let r = 0; for (const n of set) { r = r * 7 + n; set.delete(n + (a % 3)); if (n === 2 && b > 0) set.add(9); } set.forEach((n) => { r += n; }); return r;',
      'built strings as keys': $(
        'if (cells.size > 4) cells.clear(); const key = "@{a & 1},@{b & 1}"; if (!cells.has(key)) cells.set(key, { n: 0 }); cells.get(key)!.n++; return hash([...cells.keys()].join(\'\')) + sum(Array.from(cells.values(), ({ n }) => n));',
      ),
    },
  },
  text: {
    shared: `const NAMES = ['Ann', 'Ёж', '']; const note = { text: '' }; const PAIRS: Record<string, number> = { ab: 1, ba: 2, a: 3 };`,
    bodies: {
      templates: $('return hash("@{NAMES[(a + 100) % 3]} has @{b * 1000}, @{a > b} @{a > 0 ? null : \'x\'}");'),
      'adding strings':
        "note.text = note.text.length > 12 ? '' : note.text + a + ';'; return hash(note.text) + hash(a + b + 'x' + a + b);",
      'numbers as text':
        'return hash(String(a)) + hash(b.toString()) + hash((a + 100).toString(16)) + hash((a / 7).toFixed(2)) + hash(b.toFixed(1));',
      'fractions as text': $('return hash("@{a / 8} @{b * 0.1}");'),
      'padding and repeating':
        "return hash(String(a).padStart(5, '0') + 'ab'.repeat(b & 3) + NAMES[a & 1].padEnd(b & 7, '.-'));",
      slices:
        "const text = ' Hello, Мир '; return hash(text.slice(a % 12, b % 14)) + hash(text.substring(a, 5)) + hash(text.trim().toUpperCase()) + hash(text.toLowerCase().charAt(b)) + hash(text.at(a % 15) ?? '?');",
      'join of strings and numbers':
        "return hash(['W', a, b > 0 ? 'x' : 'y', b].join(' ') + [a, b].join() + [].join('-'));",
      'split and join': $(
        "return hash(\"@{a},@{b},,x\".split(',').reverse().join('-')) + hash([a, b].join()) + hash([...NAMES[a & 1]].reverse().join('')) + hash('a-b-c'.replaceAll('-', NAMES[b & 1]).replace('c', ''));",
      ),
      comparing: $(
        "const text = \"n@{a}\"; let r = Number(text === 'n6') + Number(text < \"n@{b}\") * 2 + Number(text.startsWith('n-')) * 4 + Number(text.endsWith('0')) * 8 + text.indexOf('0') * 16; switch (text) { case 'n0': r += 100; } return text.slice(2) ? r : -r;",
      ),
      'a built key of a table': "return PAIRS[(a > 0 ? 'a' : 'b') + (b > 0 ? 'b' : b < -50 ? 'a' : '')] ?? 0;",
      'lists of lists as text': "return hash([[a, 1], [b]].toString()) + sum((a + ',' + b).split(',').map(Number));",
      'codes and digits':
        "return hash(String.fromCharCode(65 + (a & 15), 33)) + Number('0123'[b & 3]) + parseInt(String(a), 10);",
    },
  },
  functions: {
    shared: `const counter = (step: number) => { let count = 0; return { next: () => (count = (count + step) % 100), peek: () => count }; };
      const early = counter(3); let calls = 0; let action: (n: number) => number = Math.abs;
      const gcd = (x: number, y: number): number => (y === 0 ? x : gcd(y, x % y));
      function isEven(n: number): boolean { return n === 0 || isOdd(n - 1); } function isOdd(n: number): boolean { return n !== 0 && isEven(n - 1); }
      type Tree = { n: number; parts: Tree[] }; const grow = (depth: number, n: number): Tree => ({ n, parts: depth === 0 ? [] : [grow(depth - 1, n + 1), grow(depth - 1, n * 2)] });
      const weigh = (tree: Tree): number => tree.parts.reduce((all, part) => all + weigh(part), tree.n);
      const steps: (() => number)[] = []; for (let i = 0; i < 3; i++) steps.push(() => i * 10);
      class Timer { left = 2; tick = () => --this.left; } const detached = new Timer().tick;
      class Button { count = 0; onPress = this.press.bind(this); press(by: number) { return (this.count = (this.count + by) & 255); } } const button = new Button();
      namespace Space { export const size = 4; export function twice() { return size * 2; } }`,
    bodies: {
      'closures that share a variable':
        'const own = counter(a); own.next(); own.next(); early.next(); return own.peek() * 1000 + early.peek();',
      'functions as values':
        'const before = action(a); action = b > 0 ? (n) => n + b : b < -50 ? Math.sign : (n) => -n; return before;',
      'a callback that changes a variable':
        'let count = 0; let most: { n: number } | undefined; [a, b, 1].forEach((n) => { count += n; if (!most || n > most.n) most = { n }; }); return count * 1000 + most!.n;',
      'a variable for each round':
        'const made: (() => number)[] = []; for (let i = 0; i < 4; i++) { made.push(() => i * a); if (i === (b & 3)) i++; } return sum(made.map((f) => f())) + steps[(a + 100) % 3]();',
      'a result that goes into the same function': 'const next = (n: number) => n + 1; return next(next(a));',
      'a function that its own argument replaces':
        'const own = { act: (n: number) => n + 1 }; return own.act(((own.act = Math.abs), a)) + own.act(b);',
      'bind, call and apply':
        'const other = new Button(); [a, b].forEach(other.press.bind(other)); return button.onPress(a) + other.onPress(1) + button.press.call(other, b) + Math.max.apply(null, [a, b]);',
      recursion: 'return gcd(Math.abs(a), Math.abs(b)) + Number(isEven(a & 7)) * 1000;',
      'recursion that makes objects': 'return weigh(grow(a & 3, b));',
      'inner functions':
        'return outer(a & 3); function outer(n: number): number { return n === 0 ? b : inner(n); } function inner(n: number): number { return outer(n - 1) + a; }',
      'a top-level let': 'calls = (calls + 1) % 50; return calls + detached() + Space.twice();',
      labels:
        'let r = 0; rows: for (let y = 0; y < 4; y++) { for (let x = 0; x < 4; x++) { if (x === (a & 3)) continue rows; if (y === (b & 3)) break rows; r += x + y; } } done: { if (a > 0) break done; r = -r; } return r;',
      var: 'for (var i = 0; i < (a & 3); i++) var last = i * b; return i + (last! ?? 9);',
      'a function that is called at once':
        'return ((n: number) => n * 2)(a) + (function fact(n: number): number { return n < 2 ? 1 : n * fact(n - 1); })(b & 7);',
    },
  },
};
