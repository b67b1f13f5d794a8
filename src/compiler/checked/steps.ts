// The steps of a game's code: what a checked run notes as it reaches it, and what its coverage is counted in.
import ts from 'typescript';
import { isAssignment } from '../syntax.ts';

const { SyntaxKind: Kind } = ts;

const SHORT_CIRCUITS = [Kind.AmpersandAmpersandToken, Kind.BarBarToken, Kind.QuestionQuestionToken];
const WITHOUT_ACTION = [
  ...[Kind.Block, Kind.EmptyStatement, Kind.FunctionDeclaration],
  ...[Kind.InterfaceDeclaration, Kind.TypeAliasDeclaration],
];

/** A statement, the body of `() => value`, a branch of `?:`, or what `ready && fire()` does. */
export function isStep(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isStatement(node)) return !WITHOUT_ACTION.includes(node.kind) && !ts.isLabeledStatement(parent);
  if (ts.isArrowFunction(parent)) return parent.body === node && !ts.isBlock(node);
  if (ts.isConditionalExpression(parent)) return parent.whenTrue === node || parent.whenFalse === node;
  if (!ts.isBinaryExpression(parent) || parent.right !== node) return false;
  return SHORT_CIRCUITS.includes(parent.operatorToken.kind) && acts(node);
}

function acts(node: ts.Node): boolean {
  return ts.isCallExpression(node) || isAssignment(node) || ts.forEachChild(node, acts) === true;
}
