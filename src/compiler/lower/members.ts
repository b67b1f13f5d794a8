// Lowers member access and calls, with `?.` and `super`.
import ts from 'typescript';
import { BOXED, type Code, type Expression, type Operand } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import type { Binding } from '../set-up/captures.ts';
import { isVariable } from '../set-up/marks.ts';
import { bare } from '../syntax.ts';
import { propertyName } from './names.ts';
import { conditional, constant, field, hold, naming, read, refused, type Scope, sequence } from './scope.ts';
import { lowerShortcut } from './shortcuts.ts';

type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;
export type Link = Access | ts.CallExpression;
type Rest = (link: Expression) => Expression;

export function isLink(node: ts.Node): node is Link {
  return isAccess(node) || ts.isCallExpression(node);
}

function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** `rest` builds what follows in the chain, all of which a `?.` skips. */
export function lowerLink(scope: Scope, node: Link, rest: Rest = (link) => link): Expression {
  const inner = bare(node.expression);
  if (!ts.isCallExpression(node)) {
    if (isSuper(inner)) return rest(lowerSuperAccess(scope, node));
    return withOwner(scope, node, (object) => rest(access(scope, node, object)));
  }
  const operands = lowerOperands(scope, node.arguments);
  const self = read(scope.self, node);
  if (isSuper(inner)) {
    const call: Expression = { kind: 'call', callee: inherited(scope, node, true), self, operands, node };
    return sequence([call, ...scope.fieldInitialisers()], node);
  }
  if (!isAccess(inner)) return withOwner(scope, node, (callee) => rest({ kind: 'call', callee, operands, node }));
  if (isSuper(inner.expression))
    return rest({ kind: 'call', callee: lowerSuperAccess(scope, inner), self, operands, node });
  return withOwner(scope, inner, (object) => lowerMethodCall(scope, node, inner, object, operands, rest));
}

function lowerMethodCall(
  scope: Scope,
  node: ts.CallExpression,
  callee: Access,
  object: Expression,
  operands: readonly Operand[],
  rest: Rest,
): Expression {
  const member = access(scope, callee, object);
  if (member.kind === 'field') {
    const shortcut = lowerShortcut(scope, { node, name: member.name, owner: callee.expression, object, operands });
    if (shortcut) return rest(shortcut);
    const call = (owner: Expression): Expression =>
      rest({ kind: 'method', object: owner, name: member.name, operands, node });
    if (!node.questionDotToken) return call(object);
    return naming(object, (owner) => unlessMissing({ ...member, object: owner }, () => call(owner)));
  }
  const [self, step] = hold(object);
  const call: Rest = (found) => rest({ kind: 'call', callee: found, self, operands, node });
  const found = access(scope, callee, self);
  const optional = (named: Expression): Expression => unlessMissing(named, () => call(named));
  return sequence([step, node.questionDotToken ? naming(found, optional) : call(found)], node);
}

/** Hands over what stands before a link's dot or bracket. */
function withOwner(scope: Scope, node: Link, use: Rest): Expression {
  const guarded: Rest = (owner) =>
    node.questionDotToken ? naming(owner, (named) => unlessMissing(named, () => use(named))) : use(owner);
  const inner = ts.skipPartiallyEmittedExpressions(node.expression);
  const link = bare(inner);
  const goesOn = ts.isOptionalChain(node) && ts.isOptionalChain(inner) && isLink(link);
  return goesOn ? lowerLink(scope, link, guarded) : guarded(scope.expression(inner));
}

function unlessMissing(operand: Expression, build: () => Expression): Expression {
  const { node } = operand;
  return conditional({ kind: 'isMissing', operand, node }, constant(undefined, node), build());
}

function access(scope: Scope, node: Access, object: Expression): Expression {
  if (ts.isElementAccessExpression(node)) {
    const index = scope.expression(node.argumentExpression);
    const isName = index.kind === 'constant' && typeof index.value === 'string';
    return isName ? field(object, String(index.value), node) : { kind: 'element', object, index, node };
  }
  const name = propertyName(scope, node.name) as string;
  if (object.kind !== 'constant' || typeof object.value !== 'object') return field(object, name, node);
  const declaration = scope.program.limits.declarationOf(node.name) ?? node;
  // A `let` that a module exports is one variable, however it is reached.
  const box =
    isVariable(declaration) && !ts.isParameter(declaration) && scope.program.setUp.boxOf(declaration as Binding);
  if (box) return field({ kind: 'constant', value: box, name, node }, BOXED);
  if (!ts.isEnumMember(declaration)) return field(object, name, node);
  return { kind: 'constant', value: Object(object.value)[name], name: `${object.name}_${name}`, node };
}

export function lowerOperands(scope: Scope, nodes: readonly ts.Expression[] = []): Operand[] {
  return nodes.map((node) => {
    if (!ts.isSpreadElement(node)) return { part: scope.expression(node) };
    return { part: { kind: 'iterable', operand: scope.expression(node.expression), node }, isSpread: true };
  });
}

function isSuper(node: ts.Node): boolean {
  return node.kind === ts.SyntaxKind.SuperKeyword;
}

/** What the class round a node extends, or the prototype of that. */
export function inherited(scope: Scope, node: ts.Node, isClass: boolean): Expression {
  const code = ts.findAncestor(node, ts.isClassLike) as Code;
  const parents = new Set(scope.program.setUp.reflection.classesOf(code).map(Object.getPrototypeOf));
  const [parent] = parents;
  if (parents.size === 1) return constant(isClass ? parent : parent.prototype, node);
  const fix = 'Declare the class once, at the top of a file, and have it extend one class.';
  return refused(node, MESSAGES.unsupported('`super` in a mixin or an object literal', fix));
}

function lowerSuperAccess(scope: Scope, node: Access): Expression {
  const member = ts.findAncestor(node, ts.isClassElement);
  const isStatic = member !== undefined && (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static) !== 0;
  const found = access(scope, node, inherited(scope, node, isStatic));
  if (found.kind !== 'field' || found.object.kind !== 'constant') return found;
  for (let owner = found.object.value; owner; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, found.name);
    if (property?.get)
      return { kind: 'call', callee: constant(property.get, node), self: read(scope.self, node), operands: [], node };
    if (property) return constant(property.value, node);
  }
  return constant(undefined, node);
}
