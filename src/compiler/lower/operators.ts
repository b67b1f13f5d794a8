// Lowers arithmetic, comparison and logic.
import ts from 'typescript';
import type { Operator } from '../intervals.ts';
import type { Comparison, Expression } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { bare, constant, type Scope, wasFound } from './scope.ts';

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>', '>>>']);
const COMPARISONS: Readonly<Record<string, Comparison>> = {
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '===': '==',
  '==': '==',
  '!==': '!=',
  '!=': '!=',
};

export function operation(operator: Operator, operands: Expression[], node: ts.Node): Expression {
  if (operator === '<<' || operator === '>>' || operator === '>>>') {
    // JavaScript uses five bits of a shift's count.
    operands = [operands[0], operation('&', [operands[1], constant(31, node)], node)];
  }
  return { kind: 'operation', operator, operands, node };
}

export function divisionIn(wrapped: ts.Expression): ts.BinaryExpression | undefined {
  const node = bare(wrapped);
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.SlashToken ? node : undefined;
}

/** `a / b` rounded in one of the two ways, or undefined when the node is no division. */
export function lowerQuotient(
  scope: Scope,
  node: ts.Expression,
  rounding: 'truncate' | 'floor',
): Expression | undefined {
  const division = divisionIn(node);
  return division && operation(rounding, [scope.expression(division.left), scope.expression(division.right)], division);
}

/** Also serves `+=` and its like, whose left side has been lowered already. */
export function lowerArithmetic(scope: Scope, symbol: string, left: Expression, node: ts.BinaryExpression): Expression {
  if (symbol === '**') return scope.refuse(node, MESSAGES.power());
  if (symbol.startsWith('??')) return scope.refuse(node, MESSAGES.nothing('`??` looks for a missing value'));
  if (symbol === '&&' || symbol === '||') {
    if (scope.isOfType(node, ts.TypeFlags.NumberLike)) return lowerFirstNumber(scope, symbol, left, node);
    if (!scope.isOfType(node, ts.TypeFlags.BooleanLike)) return scope.refuse(node, MESSAGES.logicalValue());
    return { kind: 'logical', operator: symbol, left, right: scope.condition(node.right), node };
  }
  if (!ARITHMETIC.has(symbol)) {
    return scope.refuse(
      node.operatorToken,
      MESSAGES.unsupported(`\`${symbol}\``, 'Give each object a `kind` field, and test that.'),
    );
  }
  if (scope.isOfType(node, ts.TypeFlags.StringLike)) return scope.refuse(node, MESSAGES.stringBuilding());
  return operation(symbol as Operator, [left, scope.expression(node.right)], node);
}

/** `speed || 1` */
function lowerFirstNumber(scope: Scope, symbol: '&&' | '||', left: Expression, node: ts.BinaryExpression): Expression {
  const [held, step] = scope.hold(left);
  const operator = symbol === '||' ? '!=' : '==';
  const test: Expression = { kind: 'compare', operator, left: { ...held }, right: constant(0, node), node };
  const value: Expression = { kind: 'conditional', test, yes: { ...held }, no: scope.expression(node.right), node };
  return { kind: 'sequence', steps: [step, value], node };
}

export function lowerBinary(scope: Scope, node: ts.BinaryExpression): Expression {
  const symbol = node.operatorToken.getText();
  if (symbol === ',') return { kind: 'sequence', steps: [scope.effect(node.left), scope.expression(node.right)], node };
  const operator = COMPARISONS[symbol];
  const found = operator && bare(node.right).getText() === 'undefined' ? wasFound(scope, node.left) : undefined;
  if (found) return operator === '!=' ? found : { kind: 'not', operand: found, node };
  if (operator) {
    const isOrdering = operator !== '==' && operator !== '!=';
    if (isOrdering && scope.isOfType(node.left, ts.TypeFlags.StringLike)) {
      return scope.refuse(node, MESSAGES.stringMethod(`\`${symbol}\``));
    }
    return { kind: 'compare', operator, left: scope.expression(node.left), right: scope.expression(node.right), node };
  }
  // A bit operator drops the fraction, so `(a / b) | 0` is a whole division too.
  const quotient = /^([&|^]|<<|>>>?)$/.test(symbol) ? lowerQuotient(scope, node.left, 'truncate') : undefined;
  return lowerArithmetic(scope, symbol, quotient ?? scope.expression(node.left), node);
}

export function lowerPrefix(scope: Scope, node: ts.PrefixUnaryExpression): Expression {
  const { operator, operand } = node;
  if (operator === ts.SyntaxKind.ExclamationToken) return { kind: 'not', operand: scope.condition(operand), node };
  if (scope.isOfType(operand, ts.TypeFlags.StringLike))
    return scope.refuse(node, MESSAGES.stringMethod('Reading a number'));
  if (operator === ts.SyntaxKind.TildeToken) {
    return operation('~', [lowerQuotient(scope, operand, 'truncate') ?? scope.expression(operand)], node);
  }
  const value = scope.expression(operand);
  return operator === ts.SyntaxKind.MinusToken ? operation('negate', [value], node) : value;
}

export function lowerCondition(scope: Scope, wrapped: ts.Expression): Expression {
  const node = bare(wrapped);
  const operator = ts.isBinaryExpression(node) ? node.operatorToken.getText() : '';
  if (ts.isBinaryExpression(node) && (operator === '&&' || operator === '||')) {
    return { kind: 'logical', operator, left: scope.condition(node.left), right: scope.condition(node.right), node };
  }
  const found = wasFound(scope, node);
  if (found) return found;
  const value = scope.expression(node);
  if (value.kind === 'refused' || scope.isOfType(node, ts.TypeFlags.BooleanLike)) return value;
  if (scope.isOfType(node, ts.TypeFlags.NumberLike | ts.TypeFlags.BooleanLike)) {
    return { kind: 'compare', operator: '!=', left: value, right: constant(0, node), node };
  }
  return scope.refuse(
    node,
    scope.mayBeMissing(node) ? MESSAGES.nothing('This looks for a missing value') : MESSAGES.truthiness(),
  );
}
