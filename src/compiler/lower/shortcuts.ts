// Calls of built-in methods that the source alone shows to be something simpler.
import ts from 'typescript';
import type { Expression, Operand } from '../ir.ts';
import { bare } from '../syntax.ts';
import { constant, type Scope } from './scope.ts';

export interface MethodCall {
  readonly node: ts.CallExpression;
  readonly name: string;
  /** What stands before the dot, as it is written and lowered. */
  readonly owner: ts.Expression;
  readonly object: Expression;
  readonly operands: readonly Operand[];
}

export function lowerShortcut(scope: Scope, call: MethodCall): Expression | undefined {
  if (call.name === 'join') return joinAsTemplate(scope, call);
  return ['call', 'apply', 'bind'].includes(call.name) ? callWithSelf(scope, call) : undefined;
}

function callWithSelf(scope: Scope, { node, name, owner, object, operands }: MethodCall): Expression | undefined {
  const { checker, setUp } = scope.program;
  const [first, ...others] = operands;
  const isFunction = checker.getTypeAtLocation(owner).getNonNullableType().getCallSignatures().length > 0;
  if (!isFunction || !first || first.isSpread) return undefined;
  if (name === 'bind') {
    const callee = constant(setUp.library('functions.bind'), node);
    return others.length > 0 ? undefined : { kind: 'call', callee, operands: [{ part: object }, first], node };
  }
  const spread = others.map(
    ({ part }): Operand => ({ part: { kind: 'iterable', operand: part, node }, isSpread: true }),
  );
  return { kind: 'call', callee: object, self: first.part, operands: name === 'call' ? others : spread, node };
}

/** `['Score', score].join(' ')` needs no list, and no list could hold both kinds. */
function joinAsTemplate(scope: Scope, { node, owner, object }: MethodCall): Expression | undefined {
  const list = bare(owner);
  const [separator] = node.arguments;
  if (!ts.isArrayLiteralExpression(list) || object.kind !== 'list') return undefined;
  if (separator && !ts.isStringLiteralLike(separator)) return undefined;
  // An item that is read by index may be `undefined` in spite of its type, and `join` shows that as nothing.
  const isPlain = (item: ts.Expression): boolean =>
    !ts.isSpreadElement(item) &&
    !ts.isElementAccessExpression(item) &&
    isTextOrNumber(scope.program.checker.getTypeAtLocation(item));
  if (!list.elements.every(isPlain)) return undefined;
  const between = constant(separator?.text ?? ',', node);
  const parts = object.operands.flatMap(({ part }, index) => (index === 0 ? [part] : [between, part]));
  return { kind: 'template', operands: [constant('', node), ...parts], node };
}

function isTextOrNumber(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.every(isTextOrNumber);
  if (type.isIntersection()) return type.types.some(isTextOrNumber);
  return (type.flags & (ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike)) !== 0;
}
