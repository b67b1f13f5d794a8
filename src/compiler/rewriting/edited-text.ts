import ts from 'typescript';

/** A source file with text put round some of its nodes, and some of its tokens replaced. No line moves. */
export class EditedText {
  private readonly wrappers = new Map<ts.Node, { before: string; after: string }>();
  private readonly openings = new Map<ts.Node, string>();
  private readonly replacements: { start: number; end: number; text: string }[] = [];

  constructor(private readonly source: ts.SourceFile) {}

  /** A later wrapper of the same node goes inside an earlier one. */
  wrap(node: ts.Node, before: string, after = ''): void {
    const outer = this.wrappers.get(node) ?? { before: ' ', after: '' };
    this.wrappers.set(node, { before: outer.before + before, after: after + outer.after });
  }

  /** Makes an expression the first argument of a call. */
  pass(node: ts.Expression, callee: string, ...others: readonly (string | number)[]): void {
    this.wrap(node, `${callee}(`, `${others.map((other) => `,${other}`).join('')})`);
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken) this.wrap(node, '(', ')');
  }

  /** Puts statements first in a block. */
  open(block: ts.Block, statements: string): void {
    this.openings.set(block, statements);
  }

  replaceToken(start: number, end: number, text: string): void {
    this.replacements.push({ start, end, text });
  }

  toString(): string {
    const { source } = this;
    const waiting = this.replacements.toSorted((a, b) => b.start - a.start);
    let result = '';
    let copied = 0;
    const insert = (position: number, text: string): void => {
      for (let next = waiting.at(-1); next && next.start < position; waiting.pop(), next = waiting.at(-1)) {
        result += source.text.slice(copied, next.start) + next.text;
        copied = next.end;
      }
      result += source.text.slice(copied, position) + text;
      copied = position;
    };
    const visit = (node: ts.Node): void => {
      const wrapper = this.wrappers.get(node);
      const opening = this.openings.get(node);
      if (wrapper) insert(node.getStart(), wrapper.before);
      if (opening) insert(node.getStart() + 1, opening);
      ts.forEachChild(node, visit);
      if (wrapper) insert(node.end, wrapper.after);
    };
    visit(source);
    insert(source.text.length, '');
    return result;
  }
}
