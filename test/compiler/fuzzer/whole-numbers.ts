// Random functions of whole numbers, with values at the ends of every type.
import { Chooser, type Family, part, type Sample } from './sample.ts';

const TYPES = {
  u8: [0, 255],
  i8: [-128, 127],
  u16: [0, 65535],
  i16: [-32768, 32767],
  Coord: [-512, 511],
  'Int<0, 31>': [0, 31],
  'Int<-3, 40000>': [-3, 40000],
  number: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
} as const;
type Type = keyof typeof TYPES;

const LITERALS = [0, 1, 1, 2, 3, 7, 8, 15, 16, 100, 127, 128, 255, 256, 1000, 32767, 32768, 65535, 65536, 2 ** 31 - 1];
const ARRAYS = { bytes: 'u8', shorts: 'i16', words: 'u16' } as const;
const FIELDS = { small: 'u8', signed: 'i16', large: 'number', unsigned: 'u32' } as const;

const PRELUDE = `
class State { small: u8 = 0; signed: i16 = 0; large = 0; unsigned: u32 = 0;
  readonly bytes = new Uint8Array(4); readonly shorts = new Int16Array(4); readonly words = new Uint16Array(4);
  reset(): void { this.small = 5; this.signed = -9; this.large = 70000; this.unsigned = 3000000000; this.bytes.fill(200); this.shorts.fill(-7); this.words.fill(50000); }
  bump(): u8 { this.small = (this.small + 37) & 255; this.bytes[1] = this.small; return this.small; }
  mix(first: number, second: number): number { this.large = (Math.imul(this.large, 31) + first - second) | 0; return this.large >> 8; }
  digest(): number { let sum = this.small + this.signed; for (let i = 0; i < 4; i++) sum = (sum * 7 + this.bytes[i] + this.shorts[i] + this.words[i]) | 0; return sum ^ this.large ^ this.unsigned; } }
const state = new State(); const TABLE = Int32Array.of(-70000, 3, 255, -1);`;

const CALLS = 14;

class Maker extends Chooser {
  private variables: { name: string; type: Type; isFixed?: boolean }[] = [];
  private count = 0;

  sample(): Sample {
    const types = [this.type(), this.type(), this.type()];
    this.variables = types.map((type, index) => ({ name: `p${index}`, type }));
    const parameters = this.variables.map(({ name, type }) => `${name}: ${type}`);
    const body = this.block(2, this.random.between(0, 4));
    const type = this.type();
    const result = this.random.oneIn(3) ? `${this.expression(2)} ^ state.digest()` : undefined;
    const calls = this.times(CALLS, CALLS, () => types.map((each) => this.argument(each)));
    const head = `export function run§(${parameters}): ${result ? 'number' : type}`;
    return { text: `${head} { state.reset(); ${body} return ${result ?? this.valueFor(type)}; }`, calls };
  }

  /** Often at or near an end of the type. */
  private argument(type: Type): number {
    const [low, high] = TYPES[type];
    const anywhere =
      low + Math.floor(((this.random.below(65535) * 65536 + this.random.below(65535)) / 2 ** 32) * (high - low));
    return Math.max(
      low,
      Math.min(this.pick([low, high, 0, 1, -1, anywhere, anywhere, this.random.between(-20, 300)]), high),
    );
  }

  private type(): Type {
    return this.pick(Object.keys(TYPES) as Type[]);
  }

  private block(depth: number, length = this.random.between(1, 2)): string {
    return Array.from({ length }, () => part('', this.statement(depth))).join(' ');
  }

  private inner(depth: number, ...variables: typeof this.variables): string {
    const outer = this.variables;
    this.variables = [...outer, ...variables];
    const text = `{ ${this.block(depth - 1)} }`;
    this.variables = outer;
    return text;
  }

  private statement(depth: number): string {
    const name = `v${this.count++}`;
    const declare = (keyword: string, type: Type, value: string, isFixed = false) => {
      this.variables.push({ name, type, isFixed });
      return `${keyword} ${name}${isFixed ? '' : `: ${type}`} = ${value};`;
    };
    const type = this.type();
    const simple = [
      () => declare('let', type, this.valueFor(type)),
      () => declare('const', 'number', this.whole(2), true),
      () => `${this.assignment(2)};`,
      () => `${this.assignment(2)};`,
    ];
    const counter = { name, type: 'i16', isFixed: true } as const;
    const nested = [
      () => `if (${this.condition(2)}) ${this.inner(depth)} else ${this.inner(depth)}`,
      () =>
        `for (let ${name} = ${this.pick([0, -2, 250])}; ${name} < ${this.pick([3, 9, 258])}; ${name} += 3) ${this.inner(depth, counter)}`,
      () =>
        `for (let ${name} = ${this.expression(1)} & 15; ${name} >= 0; ${name}--) { if (${this.condition(1)}) ${this.pick(['break', 'continue'])}; ${this.inner(depth, counter)} }`,
      () =>
        `switch (${this.whole(1)}) { case 0: ${this.inner(depth)} case 1: case 255: ${this.inner(depth)} break; default: ${this.inner(depth)} }`,
    ];
    return this.pick(depth > 0 ? [...simple, ...nested] : simple)();
  }

  private place(depth: number): { name: string; type: Type } {
    const [array, itemType] = this.pick(Object.entries(ARRAYS));
    const [field, fieldType] = this.pick(Object.entries(FIELDS));
    if (this.random.oneIn(5)) return { name: `state.${array}[${this.expression(depth - 1)} & 3]`, type: itemType };
    return this.random.oneIn(4)
      ? { name: `state.${field}`, type: fieldType }
      : this.pick(this.variables.filter(({ isFixed }) => !isFixed));
  }

  private assignment(depth: number): string {
    const { name, type } = this.place(depth);
    if (this.random.oneIn(4)) {
      return this.pick([
        `${name}++`,
        `--${name}`,
        `${name} += ${this.whole(depth - 1)}`,
        `${name} >>= ${this.expression(0)}`,
      ]);
    }
    return `${name} = ${this.valueFor(type, depth)}`;
  }

  private valueFor(type: Type, depth = 3): string {
    const [low, high] = TYPES[type];
    const value = this.expression(depth);
    const forms = [
      value,
      `Math.max(${low}, Math.min(${value}, ${Math.min(high, 2 ** 31 - 1)}))`,
      `${value} & ${Math.min(high, 2 ** 31 - 1)}`,
    ];
    if (type === 'number' || type === 'u32') return this.pick([value, `${value} ${low < 0 ? '|' : '>>>'} 0`]);
    return this.pick(forms);
  }

  /** An operand whose whole value is needed, which is now and then above the signed range. */
  private whole(depth: number): string {
    const unsigned = this.variables.filter(({ type }) => type === 'u32');
    if (unsigned.length > 0 && this.random.oneIn(8)) return this.pick(unsigned).name;
    return this.random.oneIn(12) ? `(${this.expression(depth)} >>> ${this.pick([0, 1, 16])})` : this.expression(depth);
  }

  private condition(depth: number): string {
    if (depth > 0 && this.random.oneIn(3)) {
      return `${this.pick(['', '!'])}(${this.condition(depth - 1)} ${this.pick(['&&', '||'])} ${this.condition(depth - 1)})`;
    }
    // The plus keeps TypeScript from reading `a < (b) > (c)` as a call with a type argument.
    return `${this.whole(depth - 1)} ${this.pick(['< +', '<=', '>', '>=', '===', '!=='])} ${this.whole(depth - 1)}`;
  }

  private expression(depth: number): string {
    if (depth <= 0 || this.random.oneIn(6)) {
      if (!this.random.oneIn(3))
        return this.random.oneIn(6) ? `state.${this.pick(Object.keys(FIELDS))}` : this.pick(this.variables).name;
      return this.random.oneIn(5) ? `(-${this.pick(LITERALS) + 1})` : String(this.pick(LITERALS));
    }
    const any = () => this.expression(depth - 1);
    const whole = () => this.whole(depth - 1);
    const divisor = () => this.pick(['(-1)', `${this.pick(LITERALS) || 5}`, whole(), whole(), whole()]);
    const forms = [
      () => `(${any()} ${this.pick(['+', '-', '*'])} ${any()})`,
      () => `(${any()} ${this.pick(['+', '-', '*'])} ${any()})`,
      () => `(${any()} ${this.pick(['&', '|', '^'])} ${any()})`,
      () => `(${any()} ${this.pick(['<<', '>>', '>>>'])} ${this.pick([any(), '1', '4', '8', '15', '16', '0'])})`,
      () => `(${this.pick(['-', '~'])}${any()})`,
      () => `Math.${this.pick(['trunc', 'floor'])}(${whole()} / ${divisor()})`,
      () => `(${whole()} % ${divisor()})`,
      () => `Math.${this.pick(['min', 'max'])}(${whole()}, ${whole()})`,
      () => `Math.${this.pick(['abs', 'sign'])}(${whole()})`,
      () => `Math.imul(${any()}, ${any()})`,
      () => `(${this.condition(depth - 1)} ? ${whole()} : ${whole()})`,
      () => this.pick([`TABLE[${any()} & 3]`, this.place(depth).name]),
      () => this.pick(['state.bump()', `state.mix(${any()} | 0, ${any()} & 255)`, `(${this.assignment(depth - 1)})`]),
    ];
    return part('1', this.pick(forms)());
  }
}

export const WHOLE_NUMBERS: Family = { prelude: PRELUDE, batchSize: 100, sample: (seed) => new Maker(seed).sample() };
