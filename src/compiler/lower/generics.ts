import ts from 'typescript';
import { bare } from './scope.ts';

/**
 * The types with which a call, or the read of a getter, uses generic code. Undefined for `this.method()`, where they are
 * those of the caller.
 */
export function typesAt(checker: ts.TypeChecker, site: ts.Node): string | undefined {
  const member = ts.isCallExpression(site) ? bare(site.expression) : site;
  const receiver = ts.isPropertyAccessExpression(member) ? bare(member.expression) : undefined;
  const signature = ts.isCallExpression(site) ? checker.getResolvedSignature(site) : undefined;
  const types = [...((signature && checker.getTypeArgumentsForResolvedSignature(signature)) ?? [])];
  if (receiver && receiver.kind !== ts.SyntaxKind.ThisKeyword) types.push(checker.getTypeAtLocation(receiver));
  const spelling = (type: ts.Type): string =>
    checker.typeToString(checker.getBaseTypeOfLiteralType(type), undefined, ts.TypeFormatFlags.NoTruncation);
  return types.length > 0 ? types.map(spelling).join() : undefined;
}
