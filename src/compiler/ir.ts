// The small language that functions are lowered to. It has no sugar left, and knows nothing of types: whether `a + b`
// adds or joins, and what `a.b` reads or calls, is for the analysis to find.
import type ts from 'typescript';
import type { Message } from './diagnostics.ts';
import type { Limit } from './limits.ts';

export interface Variable {
  readonly name: string;
  readonly limit: Limit;
  /** Made by the compiler. It lasts no longer than its statement. */
  readonly isTemporary?: boolean;
}

export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';
export type BitOperator = '&' | '|' | '^' | '~' | '<<' | '>>' | '>>>';
export type SourceOperator = '+' | '-' | '*' | '/' | '%' | '**' | 'negate' | 'plus' | BitOperator;

/** An argument, or an item of a list. */
export interface Operand<Part = Expression> {
  readonly part: Part;
  readonly isSpread?: boolean;
}

/** A property of an object literal or, without a key, an object that is spread into it. */
export interface Property {
  readonly key?: Expression;
  readonly part: Expression;
}

export type ExpressionShape =
  /** A value of the snapshot, with the name or the digits that the author wrote. */
  | { readonly kind: 'constant'; readonly value: unknown; readonly name?: string; readonly isHex?: boolean }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'field'; readonly object: Expression; readonly name: string }
  | { readonly kind: 'element'; readonly object: Expression; readonly index: Expression; readonly isInside?: boolean }
  | { readonly kind: 'operation'; readonly operator: SourceOperator; readonly operands: readonly Expression[] }
  | { readonly kind: 'compare'; readonly operator: Comparison; readonly left: Expression; readonly right: Expression }
  /** Whether it is `undefined` or, unless `isStrict`, `null`. */
  | { readonly kind: 'isMissing'; readonly operand: Expression; readonly isStrict?: boolean }
  | { readonly kind: 'instanceOf' | 'has'; readonly left: Expression; readonly right: Expression }
  /** An `iterable` is a list or a string with the same items. `failure` stops the game with a message. */
  | { readonly kind: 'not' | 'typeOf' | 'iterable' | 'failure'; readonly operand: Expression }
  | { readonly kind: 'logical'; readonly operator: '&&' | '||'; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'conditional'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  /** It gives no value. `isFirst` declares a variable, or a field of an object that is being constructed. */
  | {
      readonly kind: 'assign';
      readonly target: Place;
      readonly operand: Expression;
      readonly limit: Limit;
      readonly isFirst?: boolean;
    }
  | { readonly kind: 'delete'; readonly object: Expression; readonly key: Expression }
  /** Names a value for a body that reads it before it changes anything. */
  | { readonly kind: 'let'; readonly variable: Variable; readonly operand: Expression; readonly body: Expression }
  /** Has the value of its last step. */
  | { readonly kind: 'sequence'; readonly steps: readonly Expression[] }
  /** With a `self`, it can also run a class's constructor on an object that has been made. */
  | {
      readonly kind: 'call';
      readonly callee: Expression;
      readonly self?: Expression;
      readonly operands: readonly Operand[];
    }
  | {
      readonly kind: 'method';
      readonly object: Expression;
      readonly name: string;
      readonly operands: readonly Operand[];
    }
  | { readonly kind: 'new'; readonly callee: Expression; readonly operands: readonly Operand[] }
  | { readonly kind: 'record'; readonly properties: readonly Property[]; readonly omitted?: readonly string[] }
  | { readonly kind: 'list'; readonly operands: readonly Operand[] }
  | { readonly kind: 'template'; readonly operands: readonly Expression[] }
  /** A function or a box, with the fields that it starts with. */
  | { readonly kind: 'closure'; readonly code?: Code; readonly fields: readonly (readonly [string, Expression])[] }
  /** Its operands are still looked at, so that one refusal hides no other. */
  | { readonly kind: 'refused'; readonly message: Message; readonly operands?: readonly Expression[] };

export type Expression = ExpressionShape & { readonly node: ts.Node };
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
export type Place = ExpressionOf<'variable' | 'field' | 'element'>;

/** Names a loop, a switch or a block, for the jumps inside it. */
export type Label = object;

export interface SwitchCase<Part> {
  /** Missing for `default`. */
  readonly test?: Part;
  readonly body: readonly StatementWith<Part>[];
}

/** The analysis keeps the statements and replaces their parts. */
export type StatementWith<Part> =
  | { readonly kind: 'evaluate' | 'return'; readonly part: Part }
  | {
      readonly kind: 'if';
      readonly test: Part;
      readonly yes: readonly StatementWith<Part>[];
      readonly no: readonly StatementWith<Part>[];
    }
  /** Each round is the test, the body and the step. `continue` goes to the step. */
  | {
      readonly kind: 'loop';
      readonly label: Label;
      readonly test: Part;
      readonly body: readonly StatementWith<Part>[];
      readonly step: readonly StatementWith<Part>[];
    }
  /** Once analysed, the subject is only run for its effects, and each test is a condition. */
  | {
      readonly kind: 'switch';
      readonly label: Label;
      readonly subject: Part;
      readonly cases: readonly SwitchCase<Part>[];
    }
  | { readonly kind: 'block'; readonly label: Label; readonly body: readonly StatementWith<Part>[] }
  | { readonly kind: 'break' | 'continue'; readonly label: Label };

export type Statement = StatementWith<Expression>;

/** The source of a function value. A class stands for its constructor. */
export type Code = (ts.FunctionLikeDeclaration & { readonly body: ts.ConciseBody }) | ts.ClassLikeDeclaration;

export interface Parameter {
  readonly variable: Variable;
  /** A default that is a constant. The caller supplies it, which costs nothing where it is known to be needed. */
  readonly fallback?: Expression;
  readonly isOptional?: boolean;
  readonly isRest?: boolean;
  /** For a parameter of the kit that takes any number, the whole numbers that it is brought within. */
  readonly clampedTo?: { readonly low: number; readonly high: number };
}

/** A function, a method or a constructor. */
export interface Routine {
  readonly name: string;
  readonly code: Code;
  /** The function value itself, whose fields are the variables that it captured. */
  readonly environment: Variable;
  /** What it is called on. An arrow function takes its `this` from its environment instead. */
  readonly receiver: Variable;
  readonly parameters: readonly Parameter[];
  readonly result: Limit;
  readonly body: readonly Statement[];
}

/** The field of a box. A variable lives in one when it is shared with a function that may see it change. */
export const BOXED = 'value';

/** The field of a function value that holds a captured variable. No property has such a name. */
export function capturedField(name: string): string {
  return `^${name}`;
}
