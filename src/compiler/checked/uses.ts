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
  for (const part of partsOfText(file, node)) file.show(part);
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
    if (mustExist && isStored && canGrow(file, items)) checkSlot(file, node);
    else if (mustExist) checkIndex(file, node, items, index);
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
  checkIndex(file, node, callee.expression, index);
  file.use(index);
}

function checkIndex(file: CheckedFile, node: ts.Node, items: ts.Expression, index: ts.Expression): void {
  file.check('hold', items);
  file.check('index', index, file.site(node, quoted(items)));
}

function checkSlot(file: CheckedFile, node: ts.ElementAccessExpression): void {
  const { expression: items, argumentExpression: index } = node;
  const isAtLength = ts.isPropertyAccessExpression(index) && index.name.text === 'length';
  file.check('holdList', items);
  file.check('slot', index, file.site(node, quoted(items)), Number(isAtLength));
}

/** What a template, a `+` of texts or `String` turns into text. */
function partsOfText(file: CheckedFile, node: ts.Node): readonly ts.Expression[] {
  if (ts.isTemplateExpression(node) && !ts.isTaggedTemplateExpression(node.parent))
    return node.templateSpans.map(({ expression }) => expression);
  if (ts.isCallExpression(node)) return node.expression.getText() === 'String' ? node.arguments : [];
  const isJoined = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
  return isJoined && !file.mayBeNumber(node) ? [node.left, node.right] : [];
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
