import type { Analysis } from '../analysis/analysis.ts';
import type { NumberValue, Value } from '../analysis/values.ts';
import type { Expression, Routine } from '../ir.ts';
import type { NativeMethod } from '../natives.ts';
import type { Code } from './code.ts';
import type { Effects } from './effects.ts';
import type { Layout } from './layout.ts';

/** What one pass over the program collects. */
export interface Unit {
  readonly analysis: Analysis;
  readonly layout: Layout;
  readonly effects: Effects;
  readonly macros: Map<string, string>;
  readonly helpers: Set<string>;
  readonly natives: Map<string, NativeMethod>;
  readonly wideExpressions: Set<Expression>;
  /** Asks for a routine to be written, and returns its name. */
  require(routine: Routine): string;
}

/** How many low bits of a number its user needs. */
export type Bits = 16 | 32;

/** Writes the expressions of one function. The files for each kind of expression call back through this. */
export interface Writer {
  readonly unit: Unit;
  valueOf(expression: Expression): Value;
  /** A number may come back wrapped, with only its low bits right. */
  write(expression: Expression, bits?: Bits): Code;
  /** A number that is promised to be within a range, with its whole value. */
  exact(expression: Expression, range: NumberValue): Code;
  /** For a place that may hold any of `place`. */
  forPlace(expression: Expression, place: Value): Code;
  /** Only what an expression does, without its value. */
  effectsOf(expression: Expression): Code;
  /**
   * Builds code from operands in JavaScript's order, moving those that clash into temporaries. `repeated` ones will be
   * written more than once, and `unwanted` ones not at all.
   */
  inOrder(operands: readonly Expression[], build: () => Code, uses?: Uses): Code;
}

export interface Uses {
  readonly repeated?: readonly Expression[];
  readonly unwanted?: readonly Expression[];
  /** Puts every operand in a temporary, because the code to be built may change it. */
  readonly isHeld?: boolean;
}
