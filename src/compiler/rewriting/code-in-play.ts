// Which parts of a file can run while a game plays, and where the kit makes a game.
import ts from 'typescript';

/** Calls back for each node of a function or a field's initialiser, parents first. The rest of a file is set-up. */
export function forEachInPlay(source: ts.SourceFile, callback: (node: ts.Node) => void): void {
  const visit = (node: ts.Node, isInside: boolean): void => {
    if ((ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) || ts.isEnumDeclaration(node)) return;
    if (ts.isTypeElement(node) && !ts.isAccessor(node)) return;
    const isInPlay = isInside || ts.isFunctionLike(node) || ts.isPropertyDeclaration(node);
    if (isInPlay) callback(node);
    // A call put into `new shapes.Box()` would take the `new` for itself.
    const maker = ts.isNewExpression(node) && isAccess(node.expression) ? node.expression : undefined;
    ts.forEachChild(node, (child) => {
      if (child !== maker) visit(child, isInPlay);
    });
  };
  visit(source, false);
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** Like the `a?.b` of `a?.b.c`. Inside a call it would no longer cut the rest short. */
export function isInsideOptionalChain(node: ts.Node): boolean {
  return ts.isOptionalChain(node) && ts.isOptionalChain(node.parent) && node.parent.expression === node;
}

/** What `defineGame` returns, in the kit's game.ts. */
export function definedGameIn(source: ts.SourceFile): ts.Expression {
  const definer = source.statements.filter(ts.isFunctionDeclaration).find(({ name }) => name?.text === 'defineGame');
  const result = definer?.body?.statements.find(ts.isReturnStatement)?.expression;
  if (!result) throw new Error(`${source.fileName} has no defineGame that returns a definition.`);
  return result;
}
