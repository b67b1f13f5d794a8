// After `if (this.scene.kind === 'play')`, more is known of `this.scene` than its field can say. Such a path counts as a
// variable until something may store into a field of that name.
import type { Expression, Variable } from '../ir.ts';
import type { Value } from './values.ts';

export interface Path extends Variable {
  readonly base: Variable;
}

const paths = new WeakMap<Variable, Map<string, Path>>();

export function isPath(variable: Variable): variable is Path {
  return 'base' in variable;
}

/** Undefined unless the expression is `variable.name`. */
export function pathOf(expression: Expression): Path | undefined {
  if (expression.kind !== 'field' || expression.object.kind !== 'variable') return undefined;
  const { name } = expression;
  const base = expression.object.variable;
  const known = paths.get(base) ?? new Map<string, Path>();
  const path = known.get(name) ?? { name, limit: 'inferred', base };
  paths.set(base, known.set(name, path));
  return path;
}

export function forget(locals: Map<Variable, Value> | undefined, isStale: (path: Path) => boolean): void {
  for (const variable of locals?.keys() ?? []) if (isPath(variable) && isStale(variable)) locals?.delete(variable);
}
