// Lowers statements. Blocks vanish, as each variable is told from others by more than its name.
import ts from 'typescript';
import type { Code, Expression, Label, Statement } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type Binding, isVar } from '../set-up/captures.ts';
import { bare } from '../syntax.ts';
import { storeIn } from './assignments.ts';
import { lowerLoop } from './loops.ts';
import { bindName, declareAhead, isDeclaredAhead, lowerClosure } from './names.ts';
import { bind } from './patterns.ts';
import { constant, evaluate, refused, type Scope } from './scope.ts';

export function lowerStatement(scope: Scope, node: ts.Statement): Statement[] {
  if (ts.isExpressionStatement(node)) return [evaluate(scope.effect(node.expression))];
  if (ts.isVariableStatement(node)) return lowerDeclarations(scope, node.declarationList);
  if (ts.isBlock(node)) return [...openBlock(scope, node.statements), ...lowerAll(scope, node.statements)];
  if (ts.isIfStatement(node)) {
    const test = scope.expression(node.expression);
    const no = node.elseStatement ? scope.statement(node.elseStatement) : [];
    return [{ kind: 'if', test, yes: scope.statement(node.thenStatement), no }];
  }
  if (ts.isReturnStatement(node))
    return [{ kind: 'return', part: node.expression ? scope.expression(node.expression) : constant(undefined, node) }];
  if (ts.isIterationStatement(node, false)) return [...loopStart(scope, node), ...lowerLoop(scope, node)];
  if (ts.isSwitchStatement(node)) return lowerSwitch(scope, node);
  if (ts.isBreakOrContinueStatement(node))
    return [{ kind: ts.isBreakStatement(node) ? 'break' : 'continue', label: targetOf(scope, node) }];
  if (ts.isLabeledStatement(node)) {
    if (ts.isIterationStatement(node.statement, true)) return scope.statement(node.statement);
    return [{ kind: 'block', label: labelFor(scope, node), body: scope.statement(node.statement) }];
  }
  if (ts.isFunctionDeclaration(node))
    return node.body && !scope.program.setUp.captures.isHoisted(node as Code) ? [makeFunction(scope, node)] : [];
  if (ts.isThrowStatement(node)) return [evaluate(lowerThrow(scope, node))];
  return lowerOther(scope, node);
}

function lowerAll(scope: Scope, nodes: readonly ts.Statement[]): Statement[] {
  return nodes.flatMap((node) => scope.statement(node));
}

function lowerOther(scope: Scope, node: ts.Statement): Statement[] {
  if (ts.isTryStatement(node)) {
    const blocks = [node.tryBlock, node.finallyBlock].flatMap((block) => (block ? scope.statement(block) : []));
    return [evaluate(refused(node.getFirstToken() ?? node, MESSAGES.catching())), ...blocks];
  }
  if (ts.isClassDeclaration(node) || ts.isEnumDeclaration(node))
    return [evaluate(bindName(scope, node as Binding, refused(node.name ?? node, MESSAGES.classInPlay())))];
  // Types, `;` and `debugger` do nothing.
  return [];
}

function makeFunction(scope: Scope, node: ts.FunctionDeclaration): Statement {
  return evaluate(bindName(scope, node as Binding, lowerClosure(scope, node as Code)));
}

/** What a block does before its first statement: it makes the variables and functions that are used early. */
function openBlock(scope: Scope, statements: readonly ts.Statement[]): Statement[] {
  const { captures } = scope.program.setUp;
  const functions = statements.filter(ts.isFunctionDeclaration).filter(({ body }) => body);
  const variables = statements.filter(ts.isVariableStatement).flatMap((each) => bindingsIn(each.declarationList));
  const early = [...variables, ...(functions as Binding[])].filter(
    (each) => !isVar(each) && isDeclaredAhead(scope, each),
  );
  return [
    ...early.map((binding) => evaluate(declareAhead(scope, binding))),
    ...functions.filter((each) => captures.isHoisted(each as Code)).map((each) => makeFunction(scope, each)),
  ];
}

/** A `var` belongs to its whole function. */
export function declareVars(scope: Scope, body: ts.Node): Statement[] {
  const found = new Map<string, Binding>();
  const visit = (node: ts.Node): void => {
    if (ts.isVariableDeclarationList(node))
      for (const binding of bindingsIn(node).filter(isVar)) found.set(binding.name.text, binding);
    if (!ts.isExpression(node) && !ts.isFunctionLike(node)) ts.forEachChild(node, visit);
  };
  visit(body);
  return [...found.values()].map((binding) => evaluate(declareAhead(scope, binding)));
}

function bindingsIn(node: ts.Node): Binding[] {
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(bindingsIn);
  if (!ts.isVariableDeclaration(node) && !ts.isBindingElement(node)) return [];
  return ts.isIdentifier(node.name) ? [node as Binding] : node.name.elements.flatMap(bindingsIn);
}

function lowerDeclarations(scope: Scope, list: ts.VariableDeclarationList): Statement[] {
  return list.declarations.flatMap((declaration) => {
    const { name, initializer } = declaration;
    if (!initializer && isVar(declaration)) return [];
    const operand = initializer ? scope.expression(initializer) : constant(undefined, declaration);
    return bind(scope, name, operand, storeIn(scope)).map(evaluate);
  });
}

function loopStart(scope: Scope, node: ts.IterationStatement): Statement[] {
  const start = ts.isForStatement(node) ? node.initializer : undefined;
  if (!start) return [];
  return ts.isVariableDeclarationList(start) ? lowerDeclarations(scope, start) : [evaluate(scope.effect(start))];
}

function lowerSwitch(scope: Scope, node: ts.SwitchStatement): Statement[] {
  const { clauses } = node.caseBlock;
  const label = labelFor(scope, node);
  const opening = openBlock(
    scope,
    clauses.flatMap(({ statements }) => statements),
  );
  const subject = scope.expression(node.expression);
  const cases = clauses.map((clause) => ({
    test: ts.isCaseClause(clause) ? scope.expression(clause.expression) : undefined,
    body: lowerAll(scope, clause.statements),
  }));
  return [...opening, { kind: 'switch', label, subject, cases }];
}

function labelFor(scope: Scope, node: ts.Node): Label {
  const label = {};
  scope.labels.set(node, label);
  return label;
}

function targetOf(scope: Scope, jump: ts.BreakOrContinueStatement): Label {
  let target = ts.findAncestor(jump, (node) => {
    if (jump.label) return ts.isLabeledStatement(node) && node.label.text === jump.label.text;
    return ts.isIterationStatement(node, false) || (ts.isBreakStatement(jump) && ts.isSwitchStatement(node));
  }) as ts.Node;
  while (!scope.labels.has(target)) target = (target as ts.LabeledStatement).statement;
  return scope.labels.get(target) as Label;
}

/** Nothing can catch an error, so its message is all that matters. */
function lowerThrow(scope: Scope, node: ts.ThrowStatement): Expression {
  return { kind: 'failure', operand: scope.expression(bare(node.expression)), node };
}
