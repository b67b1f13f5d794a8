import ts from 'typescript';
import { type Diagnostic, diagnosticAt, type Message } from '../diagnostics.ts';
import type { Expression, ExpressionOf, Routine, Variable } from '../ir.ts';
import type { Limits } from '../limits.ts';
import type { FunctionNode, SetUp } from '../set-up.ts';
import { bare } from '../syntax.ts';

export { bare };

/** What lowering needs to know about the whole program. */
export interface Surroundings {
  readonly checker: ts.TypeChecker;
  readonly limits: Limits;
  readonly setUp: SetUp;
  readonly diagnostics: Diagnostic[];
  routineOf(node: FunctionNode): Routine;
  /** An arrow function that is written inside `outer` and called before `outer` goes on. */
  callbackOf(node: ts.ArrowFunction, outer: Scope): Callback;
  /** The copy of a function of library.ts that serves one call. */
  libraryRoutine(name: string, call: ts.Node): Routine | undefined;
}

/** A function whose last parameters stand for the variables that it uses from the function round it. */
export interface Callback {
  readonly routine: Routine;
  readonly captured: readonly Variable[];
}

/** The names in one function, and the way into each kind of syntax for the files that lower the others. */
export abstract class Scope {
  readonly self: Variable = { name: 'self', limit: 'inferred' };
  /** For each constant that holds the result of `find`, the index that was found. */
  readonly foundIndexes = new Map<ts.Node, Variable>();
  protected readonly variables = new Map<ts.Node, Variable>();

  constructor(readonly program: Surroundings) {}

  abstract expression(node: ts.Expression): Expression;
  /** An expression whose value is not used. */
  abstract effect(node: ts.Expression): Expression;
  /** An expression as a boolean. */
  abstract condition(node: ts.Expression): Expression;
  /** False in an arrow function whose `this` belonged to set-up code. */
  abstract hasThis(): boolean;

  declare(declaration: ts.Node, name: string): Variable {
    const limit = this.program.limits.ofDeclaration(declaration);
    const variable = { name, limit, mayBeMissing: this.foundIndexes.has(declaration) };
    this.variables.set(declaration, variable);
    return variable;
  }

  variableOf(declaration: ts.Node): Variable | undefined {
    return this.variables.get(declaration);
  }

  /** What `this` means here. */
  thisVariable(): Variable {
    return this.self;
  }

  /** Whether a variable is a callback's copy of one outside it. */
  isCopy(_variable: Variable): boolean {
    return false;
  }

  /** A temporary that holds a value, and the step that puts the value there. */
  hold(value: Expression, name = 'held'): [held: ExpressionOf<'variable'>, step: Expression] {
    const held = read({ name, limit: 'inferred', isTemporary: true }, value.node);
    return [held, { kind: 'assign', target: held, value, limit: 'inferred', node: value.node }];
  }

  refuse(node: ts.Node, message: Message): Expression {
    this.program.diagnostics.push(diagnosticAt(node, message));
    return { kind: 'refused', node };
  }

  mayBeMissing(node: ts.Node): boolean {
    const type = this.program.checker.getTypeAtLocation(node);
    return (type.isUnion() ? type.types : [type]).some(
      (part) => part.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null),
    );
  }

  /** Whether every value of an expression's type has one of these flags. */
  isOfType(node: ts.Node, flags: ts.TypeFlags): boolean {
    const type = this.program.checker.getTypeAtLocation(node);
    return (type.isUnion() ? type.types : [type]).every((part) => (part.flags & flags) !== 0);
  }
}

export function read(variable: Variable, node: ts.Node): ExpressionOf<'variable'> {
  return { kind: 'variable', variable, node };
}

export function constant(value: unknown, node: ts.Node): Expression {
  return { kind: 'constant', value, node };
}

/** For a name that holds the result of `find`, whether it found anything. */
export function wasFound(scope: Scope, wrapped: ts.Expression): Expression | undefined {
  const node = bare(wrapped);
  const declaration = ts.isIdentifier(node) && scope.program.limits.declarationOf(node);
  const found = declaration && scope.foundIndexes.get(declaration);
  return found
    ? { kind: 'compare', operator: '>=', left: read(found, node), right: constant(0, node), node }
    : undefined;
}
