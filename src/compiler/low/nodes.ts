// Walks the low IR without regard to what a node means.
import type { Expression, Place, Statement } from './ir.ts';

export type Node = Statement | Expression | Place;

export function childrenOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case 'load':
    case 'addressOf':
    case 'clear':
      return [node.place];
    case 'unary':
    case 'convert':
      return [node.operand];
    case 'binary':
    case 'compare':
    case 'logical':
      return [node.left, node.right];
    case 'conditional':
      return [node.test, node.yes, node.no];
    case 'call':
      return node.operands;
    case 'member':
      return [node.of];
    case 'element':
      return [node.of, node.index];
    case 'target':
      return [node.pointer];
    case 'declare':
    case 'evaluate':
    case 'return':
      return [node.value];
    case 'assign':
      return [node.place, node.value];
    case 'copy':
      return [node.place, node.from];
    case 'if':
      return [node.test, ...node.yes, ...node.no];
    case 'loop':
      return [node.test, ...node.body, ...node.step];
    case 'switch':
      return [node.subject, ...node.cases.flatMap(({ body }) => body)];
    case 'block':
      return node.body;
    case 'attempt':
      return [...node.body, ...node.handler];
    default:
      return [];
  }
}

/** The nodes themselves and all inside them. */
export function nodesIn(nodes: readonly (Node | undefined)[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    if (!node) continue;
    found.push(node);
    nodesIn(childrenOf(node), found);
  }
  return found;
}

/** The lists of statements directly inside one. */
export function blocksIn(statement: Statement): (readonly Statement[])[] {
  const blocks: (readonly Statement[])[] = [];
  withBlocks(statement, (block) => {
    blocks.push(block);
    return block;
  });
  return blocks;
}

/** What a statement works out itself, outside those. */
export function expressionsIn(statement: Statement): readonly (Node | undefined)[] {
  return childrenOf(withBlocks(statement, () => []));
}

/** The same statement, with each of its lists rewritten. */
export function withBlocks(
  statement: Statement,
  rewrite: (block: readonly Statement[]) => readonly Statement[],
): Statement {
  switch (statement.kind) {
    case 'if':
      return { ...statement, yes: rewrite(statement.yes), no: rewrite(statement.no) };
    case 'loop':
      return { ...statement, body: rewrite(statement.body), step: rewrite(statement.step) };
    case 'switch':
      return { ...statement, cases: statement.cases.map((each) => ({ ...each, body: rewrite(each.body) })) };
    case 'block':
      return { ...statement, body: rewrite(statement.body) };
    case 'attempt':
      return { ...statement, body: rewrite(statement.body), handler: rewrite(statement.handler) };
    default:
      return statement;
  }
}
