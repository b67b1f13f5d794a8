// What is added to a module's text before set-up runs it, so that the snapshot can be read afterwards. JavaScript hides
// a function's source, the variables that it captured and an object's #private fields. No line moves.
import ts from 'typescript';
import { CompileError, diagnosticAt } from '../diagnostics.ts';
import type { Code } from '../ir.ts';
import { MESSAGES } from '../messages.ts';
import { type Captures, isCode } from './captures.ts';

/** The name under which a module gets its `Hooks`. */
export const HOOKS = '$setUp';
const FUNCTION_MARK = /oledcade function (\d+)/g;

/** Reads a variable and, if it is given something, first sets it to that. */
export type Accessor = (value?: object) => unknown;
export type Accessors = Readonly<Record<string, Accessor>>;

export interface ClassParts {
  readonly captured: Accessors;
  /** Each gives whether an object has the field, and its value. */
  readonly privateFields: Readonly<Record<string, (object: object) => [isThere: boolean, value: unknown]>>;
}

export interface Hooks {
  /** While it is set, a function hands it the variables that it captured, and returns at once. */
  probe?: (captured: Accessors) => void;
  noteClass(value: object, mark: number, parts: ClassParts): void;
  noteTopLevel(names: Accessors): void;
  /** Stands before `.bind`, and gives a bound function whose source and parts can be read. */
  bindable(work: unknown): unknown;
}

type Insertion = [position: number, text: string];

export class Marks {
  private readonly codes: Code[] = [];

  constructor(private readonly captures: Captures) {}

  codeAt(mark: number): Code {
    return this.codes[mark];
  }

  /** A function's text has the marks of those inside it too, but its own is the lowest. */
  codeOf(text: string): Code | undefined {
    return this.codes[Math.min(...Array.from(text.matchAll(FUNCTION_MARK), ([, mark]) => Number(mark)))];
  }

  /** A #private name, made unique among classes. */
  privateName(name: ts.PrivateIdentifier): string {
    const declares = (node: ts.Node): boolean =>
      ts.isClassLike(node) && node.members.some((member) => member.name?.getText() === name.text);
    return `${name.text} ${this.codes.indexOf(ts.findAncestor(name, declares) as Code)}`;
  }

  marked(source: ts.SourceFile): string {
    const insertions: Insertion[] = [];
    const visit = (node: ts.Node): void => {
      refuseTopLevelAwait(node);
      const [opening, closing] = isCode(node) && !isAmbient(node) ? this.marksOf(node) : marksOfBound(node);
      if (opening) insertions.push(opening);
      ts.forEachChild(node, visit);
      if (closing) insertions.push(closing);
    };
    visit(source);
    insertions.sort(([a], [b]) => a - b);
    const pieces = insertions.map(
      ([end, text], index) => source.text.slice(insertions[index - 1]?.[0] ?? 0, end) + text,
    );
    const readers = source.statements.flatMap(declaredNames).map((name) => `${name}: () => ${name}`);
    return `${pieces.join('')}${source.text.slice(insertions.at(-1)?.[0] ?? 0)}\n;${HOOKS}.noteTopLevel({ ${readers} });`;
  }

  private marksOf(code: Code): Insertion[] {
    const number = this.codes.push(code) - 1;
    const accessors = this.accessorsOf(code);
    if (ts.isClassLike(code)) {
      const fields = code.members.filter(ts.isPropertyDeclaration).flatMap(({ name }) => {
        if (!ts.isPrivateIdentifier(name)) return [];
        return [`"${this.privateName(name)}": (it) => ${name.text} in it ? [true, it.${name.text}] : [false]`];
      });
      const parts = `{ captured: { ${accessors} }, privateFields: { ${fields} } }`;
      return [[code.members.pos, `static { ${HOOKS}.noteClass(this, ${number}, ${parts}); }`]];
    }
    const mark = `"oledcade function ${number}"`;
    const probe = `${HOOKS}.probe({ ${accessors} })`;
    const { body } = code;
    const canProbe = accessors.length > 0;
    if (ts.isBlock(body))
      return [[body.getStart() + 1, `${mark};${canProbe ? `if (${HOOKS}.probe) return ${probe};` : ''}`]];
    return [
      [body.getStart(), `(${mark},${canProbe ? `${HOOKS}.probe ? ${probe} : ` : ''}`],
      [body.end, ')'],
    ];
  }

  private accessorsOf(code: Code): string[] {
    const variables = this.captures.of(code).map((binding) => {
      const name = binding.name.text;
      return `${name}: ${isVariable(binding) ? `(...$) => $.length ? ${name} = $[0] : ${name}` : `() => ${name}`}`;
    });
    return this.captures.usesOuterThis(code) ? [...variables, 'this: () => this'] : variables;
  }
}

/** Whether it is a `let`, a `var` or a parameter. */
export function isVariable(declaration: ts.Node): boolean {
  const declares =
    ts.isVariableDeclaration(declaration) || ts.isBindingElement(declaration) || ts.isParameter(declaration);
  return declares && !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const);
}

function marksOfBound(node: ts.Node): Insertion[] {
  if (!ts.isCallExpression(node) || node.arguments.length !== 1 || ts.isOptionalChain(node)) return [];
  const callee = node.expression;
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== 'bind') return [];
  if (callee.expression.kind === ts.SyntaxKind.SuperKeyword) return [];
  return [
    [callee.getStart(), `${HOOKS}.bindable(`],
    [callee.expression.end, ')'],
  ];
}

function refuseTopLevelAwait(node: ts.Node): void {
  const waits = ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier);
  if (waits && !ts.findAncestor(node, ts.isFunctionLike))
    throw new CompileError([diagnosticAt(node, MESSAGES.topLevelAwait())]);
}

function isAmbient(node: ts.Node): boolean {
  return (ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Ambient) !== 0;
}

/** The values that a top-level statement declares or imports. */
function declaredNames(node: ts.Node): string[] {
  if (ts.canHaveModifiers(node) && isAmbient(node)) return [];
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => declaredNames(name));
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)) return node.elements.flatMap(declaredNames);
  if (ts.isImportDeclaration(node)) return node.importClause ? declaredNames(node.importClause) : [];
  if (ts.isTypeOnlyImportDeclaration(node)) return [];
  if (ts.isImportClause(node))
    return [node.name, node.namedBindings].flatMap((part) => (part ? declaredNames(part) : []));
  if (ts.isNamedImports(node)) return node.elements.flatMap(declaredNames);
  const isValue =
    ts.isFunctionDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isModuleDeclaration(node);
  const isBinding = ts.isBindingElement(node) || ts.isImportSpecifier(node) || ts.isNamespaceImport(node);
  return (isValue || isBinding) && node.name ? declaredNames(node.name) : [];
}
