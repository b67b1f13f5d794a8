// Finds literals that are sure to be drawn in TINY_FONT and have a character that it lacks. The analysis does not know
// which font is set where, and a checked run sees only the screens that its input reaches.
import ts from 'typescript';
import { TINY_FONT } from '../../kit/tiny-font.ts';
import { type Diagnostic, diagnosticAt } from '../diagnostics.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource, type Program } from '../program.ts';

const WRITERS = ['text', 'label', 'paragraph'];

/** `drawn` are the texts that reach the screen, which leaves out dead code. */
export function tinyFontFaults({ checker, sources }: Program, drawn: readonly string[]): Diagnostic[] {
  const faults: Diagnostic[] = [];
  /** Undefined for the author's code, which may set any font. */
  const nameOf = (call: ts.CallExpression | ts.NewExpression): string | undefined => {
    const callee = checker.getResolvedSignature(call)?.declaration;
    const source = callee?.getSourceFile();
    const isKnown = source && (isOwnSource(source.fileName) || source.isDeclarationFile);
    return isKnown && !call.arguments?.some((each) => checker.getTypeAtLocation(each).getCallSignatures().length > 0)
      ? (ts.getNameOfDeclaration(callee)?.getText() ?? '')
      : undefined;
  };
  const keepsFont = (node: ts.Node): boolean => {
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    if (isCall && (nameOf(node) ?? 'font') === 'font') return false;
    return !ts.forEachChild(node, (child) => !keepsFont(child));
  };
  const setsTinyFont = (statement: ts.Statement): boolean => {
    const call = ts.isExpressionStatement(statement) && statement.expression;
    return (
      !!call && ts.isCallExpression(call) && call.arguments[0]?.getText() === 'TINY_FONT' && nameOf(call) === 'font'
    );
  };
  const checkText = (text: ts.Expression): void => {
    if (!ts.isStringLiteralLike(text) || !drawn.includes(text.text)) return;
    const missing = [...text.text.normalize()].find((character) => character !== '\n' && !TINY_FONT.has(character));
    if (missing) faults.push(diagnosticAt(text, MESSAGES.missingTinyGlyph(missing)));
  };
  const visit = (node: ts.Node, isTiny: boolean): void => {
    if (isTiny && ts.isCallExpression(node) && WRITERS.includes(nameOf(node) ?? '')) checkText(node.arguments[0]);
    if (!ts.isBlock(node)) {
      ts.forEachChild(node, (child) => visit(child, isTiny && !ts.isFunctionLike(node)));
      return;
    }
    for (const statement of node.statements) {
      isTiny &&= keepsFont(statement);
      visit(statement, isTiny);
      isTiny ||= setsTinyFont(statement);
    }
  };
  for (const source of sources) {
    if (!isOwnSource(source.fileName) && source.text.includes('TINY_FONT')) visit(source, false);
  }
  return faults;
}
