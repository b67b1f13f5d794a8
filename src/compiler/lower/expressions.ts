// Lowers names, literals and member access, and refuses the expressions that a board cannot have.
import ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import type { Expression } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { isAssignment, lowerAssignment } from './assignments.ts';
import { aboutGlobal, isGlobal, lowerCall } from './calls.ts';
import { charactersOf } from './loops.ts';
import { lowerBinary, lowerPrefix } from './operators.ts';
import { bare, constant, read, type Scope } from './scope.ts';

export function lowerExpression(scope: Scope, wrapped: ts.Expression): Expression {
  const node = bare(wrapped);
  if (ts.isNumericLiteral(node)) {
    return { kind: 'constant', value: Number(node.text), isHex: /^0[xb]/i.test(node.getText()), node };
  }
  if (ts.isStringLiteralLike(node)) return constant(node.text, node);
  if (node.kind === ts.SyntaxKind.TrueKeyword) return constant(true, node);
  if (node.kind === ts.SyntaxKind.FalseKeyword) return constant(false, node);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return read(scope.thisVariable(), node);
  if (ts.isIdentifier(node)) return lowerName(scope, node);
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) return lowerMember(scope, node);
  if (ts.isCallExpression(node)) return lowerCallValue(scope, node);
  if (ts.isArrayLiteralExpression(node)) return lowerTable(scope, node);
  if (ts.isConditionalExpression(node)) {
    const test = scope.condition(node.condition);
    return {
      kind: 'conditional',
      test,
      yes: scope.expression(node.whenTrue),
      no: scope.expression(node.whenFalse),
      node,
    };
  }
  return lowerOperator(scope, node) ?? scope.refuse(node, whyRefused(node));
}

/** A call may give `undefined` only where nothing takes its result. */
function lowerCallValue(scope: Scope, node: ts.CallExpression): Expression {
  const call = lowerCall(scope, node);
  const isDoubtful = scope.mayBeMissing(node) && !scope.isOfType(node, ts.TypeFlags.VoidLike);
  return isDoubtful && call.kind !== 'refused'
    ? scope.refuse(node, MESSAGES.nothing('This call may give no value'))
    : call;
}

function lowerOperator(scope: Scope, node: ts.Node): Expression | undefined {
  if (isAssignment(node)) return lowerAssignment(scope, node, true);
  const other: ts.Node = node;
  if (ts.isBinaryExpression(other)) return lowerBinary(scope, other);
  return ts.isPrefixUnaryExpression(other) ? lowerPrefix(scope, other) : undefined;
}

function lowerName(scope: Scope, node: ts.Identifier): Expression {
  if (isGlobal(scope, node)) return scope.refuse(node, aboutGlobal(node.text));
  const { checker, limits, setUp } = scope.program;
  const symbol = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  const declaration = symbol?.declarations?.[0] as ts.Declaration;
  // The parameter has been refused, and its uses would only add noise.
  if (ts.isParameter(declaration) && declaration.dotDotDotToken && scope.variableOf(declaration))
    return { kind: 'refused', node };
  const variable = scope.variableOf(declaration);
  if (variable?.mayBeMissing && scope.mayBeMissing(node)) return scope.refuse(node, MESSAGES.untestedFind());
  if (variable && mayBeUnset(scope, declaration, node))
    return scope.refuse(node, MESSAGES.nothing(`\`${node.text}\` may have no value yet`));
  if (variable) return read(variable, node);
  if (ts.findAncestor(declaration.parent, opensScope)) {
    return scope.refuse(node, ts.isFunctionLike(declaration) ? MESSAGES.closure() : MESSAGES.captured(node.text));
  }
  const origin = limits.declarationOf(ts.getNameOfDeclaration(declaration) ?? node);
  if (origin && ts.isModuleDeclaration(origin)) {
    return scope.refuse(node, MESSAGES.unsupported('A namespace', 'Move it to a file, and use `import * as name`.'));
  }
  const isVariable = origin && (ts.isVariableDeclaration(origin) || ts.isBindingElement(origin));
  if (isVariable && !(ts.getCombinedNodeFlags(origin) & ts.NodeFlags.Const)) {
    return scope.refuse(node, MESSAGES.moduleState(node.text));
  }
  return { kind: 'constant', value: setUp.valueOf(node.getSourceFile(), node.text), name: node.text, node };
}

/** For a read of `let best: number | undefined`, which TypeScript lets through without a value. */
function mayBeUnset(scope: Scope, declaration: ts.Declaration, node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent) && parent.left === node && parent.operatorToken.getText() === '=') return false;
  const isLate =
    ts.isVariableDeclaration(declaration) &&
    !declaration.initializer &&
    !ts.isForOfStatement(declaration.parent.parent);
  return isLate && scope.mayBeMissing(node);
}

function opensScope(node: ts.Node): boolean {
  return (
    ts.isFunctionLike(node) ||
    ts.isBlock(node) ||
    ts.isModuleBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isIterationStatement(node, false)
  );
}

function lowerMember(scope: Scope, node: ts.PropertyAccessExpression | ts.ElementAccessExpression): Expression {
  if (node.questionDotToken) return scope.refuse(node, MESSAGES.nothing('`?.` looks for a missing value'));
  if (ts.isElementAccessExpression(node)) {
    const whole = scope.expression(node.expression);
    const object = scope.isOfType(node.expression, ts.TypeFlags.StringLike) ? charactersOf(whole, 'units') : whole;
    const key = bare(node.argumentExpression);
    if (ts.isStringLiteralLike(key)) return { kind: 'field', object, name: key.text, node };
    return { kind: 'element', object, index: scope.expression(key), node };
  }
  const name = node.name.text;
  if (ts.isPrivateIdentifier(node.name)) return scope.refuse(node.name, MESSAGES.privateName());
  if (isGlobal(scope, node.expression) && node.expression.getText() === 'Math') {
    return scope.refuse(node, MESSAGES.mathFunction(name));
  }
  const object = scope.expression(node.expression);
  const declaration = scope.program.limits.declarationOf(node.name);
  if (object.kind === 'constant' && declaration && ts.isEnumMember(declaration)) {
    return { kind: 'constant', value: Object(object.value)[name], name: `${object.name}_${name}`, node };
  }
  return { kind: 'field', object, name, node };
}

/** A list of constants, as in `for (const step of [-1, 1])`, is a table in flash and needs no new memory. */
function lowerTable(scope: Scope, node: ts.ArrayLiteralExpression): Expression {
  const items = node.elements.map((element) =>
    ts.isSpreadElement(element) ? undefined : constantOf(scope.expression(element)),
  );
  if (items.length === 0 || items.includes(undefined)) return scope.refuse(node, MESSAGES.allocation('A new array'));
  return constant(Object.freeze(items), node);
}

function constantOf(expression: Expression): unknown {
  if (expression.kind === 'constant') return expression.value;
  if (expression.kind !== 'operation' || expression.operator !== 'negate') return undefined;
  const operand = constantOf(expression.operands[0]);
  return typeof operand === 'number' ? -operand : undefined;
}

function whyRefused(node: ts.Expression): Message {
  if (ts.isNewExpression(node)) {
    return node.expression.getText() === 'Date' ? MESSAGES.clock() : MESSAGES.allocation('`new`');
  }
  if (ts.isObjectLiteralExpression(node)) return MESSAGES.newObject();
  if (ts.isTemplateExpression(node)) return MESSAGES.stringBuilding();
  if (ts.isFunctionLike(node)) return MESSAGES.closure();
  if (node.kind === ts.SyntaxKind.NullKeyword) return MESSAGES.nothing('This is `null`');
  if (node.kind === ts.SyntaxKind.SuperKeyword) {
    return MESSAGES.unsupported('`super`', 'Give the shared part a method of its own, and call it through `this`.');
  }
  if (ts.isSpreadElement(node)) return MESSAGES.unsupported('`...`', 'Pass the array itself, and loop over it.');
  if (ts.isAwaitExpression(node) || ts.isYieldExpression(node)) return MESSAGES.clock();
  const [word] = /^\w*/.exec(node.getText()) ?? [];
  return MESSAGES.unsupported(
    word ? `\`${word}\`` : 'This',
    'Work it out at the top of the file, and keep the result in a `const`.',
  );
}
