// Which variables each function takes from the functions and blocks round it, and which of those need a box.
import ts from 'typescript';
import type { Code } from '../ir.ts';
import { bare, isAssignment } from '../syntax.ts';

/** What declares a variable. Its name is an identifier. */
export type Binding = ts.NamedDeclaration & { readonly name: ts.Identifier };

interface Use {
  readonly node: ts.Identifier;
  /** The outermost function that has the use but not the variable. */
  readonly capturer?: Code;
}

export class Captures {
  private readonly surveyed = new Set<ts.Node>();
  private readonly captured = new Map<Code, Set<Binding>>();
  private readonly takesThis = new Set<Code>();
  private readonly uses = new Map<Binding, Use[]>();

  constructor(private readonly checker: ts.TypeChecker) {}

  /** What a name refers to, when that is declared inside a function, a block or a namespace. */
  bindingOf(name: ts.Identifier): Binding | undefined {
    const declaration = this.symbolOf(name)?.declarations?.findLast(isBinding);
    return declaration && !isTopLevel(declaration) ? declaration : undefined;
  }

  symbolOf(name: ts.Identifier): ts.Symbol | undefined {
    const { parent } = name;
    return ts.isShorthandPropertyAssignment(parent) && parent.name === name
      ? this.checker.getShorthandAssignmentValueSymbol(parent)
      : this.checker.getSymbolAtLocation(name);
  }

  /** For a class, these are the ones that its constructor, its fields and its private methods use. */
  of(code: Code): readonly Binding[] {
    this.survey(code);
    return [...(this.captured.get(code) ?? [])];
  }

  usesOuterThis(code: Code): boolean {
    this.survey(code);
    return this.takesThis.has(code);
  }

  /** A function keeps a copy of a variable, unless it could tell: the variable changes, or has no value yet. */
  isBoxed(binding: Binding): boolean {
    const uses = this.usesOf(binding);
    if (!uses.some(({ capturer }) => capturer)) return false;
    if (isVar(binding) || this.isCapturedEarly(binding)) return true;
    // Each round of a `for` has its own variable, which the step changes before any function has seen it.
    const loop = binding.parent.parent;
    const step = ts.isForStatement(loop) ? loop.incrementor : undefined;
    return uses.some(({ node }) => isWritten(node) && !(step && contains(step, node)));
  }

  isCapturedEarly(binding: Binding): boolean {
    const ready = ts.isFunctionDeclaration(binding) ? this.madeAt(binding as Code) + 1 : declaratorOf(binding).end;
    return this.usesOf(binding).some(({ capturer }) => capturer && this.madeAt(capturer) < ready);
  }

  /** Whether a function's declaration comes after a use of it, so that it must be made at the start of its block. */
  isHoisted(code: Code): boolean {
    return ts.isFunctionDeclaration(code) && this.usesOf(code as Binding).some(({ node }) => node.pos < code.pos);
  }

  private madeAt(code: Code): number {
    return this.isHoisted(code) ? code.parent.pos : code.pos;
  }

  private usesOf(binding: Binding): readonly Use[] {
    this.survey(binding);
    return this.uses.get(binding) ?? [];
  }

  private survey(inside: ts.Node): void {
    const statement = ts.findAncestor(inside, ({ parent }) => ts.isSourceFile(parent)) as ts.Node;
    if (this.surveyed.has(statement)) return;
    this.surveyed.add(statement);
    if (hasInnerFunction(statement, false)) this.visit(statement, []);
  }

  private visit(node: ts.Node, around: readonly Code[]): void {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isIdentifier(node) && isReference(node)) this.noteUse(node, around);
    if (node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.SuperKeyword) {
      const owner = around.findLastIndex((code) => !ts.isArrowFunction(code));
      for (const arrow of around.slice(owner + 1)) this.takesThis.add(arrow);
    }
    const inner = isCode(node) ? [...around, node] : around;
    ts.forEachChild(node, (child) => this.visit(child, inner));
  }

  private noteUse(node: ts.Identifier, around: readonly Code[]): void {
    const binding = this.bindingOf(node);
    if (!binding) return;
    // Inside a function, its own name means the function value, which it has anyway.
    const home = around.findLastIndex((code) => contains(code, binding) || namesItself(binding, code));
    const capturers = around.slice(home + 1);
    for (const code of capturers) this.captured.set(code, (this.captured.get(code) ?? new Set()).add(binding));
    const capturer = home >= 0 && namesItself(binding, around[home]) ? undefined : capturers[0];
    if (!this.uses.get(binding)?.push({ node, capturer })) this.uses.set(binding, [{ node, capturer }]);
  }
}

export function isCode(node: ts.Node): node is Code {
  if (ts.isClassLike(node)) return true;
  return ts.isFunctionLike(node) && !ts.isConstructorDeclaration(node) && 'body' in node && node.body !== undefined;
}

export function namesItself(binding: ts.Node, code: Code): boolean {
  if (binding === code) return !ts.isClassLike(code);
  const isConstant = ts.isVariableDeclaration(binding) && ts.getCombinedNodeFlags(binding) & ts.NodeFlags.Const;
  return Boolean(isConstant && binding.initializer && bare(binding.initializer) === code);
}

export function isVar(binding: ts.Node): boolean {
  const declarator = declaratorOf(binding);
  return ts.isVariableDeclaration(declarator) && !(ts.getCombinedNodeFlags(declarator) & ts.NodeFlags.BlockScoped);
}

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  return outer !== inner && outer.pos <= inner.pos && inner.end <= outer.end;
}

function declaratorOf(binding: ts.Node): ts.Node {
  return ts.isBindingElement(binding) ? ts.walkUpBindingElementsAndPatterns(binding) : binding;
}

function isBinding(node: ts.Node): node is Binding {
  const isVariable = ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node);
  const isFunction = ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node);
  return isVariable || isFunction || ts.isClassLike(node) || ts.isEnumDeclaration(node);
}

function isTopLevel(binding: ts.Node): boolean {
  if (binding.getSourceFile().isDeclarationFile) return true;
  const declarator = declaratorOf(binding);
  const statement = ts.isVariableDeclaration(declarator) ? declarator.parent.parent : declarator;
  return ts.isSourceFile(statement.parent) && !ts.isIterationStatement(statement, false);
}

function isReference(name: ts.Identifier): boolean {
  const parent = name.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  return parent.name !== name && parent.propertyName !== name && parent.label !== name;
}

/** Whether a name is assigned here, alone or in a pattern. */
function isWritten(node: ts.Node): boolean {
  const { parent } = node;
  if (isAssignment(parent)) return !ts.isBinaryExpression(parent) || parent.left === node;
  const other: ts.Node = parent;
  if (ts.isForOfStatement(other) || ts.isForInStatement(other)) return other.initializer === node;
  const isPattern =
    ts.isArrayLiteralExpression(other) ||
    ts.isObjectLiteralExpression(other) ||
    ts.isObjectLiteralElement(other) ||
    ts.isSpreadElement(other);
  return (isPattern || (ts.isExpression(other) && bare(other) === bare(node as ts.Expression))) && isWritten(other);
}

/** Most statements have no function that could capture anything, and are spared the search for every name. */
function hasInnerFunction(node: ts.Node, isInScope: boolean): boolean {
  if (isCode(node) && (isInScope || ts.isArrowFunction(node) || ts.isFunctionExpression(node))) return true;
  const opensScope =
    ts.isFunctionLike(node) ||
    ts.isBlock(node) ||
    ts.isModuleBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isClassExpression(node) ||
    ts.isIterationStatement(node, false);
  return ts.forEachChild(node, (child) => hasInnerFunction(child, isInScope || opensScope)) ?? false;
}
