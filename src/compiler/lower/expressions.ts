// Lowers literals and operators, and refuses the few kinds of expression that a board cannot have.
import ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import { I32 } from '../intervals.ts';
import type { Comparison, Expression, Property, SourceOperator } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type GeneratorStep, generatorStepIn } from '../rewriting/operators.ts';
import { isCode } from '../set-up/captures.ts';
import { bare, isAssignment } from '../syntax.ts';
import { lowerAssignment } from './assignments.ts';
import { isLink, lowerLink, lowerOperands } from './members.ts';
import { lowerClosure, lowerName, propertyKey, propertyName } from './names.ts';
import { conditional, constant, orElse, read, refused, type Scope, sequence } from './scope.ts';

const KEYWORDS = new Map<ts.SyntaxKind, unknown>([
  [ts.SyntaxKind.TrueKeyword, true],
  [ts.SyntaxKind.FalseKeyword, false],
  [ts.SyntaxKind.NullKeyword, null],
  [ts.SyntaxKind.OmittedExpression, undefined],
]);

const PREFIXES = new Map<ts.SyntaxKind, SourceOperator>([
  [ts.SyntaxKind.MinusToken, 'negate'],
  [ts.SyntaxKind.PlusToken, 'plus'],
  [ts.SyntaxKind.TildeToken, '~'],
]);

export function lowerExpression(scope: Scope, wrapped: ts.Expression): Expression {
  const node = bare(wrapped);
  if (ts.isIdentifier(node)) return lowerName(scope, node);
  if (isLink(node)) return lowerLink(scope, node);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return read(scope.self, node);
  if (ts.isExpressionWithTypeArguments(node)) return scope.expression(node.expression);
  if (isCode(node)) return lowerClosure(scope, node);
  return lowerLiteral(scope, node) ?? lowerOperator(scope, node) ?? refusal(scope, node);
}

export function lowerEffect(scope: Scope, wrapped: ts.Expression): Expression {
  const node = bare(wrapped);
  if (ts.isBinaryExpression(node) && /^(,|&&|\|\|)$/.test(node.operatorToken.getText())) {
    const work = scope.effect(node.right);
    const operator = node.operatorToken.getText();
    if (operator === ',') return sequence([scope.effect(node.left), work], node);
    const [test, nothing] = [scope.expression(node.left), constant(undefined, node)];
    return operator === '&&' ? conditional(test, work, nothing) : conditional(test, nothing, work);
  }
  if (ts.isConditionalExpression(node))
    return conditional(scope.expression(node.condition), scope.effect(node.whenTrue), scope.effect(node.whenFalse));
  return isAssignment(node) ? lowerAssignment(scope, node, false) : scope.expression(node);
}

function lowerLiteral(scope: Scope, node: ts.Expression): Expression | undefined {
  if (ts.isNumericLiteral(node))
    return { kind: 'constant', value: Number(node.text), isHex: /^0[xb]/i.test(node.getText()), node };
  if (ts.isStringLiteralLike(node)) return constant(node.text, node);
  if (KEYWORDS.has(node.kind)) return constant(KEYWORDS.get(node.kind), node);
  if (ts.isArrayLiteralExpression(node)) return { kind: 'list', operands: lowerOperands(scope, node.elements), node };
  if (ts.isObjectLiteralExpression(node))
    return { kind: 'record', properties: node.properties.map((each) => lowerProperty(scope, each)), node };
  if (!ts.isTemplateExpression(node)) return undefined;
  const spans = node.templateSpans.flatMap(({ expression, literal }) => [
    scope.expression(expression),
    constant(literal.text, literal),
  ]);
  return { kind: 'template', operands: [constant(node.head.text, node.head), ...spans], node };
}

function lowerProperty(scope: Scope, property: ts.ObjectLiteralElementLike): Property {
  if (ts.isSpreadAssignment(property)) return { part: scope.expression(property.expression) };
  const key = propertyKey(scope, property.name);
  if (ts.isPropertyAssignment(property)) return { key, part: scope.expression(property.initializer) };
  if (ts.isShorthandPropertyAssignment(property)) return { key, part: scope.expression(property.name) };
  if (ts.isMethodDeclaration(property) && isCode(property)) return { key, part: lowerClosure(scope, property) };
  const what = 'A getter or a setter in an object literal that is made in play';
  return { key, part: refused(property.name, MESSAGES.unsupported(what, 'Write a method, or a class.')) };
}

function lowerOperator(scope: Scope, node: ts.Node): Expression | undefined {
  if (isAssignment(node)) return lowerAssignment(scope, node, true);
  const other: ts.Node = node;
  if (ts.isBinaryExpression(other)) return lowerBinary(scope, other);
  if (ts.isConditionalExpression(other)) {
    const [test, yes, no] = [other.condition, other.whenTrue, other.whenFalse].map((part) => scope.expression(part));
    return conditional(test, yes, no, node);
  }
  if (ts.isNewExpression(other)) {
    const operands = lowerOperands(scope, other.arguments);
    return { kind: 'new', callee: scope.expression(other.expression), operands, node };
  }
  if (ts.isVoidExpression(other)) return sequence([scope.effect(other.expression), constant(undefined, node)], node);
  if (ts.isTypeOfExpression(other)) return { kind: 'typeOf', operand: scope.expression(other.expression), node };
  if (ts.isDeleteExpression(other)) return lowerDelete(scope, other);
  if (!ts.isPrefixUnaryExpression(other)) return undefined;
  const operand = scope.expression(other.operand);
  const operator = PREFIXES.get(other.operator);
  if (operator === 'negate' && operand.kind === 'constant' && typeof operand.value === 'number' && !operand.name)
    return constant(-operand.value, node);
  return operator ? { kind: 'operation', operator, operands: [operand], node } : { kind: 'not', operand, node };
}

function lowerDelete(scope: Scope, node: ts.DeleteExpression): Expression {
  const place = scope.expression(node.expression);
  if (place.kind === 'field') return { kind: 'delete', object: place.object, key: constant(place.name, node), node };
  if (place.kind === 'element') return { kind: 'delete', object: place.object, key: place.index, node };
  return refused(node, MESSAGES.unsupported('This `delete`', 'Write `if (object) delete object.name`.'));
}

function lowerBinary(scope: Scope, node: ts.BinaryExpression): Expression {
  const operator = node.operatorToken.getText();
  if (operator === ',') return sequence([scope.effect(node.left), scope.expression(node.right)], node);
  const step = generatorStepIn(node);
  if (step) return lowerGeneratorStep(scope, step, node);
  const left = ts.isPrivateIdentifier(node.left)
    ? constant(propertyName(scope, node.left), node)
    : scope.expression(node.left);
  const right = scope.expression(node.right);
  if (operator === '??') return orElse(left, right);
  if (operator === '&&' || operator === '||') return { kind: 'logical', operator, left, right, node };
  if (operator === 'in') return { kind: 'has', left, right, node };
  if (operator === 'instanceof') return { kind: 'instanceOf', left, right, node };
  if (!/^([<>]=?|[=!]==?)$/.test(operator))
    return { kind: 'operation', operator: operator as SourceOperator, operands: [left, right], node };
  const isAbsent = (side: Expression): boolean => side.kind === 'constant' && (side.value ?? null) === null;
  if (/^[=!]=$/.test(operator) && (isAbsent(left) || isAbsent(right))) {
    const test: Expression = { kind: 'isMissing', operand: isAbsent(left) ? right : left, node };
    return operator === '==' ? test : { kind: 'not', operand: test, node };
  }
  return { kind: 'compare', operator: operator.slice(0, 2) as Comparison, left, right, node };
}

function lowerGeneratorStep(scope: Scope, { seed, factor, added, modulus }: GeneratorStep, node: ts.Node): Expression {
  const mostInPlace = Math.floor((I32.high - added) / factor);
  const parts = [scope.expression(seed), ...[factor, added, modulus, mostInPlace].map((each) => constant(each, node))];
  const callee = constant(scope.program.setUp.library('quotients.generatorStep'), node);
  return { kind: 'call', callee, operands: parts.map((part) => ({ part })), node };
}

function refusal(scope: Scope, node: ts.Expression): Expression {
  const operand = (ts.isAwaitExpression(node) || ts.isYieldExpression(node)) && node.expression;
  return refused(node, whyRefused(node), operand ? [scope.expression(operand)] : []);
}

function whyRefused(node: ts.Expression): Message {
  if (ts.isAwaitExpression(node)) return MESSAGES.waiting();
  if (ts.isYieldExpression(node)) return MESSAGES.generator();
  if (ts.isRegularExpressionLiteral(node)) return MESSAGES.pattern();
  if (ts.isBigIntLiteral(node)) return MESSAGES.unsupported('A BigInt', 'Use a `number`, or a `u32`.');
  if (ts.isTaggedTemplateExpression(node))
    return MESSAGES.unsupported('A tagged template', 'Call the function in the ordinary way.');
  return MESSAGES.unsupported('This expression', 'Work it out at the top of the file, and keep it in a `const`.');
}
