// Random programs about objects: games that share their RAM, each with a few objects, arrays of them and methods that
// alias, swap and call them. Every index is in range and every number is masked, so they keep all the promises.
import { join } from 'node:path';
import fc from 'fast-check';
import { PACKAGE_ROOT } from '../../src/compiler/package-root.ts';
import { type Call, TYPE_IMPORT } from './differential.ts';

const GAMES = 8;
const METHODS = 3;
const OBJECTS = 4;
const LISTS = 3;

/** Two games at a time share these, so that most objects are still laid out on their own. */
const classes = (set: number) => `
interface Thing${set} { kind: 'ant' | 'bee' | 'cat'; n: number; peer: Thing${set}; cells: number[]; act(by: number): number; rest?(): void }
class Ant${set} { kind = 'ant' as const; peer: Thing${set} = this; state = 'idle'; constructor(public n: number, public cells: number[]) {}
  act(by: number): number { this.state = by & 1 ? 'idle' : 'busy'; return this.n + (this.state === 'idle' ? 1 : 2); } }
class Base${set} { peer = this as unknown as Thing${set}; constructor(public n: number, public cells: number[]) {} get half() { return this.n >> 1; } }
class Bee${set} extends Base${set} { kind = 'bee' as const; state = 3; act(by: number): number { this.n = (this.half + by) & 255; return this.state; } rest() { this.state ^= 5; } }
function cat${set}(n: number, cells: number[]): Thing${set} {
  const cat = { kind: 'cat', n, cells, act(by: number): number { return this.peer.n - by; } } as Thing${set};
  cat.peer = cat;
  return cat;
}
function poke${set}(thing: Thing${set}, by: number): number { return thing.act(by & 255) & 255; }
function at${set}<Item>(items: Item[], index: number): Item { return items[(index & 255) % items.length]; }`;

export class ObjectProgram {
  private readonly numbers: Iterator<number>;
  private readonly games: string[];
  private set = 0;
  private locals: string[] = [];
  private names = 0;

  constructor(seed: number) {
    this.numbers = fc.sample(fc.noBias(fc.nat(0xffff)), { seed, numRuns: 20_000 }).values();
    this.games = Array.from({ length: GAMES }, (_, game) => this.game(game));
  }

  /** JavaScript has no snapshot, so it makes a game afresh. */
  text(target: 'c' | 'node'): string {
    const each = (line: (game: number) => string) => this.games.map((_, game) => line(game));
    const isC = target === 'c';
    return [
      TYPE_IMPORT,
      isC ? `import { overlay, restore } from ${JSON.stringify(join(PACKAGE_ROOT, 'src/drivers/native.ts'))};` : '',
      ...Array.from({ length: GAMES / 2 }, (_, set) => classes(set)),
      ...this.games,
      ...each((game) => `${isC ? 'const' : 'let'} game${game} = new Game${game}();`),
      isC ? `overlay(${each((game) => `game${game}`)});` : '',
      ...each((game) => {
        const launch = isC ? `restore(game${game})` : `game${game} = new Game${game}()`;
        const cases = this.times(METHODS, (method) => `if (method === ${method}) return game${game}.m${method}(a, b);`);
        return `export function play${game}(method: u8, a: u8, b: u8): number { ${cases.join(' ')} ${launch}; return 0; }`;
      }),
    ].join('\n');
  }

  /** Launches each game twice, and plays it for a while. */
  calls(): Call[] {
    return this.times(GAMES * 2, (turn): Call[] => [
      [`play${turn % GAMES}`, METHODS, 0, 0],
      ...this.times(12, (): Call => [`play${turn % GAMES}`, this.below(METHODS), this.below(256), this.below(256)]),
    ]).flat();
  }

  private game(game: number): string {
    this.set = game >> 1;
    const type = `Thing${this.set}`;
    const usual = this.below(3);
    const fresh = () => {
      const maker = [`new Ant${this.set}`, `new Bee${this.set}`, `cat${this.set}`][
        this.below(3) ? usual : this.below(3)
      ];
      const cells = this.below(4) ? `[${this.times(1 + this.below(6), () => this.below(9))}]` : 'this.cells';
      return `${maker}(${this.below(4) * 60}, ${cells})`;
    };
    const made = () => `this.o${this.below(OBJECTS)}`;
    const list = (share: boolean) => this.times(1 + this.below(3), () => (share && this.below(2) ? made() : fresh()));
    return [
      `class Game${game} { cells = [1, 2]; none: ${type}[] = [];`,
      ...this.times(OBJECTS, (index) => `o${index}: ${type} = ${fresh()};`),
      ...this.times(LISTS, (index) => `l${index}: ${type}[] = [${list(this.below(2) === 0)}];`),
      `grid = [this.l0, ${this.below(2) ? 'this.l1' : `[${list(false)}]`}];`,
      `constructor() { ${this.times(this.below(3), () => `${made()}.peer = ${made()};`).join(' ')} }`,
      ...this.times(METHODS, (index) => `m${index}(a: u8, b: u8): number { ${this.block(2, true)} }`),
      '}',
    ].join('\n');
  }

  private block(depth: number, returns = false): string {
    const outer = [...this.locals];
    const lines = this.times(this.below(3) + Number(!returns), () => this.statement(depth));
    if (returns) lines.push(`return ${this.number(2)} + ${this.number(1)};`);
    this.locals = outer;
    return lines.join(' ');
  }

  private statement(depth: number): string {
    const name = `thing${this.names++}`;
    const within = (body: () => string) => {
      this.locals.push(name);
      const text = body();
      this.locals.pop();
      return text;
    };
    const declare = (value: string) => `const ${this.locals[this.locals.push(name) - 1]}: Thing${this.set} = ${value};`;
    const simple = [
      () => `${this.thing(1)}.n = ${this.number(2)} & 255;`,
      () => `${this.thing(1)}.n ^= ${this.number(1)} & 255;`,
      () => `${this.thing(1)}.cells[0] = ${this.number(1)} & 255;`,
      () => `${this.thing(1)}.rest?.();`,
      () => `${this.thing(1)}.${this.pick(`peer = ${this.thing(1)}`, `cells = ${this.thing(1)}.cells`)};`,
      () => `${this.pick(`this.o${this.below(OBJECTS)}`, `${this.list()}[0]`)} = ${this.thing(1)};`,
      () => `this.l${this.below(LISTS)} = ${this.list()};`,
      () => declare(this.thing(2)),
    ];
    const inner = () => this.block(depth - 1);
    const nested = [
      () => `if (${this.test()}) { ${inner()} } else { ${inner()} }`,
      () =>
        `for (const ${name} of ${this.below(5) ? this.list() : `(a & 1 ? this.none : ${this.list()})`}) { ${within(inner)} }`,
      () => `${this.list()}.forEach((${name}) => { ${within(inner)} });`,
      () =>
        `const ${name} = ${this.list()}.find((each) => each.n > ${this.number(0)}); if (${name}) { ${within(inner)} }`,
      () =>
        `const ${name}: Thing${this.set} = ${this.thing(1)}; switch (${name}.kind) { case 'ant': { ${within(inner)} break; } default: { ${within(inner)} } }`,
    ];
    return this.pick(...(depth > 0 && this.below(2) ? nested : simple))();
  }

  private list(): string {
    return this.below(6) ? `this.l${this.below(LISTS)}` : 'this.grid[b & 1]';
  }

  private thing(depth: number): string {
    if (this.locals.length > 0 && this.below(2)) return this.pick(...this.locals);
    if (depth === 0 || this.below(3) === 0) return `this.o${this.below(OBJECTS)}`;
    return this.pick(
      () => `${this.thing(depth - 1)}.peer`,
      () => `${this.list()}[0]`,
      () => `at${this.set}(${this.list()}, ${this.number(depth - 1)})`,
      () => `(${this.test()} ? ${this.thing(depth - 1)} : ${this.thing(depth - 1)})`,
    )();
  }

  private test(): string {
    return this.pick(
      () => `${this.number(0)} > 99`,
      () => `${this.thing(0)} === ${this.thing(0)}.peer`,
      () => `(${this.thing(0)}.kind as string) === '${this.pick('ant', 'bee')}'`,
      () => `${this.thing(0)} !== ${this.thing(0)}`,
      () => `${this.list()}.includes(${this.thing(0)})`,
      () => `${this.thing(0)}.cells !== this.cells`,
    )();
  }

  private number(depth: number): string {
    if (depth === 0) return this.pick('a', 'b', `${this.thing(0)}.n`);
    return this.pick(
      () => `${this.thing(depth)}.n`,
      () => `${this.thing(depth)}.cells.length`,
      () => `at${this.set}(${this.thing(depth)}.cells, ${this.number(depth - 1)})`,
      () => `${this.thing(depth)}.act(${this.number(depth - 1)} & 255)`,
      () => `poke${this.set}(${this.thing(depth)}, ${this.number(depth - 1)})`,
      () => `(${this.number(depth - 1)} - ${this.number(depth)})`,
      () => `${this.list()}.reduce((sum, each) => sum + each.n, 0)`,
    )();
  }

  private below(count: number): number {
    return this.numbers.next().value % count;
  }

  private pick<Choice>(...choices: Choice[]): Choice {
    return choices[this.below(choices.length)];
  }

  private times<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }
}
