// Lowers destructuring, in a declaration and in an assignment, to one step for each name.
import ts from 'typescript';
import type { Expression } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import type { Binding } from '../set-up/captures.ts';
import { bare } from '../syntax.ts';
import { bindName, propertyKey } from './names.ts';
import { constant, hold, method, orElse, refused, type Scope } from './scope.ts';

/** One name or inner pattern of a pattern. */
interface Part {
  readonly target: ts.Node;
  /** Missing in a list's pattern. */
  readonly key?: ts.PropertyName;
  readonly fallback?: ts.Expression;
  readonly isRest?: boolean;
}

/** Stores into what is no pattern and no declared name. */
export type Store = (target: ts.Expression, operand: Expression) => Expression;

export function isListPattern(node: ts.Node): node is ts.ArrayBindingPattern | ts.ArrayLiteralExpression {
  return ts.isArrayBindingPattern(node) || ts.isArrayLiteralExpression(node);
}

export function isPattern(node: ts.Node): boolean {
  return isListPattern(node) || ts.isObjectBindingPattern(node) || ts.isObjectLiteralExpression(node);
}

export function bind(scope: Scope, target: ts.Node, operand: Expression, store: Store): Expression[] {
  if (!isPattern(target)) {
    const { parent } = target;
    const isDeclared = ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent);
    return [isDeclared ? bindName(scope, parent as Binding, operand) : store(target as ts.Expression, operand)];
  }
  const parts = partsOf(target);
  // `[a, b] = [b, a]` needs no list.
  const isDirect =
    isListPattern(target) &&
    operand.kind === 'list' &&
    !operand.operands.some(({ isSpread }) => isSpread) &&
    !parts.some((part) => part?.isRest);
  if (isDirect) {
    const held = operand.operands.map(({ part }) => hold(part));
    const itemAt = (index: number): Expression => held[index]?.[0] ?? constant(undefined, target);
    return [...held.map(([, step]) => step), ...bindParts(scope, parts, (_, index) => itemAt(index), store)];
  }
  const [whole, step] = hold(
    isListPattern(target) ? { kind: 'iterable', operand, node: operand.node } : operand,
    'whole',
  );
  return [step, ...bindParts(scope, parts, (part, index) => partOf(scope, whole, part, index, parts), store)];
}

function bindParts(
  scope: Scope,
  parts: readonly (Part | undefined)[],
  fetch: (part: Part, index: number) => Expression,
  store: Store,
): Expression[] {
  return parts.flatMap((part, index) => {
    if (!part) return [];
    const found = fetch(part, index);
    return bind(
      scope,
      part.target,
      part.fallback ? orElse(found, scope.expression(part.fallback), true) : found,
      store,
    );
  });
}

function partOf(
  scope: Scope,
  whole: Expression,
  part: Part,
  index: number,
  all: readonly (Part | undefined)[],
): Expression {
  const node = part.target;
  if (!part.key) {
    if (!part.isRest) return { kind: 'element', object: whole, index: constant(index, node), node };
    return method(
      { kind: 'list', operands: [{ part: whole, isSpread: true }], node },
      'slice',
      [constant(index, node)],
      node,
    );
  }
  if (!part.isRest) return { kind: 'element', object: whole, index: propertyKey(scope, part.key), node };
  const keys = all.slice(0, index).map((each) => propertyKey(scope, each?.key as ts.PropertyName));
  const omitted = keys.flatMap((key) => (key.kind === 'constant' ? [String(key.value)] : []));
  if (omitted.length === keys.length) return { kind: 'record', properties: [{ part: whole }], omitted, node };
  return refused(node, MESSAGES.unsupported('`...` after a computed key', 'Name the properties that you keep.'));
}

/** Undefined for a hole. */
function partsOf(pattern: ts.Node): (Part | undefined)[] {
  if (ts.isObjectLiteralExpression(pattern)) return pattern.properties.map(assignedProperty);
  if (ts.isArrayLiteralExpression(pattern)) {
    return pattern.elements.map((element) => {
      if (ts.isOmittedExpression(element)) return undefined;
      return ts.isSpreadElement(element) ? { target: bare(element.expression), isRest: true } : withDefault(element);
    });
  }
  return (pattern as ts.BindingPattern).elements.map((element) => {
    if (ts.isOmittedExpression(element)) return undefined;
    const { name, propertyName, initializer, dotDotDotToken } = element;
    const key = ts.isObjectBindingPattern(pattern) ? (propertyName ?? (name as ts.Identifier)) : undefined;
    return { target: name, key, fallback: initializer, isRest: dotDotDotToken !== undefined };
  });
}

function assignedProperty(property: ts.ObjectLiteralElementLike): Part {
  if (ts.isSpreadAssignment(property))
    return { target: property.expression, key: property.expression as ts.Identifier, isRest: true };
  if (ts.isPropertyAssignment(property)) return { ...withDefault(property.initializer), key: property.name };
  const { name, objectAssignmentInitializer } = property as ts.ShorthandPropertyAssignment;
  return { target: name, key: name, fallback: objectAssignmentInitializer };
}

function withDefault(node: ts.Expression): Part {
  const hasDefault = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return hasDefault ? { target: bare(node.left), fallback: node.right } : { target: bare(node) };
}
