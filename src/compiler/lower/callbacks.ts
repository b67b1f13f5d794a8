// Lowers `items.some((item) => …)` and its like. A board has no closures, but here the callback cannot outlive the call,
// so it becomes a function that takes the variables it uses as further parameters, and a loop that calls it.
import ts from 'typescript';
import { I32 } from '../intervals.ts';
import type { Expression, Routine, Statement, Variable } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { eachItem } from './loops.ts';
import { bare, type Callback, constant, read, type Scope } from './scope.ts';

export const CALLBACK_METHODS = ['forEach', 'some', 'every', 'findIndex', 'reduce'];

/** `name` is one of CALLBACK_METHODS. */
export function lowerCallbackMethod(
  scope: Scope,
  name: string,
  object: Expression,
  node: ts.CallExpression,
): Expression {
  const isReduce = name === 'reduce';
  if (node.arguments.length !== (isReduce ? 2 : 1)) {
    const what = isReduce ? '`reduce` without a first value' : 'A `thisArg`';
    const fix = isReduce ? 'Write `items.reduce((sum, item) => sum + item, 0)`.' : 'Pass an arrow function.';
    return scope.refuse(node, MESSAGES.unsupported(what, fix));
  }
  const callback = callbackOf(scope, bare(node.arguments[0]));
  if (!callback) return scope.refuse(node.arguments[0], MESSAGES.closure());
  const { routine, captured } = callback;

  const items: Variable = { name: 'items', limit: 'inferred' };
  const index: Variable = { name: 'index', limit: I32 };
  const total: Variable[] = isReduce ? [{ name: 'total', limit: I32 }] : [];
  const extras = captured.map((variable): Variable => ({ ...variable }));
  const readAll = (variables: readonly Variable[]): Expression[] => variables.map((variable) => read(variable, node));
  const item: Expression = { kind: 'element', object: read(items, node), index: read(index, node), node };
  const offered = [...readAll(total), item, ...readAll([index, items])];
  const operands = [...offered.slice(0, routine.parameters.length - extras.length), ...readAll(extras)];
  const call: Expression = { kind: 'call', callee: routine, operands, node };

  const { step, last } = stepsOf(scope, name, call, callback, isReduce ? total[0] : index);
  const loop: Routine = {
    name: `${routine.name}_${name}`,
    node,
    self: { name: 'self', limit: 'inferred' },
    parameters: [items, ...total, ...extras].map((variable) => ({ variable })),
    result: 'inferred',
    body: [eachItem(items, index, [step], node), { kind: 'return', value: last }],
  };
  const first = node.arguments.slice(1).map((argument) => scope.expression(argument));
  return { kind: 'call', callee: loop, operands: [object, ...first, ...readAll(captured)], node };
}

function callbackOf(scope: Scope, node: ts.Expression): Callback | undefined {
  if (ts.isArrowFunction(node)) return scope.program.callbackOf(node, scope);
  const value = scope.expression(node);
  const source = value.kind === 'constant' ? scope.program.setUp.sourceOf(value.value) : undefined;
  return source && { routine: scope.program.routineOf(source), captured: [] };
}

/** What to do for each item, and what to return after the last. `kept` is the total of `reduce`, or else the index. */
function stepsOf(
  scope: Scope,
  name: string,
  call: Expression,
  { routine }: Callback,
  kept: Variable,
): { step: Statement; last?: Expression } {
  const { node } = call;
  if (name === 'forEach') return { step: { kind: 'evaluate', value: call } };
  if (name === 'reduce') {
    const value: Expression = { kind: 'assign', target: read(kept, node), value: call, limit: kept.limit, node };
    return { step: { kind: 'evaluate', value }, last: read(kept, node) };
  }
  const passes = isTruthy(scope, call, routine.node as ts.SignatureDeclaration);
  const test: Expression = name === 'every' ? { kind: 'not', operand: passes, node } : passes;
  const value = name === 'findIndex' ? read(kept, node) : constant(name === 'some', node);
  return {
    step: { kind: 'if', test, yes: [{ kind: 'return', value }], no: [] },
    last: constant(name === 'findIndex' ? -1 : name === 'every', node),
  };
}

function isTruthy(scope: Scope, call: Expression, callback: ts.SignatureDeclaration): Expression {
  const result = scope.program.checker.getSignatureFromDeclaration(callback)?.getReturnType();
  const parts = result?.isUnion() ? result.types : [result];
  const isAll = (flags: ts.TypeFlags): boolean => parts.every((part) => part && part.flags & flags);
  if (isAll(ts.TypeFlags.BooleanLike)) return call;
  if (!isAll(ts.TypeFlags.BooleanLike | ts.TypeFlags.NumberLike)) return scope.refuse(callback, MESSAGES.truthiness());
  return { kind: 'compare', operator: '!=', left: call, right: constant(0, call.node), node: call.node };
}
