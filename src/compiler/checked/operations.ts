// Which expressions may grow past 32 bits, and which operations need the whole value of theirs.
import ts from 'typescript';
import { bare } from '../syntax.ts';

const { SyntaxKind: Kind } = ts;

const CHAINED = [Kind.PlusToken, Kind.MinusToken, Kind.AsteriskToken];
const EXACT = [
  ...[Kind.LessThanToken, Kind.LessThanEqualsToken, Kind.GreaterThanToken, Kind.GreaterThanEqualsToken],
  ...[Kind.EqualsEqualsToken, Kind.EqualsEqualsEqualsToken, Kind.ExclamationEqualsToken],
  ...[Kind.ExclamationEqualsEqualsToken, Kind.SlashToken, Kind.PercentToken],
  ...[Kind.AmpersandAmpersandToken, Kind.BarBarToken],
];
const EXACT_FUNCTION = /^(Math\.(min|max|abs|sign)|Boolean)$/;

/** The operands of a `+`, `-`, `*` or negation. Any other expression is a leaf of its chain, and has none. */
function linksOf(expression: ts.Expression): ts.Expression[] {
  const node = bare(expression);
  if (ts.isBinaryExpression(node)) return CHAINED.includes(node.operatorToken.kind) ? [node.left, node.right] : [];
  if (!ts.isPrefixUnaryExpression(node) || ts.isNumericLiteral(node.operand)) return [];
  return node.operator === Kind.MinusToken || node.operator === Kind.PlusToken ? [node.operand] : [];
}

export function isChain(node: ts.Expression): boolean {
  return linksOf(node).length > 0;
}

export function leavesOf(node: ts.Expression): ts.Expression[] {
  return isChain(node) ? linksOf(node).flatMap(leavesOf) : [node];
}

/** Only a chain with a product in it can reach 2⁵³. */
export function hasProduct(expression: ts.Expression): boolean {
  const node = bare(expression);
  return (
    (ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.AsteriskToken) || linksOf(node).some(hasProduct)
  );
}

/** The parts of a node whose whole value is needed. */
export function exactPartsOf(node: ts.Node): readonly ts.Expression[] {
  if (ts.isConditionalExpression(node)) return [node.condition, node.whenTrue, node.whenFalse];
  if (ts.isSwitchStatement(node) || ts.isCaseClause(node) || ts.isIfStatement(node)) return [node.expression];
  if (ts.isWhileStatement(node) || ts.isDoStatement(node)) return [node.expression];
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken) return [node.operand];
  if (ts.isForStatement(node)) return node.condition ? [node.condition] : [];
  if (ts.isCallExpression(node)) return EXACT_FUNCTION.test(node.expression.getText()) ? node.arguments : [];
  if (!ts.isBinaryExpression(node)) return [];
  if (EXACT.includes(node.operatorToken.kind)) return [node.left, node.right];
  return [Kind.SlashEqualsToken, Kind.PercentEqualsToken].includes(node.operatorToken.kind) ? [node.right] : [];
}

export function divisorOf(node: ts.Node): ts.Expression | undefined {
  const divisions = [Kind.SlashToken, Kind.PercentToken, Kind.SlashEqualsToken, Kind.PercentEqualsToken];
  return ts.isBinaryExpression(node) && divisions.includes(node.operatorToken.kind) ? node.right : undefined;
}
