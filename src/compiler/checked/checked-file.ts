// A file that is being given its checks, and what each kind of check asks about it.
import ts from 'typescript';
import { isInsideOptionalChain } from '../rewriting/code-in-play.ts';
import { EditedText } from '../rewriting/edited-text.ts';
import { bare } from '../syntax.ts';
import type { Checks, Site } from './checks.ts';

/** What instrumented code calls its `Checks`. */
export const CHECKS = '$checks';

const { TypeFlags } = ts;
const LONGEST_NAME = 60;

export class CheckedFile {
  readonly text: EditedText;
  /** The expressions that must not be `undefined`, so that an index in one must be in bounds. */
  readonly used = new Set<ts.Node>();
  /** The expressions whose value is held to an `Int` type. */
  readonly limited = new Set<ts.Node>();
  /** The targets of plain assignments, and the patterns that hold some. They are not values. */
  readonly targets = new Set<ts.Node>();

  constructor(
    readonly checker: ts.TypeChecker,
    readonly source: ts.SourceFile,
    /** The kit has neither fractions nor `undefined`, and runs too often for checks that it cannot fail. */
    readonly isKit: boolean,
    private readonly fileIndex: number,
    private readonly sites: Site[],
  ) {
    this.text = new EditedText(source);
  }

  check(name: keyof Checks, node: ts.Expression, ...details: readonly (number | string)[]): void {
    this.text.pass(node, `${CHECKS}.${name}`, ...details);
  }

  /** Says that the value goes straight on into something that cannot take `undefined`. */
  use(expression: ts.Expression): void {
    this.used.add(bare(expression));
    if (!this.isKit && this.canBeAbsent(expression)) this.check('present', expression, this.namedSite(expression));
  }

  /** Says that the value is turned into text. */
  show(expression: ts.Expression): void {
    if (!this.isKit && this.canBeAbsent(expression)) this.check('shown', expression, this.namedSite(expression));
  }

  typeOf(node: ts.Node): ts.Type {
    const type = this.checker.getTypeAtLocation(node);
    return this.checker.getBaseConstraintOfType(type) ?? type;
  }

  mayBeNumber(node: ts.Node): boolean {
    const flags = TypeFlags.NumberLike | TypeFlags.Any | TypeFlags.Unknown | TypeFlags.TypeParameter;
    return partsOf(this.typeOf(node)).some((part) => part.flags & flags);
  }

  /** An array, a typed array or a string. */
  isSequence(node: ts.Expression): boolean {
    const type = this.checker.getApparentType(this.typeOf(node).getNonNullableType());
    return type.getNumberIndexType() !== undefined && type.getProperty('length') !== undefined;
  }

  site(node: ts.Node, name = ''): number {
    const start = node.getStart();
    const { line, character } = this.source.getLineAndCharacterOfPosition(start);
    const length = Math.min(node.end, this.source.getLineEndOfPosition(start)) - start;
    return this.sites.push([this.fileIndex, line + 1, character + 1, length, name]) - 1;
  }

  namedSite(node: ts.Node): number {
    return this.site(node, quoted(node));
  }

  private canBeAbsent(expression: ts.Expression): boolean {
    const node = bare(expression);
    if (isInsideOptionalChain(expression)) return false;
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return !this.isBuiltIn(node);
    if (ts.isBinaryExpression(node)) return /^(\|\||&&|\?\?|=|,)$/.test(node.operatorToken.getText());
    const isRead = ts.isElementAccessExpression(node) || ts.isCallExpression(node);
    return isRead || ts.isConditionalExpression(node) || node.kind === ts.SyntaxKind.NullKeyword;
  }

  /** Such as `Math`, an enum or `process.env`. A bundler looks for some of these by their text. */
  private isBuiltIn(node: ts.Expression): boolean {
    if (ts.isPropertyAccessExpression(node)) return this.isBuiltIn(node.expression);
    if (!ts.isIdentifier(node)) return ts.isMetaProperty(node);
    if (node.text === 'undefined' || node.text === 'NaN') return false;
    const declaration = this.checker.getSymbolAtLocation(node)?.declarations?.[0];
    return !declaration || declaration.getSourceFile().isDeclarationFile || ts.isEnumDeclaration(declaration);
  }
}

export function partsOf(type: ts.Type): readonly ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

export function allowsAbsence(type: ts.Type): boolean {
  return partsOf(type).some((part) => part.flags & (TypeFlags.Undefined | TypeFlags.Null | TypeFlags.Void));
}

export function quoted(node: ts.Node): string {
  const text = node.getText().replace(/\s+/g, ' ');
  return `\`${text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text}\``;
}
