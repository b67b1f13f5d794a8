// Lowers every kind of loop to one: a test, a body and a step.
import ts from 'typescript';
import { BOXED, type Expression, type Statement, type Variable } from '../ir.ts';
import type { Binding } from '../set-up/captures.ts';
import { bare } from '../syntax.ts';
import { storeIn } from './assignments.ts';
import { boxOf, isDeclaredAhead, variableOf } from './names.ts';
import { bind } from './patterns.ts';
import { assign, constant, declare, evaluate, field, method, read, type Scope } from './scope.ts';

/** How to go through something. Each round has a key and a value. */
interface Iteration {
  readonly start: readonly Expression[];
  readonly test: Expression;
  readonly key: Expression;
  readonly value: Expression;
  readonly step: Expression;
  /** A round is passed over if this is false. */
  readonly isThere?: Expression;
}

const VIEWS = /^(keys|values|entries)$/;

/** The statement that a `for` begins with has been lowered already. */
export function lowerLoop(scope: Scope, node: ts.IterationStatement): Statement[] {
  const label = {};
  scope.labels.set(node, label);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return lowerIteration(scope, node, label);
  const always = constant(true, node);
  const body = scope.statement(node.statement);
  if (ts.isWhileStatement(node))
    return [{ kind: 'loop', label, test: scope.expression(node.expression), body, step: [] }];
  if (ts.isDoStatement(node)) {
    const test = scope.expression(node.expression);
    const step: Statement = { kind: 'if', test, yes: [], no: [{ kind: 'break', label }] };
    return [{ kind: 'loop', label, test: always, body, step: [step] }];
  }
  const { initializer, condition, incrementor } = node as ts.ForStatement;
  const step = [...freshBoxes(scope, initializer), ...(incrementor ? [scope.effect(incrementor)] : [])].map(evaluate);
  return [{ kind: 'loop', label, test: condition ? scope.expression(condition) : always, body, step }];
}

/** Each round of a `for` has variables of its own, which functions made in it keep. */
function freshBoxes(scope: Scope, initializer: ts.ForInitializer | undefined): Expression[] {
  const declarations = initializer && ts.isVariableDeclarationList(initializer) ? initializer.declarations : [];
  return declarations.flatMap((node) => {
    const binding = node as Binding;
    if (!ts.isIdentifier(node.name) || !scope.program.setUp.captures.isBoxed(binding)) return [];
    const box = read(variableOf(scope, binding), node);
    return isDeclaredAhead(scope, binding) ? [] : [assign(box, boxOf(field(box, BOXED), node.name), 'inferred', node)];
  });
}

function lowerIteration(scope: Scope, node: ts.ForInOrOfStatement, label: object): Statement[] {
  const [iteration, view] = ts.isForInStatement(node)
    ? [overKeys(scope.expression(node.expression)), 'values']
    : iterationOver(scope, node.expression);
  const { start, test, key, value, step, isThere } = iteration;
  const pair: Expression = { kind: 'list', operands: [{ part: key }, { part: value }], node: node.initializer };
  const item = view === 'entries' ? pair : view === 'keys' ? key : value;
  const { initializer } = node;
  const target = ts.isVariableDeclarationList(initializer) ? initializer.declarations[0].name : bare(initializer);
  const round = [...bind(scope, target, item, storeIn(scope)).map(evaluate), ...scope.statement(node.statement)];
  const body: Statement[] = isThere ? [{ kind: 'if', test: isThere, yes: round, no: [] }] : round;
  return [...start.map(evaluate), { kind: 'loop', label, test, body, step: [evaluate(step)] }];
}

/** `list.entries()` and the like make no list, and see what the loop changes, as in JavaScript. */
function iterationOver(scope: Scope, wrapped: ts.Expression): [Iteration, view: string] {
  const { checker, limits } = scope.program;
  const node = bare(wrapped);
  const callee =
    ts.isCallExpression(node) && node.arguments.length === 0 && !ts.isOptionalChain(node) && node.expression;
  const isView =
    callee &&
    ts.isPropertyAccessExpression(callee) &&
    VIEWS.test(callee.name.text) &&
    limits.declarationOf(callee.name)?.getSourceFile().isDeclarationFile;
  const source = isView ? callee.expression : node;
  const kind = /^(?:Readonly)?(Map|Set)$/.exec(checker.getTypeAtLocation(source).getSymbol()?.name ?? '')?.[1];
  const operand = scope.expression(source);
  const view = isView ? callee.name.text : kind === 'Map' ? 'entries' : 'values';
  return [kind ? overCollection(operand) : overList({ kind: 'iterable', operand, node }), view];
}

function loopVariable(name: string): Variable {
  return { name, limit: 'inferred' };
}

function overList(list: Expression): Iteration {
  const { node } = list;
  const [items, index] = [read(loopVariable('items'), node), read(loopVariable('index'), node)];
  const next: Expression = { kind: 'operation', operator: '+', operands: [index, constant(1, node)], node };
  return {
    start: [declare(items.variable, list), declare(index.variable, constant(0, node))],
    test: { kind: 'compare', operator: '<', left: index, right: field(items, 'length'), node },
    key: index,
    value: { kind: 'element', object: items, index, isInside: true, node },
    step: assign(index, next, 'inferred', node),
  };
}

/** A key that is deleted before its turn gets none. */
function overKeys(object: Expression): Iteration {
  const { node } = object;
  const owner = read(loopVariable('owner'), node);
  const keys = overList(method(constant(Object, node), 'keys', [owner], node));
  const isThere: Expression = { kind: 'has', left: keys.value, right: owner, node };
  return { ...keys, start: [declare(owner.variable, object), ...keys.start], isThere };
}

function overCollection(collection: Expression): Iteration {
  const { node } = collection;
  const [items, serial, index] = ['items', 'serial', 'index'].map((name) => read(loopVariable(name), node));
  const ask = (name: string, operand: Expression): Expression => method(items, name, [operand], node);
  const first = constant(0, node);
  const noted = assign(serial, ask('serialAt', index), 'inferred', node);
  const inside: Expression = { kind: 'compare', operator: '<', left: index, right: field(items, 'size'), node };
  const goOn: Expression = { kind: 'sequence', steps: [noted, constant(true, node)], node };
  return {
    start: [declare(items.variable, collection), declare(serial.variable, first), declare(index.variable, first)],
    test: { kind: 'logical', operator: '&&', left: inside, right: goOn, node },
    key: ask('keyAt', index),
    value: ask('valueAt', index),
    step: assign(index, method(items, 'indexAfter', [serial, index], node), 'inferred', node),
  };
}
