// A file of the game as CodeMirror's parser sees it, and changes to its text.
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { difference } from '../../code/difference.ts';

export type Node = ReturnType<typeof typescriptLanguage.parser.parse>['topNode'];

export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Change extends Span {
  readonly insert: string;
}

export class Source {
  readonly top: Node;

  constructor(
    readonly name: string,
    readonly text: string,
  ) {
    this.top = typescriptLanguage.parser.parse(text).topNode;
  }

  textOf({ from, to }: Span): string {
    return this.text.slice(from, to);
  }

  /** The indentation of the line that this position is on. */
  indentAt(position: number): string {
    const line = this.text.slice(this.text.lastIndexOf('\n', position - 1) + 1, position);
    return /^[ \t]*/.exec(line)?.[0] ?? '';
  }

  /** A line break and the indentation if the line begins at this position, and else a space. */
  gapBefore(position: number): string {
    const indent = this.indentAt(position);
    return this.text[position - indent.length - 1] === '\n' ? `\n${indent}` : ' ';
  }

  /** The smallest change that gives a span this text. */
  replace(span: Span, text: string): Change[] {
    const old = this.textOf(span);
    if (old === text) return [];
    const { from, to, insert } = difference(old, text);
    return [{ from: span.from + from, to: span.from + to, insert }];
  }
}

export interface Place {
  readonly source: Source;
  readonly node: Node;
}

/** Without the comments. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (!child.name.endsWith('Comment')) children.push(child);
  return children;
}

/** What stands between a node's brackets and commas. */
export function itemsOf(node: Node | null): Node[] {
  return node ? childrenOf(node).filter(({ name }) => !/^[()[\]{},]$/.test(name)) : [];
}

/** How many commas come before a node in its list. */
export function indexOf(node: Node): number {
  let index = 0;
  for (let other = node.prevSibling; other; other = other.prevSibling) if (other.name === ',') index++;
  return index;
}

export function descendantsOf(node: Node, name: string): Node[] {
  const found: Node[] = [];
  node.cursor().iterate((each) => {
    if (each.name === name) found.push(each.node);
  });
  return found;
}

export function ancestorOf(node: Node, name: string): Node | null {
  return !node.parent || node.parent.name === name ? node.parent : ancestorOf(node.parent, name);
}

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.from >= outer.from && inner.to <= outer.to;
}
