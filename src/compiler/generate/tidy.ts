// Removes what writing each term on its own leaves behind: locals that are only copies, and locals that nothing reads.
import { evaluate } from '../low/build.ts';
import type { Expression, Local, Place, Statement } from '../low/ir.ts';
import { nodesIn, withBlocks } from '../low/nodes.ts';

/** The names that the compiler gives its own locals. */
const MADE_UP = /^(held|made|value|result|whole|chosen|list|text|length|items|target|source)$/;

/** `pinned` are locals that matter though nothing reads them. A copy hands that on to its original. */
export function tidy(body: readonly Statement[], pinned: Set<Local>): readonly Statement[] {
  return withoutUnreadLocals(withoutCopies(body, pinned), pinned);
}

function localIn(value: Expression | undefined): Local | undefined {
  return value?.kind === 'load' && value.place.kind === 'local' ? value.place.local : undefined;
}

function withoutCopies(body: readonly Statement[], pinned: Set<Local>): readonly Statement[] {
  const nodes = nodesIn(body);
  const assigned = new Set(
    nodes.flatMap((node) => (node.kind === 'assign' && node.place.kind === 'local' ? [node.place.local] : [])),
  );
  const originals = new Map<Local, Local>();
  for (const node of nodes) {
    const source = node.kind === 'declare' && !assigned.has(node.local) ? localIn(node.value) : undefined;
    if (node.kind !== 'declare' || !source || assigned.has(source)) continue;
    const original = originals.get(source) ?? source;
    originals.set(node.local, original);
    if (pinned.delete(node.local)) pinned.add(original);
    if (MADE_UP.test(original.name)) Object.assign(original, { name: node.local.name });
  }
  // The nodes are this procedure's own, and nothing else has seen them yet.
  for (const node of nodes)
    if (node.kind === 'local') Object.assign(node satisfies Place, { local: originals.get(node.local) ?? node.local });
  return body;
}

function withoutUnreadLocals(body: readonly Statement[], pinned: ReadonlySet<Local>): readonly Statement[] {
  const read = new Set<Local>();
  const nodes = nodesIn(body);
  const written = new Set(
    nodes.flatMap((node) => (node.kind === 'assign' && node.place.kind === 'local' ? [node.place] : [])),
  );
  for (const node of nodes) if (node.kind === 'local' && !written.has(node)) read.add(node.local);
  let hasChanged = false;
  const rewrite = (statements: readonly Statement[]): Statement[] =>
    statements.flatMap((statement) => {
      if (statement.kind !== 'declare' && statement.kind !== 'assign') return [withBlocks(statement, rewrite)];
      const { value } = statement;
      const local =
        statement.kind === 'declare' ? statement.local : statement.place.kind === 'local' && statement.place.local;
      if (!local || ((read.has(local) || pinned.has(local)) && localIn(value) !== local)) return [statement];
      hasChanged = true;
      return value && nodesIn([value]).some(({ kind }) => kind === 'call') ? [evaluate(value)] : [];
    });
  const tidied = rewrite(body);
  return hasChanged ? withoutUnreadLocals(tidied, pinned) : tidied;
}
