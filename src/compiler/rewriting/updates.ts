// Spells out `a.b[i] += c` and `a.b[i]++` as plain assignments that still work out `a.b` and `i` only once.
import ts from 'typescript';
import { type Assignment, bare } from '../syntax.ts';
import { isAccess } from './code-in-play.ts';
import type { EditedText } from './edited-text.ts';

/** The text before and after the right side, or after nothing for `++` and `--`, given the text of the old value. */
export type NewValue = (old: string) => readonly [before: string, after: string];

/** `places` is how the edited code names its `Places`. */
export function spellOutUpdate(text: EditedText, places: string, node: Assignment, newValue: NewValue): void {
  if (ts.isBinaryExpression(node)) {
    const [before, after] = newValue(oldValueOf(text, places, bare(node.left)));
    text.replaceToken(node.operatorToken.getStart(), node.operatorToken.end, ` =${before}`);
    text.wrap(node, '', after);
    return;
  }
  const old = oldValueOf(text, places, bare(node.operand));
  const isPostfix = ts.isPostfixUnaryExpression(node);
  const start = isPostfix ? node.end - 2 : node.getStart();
  const value = newValue(isPostfix ? `${places}.remember(${old})` : old).join('');
  text.replaceToken(start, start + 2, '');
  text.wrap(node, `${places}.${isPostfix ? 'recall' : 'same'}(`, ` =${value})`);
  if (isPostfix) endStatementAt(text, node);
}

function oldValueOf(text: EditedText, places: string, target: ts.Expression): string {
  if (!isAccess(target)) return target.getText();
  const owner = target.expression;
  if (ts.isPropertyAccessExpression(target)) {
    const isPlain =
      ts.isIdentifier(owner) || [ts.SyntaxKind.ThisKeyword, ts.SyntaxKind.SuperKeyword].includes(owner.kind);
    if (!isPlain) text.pass(owner, `${places}.keep`);
    return `${isPlain ? owner.getText() : `${places}.owner`}.${target.name.text}`;
  }
  const { pos } = target.argumentExpression;
  text.wrap(target, `${places}.at(`, ').value');
  text.replaceToken(pos - 1, pos, ',(');
  text.replaceToken(target.end - 1, target.end, ')');
  return `${places}.element.value`;
}

/** Without semicolons, `i++` ends its line before a `(` or a `[`, and a call does not. */
function endStatementAt(text: EditedText, node: ts.Node): void {
  for (let outer = node.parent; outer?.end === node.end; outer = outer.parent) {
    if (!ts.isStatement(outer) && !ts.isPropertyDeclaration(outer)) continue;
    text.wrap(outer, '', ';');
    return;
  }
}
