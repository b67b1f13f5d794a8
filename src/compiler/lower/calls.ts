// Lowers calls: of the program's functions, of methods, and of the few built-in functions that a board has.
import ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import type { Expression } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource } from '../program.ts';
import { lowerObjectAssign } from './assignments.ts';
import { CALLBACK_METHODS, lowerCallbackMethod } from './callbacks.ts';
import { divisionIn, lowerQuotient, operation } from './operators.ts';
import { bare, constant, type Scope } from './scope.ts';

const CLOCKS = new Set(['Date', 'performance', 'setTimeout', 'setInterval', 'requestAnimationFrame']);

export function lowerCall(scope: Scope, node: ts.CallExpression): Expression {
  const callee = bare(node.expression);
  if (ts.isPropertyAccessExpression(callee) && isGlobal(scope, callee.expression)) {
    const owner = callee.expression.getText();
    if (owner === 'Object' && callee.name.text === 'assign') return lowerObjectAssign(scope, node);
    return owner === 'Math' ? lowerMath(scope, callee.name.text, node) : scope.refuse(callee, aboutGlobal(owner));
  }
  if (ts.isPropertyAccessExpression(callee)) return lowerMethodCall(scope, callee, node);
  if (isGlobal(scope, callee)) return lowerConversion(scope, callee.getText(), node);

  const value = scope.expression(callee);
  if (value.kind === 'refused') return value;
  if (value.kind !== 'constant') return scope.refuse(callee, MESSAGES.closure());
  const source = scope.program.setUp.sourceOf(value.value);
  if (!source) return scope.refuse(callee, MESSAGES.foreignCode(callee.getText()));
  const operands = node.arguments.map((argument) => scope.expression(argument));
  if (source.getFullText().includes('@intrinsic restore')) return { kind: 'restore', object: operands[0], node };
  if (source.name?.getText() === 'clamped' && isOwnSource(source.getSourceFile().fileName))
    return operation('max', [operands[1], operation('min', [operands[0], operands[2]], node)], node);
  return { kind: 'call', callee: scope.program.routineOf(source), operands, node };
}

/** Whether a name comes from the language or the platform, and not from the program. */
export function isGlobal(scope: Scope, node: ts.Expression): boolean {
  if (!ts.isIdentifier(node)) return false;
  const declaration = scope.program.checker.getSymbolAtLocation(node)?.declarations?.[0];
  return !declaration || declaration.getSourceFile().isDeclarationFile;
}

export function aboutGlobal(name: string): Message {
  if (CLOCKS.has(name)) return MESSAGES.clock();
  if (name === 'console') return MESSAGES.console();
  if (name === 'String') return MESSAGES.stringBuilding();
  if (name === 'Array') return MESSAGES.allocation('A new array');
  if (name === 'undefined') return MESSAGES.nothing('This is `undefined`');
  if (name === 'Infinity' || name === 'NaN') return MESSAGES.tooLarge(Number(name));
  return MESSAGES.foreignCode(name);
}

function lowerConversion(scope: Scope, name: string, node: ts.CallExpression): Expression {
  const [argument] = node.arguments;
  if (argument && name === 'Boolean') return scope.condition(argument);
  const isNumeric = argument && scope.isOfType(argument, ts.TypeFlags.BooleanLike | ts.TypeFlags.NumberLike);
  return isNumeric && name === 'Number' ? scope.expression(argument) : scope.refuse(node.expression, aboutGlobal(name));
}

function lowerMethodCall(scope: Scope, callee: ts.PropertyAccessExpression, node: ts.CallExpression): Expression {
  const name = callee.name.text;
  if (callee.questionDotToken) return scope.refuse(callee, MESSAGES.nothing('`?.` looks for a missing value'));
  if (ts.isPrivateIdentifier(callee.name)) return scope.refuse(callee.name, MESSAGES.privateName());
  if (scope.isOfType(callee.expression, ts.TypeFlags.NumberLike)) return scope.refuse(node, MESSAGES.stringBuilding());
  const object = scope.expression(callee.expression);
  if (object.kind === 'refused') return object;
  if (scope.isOfType(callee.expression, ts.TypeFlags.StringLike)) {
    if (name !== 'charCodeAt') return scope.refuse(callee.name, MESSAGES.stringMethod(`\`${name}\``));
    return { kind: 'charCode', object, index: scope.expression(node.arguments[0]), node };
  }
  if (CALLBACK_METHODS.includes(name) && isArrayMethod(scope, callee))
    return lowerCallbackMethod(scope, name, object, node);
  const refusal = aboutBuiltInMethod(scope, callee);
  if (refusal) return scope.refuse(callee.name, refusal);
  const operands = node.arguments.map((argument) => scope.expression(argument));
  if (name !== 'fill' && isBuiltIn(scope, callee) && operands.length > 1) {
    return scope.refuse(node.arguments[1], MESSAGES.arrayMethod(`${name}\` with a \`fromIndex`));
  }
  return { kind: 'method', object, name, operands, isOptional: node.questionDotToken !== undefined, node };
}

function isBuiltIn(scope: Scope, callee: ts.PropertyAccessExpression): boolean {
  return scope.program.limits.declarationOf(callee.name)?.getSourceFile().isDeclarationFile === true;
}

function ownerOf(scope: Scope, callee: ts.PropertyAccessExpression): string {
  return ts.findAncestor(scope.program.limits.declarationOf(callee.name), ts.isInterfaceDeclaration)?.name.text ?? '';
}

export function isArrayMethod(scope: Scope, callee: ts.PropertyAccessExpression): boolean {
  return isBuiltIn(scope, callee) && ownerOf(scope, callee).endsWith('Array');
}

function aboutBuiltInMethod(scope: Scope, callee: ts.PropertyAccessExpression): Message | undefined {
  if (!isBuiltIn(scope, callee)) return undefined;
  const name = callee.name.text;
  const owner = ownerOf(scope, callee);
  if (/(Map|Set)$/.test(owner)) return MESSAGES.collection(owner);
  if (!owner.endsWith('Array')) return MESSAGES.foreignCode(name);
  if (['push', 'pop', 'shift', 'unshift', 'splice'].includes(name)) return MESSAGES.resize(name);
  if (name === 'find') return MESSAGES.untestedFind();
  if (name === 'join' || name === 'toString') return MESSAGES.stringBuilding();
  return ['fill', 'indexOf', 'includes'].includes(name) ? undefined : MESSAGES.arrayMethod(name);
}

function lowerMath(scope: Scope, name: string, node: ts.CallExpression): Expression {
  const operands = (): Expression[] => node.arguments.map((argument) => scope.expression(argument));
  switch (name) {
    case 'min':
    case 'max':
      if (node.arguments.length === 0) return constant(Math[name](), node);
      return operands().reduce((left, right) => operation(name, [left, right], node));
    case 'abs':
    case 'sign':
    case 'imul':
      return operation(name, operands(), node);
    case 'trunc':
    case 'floor':
      return lowerQuotient(scope, node.arguments[0], name === 'floor' ? 'floor' : 'truncate') ?? operands()[0];
    case 'ceil':
    case 'round':
      return lowerRounded(scope, name, node) ?? operands()[0];
    case 'random':
      return scope.refuse(node, MESSAGES.random());
    case 'pow':
      return scope.refuse(node.expression, MESSAGES.power());
    default:
      return scope.refuse(node.expression, MESSAGES.mathFunction(name));
  }
}

/** `Math.ceil(a / b)` or `Math.round(a / b)`, or undefined when the argument is no division. */
function lowerRounded(scope: Scope, name: string, node: ts.CallExpression): Expression | undefined {
  const division = divisionIn(node.arguments[0]);
  const callee = division && scope.program.libraryRoutine(name, node);
  if (!callee) return undefined;
  return { kind: 'call', callee, operands: [scope.expression(division.left), scope.expression(division.right)], node };
}
