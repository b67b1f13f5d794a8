// Walks over graphs: the blocks of a routine, and the routines of a program.

/** Each node comes before those that it leads to, but for cycles. Of two successors, the first comes first. */
export function reversePostorder<Node>(entry: Node, successorsOf: (node: Node) => readonly Node[]): Node[] {
  const order: Node[] = [];
  const seen = new Set([entry]);
  const stack = [{ node: entry, waiting: [...successorsOf(entry)] }];
  while (stack.length > 0) {
    const { node, waiting } = stack[stack.length - 1];
    const next = waiting.pop();
    if (next === undefined) {
      order.push(node);
      stack.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ node: next, waiting: [...successorsOf(next)] });
    }
  }
  return order.reverse();
}

/** The groups of nodes that lead to one another, each after those that it leads to (Tarjan's method). */
export function cyclesFirstToLast<Node>(
  roots: readonly Node[],
  successorsOf: (node: Node) => Iterable<Node>,
): Node[][] {
  const groups: Node[][] = [];
  const open: Node[] = [];
  const depths = new Map<Node, number>();
  const visit = (node: Node): number => {
    const known = depths.get(node);
    if (known !== undefined) return known;
    const depth = open.push(node) - 1;
    depths.set(node, depth);
    let lowest = depth;
    for (const next of successorsOf(node)) lowest = Math.min(lowest, visit(next));
    if (lowest < depth) return lowest;
    groups.push(open.splice(depth));
    for (const member of groups[groups.length - 1]) depths.set(member, Number.POSITIVE_INFINITY);
    return Number.POSITIVE_INFINITY;
  };
  for (const root of roots) visit(root);
  return groups;
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function sum<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}
