// Walks the low IR without regard to what a node means.
import type { Expression, Place, Procedure, Statement } from '../../low/ir.ts';

type Node = Statement | Expression | Place;

const CHILDREN = new Set([
  ...['test', 'subject', 'value', 'place', 'from', 'of', 'index', 'pointer', 'operand', 'left', 'right', 'operands'],
  ...['yes', 'no', 'body', 'step', 'handler', 'cases'],
]);

/** Every statement, expression and place inside, and the root itself. */
export function nodesIn(root: Node | readonly Statement[]): Node[] {
  const nodes: Node[] = [];
  const visit = (node: unknown): void => {
    if (Array.isArray(node)) node.forEach(visit);
    else if (typeof node === 'object' && node) {
      if ('kind' in node) nodes.push(node as Node);
      for (const key in node) if (CHILDREN.has(key)) visit((node as Record<string, unknown>)[key]);
    }
  };
  visit(root);
  return nodes;
}

export function calleesOf({ body = [] }: Procedure): Procedure[] {
  return [...new Set(nodesIn(body).flatMap((node) => (node.kind === 'call' && node.callee.body ? [node.callee] : [])))];
}
