// Lowers `=`, `+=` and `++`, keeping JavaScript's order and evaluating each part of the target once.
import ts from 'typescript';
import { contains, type Expression, type Place, partsOf } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type Assignment, isAssignment } from '../syntax.ts';
import { lowerArithmetic, operation } from './operators.ts';
import { bare, constant, type Scope } from './scope.ts';

export { isAssignment };

export function lowerAssignment(scope: Scope, node: Assignment, isValueUsed: boolean): Expression {
  const left = bare(ts.isBinaryExpression(node) ? node.left : node.operand);
  const place = lowerPlace(scope, left);
  if (place.kind !== 'variable' && place.kind !== 'field' && place.kind !== 'element') return place;

  const steps: Expression[] = [];
  const held = (value: Expression): Expression => {
    const [temporary, step] = scope.hold(value);
    steps.push(step);
    return temporary;
  };
  const isPlain = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const hasEffects = partsOf(place).some((part) => mayHaveEffects(scope, part));
  const target = isValueUsed || (hasEffects && !isPlain) ? withParts(place, held) : place;

  // The analysis keeps one value for each expression, so reading the target needs an expression of its own.
  const before = isValueUsed && ts.isPostfixUnaryExpression(node) ? held({ ...target }) : undefined;
  let value = newValue(scope, node, { ...(before ?? target) });
  if (isValueUsed && !before) value = held(value);
  steps.push({ kind: 'assign', target, value, limit: scope.program.limits.ofTarget(left), node });
  if (isValueUsed) steps.push({ ...(before ?? value) });
  return steps.length === 1 ? steps[0] : { kind: 'sequence', steps, node };
}

/** `Object.assign(ball, { x: 0, y })`, which works out every value before it stores the first. */
export function lowerObjectAssign(scope: Scope, node: ts.CallExpression): Expression {
  const fields = scope.program.limits.assignedFields(node);
  if (!fields) {
    const fix = 'Name each field: `Object.assign(ball, { x: other.x, y: 0 })`.';
    return scope.refuse(node, MESSAGES.unsupported('This form of `Object.assign`', fix));
  }
  const [object, first] = scope.hold(scope.expression(node.arguments[0]));
  const values = fields.map(({ name, value }) => scope.hold(scope.expression(value), name));
  const stores = fields.map(({ name, value, limit }, index): Expression => {
    const target: Place = { kind: 'field', object: { ...object }, name, node: value };
    return { kind: 'assign', target, value: { ...values[index][0] }, limit, node: value };
  });
  return { kind: 'sequence', steps: [first, ...values.map(([, step]) => step), ...stores, { ...object }], node };
}

function lowerPlace(scope: Scope, node: ts.Expression): Expression {
  if (ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node)) {
    return scope.refuse(
      node,
      MESSAGES.unsupported('Assigning to several places at once', 'Assign one at a time, through a `const`.'),
    );
  }
  const place = scope.expression(node);
  if (place.kind === 'variable' && scope.isCopy(place.variable))
    return scope.refuse(node, MESSAGES.changedInCallback(node.getText()));
  return place.kind === 'constant' ? scope.refuse(node, MESSAGES.moduleState(node.getText())) : place;
}

function mayHaveEffects(scope: Scope, expression: Expression): boolean {
  const declaration = expression.kind === 'field' && scope.program.limits.declarationOf(expression.node);
  if ((declaration && ts.isGetAccessor(declaration)) || contains(expression, 'assign', 'call', 'method')) return true;
  return partsOf(expression).some((part) => mayHaveEffects(scope, part));
}

function withParts(place: Place, replace: (part: Expression) => Expression): Place {
  if (place.kind === 'variable') return place;
  const object = replace(place.object);
  return place.kind === 'field' ? { ...place, object } : { ...place, object, index: replace(place.index) };
}

function newValue(scope: Scope, node: Assignment, old: Expression): Expression {
  if (!ts.isBinaryExpression(node)) {
    return operation(node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-', [old, constant(1, node)], node);
  }
  const symbol = node.operatorToken.getText().slice(0, -1);
  return symbol === '' ? scope.expression(node.right) : lowerArithmetic(scope, symbol, old, node);
}
