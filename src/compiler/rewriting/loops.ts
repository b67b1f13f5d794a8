import ts from 'typescript';
import { EditedText } from './edited-text.ts';

/** Makes each round of each loop call a `LoopGuard`. `guard` is how the code names it. No line moves. */
export function guardLoops(typeScript: string, guard: string): string {
  if (!/\b(for|while)\b/.test(typeScript)) return typeScript;
  const source = ts.createSourceFile('guarded.ts', typeScript, ts.ScriptTarget.Latest, true);
  const text = new EditedText(source);
  const visit = (node: ts.Node): void => {
    if (ts.isWhileStatement(node) || ts.isDoStatement(node)) {
      text.wrap(node.expression, `${guard}.round(false),`);
    } else if (ts.isForStatement(node) && node.condition) {
      text.wrap(node.condition, `${guard}.round(true),`);
    } else if (ts.isIterationStatement(node, false)) {
      text.wrap(node.statement, `{${guard}.round(${!ts.isForStatement(node)});`, '}');
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return text.toString();
}
