import type ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import type { Expression, ExpressionOf, Label, Operand, Place, Statement, Variable } from '../ir.ts';
import type { Limit, Limits } from '../limits.ts';
import type { SetUp } from '../set-up/set-up.ts';

/** What lowering needs to know about the whole program. */
export interface Surroundings {
  readonly checker: ts.TypeChecker;
  readonly limits: Limits;
  readonly setUp: SetUp;
}

/** One function's names, and the way into each kind of syntax for the files that lower the others. */
export abstract class Scope {
  readonly environment: Variable = { name: 'captured', limit: 'inferred' };
  readonly self: Variable = { name: 'self', limit: 'inferred' };
  /** By declaration. The variable of one that is boxed holds the box. */
  readonly variables = new Map<ts.Node, Variable>();
  /** The loops, switches and labelled statements round the statement that is being lowered. */
  readonly labels = new Map<ts.Node, Label>();

  constructor(readonly program: Surroundings) {}

  abstract expression(node: ts.Expression): Expression;
  /** An expression whose value is not used. */
  abstract effect(node: ts.Expression): Expression;
  abstract statement(node: ts.Statement): Statement[];
  /** What follows `super(…)` in a constructor. */
  abstract fieldInitialisers(): Expression[];
}

export function read(variable: Variable, node: ts.Node): ExpressionOf<'variable'> {
  return { kind: 'variable', variable, node };
}

export function constant(value: unknown, node: ts.Node): Expression {
  return { kind: 'constant', value, node };
}

export function field(object: Expression, name: string, node = object.node): ExpressionOf<'field'> {
  return { kind: 'field', object, name, node };
}

export function sequence(steps: readonly Expression[], node: ts.Node): Expression {
  return steps.length === 1 ? steps[0] : { kind: 'sequence', steps, node };
}

export function conditional(test: Expression, yes: Expression, no: Expression, node = test.node): Expression {
  return { kind: 'conditional', test, yes, no, node };
}

export function method(object: Expression, name: string, parts: readonly Expression[], node: ts.Node): Expression {
  return { kind: 'method', object, name, operands: parts.map((part): Operand => ({ part })), node };
}

export function assign(target: Place, operand: Expression, limit: Limit, node: ts.Node): Expression {
  return { kind: 'assign', target, operand, limit, node };
}

/** Gives a variable its first value. */
export function declare(variable: Variable, operand: Expression, node = operand.node): Expression {
  return { kind: 'assign', target: read(variable, node), operand, limit: variable.limit, isFirst: true, node };
}

export function refused(node: ts.Node, message: Message, operands: readonly Expression[] = []): Expression {
  return { kind: 'refused', message, operands, node };
}

export function evaluate(part: Expression): Statement {
  return { kind: 'evaluate', part };
}

/** A temporary that holds a value, and the step that puts the value there. */
export function hold(operand: Expression, name = 'held'): [held: Expression, step: Expression] {
  const variable: Variable = { name, limit: 'inferred', isTemporary: true };
  return [read(variable, operand.node), declare(variable, operand)];
}

/** For a value that is needed more than once, each time before anything is changed. */
export function naming(operand: Expression, build: (named: Expression) => Expression): Expression {
  if (operand.kind === 'constant' || operand.kind === 'variable') return build(operand);
  const variable: Variable = { name: 'held', limit: 'inferred', isTemporary: true };
  const body = build(read(variable, operand.node));
  return { kind: 'let', variable, operand, body, node: body.node };
}

/** `operand ?? fallback` or, if it is strict, the same for `undefined` alone. */
export function orElse(operand: Expression, fallback: Expression, isStrict = false): Expression {
  return naming(operand, (named) =>
    conditional({ kind: 'isMissing', operand: named, isStrict, node: operand.node }, fallback, named),
  );
}
