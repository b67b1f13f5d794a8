// The second stage: turns a function's syntax into the small language of `ir.ts`, and refuses what its syntax alone
// shows to be outside the subset. What depends on values is left to the analysis.
import ts from 'typescript';
import type { Diagnostic } from '../diagnostics.ts';
import {
  contains,
  type Expression,
  type ExpressionOf,
  type Parameter,
  type Routine,
  type Statement,
  type Variable,
} from '../ir.ts';
import { type Limit, Limits } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { LIBRARY_FILE, type Program } from '../program.ts';
import type { FunctionNode, SetUp } from '../set-up.ts';
import { isAssignment, lowerAssignment } from './assignments.ts';
import { lowerCall } from './calls.ts';
import { lowerExpression } from './expressions.ts';
import { typesAt } from './generics.ts';
import { lowerCondition } from './operators.ts';
import { bare, type Callback, read, Scope, type Surroundings } from './scope.ts';
import { bind, lowerStatement } from './statements.ts';

export class Routines implements Surroundings {
  readonly checker: ts.TypeChecker;
  readonly limits: Limits;
  readonly diagnostics: Diagnostic[] = [];
  private readonly routines = new Map<ts.Node, Routine>();
  private readonly readers = new Map<Expression, Routine>();
  private readonly copies = new Map<Routine, Map<string, Routine>>();
  /** For each copy, the types that it was made for. */
  private readonly instances = new Map<Routine, string>();
  private readonly typesAt = new Map<ts.Node, string | undefined>();

  constructor(
    private readonly program: Program,
    readonly setUp: SetUp,
  ) {
    this.checker = program.checker;
    this.limits = new Limits(program.checker);
  }

  routineOf(node: FunctionNode): Routine {
    return this.remember(node, node);
  }

  callbackOf(node: ts.ArrowFunction, outer: Scope): Callback {
    const routine = new LoweredCallback(this, node, outer);
    return { routine, captured: routine.captured() };
  }

  libraryRoutine(name: string, call: ts.Node): Routine | undefined {
    const functions = this.program.source(LIBRARY_FILE)?.statements.filter(ts.isFunctionDeclaration);
    const node = functions?.find((each) => each.name?.text === name);
    const [, array = ''] = /(\w+)\W+\w+$/.exec((call as ts.CallExpression).expression.getText()) ?? [];
    return node && this.remember(call, node as FunctionNode, array);
  }

  /** A getter for the objects that have a plain field where others have a getter. */
  readerOf(field: ExpressionOf<'field'>): Routine {
    const { name, node } = field;
    const self: Variable = { name: 'self', limit: 'inferred' };
    const body: Statement[] = [{ kind: 'return', value: { ...field, object: read(self, node) } }];
    const reader = this.readers.get(field) ?? {
      name: `get_${name}`,
      node,
      self,
      parameters: [],
      result: 'inferred',
      body,
    };
    this.readers.set(field, reader);
    return reader;
  }

  /** A generic function has a copy for each set of types that it is called with, as a C++ template does. */
  copyFor(routine: Routine, site: ts.Node, caller: Routine): Routine {
    // A callback, and the loop that calls it, belong to one copy of the function round them.
    if (routine instanceof LoweredCallback || !(routine instanceof LoweredFunction)) {
      this.instances.set(routine, this.instances.get(caller) ?? '');
      return routine;
    }
    if (!routine.isGeneric) return routine;
    const types = this.typesAt.get(site) ?? typesAt(this.checker, site);
    this.typesAt.set(site, types);
    const outer = this.instances.get(caller) ?? '';
    const instance = types === undefined ? outer : `${outer}/${types}`;
    const copies = this.copies.get(routine) ?? new Map<string, Routine>();
    const copy = copies.get(instance) ?? routine.copy();
    this.copies.set(routine, copies.set(instance, copy));
    this.instances.set(copy, instance);
    return copy;
  }

  private remember(key: ts.Node, node: FunctionNode, owner?: string): Routine {
    const routine = this.routines.get(key) ?? new LoweredFunction(this, node, owner);
    this.routines.set(key, routine);
    return routine;
  }
}

class LoweredFunction extends Scope implements Routine {
  readonly name: string;
  readonly result: Limit;
  readonly isGeneric: boolean;
  private lowered: { parameters: Parameter[]; body: Statement[] } | undefined;

  constructor(
    program: Surroundings,
    readonly node: FunctionNode,
    private readonly owner = ts.findAncestor(node, ts.isClassLike)?.name?.text,
  ) {
    super(program);
    const name = ts.getNameOfDeclaration(node) ?? (node.parent as ts.NamedDeclaration).name;
    this.name = [owner, name?.getText() ?? 'callback'].filter(Boolean).join('_');
    this.result = program.limits.ofDeclaration(node);
    this.isGeneric = (node.typeParameters ?? ts.findAncestor(node, ts.isClassLike)?.typeParameters) !== undefined;
  }

  copy(): Routine {
    return new LoweredFunction(this.program, this.node, this.owner);
  }

  get parameters(): readonly Parameter[] {
    this.lowered ??= this.lower();
    return this.lowered.parameters;
  }

  get body(): readonly Statement[] {
    this.lowered ??= this.lower();
    return this.lowered.body;
  }

  expression(node: ts.Expression): Expression {
    const isThis = bare(node).kind === ts.SyntaxKind.ThisKeyword;
    return isThis && !this.hasThis() ? this.refuse(node, MESSAGES.captured('this')) : lowerExpression(this, node);
  }

  hasThis(): boolean {
    return !ts.isArrowFunction(this.node) || ts.isPropertyDeclaration(this.node.parent);
  }

  effect(wrapped: ts.Expression): Expression {
    const node = bare(wrapped);
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken) {
      return { kind: 'sequence', steps: [this.effect(node.left), this.effect(node.right)], node };
    }
    if (ts.isBinaryExpression(node) && /^(&&|\|\|)$/.test(node.operatorToken.getText())) {
      // `isReady && fire()` is an `if`, whatever `fire` returns.
      const test = this.condition(node.left);
      const [work, rest]: Expression[] = [this.effect(node.right), { kind: 'sequence', steps: [], node }];
      const isAnd = node.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken;
      return { kind: 'conditional', test, yes: isAnd ? work : rest, no: isAnd ? rest : work, node };
    }
    if (ts.isConditionalExpression(node)) {
      const test = this.condition(node.condition);
      const [yes, no] = [node.whenTrue, node.whenFalse].map((side) => discarded(this.effect(side)));
      return { kind: 'conditional', test, yes, no, node };
    }
    if (ts.isVoidExpression(node)) return this.effect(node.expression);
    if (ts.isCallExpression(node)) return lowerCall(this, node);
    return isAssignment(node) ? lowerAssignment(this, node, false) : this.expression(node);
  }

  condition(node: ts.Expression): Expression {
    return lowerCondition(this, node);
  }

  private lower(): { parameters: Parameter[]; body: Statement[] } {
    const { node } = this;
    if (node.asteriskToken || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async) {
      this.refuse(node.name ?? node, MESSAGES.clock());
    }
    const body: Statement[] = [];
    const parameters = node.parameters
      .filter(({ name }) => name.getText() !== 'this')
      .map((parameter): Parameter => {
        const variable = this.declare(parameter, ts.isIdentifier(parameter.name) ? parameter.name.text : 'whole');
        if (!ts.isIdentifier(parameter.name)) body.push(...bind(this, parameter, read(variable, parameter)));
        return { variable, fallback: this.fallbackOf(parameter) };
      });
    if (ts.isBlock(node.body)) body.push(...lowerStatement(this, node.body));
    else body.push(this.lowerResult(node.body));
    return { parameters, body };
  }

  protected lowerResult(node: ts.Expression): Statement {
    return { kind: 'return', value: this.expression(node) };
  }

  /** The caller supplies a default, so it must mean the same there. */
  private fallbackOf(parameter: ts.ParameterDeclaration): Expression | undefined {
    if (parameter.dotDotDotToken) return this.refuse(parameter, MESSAGES.allocation('`...`'));
    const fallback = parameter.initializer && this.expression(parameter.initializer);
    if (!fallback || !contains(fallback, 'variable', 'call', 'method', 'assign')) return fallback;
    return this.refuse(
      fallback.node,
      MESSAGES.unsupported('A default that is not a constant', 'Pass the value at each call.'),
    );
  }
}

/** Leaves no value, so that the two sides of `test ? a() : b();` need not agree on one. */
function discarded(effect: Expression): Expression {
  const { node } = effect;
  return { kind: 'sequence', steps: [effect, { kind: 'sequence', steps: [], node }], node };
}

class LoweredCallback extends LoweredFunction {
  /** For each variable of the function round it that it uses, the parameter that brings the value. */
  private readonly copies = new Map<Variable, Variable>();

  constructor(
    program: Surroundings,
    node: ts.ArrowFunction,
    private readonly outer: Scope,
  ) {
    super(program, node);
  }

  override get parameters(): readonly Parameter[] {
    return [...super.parameters, ...[...this.copies.values()].map((variable) => ({ variable }))];
  }

  /** Asking for the body lowers it, which finds them. */
  captured(): Variable[] {
    return this.body.length > 0 ? [...this.copies.keys()] : [];
  }

  override variableOf(declaration: ts.Node): Variable | undefined {
    const outside = this.outer.variableOf(declaration);
    return outside ? this.copyOf(outside) : super.variableOf(declaration);
  }

  override hasThis(): boolean {
    return this.outer.hasThis();
  }

  override thisVariable(): Variable {
    return this.copyOf(this.outer.thisVariable());
  }

  override isCopy(variable: Variable): boolean {
    return [...this.copies.values()].includes(variable);
  }

  /** `forEach` ignores the result, which may be that of a call with none. */
  protected override lowerResult(node: ts.Expression): Statement {
    const call = ts.findAncestor(this.node, ts.isCallExpression);
    const isIgnored = call?.expression.getLastToken()?.getText() === 'forEach';
    return isIgnored ? { kind: 'evaluate', value: this.effect(node) } : super.lowerResult(node);
  }

  private copyOf(outside: Variable): Variable {
    const copy = this.copies.get(outside) ?? { ...outside };
    this.copies.set(outside, copy);
    return copy;
  }
}
