// Removes the locals that nothing reads, which writing each term on its own leaves behind.
import { evaluate } from '../low/build.ts';
import type { Local, Statement } from '../low/ir.ts';
import { nodesIn, withBlocks } from '../low/nodes.ts';

/** `isKept` is for locals that matter though nothing reads them. */
export function withoutUnreadLocals(
  body: readonly Statement[],
  isKept: (local: Local) => boolean,
): readonly Statement[] {
  const read = new Set<Local>();
  const nodes = nodesIn(body);
  const written = new Set(
    nodes.flatMap((node) => (node.kind === 'assign' && node.place.kind === 'local' ? [node.place] : [])),
  );
  for (const node of nodes) if (node.kind === 'local' && !written.has(node)) read.add(node.local);
  let hasChanged = false;
  const rewrite = (statements: readonly Statement[]): Statement[] =>
    statements.flatMap((statement) => {
      const isStore = statement.kind === 'declare' || statement.kind === 'assign';
      const local =
        statement.kind === 'declare'
          ? statement.local
          : isStore && statement.place.kind === 'local'
            ? statement.place.local
            : undefined;
      if (!isStore || !local || read.has(local) || isKept(local)) return [withBlocks(statement, rewrite)];
      hasChanged = true;
      const { value } = statement;
      return value && nodesIn([value]).some(({ kind }) => kind === 'call') ? [evaluate(value)] : [];
    });
  const tidied = rewrite(body);
  return hasChanged ? withoutUnreadLocals(tidied, isKept) : tidied;
}
