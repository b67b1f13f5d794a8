// Lowers statements and declarations.
import ts from 'typescript';
import type { Message } from '../diagnostics.ts';
import { I32 } from '../intervals.ts';
import type { Expression, Statement, Variable } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { isArrayMethod } from './calls.ts';
import { lowerFind } from './find.ts';
import { charactersOf, eachItem } from './loops.ts';
import { constant, read, type Scope } from './scope.ts';

export function lowerStatement(scope: Scope, node: ts.Statement): Statement[] {
  if (ts.isBlock(node)) return node.statements.flatMap((inner) => lowerStatement(scope, inner));
  if (ts.isVariableStatement(node)) return lowerDeclarations(scope, node.declarationList);
  if (ts.isExpressionStatement(node)) return [{ kind: 'evaluate', value: scope.effect(node.expression) }];
  if (ts.isReturnStatement(node))
    return [{ kind: 'return', value: node.expression && scope.expression(node.expression) }];
  if (ts.isIfStatement(node)) {
    const test = scope.condition(node.expression);
    const yes = lowerStatement(scope, node.thenStatement);
    return [{ kind: 'if', test, yes, no: node.elseStatement ? lowerStatement(scope, node.elseStatement) : [] }];
  }
  if (ts.isWhileStatement(node) || ts.isDoStatement(node)) {
    const test = scope.condition(node.expression);
    return [
      { kind: 'loop', start: [], test, body: lowerStatement(scope, node.statement), testsLast: ts.isDoStatement(node) },
    ];
  }
  if (ts.isForStatement(node)) return [lowerFor(scope, node)];
  if (ts.isForOfStatement(node)) return lowerForOf(scope, node);
  if (ts.isSwitchStatement(node)) return [lowerSwitch(scope, node)];
  if (ts.isBreakStatement(node)) return [{ kind: 'break' }];
  if (ts.isContinueStatement(node)) return [{ kind: 'continue' }];
  if (ts.isEmptyStatement(node) || ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node)) return [];
  return [{ kind: 'evaluate', value: scope.refuse(node.getFirstToken() ?? node, whyRefused(node)) }];
}

function whyRefused(node: ts.Statement): Message {
  if (ts.isThrowStatement(node) || ts.isTryStatement(node)) return MESSAGES.exception();
  if (ts.isFunctionDeclaration(node)) return MESSAGES.closure();
  if (ts.isForInStatement(node))
    return MESSAGES.unsupported('`for-in`', 'Write `for (const item of items)`, or count with an index.');
  if (ts.isLabeledStatement(node))
    return MESSAGES.unsupported('A label', 'Move the loops into a function, and `return` from it.');
  return MESSAGES.unsupported('This statement', 'Move it to the top of the file.');
}

function lowerDeclarations(scope: Scope, list: ts.VariableDeclarationList): Statement[] {
  if (!(list.flags & ts.NodeFlags.BlockScoped)) {
    scope.refuse(list.getFirstToken() ?? list, MESSAGES.unsupported('`var`', 'Write `let` or `const`.'));
  }
  return list.declarations.flatMap(
    (each) => lowerFind(scope, each) ?? bind(scope, each, each.initializer && scope.expression(each.initializer)),
  );
}

type Binding = ts.VariableDeclaration | ts.BindingElement | ts.ParameterDeclaration;

/** Declares a name, or each name of a pattern such as `{ x, y }`. */
export function bind(scope: Scope, declaration: Binding, value: Expression | undefined): Statement[] {
  const { name } = declaration;
  if (ts.isIdentifier(name)) return [{ kind: 'declare', variable: scope.declare(declaration, name.text), value }];
  const whole: Variable = { name: 'whole', limit: 'inferred' };
  const parts = name.elements.flatMap((node, index): Statement[] => {
    if (ts.isOmittedExpression(node)) return [];
    const key = node.propertyName ?? node.name;
    const object = read(whole, node);
    if (node.dotDotDotToken) return bind(scope, node, scope.refuse(node, MESSAGES.allocation('`...`')));
    if (node.initializer)
      return bind(scope, node, scope.refuse(node, MESSAGES.nothing('This looks for a missing value')));
    if (ts.isArrayBindingPattern(name))
      return bind(scope, node, { kind: 'element', object, index: constant(index, node), node });
    if (!ts.isIdentifier(key)) return bind(scope, node, scope.refuse(key, MESSAGES.computedKey()));
    return bind(scope, node, { kind: 'field', object, name: key.text, node });
  });
  return [{ kind: 'declare', variable: whole, value }, ...parts];
}

function lowerFor(scope: Scope, { initializer, condition, incrementor, statement }: ts.ForStatement): Statement {
  let start: Statement[] = [];
  if (initializer && ts.isVariableDeclarationList(initializer)) start = lowerDeclarations(scope, initializer);
  else if (initializer) start = [{ kind: 'evaluate', value: scope.effect(initializer) }];
  const test = condition && scope.condition(condition);
  return {
    kind: 'loop',
    start,
    test,
    step: incrementor && scope.effect(incrementor),
    body: lowerStatement(scope, statement),
  };
}

/** `const items = …; for (let index = 0; index < items.length; index++) { const item = items[index]; … }` */
function lowerForOf(scope: Scope, { initializer, expression: node, statement }: ts.ForOfStatement): Statement[] {
  if (!ts.isVariableDeclarationList(initializer)) {
    const message = MESSAGES.unsupported('`for-of` without a declaration', 'Write `for (const item of items)`.');
    return [{ kind: 'evaluate', value: scope.refuse(initializer, message) }];
  }
  const [declaration] = initializer.declarations;
  const numbered = entriesOf(scope, node, declaration.name);
  const whole = scope.expression(numbered?.items ?? node);
  const value = scope.isOfType(node, ts.TypeFlags.StringLike) ? charactersOf(whole, 'points') : whole;
  const items: Variable = { name: 'items', limit: 'inferred' };
  const index: Variable = { name: 'index', limit: I32 };
  const item: Expression = { kind: 'element', object: read(items, node), index: read(index, node), node };
  const names = numbered
    ? numbered.names.flatMap((name, place) =>
        ts.isOmittedExpression(name) ? [] : bind(scope, name, place === 0 ? read(index, node) : item),
      )
    : bind(scope, declaration, item);
  return [
    { kind: 'declare', variable: items, value },
    eachItem(items, index, [...names, ...lowerStatement(scope, statement)], node),
  ];
}

/** The parts of `for (const [index, item] of items.entries())`, or undefined for any other loop. */
function entriesOf(
  scope: Scope,
  node: ts.Expression,
  pattern: ts.BindingName,
): { items: ts.Expression; names: readonly ts.ArrayBindingElement[] } | undefined {
  const callee = ts.isCallExpression(node) && node.expression;
  if (!callee || !ts.isPropertyAccessExpression(callee) || callee.name.text !== 'entries') return undefined;
  if (!isArrayMethod(scope, callee) || !ts.isArrayBindingPattern(pattern)) return undefined;
  const hasRest = pattern.elements.some((name) => ts.isBindingElement(name) && name.dotDotDotToken);
  return hasRest ? undefined : { items: callee.expression, names: pattern.elements };
}

function lowerSwitch(scope: Scope, node: ts.SwitchStatement): Statement {
  const subject = scope.expression(node.expression);
  const cases = node.caseBlock.clauses.map((clause) => ({
    test: ts.isCaseClause(clause) ? scope.expression(clause.expression) : undefined,
    body: clause.statements.flatMap((inner) => lowerStatement(scope, inner)),
  }));
  return { kind: 'switch', subject, cases };
}
