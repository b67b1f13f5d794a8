// What rewrite.ts makes a game call. Outside the play of a watched game, each of these does just what JavaScript does.
// Rounding a double's + - * / of two float32s gives the float32 result exactly. It uses no Node API.
import type { PixelGameDefinition } from '../../kit/game.ts';
import { fixedText, fractionText, numberFrom } from '../library/number-text.ts';
import { Places } from '../rewriting/places.ts';
import { PlayWatcher } from '../rewriting/play-watcher.ts';
import { BOARD_MATH, isWhole32, power } from './math.ts';

const { fround } = Math;
const { isInteger } = Number;

/** Operands are typed as numbers, but may be anything that their operator takes. */
export class Float32 extends PlayWatcher {
  readonly places = new Places();
  /** Whether play has met a number that is not whole. */
  hasMetFraction = false;
  private readonly shadows = new Map<unknown, unknown>([
    [String, (...values: unknown[]) => String(...values.map((value) => this.text(value)))],
    [Number, (...values: unknown[]) => this.read(values[0], Number(...values))],
    [Number.parseFloat, (text: string) => this.read(text, Number.parseFloat(text))],
  ]);

  watchIfAsked(definition: PixelGameDefinition): PixelGameDefinition {
    return definition.float32 ? this.watch(definition) : definition;
  }

  /** For a value that is compared or passed on. Literals and set-up leave doubles behind. */
  round<Value>(value: Value): Value | number {
    return typeof value === 'number' && !isInteger(value) && this.isLive ? this.fraction(value) : value;
  }

  roundEach(values: Iterable<unknown>): Iterable<unknown> {
    return this.isLive ? [...values].map((value) => this.round(value)) : values;
  }

  add(a: number, b: number): unknown {
    const isText = typeof a === 'string' || typeof b === 'string';
    if (isText) return (this.text(a) as string) + (this.text(b) as string);
    const sum = a + b;
    return this.keeps(a, b, sum) ? sum : this.fraction(fround(a) + fround(b));
  }

  subtract(a: number, b: number): number {
    const difference = a - b;
    return this.keeps(a, b, difference) ? difference : this.fraction(fround(a) - fround(b));
  }

  multiply(a: number, b: number): number {
    const product = a * b;
    return this.keeps(a, b, product) ? product : this.fraction(fround(a) * fround(b));
  }

  remainder(a: number, b: number): number {
    const rest = a % b;
    return this.keeps(a, b, rest) ? rest : this.fraction(fround(a) % fround(b));
  }

  /** Adding 0 makes 0 of -0, which a board does not have. */
  divide(a: number, b: number): number {
    return this.takes(a, b) ? this.fraction(fround(a) / (fround(b) + 0)) : a / b;
  }

  /** A division that is rounded at once. Of whole numbers it is exact. */
  quotient(a: number, b: number, rounding: 'floor' | 'ceil' | 'round' | 'trunc'): number {
    return this.isLive && isInteger(a) && isInteger(b) ? Math[rounding](a / b) : this.divide(a, b);
  }

  power(a: number, b: number): number {
    return this.takes(a, b) ? this.compute(power, [a, b]) : a ** b;
  }

  /** For `++` and `--`. */
  count(value: number, step: 1 | -1): unknown {
    if (typeof value === 'number') return this.add(value, step);
    let other: number = value;
    return step > 0 ? ++other : --other;
  }

  /** What stands for a value that is about to become text. */
  text(value: unknown): unknown {
    if (!this.isLive) return value;
    if (Array.isArray(value)) return value.map((item) => this.text(item));
    return isFloat(value) ? fractionText(this.fraction(value)) : value;
  }

  /** What stands for the owner of `toString`, `toFixed` or `join`. */
  writer(owner: unknown): unknown {
    if (!this.isLive || !isFloat(owner)) return this.mapFloats(owner, (item) => this.text(item));
    const value = this.fraction(owner);
    return {
      toString: (radix = 10) => (radix === 10 ? fractionText(value) : value.toString(radix)),
      toFixed: (digits = 0) => fixedText(value, digits),
    };
  }

  /** What stands for the owner of `includes` or `indexOf`. */
  searched(owner: unknown): unknown {
    return this.mapFloats(owner, (item) => this.round(item));
  }

  /** What stands for `Math`, `String`, `Number` or `parseFloat`. A value of the author's by that name stays. */
  shadow(builtIn: unknown): unknown {
    if (!this.shadows.has(builtIn) && (builtIn as Math)?.fround === fround) {
      this.shadows.set(builtIn, this.shadowOfMath(builtIn as Math));
    }
    return this.shadows.get(builtIn) ?? builtIn;
  }

  private shadowOfMath(math: Math): Math {
    const shadow = Object.create(math);
    for (const [name, onBoard] of Object.entries(BOARD_MATH)) {
      const plain = math[name as 'max'];
      // As a callback it also gets an index and a list.
      const count = ['min', 'max', 'hypot'].includes(name) ? undefined : plain.length;
      shadow[name] = (...operands: number[]): number =>
        this.isLive ? this.compute(onBoard, operands.slice(0, count)) : plain(...operands);
    }
    return shadow;
  }

  private compute(onBoard: (...operands: number[]) => number, operands: readonly number[]): number {
    const rounded = operands.map((operand) => this.round(Number(operand)) + 0);
    return rounded.some(Number.isNaN) ? Number.NaN : this.round(onBoard(...rounded));
  }

  private read(text: unknown, value: number): number {
    const isFraction = typeof text === 'string' && Number.isFinite(value) && !isWhole32(value);
    return this.isLive && isFraction ? this.fraction(numberFrom(text)) : value;
  }

  private mapFloats(owner: unknown, change: (item: unknown) => unknown): unknown {
    const isList = Array.isArray(owner) || owner instanceof Float32Array || owner instanceof Float64Array;
    if (!this.isLive || !isList || !owner.some((item) => isFloat(item) || Array.isArray(item))) return owner;
    return Array.from<unknown, unknown>(owner, change);
  }

  /** Whether JavaScript's own result stands. */
  private keeps(a: number, b: number, result: number): boolean {
    return (isInteger(a) && isInteger(b) && isInteger(result)) || !this.takes(a, b);
  }

  private takes(a: unknown, b: unknown): boolean {
    return this.isLive && isNumeric(a) && isNumeric(b);
  }

  private fraction(value: number): number {
    if (!isInteger(value) && Number.isFinite(value)) this.hasMetFraction = true;
    return fround(value);
  }
}

function isNumeric(value: unknown): boolean {
  return typeof value === 'number' || typeof value === 'boolean';
}

function isFloat(value: unknown): value is number {
  return typeof value === 'number' && !isWhole32(value) && !Number.isNaN(value);
}

export const float32 = new Float32();
