// Lowers the uses and declarations of names. A top-level constant is a value of the snapshot, a variable that functions
// share lives in a box, and a function keeps what it captures in fields of its own.
import ts from 'typescript';
import { BOXED, type Code, capturedField, type Expression, type Variable } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type Binding, isVar, namesItself } from '../set-up/captures.ts';
import { isVariable } from '../set-up/marks.ts';
import type { SetUp } from '../set-up/set-up.ts';
import { assign, constant, declare, field, read, refused, type Scope } from './scope.ts';

const CLOCKS = /^(Date|performance|(set|clear)(Timeout|Interval)|requestAnimationFrame)$/;

export function lowerName(scope: Scope, node: ts.Identifier): Expression {
  const { setUp } = scope.program;
  const binding = setUp.captures.bindingOf(node);
  if (!binding) return lowerOuterName(scope, node);
  const holder = read(variableOf(scope, binding), node);
  return setUp.captures.isBoxed(binding) && holder.variable !== scope.environment ? field(holder, BOXED) : holder;
}

function lowerOuterName(scope: Scope, node: ts.Identifier): Expression {
  const { checker, setUp } = scope.program;
  const name = node.text;
  const source = node.getSourceFile();
  if (!setUp.declares(source, name)) return lowerGlobal(node);
  const symbol = setUp.captures.symbolOf(node);
  const origin = (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
    ?.valueDeclaration;
  const box = origin && isVariable(origin) && setUp.boxOf(origin as Binding);
  const value: Expression = { kind: 'constant', value: box || setUp.valueOf(source, name), name, node };
  return box ? field(value, BOXED) : value;
}

function lowerGlobal(node: ts.Identifier): Expression {
  const name = node.text;
  if (CLOCKS.test(name)) return refused(node, MESSAGES.clock());
  if (name === 'eval' || name === 'Function') return refused(node, MESSAGES.evaluation());
  if (name === 'RegExp') return refused(node, MESSAGES.pattern());
  if (name === 'Promise') return refused(node, MESSAGES.waiting());
  if (name === 'arguments') return refused(node, MESSAGES.unsupported('`arguments`', 'Write `...values` instead.'));
  if (!(name in globalThis)) return refused(node, MESSAGES.foreignCode(name));
  return { kind: 'constant', value: Reflect.get(globalThis, name), name, node };
}

export function variableOf(scope: Scope, binding: Binding): Variable {
  const { limits, setUp } = scope.program;
  const variable = scope.variables.get(binding) ?? {
    name: binding.name.text,
    limit: setUp.captures.isBoxed(binding) || !isData(binding) ? 'inferred' : limits.ofDeclaration(binding),
  };
  scope.variables.set(binding, variable);
  return variable;
}

function isData(binding: ts.Node): boolean {
  return ts.isVariableDeclaration(binding) || ts.isParameter(binding) || ts.isBindingElement(binding);
}

/** Whether a variable is declared ahead of the statement that gives it its first value. */
export function isDeclaredAhead(scope: Scope, binding: Binding): boolean {
  const { captures } = scope.program.setUp;
  if (ts.isParameter(ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding))
    return false;
  return isVar(binding) || captures.isCapturedEarly(binding) || isSharedByCases(binding);
}

/** A switch is one scope, so a later case may use what an earlier one declared. */
function isSharedByCases(binding: Binding): boolean {
  const clause = ts.findAncestor(binding, ts.isStatement)?.parent;
  if (!clause || !ts.isCaseOrDefaultClause(clause)) return false;
  const mentions = (node: ts.Node): boolean | undefined =>
    ts.isIdentifier(node) ? node.text === binding.name.text : ts.forEachChild(node, mentions);
  return clause.parent.clauses.some((other) => other.pos > clause.pos && mentions(other));
}

export function declareAhead(scope: Scope, binding: Binding): Expression {
  const nothing = constant(undefined, binding);
  const variable = variableOf(scope, binding);
  if (!scope.program.setUp.captures.isBoxed(binding)) return declare(variable, nothing);
  // Reading a `let` or a `const` too early is an error, so only a `var` is ever seen without a value.
  return declare(variable, isVar(binding) ? boxOf(nothing, binding) : { kind: 'closure', fields: [], node: binding });
}

/** Gives a variable its first value. */
export function bindName(scope: Scope, binding: Binding, operand: Expression): Expression {
  const { limits, setUp } = scope.program;
  const variable = variableOf(scope, binding);
  const isBoxed = setUp.captures.isBoxed(binding);
  if (!isDeclaredAhead(scope, binding)) return declare(variable, isBoxed ? boxOf(operand, binding) : operand, binding);
  const holder = read(variable, binding);
  const limit = isData(binding) ? limits.ofDeclaration(binding) : 'inferred';
  return assign(isBoxed ? field(holder, BOXED) : holder, operand, limit, binding);
}

export function boxOf(operand: Expression, node: ts.Node): Expression {
  return { kind: 'closure', fields: [[BOXED, operand]], node };
}

export function lowerClosure(scope: Scope, code: Code): Expression {
  if (ts.isClassLike(code)) return refused(code.name ?? code, MESSAGES.classInPlay());
  const { captures } = scope.program.setUp;
  const fields = captures
    .of(code)
    .map((binding): [string, Expression] => [capturedField(binding.name.text), read(variableOf(scope, binding), code)]);
  if (captures.usesOuterThis(code)) fields.push([capturedField('this'), read(scope.self, code)]);
  return { kind: 'closure', code, fields, node: code };
}

/** The first steps of a function, which fetch what it captured. */
export function unpackCaptures(scope: Scope, code: Code): Expression[] {
  const { captures } = scope.program.setUp;
  const fetch = (variable: Variable, name: string): Expression =>
    declare(variable, field(read(scope.environment, code), capturedField(name)));
  for (const name of [code, ts.findAncestor(code.parent, (node) => !ts.isExpression(node))]) {
    if (name && namesItself(name, code)) scope.variables.set(name, scope.environment);
  }
  const steps = captures.of(code).map((binding) => fetch(variableOf(scope, binding), binding.name.text));
  return captures.usesOuterThis(code) ? [...steps, fetch(scope.self, 'this')] : steps;
}

/** The name of a property as the analysis knows it, or undefined for one that is computed. */
export function propertyName(scope: Scope, name: ts.PropertyName | ts.MemberName): string | undefined {
  return propertyNameIn(scope.program.setUp, name);
}

export function propertyNameIn(setUp: SetUp, name: ts.PropertyName | ts.MemberName): string | undefined {
  if (ts.isPrivateIdentifier(name)) return setUp.marks.privateName(name);
  return ts.isComputedPropertyName(name) ? undefined : name.text;
}

export function propertyKey(scope: Scope, name: ts.PropertyName): Expression {
  return ts.isComputedPropertyName(name)
    ? scope.expression(name.expression)
    : constant(propertyName(scope, name), name);
}
