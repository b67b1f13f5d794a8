// The second stage: turns a function's syntax into the small language of `ir.ts`. Only functions that the analysis
// reaches are lowered, so code that never runs on a board is never judged.
import ts from 'typescript';
import type { Code, Expression, Parameter, Routine, Statement, Variable } from '../ir.ts';
import type { Limit } from '../limits.ts';
import { MESSAGES } from '../messages.ts';
import { isOwnSource } from '../program.ts';
import type { Binding } from '../set-up/captures.ts';
import { bare, isAssignment } from '../syntax.ts';
import { storeIn } from './assignments.ts';
import { lowerEffect, lowerExpression } from './expressions.ts';
import { inherited } from './members.ts';
import { propertyName, unpackCaptures, variableOf } from './names.ts';
import { bind } from './patterns.ts';
import { constant, evaluate, field, orElse, read, refused, Scope, type Surroundings } from './scope.ts';
import { declareVars, lowerStatement } from './statements.ts';

export class Routines {
  private readonly routines = new Map<Code, Routine>();

  constructor(readonly program: Surroundings) {}

  of(code: Code): Routine {
    const routine = this.routines.get(code) ?? new LoweredFunction(this.program, code);
    this.routines.set(code, routine);
    return routine;
  }
}

type Field = ts.PropertyDeclaration | ts.ParameterPropertyDeclaration;

/** The fields that a class's own constructor gives an object, in order. */
export function fieldsOf(code: ts.ClassLikeDeclaration): Field[] {
  const parameters = constructorOf(code)?.parameters ?? [];
  const isOwnField = (member: ts.ClassElement): member is ts.PropertyDeclaration =>
    ts.isPropertyDeclaration(member) &&
    !(
      ts.getCombinedModifierFlags(member) &
      (ts.ModifierFlags.Static | ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient)
    );
  return [
    ...[...parameters].filter((each) => ts.isParameterPropertyDeclaration(each, each.parent)),
    ...code.members.filter(isOwnField),
  ];
}

function constructorOf(code: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  return code.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
}

class LoweredFunction extends Scope implements Routine {
  readonly name: string;
  readonly receiver: Variable;
  readonly result: Limit;
  readonly parameters: Parameter[] = [];
  readonly body: Statement[] = [];

  constructor(
    program: Surroundings,
    readonly code: Code,
  ) {
    super(program);
    this.name = nameOf(code);
    this.receiver = ts.isArrowFunction(code) ? { ...this.self } : this.self;
    this.result = ts.isClassLike(code) ? 'inferred' : program.limits.ofDeclaration(code);
    this.run(unpackCaptures(this, code));
    if (ts.isClassLike(code)) this.lowerConstructor(code);
    else this.lowerFunction(code, code.body);
  }

  expression(node: ts.Expression): Expression {
    return lowerExpression(this, node);
  }

  effect(node: ts.Expression): Expression {
    return lowerEffect(this, node);
  }

  statement(node: ts.Statement): Statement[] {
    return lowerStatement(this, node);
  }

  fieldInitialisers(): Expression[] {
    const code = ts.findAncestor(this.code, ts.isClassLike) as ts.ClassLikeDeclaration;
    return fieldsOf(code).flatMap((node): Expression[] => {
      const name = propertyName(this, node.name);
      if (name === undefined) return [refused(node.name, MESSAGES.unsupported('A computed field', 'Give it a name.'))];
      const operand = ts.isParameter(node) ? this.parameterValue(node) : this.firstValue(node, constructorOf(code));
      const target = field(read(this.self, node), name, node.name);
      const limit = this.program.limits.ofDeclaration(node);
      return operand ? [{ kind: 'assign', target, operand, limit, isFirst: true, node }] : [];
    });
  }

  private parameterValue(node: ts.ParameterPropertyDeclaration): Expression {
    const holder = read(variableOf(this, node), node);
    return this.program.setUp.captures.isBoxed(node) ? field(holder, 'value') : holder;
  }

  /** TypeScript makes sure that a field which the constructor assigns is never seen without a value. */
  private firstValue(node: ts.PropertyDeclaration, owner: ts.Node | undefined): Expression | undefined {
    if (node.initializer) return this.expression(node.initializer);
    const assigns = (part: ts.Node): boolean | undefined =>
      (ts.isBinaryExpression(part) &&
        isAssignment(part) &&
        bare(part.left).getText() === `this.${node.name.getText()}`) ||
      ts.forEachChild(part, assigns);
    const mayLack =
      node.questionToken ?? node.exclamationToken ?? /undefined|any|unknown/.test(node.type?.getText() ?? '');
    return !mayLack && owner && assigns(owner) ? undefined : constant(undefined, node);
  }

  private run(steps: readonly Expression[]): void {
    this.body.push(...steps.map(evaluate));
  }

  private lowerConstructor(code: ts.ClassLikeDeclaration): void {
    const written = constructorOf(code);
    const isDerived = code.heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
    if (written) {
      this.lowerParameters(written);
      if (!isDerived) this.run(this.fieldInitialisers());
      this.lowerBody(written.body as ts.Block);
    } else {
      if (isDerived) this.passOnParameters(code);
      this.run(this.fieldInitialisers());
    }
  }

  /** A class without a constructor takes what the nearest one above it takes. */
  private passOnParameters(code: ts.ClassLikeDeclaration): void {
    const callee = inherited(this, code, true);
    let written: ts.ConstructorDeclaration | undefined;
    for (
      let parent = callee.kind === 'constant' && callee.value;
      parent && !written;
      parent = Object.getPrototypeOf(parent)
    ) {
      const above = this.program.setUp.reflection.codeOf(parent);
      written = above && ts.isClassLike(above) ? constructorOf(above) : undefined;
    }
    for (const { name, dotDotDotToken } of written?.parameters ?? [{ name: code, dotDotDotToken: undefined }]) {
      const variable: Variable = { name: ts.isIdentifier(name) ? name.text : 'given', limit: 'inferred' };
      this.parameters.push({ variable, isOptional: true, isRest: dotDotDotToken !== undefined });
    }
    const operands = this.parameters.map(({ variable, isRest }) => ({ part: read(variable, code), isSpread: isRest }));
    this.run([{ kind: 'call', callee, self: read(this.self, code), operands, node: code }]);
  }

  private lowerFunction(node: ts.FunctionLikeDeclaration, body: ts.ConciseBody): void {
    const modifier = ts.getModifiers(node)?.find(({ kind }) => kind === ts.SyntaxKind.AsyncKeyword);
    if (modifier) this.run([refused(modifier, MESSAGES.waiting())]);
    if (node.asteriskToken) this.run([refused(node.asteriskToken, MESSAGES.generator())]);
    this.lowerParameters(node);
    if (ts.isBlock(body)) this.lowerBody(body);
    else this.body.push({ kind: 'return', part: this.expression(body) });
  }

  private lowerBody(body: ts.Block): void {
    this.body.push(...declareVars(this, body), ...this.statement(body));
  }

  private lowerParameters({ parameters }: ts.SignatureDeclaration): void {
    for (const node of parameters) if (node.name.getText() !== 'this') this.parameters.push(this.lowerParameter(node));
  }

  private lowerParameter(node: ts.ParameterDeclaration): Parameter {
    const { limits, setUp } = this.program;
    const given = node.initializer && this.expression(node.initializer);
    const fallback = given?.kind === 'constant' ? given : undefined;
    const isPlain = ts.isIdentifier(node.name) && !setUp.captures.isBoxed(node as Binding) && given === fallback;
    const name = ts.isIdentifier(node.name) ? node.name.text : 'whole';
    const variable = isPlain ? variableOf(this, node as Binding) : { name, limit: 'inferred' as const };
    if (!isPlain) {
      const passed = read(variable, node);
      this.run(bind(this, node.name, given && !fallback ? orElse(passed, given, true) : passed, storeIn(this)));
    }
    return {
      variable,
      fallback,
      isOptional: (node.questionToken ?? given) !== undefined || /undefined|unknown/.test(node.type?.getText() ?? ''),
      isRest: node.dotDotDotToken !== undefined,
      clampedTo: isOwnSource(node.getSourceFile().fileName) ? limits.clampOf(node) : undefined,
    };
  }
}

function nameOf(code: Code): string {
  const own = ts.getNameOfDeclaration(code)?.getText() ?? (code.parent as ts.NamedDeclaration).name?.getText();
  if (ts.isClassLike(code)) return `${own ?? 'Object'}_construct`;
  const owner = ts.findAncestor(code.parent, (node) => ts.isClassLike(node) || (!own && ts.isFunctionLike(node)));
  const ownerName =
    owner && (ts.isClassLike(owner) ? owner.name?.text : nameOf(owner as Code).replace(/_callback$/, ''));
  return [ownerName, ts.isSetAccessor(code) && 'set', own ?? 'callback'].filter(Boolean).join('_');
}
