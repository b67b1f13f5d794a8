// Lowers `=`, `+=`, `++` and their kin to a plain store.
import ts from 'typescript';
import type { Expression, Place, SourceOperator } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type Assignment, bare } from '../syntax.ts';
import { bind, isPattern, type Store } from './patterns.ts';
import { assign, conditional, constant, hold, naming, refused, type Scope, sequence } from './scope.ts';

export function lowerAssignment(scope: Scope, node: Assignment, isUsed: boolean): Expression {
  if (!ts.isBinaryExpression(node)) return lowerStep(scope, node, isUsed);
  const operator = node.operatorToken.getText().slice(0, -1);
  const operand = scope.expression(node.right);
  if (isPattern(bare(node.left))) {
    const [held, step] = hold(operand);
    const steps = bind(scope, bare(node.left), isUsed ? held : operand, storeIn(scope));
    return sequence(isUsed ? [step, ...steps, held] : steps, node);
  }
  const limit = scope.program.limits.ofTarget(node.left);
  const store = (place: Place, offered: Expression): Expression => {
    if (!isUsed) return assign(place, offered, limit, node);
    const [held, step] = hold(offered);
    return sequence([assign(place, sequence([step, held], node), limit, node), held], node);
  };
  return withPlace(scope, node.left, operator !== '', (place) => {
    if (operator === '') return store(place, operand);
    if (operator !== '&&' && operator !== '||' && operator !== '??')
      return store(place, {
        kind: 'operation',
        operator: operator as SourceOperator,
        operands: [place, operand],
        node,
      });
    return naming(place, (old) => {
      const test: Expression = operator === '??' ? { kind: 'isMissing', operand: old, node } : old;
      const stored = store(place, operand);
      return operator === '||' ? conditional(test, old, stored, node) : conditional(test, stored, old, node);
    });
  });
}

export function storeIn(scope: Scope): Store {
  return (target, operand) =>
    withPlace(scope, target, false, (place) => assign(place, operand, scope.program.limits.ofTarget(target), target));
}

function lowerStep(scope: Scope, node: Exclude<Assignment, ts.BinaryExpression>, isUsed: boolean): Expression {
  const limit = scope.program.limits.ofTarget(node.operand);
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-';
  const stepped = (old: Expression): Expression => ({
    kind: 'operation',
    operator,
    operands: [old, constant(1, node)],
    node,
  });
  return withPlace(scope, node.operand, true, (place) => {
    if (!isUsed) return assign(place, stepped(place), limit, node);
    const isPostfix = ts.isPostfixUnaryExpression(node);
    const [held, step] = hold(isPostfix ? place : stepped(place), isPostfix ? 'before' : 'after');
    return sequence([step, assign(place, isPostfix ? stepped(held) : held, limit, node), held], node);
  });
}

/** A place that is both read and written has its object and its index worked out once. */
function withPlace(
  scope: Scope,
  target: ts.Expression,
  isRead: boolean,
  use: (place: Place) => Expression,
): Expression {
  const place = scope.expression(target);
  if (place.kind !== 'variable' && place.kind !== 'field' && place.kind !== 'element') {
    const message = MESSAGES.unsupported('Assigning to this', 'Assign to a `let`, a field or an item of a list.');
    return place.kind === 'refused' ? place : refused(target, message);
  }
  if (place.kind === 'variable' || !isRead) return use(place);
  if (place.kind === 'field') return naming(place.object, (object) => use({ ...place, object }));
  if (place.index.kind === 'constant' || place.index.kind === 'variable')
    return naming(place.object, (object) => use({ ...place, object }));
  const [object, objectStep] = hold(place.object, 'list');
  return sequence([objectStep, naming(place.index, (index) => use({ ...place, object, index }))], target);
}
