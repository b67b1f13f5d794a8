// The checks where a value is indexed, taken apart or handed to the kit, none of which can be done with `undefined`.
import ts from 'typescript';
import { isOwnSource } from '../program.ts';
import { isAccess } from '../rewriting/code-in-play.ts';
import { bare } from '../syntax.ts';
import { allowsAbsence, type CheckedFile, partsOf, quoted } from './checked-file.ts';
import { kitParameterOf } from './kit-calls.ts';

export function checkUses(file: CheckedFile, node: ts.Node): void {
  if (ts.isElementAccessExpression(node)) checkElement(file, node);
  if (ts.isCallExpression(node)) checkCall(file, node);
  if (isAccess(node) && !node.questionDotToken) file.use(node.expression);
  if (ts.isForOfStatement(node) || (ts.isSpreadElement(node) && !file.targets.has(node))) file.use(node.expression);
  if (ts.isVariableDeclaration(node) && node.initializer && !ts.isIdentifier(node.name)) file.use(node.initializer);
  if (!file.isKit && (ts.isCallExpression(node) || ts.isNewExpression(node))) checkKitArguments(file, node);
}

function checkElement(file: CheckedFile, node: ts.ElementAccessExpression): void {
  const { expression: items, argumentExpression: index } = node;
  if (file.isSequence(items) && file.mayBeNumber(index)) {
    const isStored = file.targets.has(node);
    // The compiler trusts the package's own code to stay inside its lists.
    const isTrusted = isOwnSource(file.source.fileName);
    const mustExist = (isStored || isTrusted || file.used.has(node)) && !ts.isOptionalChain(node);
    if (mustExist) checkIndex(file, node, items, index, isStored && canGrow(file, items));
    else file.check('position', index, file.site(node, quoted(items)));
  }
  file.use(index);
}

function checkCall(file: CheckedFile, node: ts.CallExpression): void {
  const callee = node.expression;
  if (!node.questionDotToken) file.used.add(bare(callee));
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== 'charCodeAt' || ts.isOptionalChain(node)) return;
  // Past the end it gives NaN.
  const [index] = node.arguments;
  if (!index || ts.isSpreadElement(index) || !file.isSequence(callee.expression)) return;
  checkIndex(file, node, callee.expression, index, false);
  file.use(index);
}

function checkIndex(
  file: CheckedFile,
  node: ts.Node,
  items: ts.Expression,
  index: ts.Expression,
  grows: boolean,
): void {
  file.check('hold', items);
  file.check('index', index, file.site(node, quoted(items)), Number(grows));
}

function canGrow(file: CheckedFile, items: ts.Expression): boolean {
  return partsOf(file.typeOf(items)).every((type) => file.checker.isArrayType(type));
}

function checkKitArguments(file: CheckedFile, call: ts.CallExpression | ts.NewExpression): void {
  for (const argument of call.arguments ?? []) {
    const parameter = kitParameterOf(file.checker, argument);
    if (parameter && !parameter.initializer && !allowsAbsence(file.typeOf(parameter))) file.use(argument);
  }
}
