// Questions about TypeScript's syntax that both the compiler and the rewriting for hosts ask.
import ts from 'typescript';

export type FunctionNode = ts.FunctionLikeDeclaration & { readonly body: ts.ConciseBody };

type Update = (ts.PrefixUnaryExpression | ts.PostfixUnaryExpression) & { readonly operand: ts.Expression };
export type Assignment = ts.BinaryExpression | Update;

/** An expression without the brackets and type assertions round it. */
export function bare(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? bare(node.expression) : node;
}

export function isAssignment(node: ts.Node): node is Assignment {
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
  }
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
  return isUnary && (node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken);
}
