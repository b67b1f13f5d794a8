// The checks of what types cannot tell: that a level has a tile of some name, and that a font has a character.
import ts from 'typescript';
import { basename } from '#path';
import { bare } from '../syntax.ts';
import type { CheckedFile } from './checked-file.ts';
import { isKitSource, kitParameterOf } from './kit-calls.ts';

export function checkNames(file: CheckedFile, node: ts.Node): void {
  if (file.isKit) watchKit(file, node);
  else for (const name of tileNamesIn(file, node)) file.check('tileName', name, file.site(name));
}

function watchKit(file: CheckedFile, node: ts.Node): void {
  if (ts.isNewExpression(node) && node.expression.getText() === 'TileSet') file.check('madeTiles', node);
  if (!ts.isCallExpression(node) || basename(file.source.fileName) !== 'screen.ts') return;
  const callee = node.expression.getText();
  if (callee === 'FONT.offsetOf') file.check('glyph', node.arguments[0], 'FONT', 0);
  if (callee === 'this.ownFont.paint') file.check('glyph', node.arguments[1], 'this.ownFont', 1);
}

/** What is passed to a world as a tile, and the literals that its `get` is compared with. */
function tileNamesIn(file: CheckedFile, node: ts.Node): readonly ts.Expression[] {
  if (ts.isCallExpression(node)) {
    return node.arguments.filter((argument) => {
      const parameter = kitParameterOf(file.checker, argument);
      return parameter?.name.getText() === 'tile' && isOfWorld(parameter);
    });
  }
  if (ts.isBinaryExpression(node) && /^[!=]==?$/.test(node.operatorToken.getText())) {
    const sides = [node.left, node.right];
    return sides.filter((side, index) => ts.isStringLiteralLike(side) && isCell(file, sides[1 - index]));
  }
  const isCase = ts.isCaseClause(node) && ts.isStringLiteralLike(node.expression);
  return isCase && isCell(file, node.parent.parent.expression) ? [node.expression] : [];
}

/** A call of `World.get`, or a constant that holds one. */
function isCell({ checker }: CheckedFile, expression: ts.Expression): boolean {
  const node = bare(expression);
  const variable = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
  const isConstant = variable && ts.isVariableDeclaration(variable) && variable.parent.flags & ts.NodeFlags.Const;
  const value = isConstant ? variable.initializer : node;
  const callee = value && ts.isCallExpression(value) && checker.getResolvedSignature(value)?.declaration;
  return !!callee && ts.isMethodDeclaration(callee) && callee.name.getText() === 'get' && isOfWorld(callee);
}

function isOfWorld(node: ts.Node): boolean {
  const source = node.getSourceFile();
  return isKitSource(source) && basename(source.fileName) === 'world.ts';
}
