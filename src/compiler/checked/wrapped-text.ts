import ts from 'typescript';

/** A source file with text put round some of its nodes. Nothing is removed and no line moves. */
export class WrappedText {
  private readonly wrappers = new Map<ts.Node, { before: string; after: string }>();
  private readonly openings = new Map<ts.Node, string>();

  constructor(private readonly source: ts.SourceFile) {}

  /** A later wrapper of the same node goes inside an earlier one. */
  wrap(node: ts.Node, before: string, after = ''): void {
    const outer = this.wrappers.get(node) ?? { before: ' ', after: '' };
    this.wrappers.set(node, { before: outer.before + before, after: after + outer.after });
  }

  /** Puts statements first in a block. */
  open(block: ts.Block, statements: string): void {
    this.openings.set(block, statements);
  }

  toString(): string {
    const { source } = this;
    let result = '';
    let copied = 0;
    const insert = (position: number, text: string): void => {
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
    return result + source.text.slice(copied);
  }
}
