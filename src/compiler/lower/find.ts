// Lowers `const item = items.find(…)`. A board has no `undefined`, so the index is kept beside the item, and a test of
// the item becomes a test of the index. TypeScript's narrowing shows that the item is used only where there is one.
import ts from 'typescript';
import type { Statement, Variable } from '../ir.ts';
import { lowerCallbackMethod } from './callbacks.ts';
import { isArrayMethod } from './calls.ts';
import { operation } from './operators.ts';
import { constant, read, type Scope } from './scope.ts';

/** Undefined for any other declaration. */
export function lowerFind(scope: Scope, declaration: ts.VariableDeclaration): Statement[] | undefined {
  const { name, initializer: node } = declaration;
  if (!node || !ts.isIdentifier(name) || !ts.isCallExpression(node) || ts.isOptionalChain(node)) return undefined;
  const callee = node.expression;
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== 'find' || !isArrayMethod(scope, callee))
    return undefined;
  const isConstant = (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
  if (!isConstant || !scope.isOfType(name, ts.TypeFlags.Object | ts.TypeFlags.Undefined)) return undefined;

  const items: Variable = { name: 'items', limit: 'inferred' };
  const found: Variable = { name: `${name.text}Index`, limit: 'inferred' };
  const index = operation('max', [read(found, node), constant(0, node)], node);
  const steps: Statement[] = [
    { kind: 'declare', variable: items, value: scope.expression(callee.expression) },
    { kind: 'declare', variable: found, value: lowerCallbackMethod(scope, 'findIndex', read(items, node), node) },
  ];
  scope.foundIndexes.set(declaration, found);
  const variable = scope.declare(declaration, name.text);
  return [...steps, { kind: 'declare', variable, value: { kind: 'element', object: read(items, node), index, node } }];
}
