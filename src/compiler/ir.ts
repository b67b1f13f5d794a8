// The small language that functions are lowered to. It has no sugar left: an assignment gives no value, and `+=`, `++`,
// `for-of` and destructuring are spelt out with temporaries.
import type ts from 'typescript';
import type { Operator } from './intervals.ts';
import type { Limit } from './limits.ts';

export interface Variable {
  readonly name: string;
  readonly limit: Limit;
  /** Made by the compiler, and declared at the top of the function. */
  readonly isTemporary?: boolean;
  /** Holds the result of `find`, so it may be read only where TypeScript knows that there was one. */
  readonly mayBeMissing?: boolean;
}

export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';

export type ExpressionShape =
  /** A value of the snapshot, with the name or the digits that the author wrote. */
  | { readonly kind: 'constant'; readonly value: unknown; readonly name?: string; readonly isHex?: boolean }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'field'; readonly object: Expression; readonly name: string }
  | { readonly kind: 'element'; readonly object: Expression; readonly index: Expression }
  | { readonly kind: 'charCode'; readonly object: Expression; readonly index: Expression }
  | { readonly kind: 'operation'; readonly operator: Operator; readonly operands: readonly Expression[] }
  | { readonly kind: 'compare'; readonly operator: Comparison; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'not'; readonly operand: Expression }
  | { readonly kind: 'logical'; readonly operator: '&&' | '||'; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'conditional'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: 'assign'; readonly target: Place; readonly value: Expression; readonly limit: Limit }
  /** Has the value of its last step. */
  | { readonly kind: 'sequence'; readonly steps: readonly Expression[] }
  | { readonly kind: 'call'; readonly callee: Routine; readonly operands: readonly Expression[] }
  /** Which code runs depends on the object, so only the analysis can tell. */
  | {
      readonly kind: 'method';
      readonly object: Expression;
      readonly name: string;
      readonly operands: readonly Expression[];
      readonly isOptional: boolean;
    }
  | { readonly kind: 'restore'; readonly object: Expression }
  /** Stands for something that was refused. */
  | { readonly kind: 'refused' };

export type Expression = ExpressionShape & { readonly node: ts.Node };
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
export type Place = ExpressionOf<'variable' | 'field' | 'element'>;

export interface SwitchCase {
  /** Missing for `default`. */
  readonly test?: Expression;
  readonly body: readonly Statement[];
}

export type Statement =
  | { readonly kind: 'declare'; readonly variable: Variable; readonly value?: Expression }
  | { readonly kind: 'evaluate'; readonly value: Expression }
  | {
      readonly kind: 'if';
      readonly test: Expression;
      readonly yes: readonly Statement[];
      readonly no: readonly Statement[];
    }
  | {
      readonly kind: 'loop';
      readonly start: readonly Statement[];
      readonly test?: Expression;
      readonly step?: Expression;
      readonly body: readonly Statement[];
      /** For `do-while`. */
      readonly testsLast?: boolean;
    }
  | { readonly kind: 'switch'; readonly subject: Expression; readonly cases: readonly SwitchCase[] }
  | { readonly kind: 'return'; readonly value?: Expression }
  | { readonly kind: 'break' | 'continue' };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export interface Parameter {
  readonly variable: Variable;
  readonly fallback?: Expression;
}

/** A function or a method. Its body is lowered when it is first asked for, so code that nothing reaches is never judged. */
export interface Routine {
  readonly name: string;
  readonly node: ts.Node;
  readonly self: Variable;
  readonly parameters: readonly Parameter[];
  readonly result: Limit;
  readonly body: readonly Statement[];
}

/** The expressions directly inside one, in the order in which JavaScript evaluates them. */
export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'field':
    case 'restore':
      return [expression.object];
    case 'element':
    case 'charCode':
      return [expression.object, expression.index];
    case 'operation':
    case 'call':
      return expression.operands;
    case 'method':
      return [expression.object, ...expression.operands];
    case 'compare':
    case 'logical':
      return [expression.left, expression.right];
    case 'not':
      return [expression.operand];
    case 'conditional':
      return [expression.test, expression.yes, expression.no];
    case 'assign':
      return [...partsOf(expression.target), expression.value];
    case 'sequence':
      return expression.steps;
    default:
      return [];
  }
}

/** Whether an expression, or any part of it, is of one of these kinds. */
export function contains(expression: Expression, ...kinds: Expression['kind'][]): boolean {
  return kinds.includes(expression.kind) || partsOf(expression).some((part) => contains(part, ...kinds));
}
