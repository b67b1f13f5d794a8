// What a declaration promises about the numbers stored in it. The compiler relies on these promises and a checked run
// tests them, so both ask here. The type checker erases aliases such as `u8`, so this reads the type nodes.
import ts from 'typescript';
import { clamp, fits, hull, I32, type Interval, spanning, U32 } from './intervals.ts';
import { bare } from './syntax.ts';

/**
 * An interval, which is `I32` itself for a plain `number`. An 'inferred' place takes whatever fits 32 bits, signed or
 * not. An 'identity' is declared `unknown`, and can only be compared.
 */
export type Limit = Interval | 'inferred' | 'identity';

/** The range of a type such as `u8`. A plain `number` promises none. */
export function promisedRange(limit: Limit): Interval | undefined {
  return typeof limit === 'object' && limit !== I32 ? limit : undefined;
}

export interface AssignedField {
  readonly name: string;
  readonly value: ts.Expression;
  readonly limit: Limit;
}

export class Limits {
  constructor(private readonly checker: ts.TypeChecker) {}

  /** For a variable, a parameter or a field, or for the result of a function. */
  ofDeclaration(declaration: ts.Node): Limit {
    const type = writtenType(declaration);
    if (type) return this.ofType(type);
    const isConstant = (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
    return isConstant || ts.isFunctionLike(declaration) ? 'inferred' : I32;
  }

  /** For the left side of an assignment. A typed array's element has the range of its kind besides. */
  ofTarget(wrapped: ts.Expression): Limit {
    const target = bare(wrapped);
    const types = this.typeNodesOf(target);
    // Seen from outside, a field of type `Item` in a `Box<number>` is a plain number.
    const limit = widest(types.map((type) => (type ? this.ofType(type) : I32)));
    if (limit === 'inferred') return this.typeOf(target).flags & ts.TypeFlags.NumberLike ? I32 : limit;
    if (types.some(Boolean) || !ts.isElementAccessExpression(target) || keyOf(target)) return limit;
    return this.checker.isArrayLikeType(this.checker.getTypeAtLocation(target.expression)) ? I32 : 'inferred';
  }

  /** The bounds of a parameter of the kit that is `Clamped`. */
  clampOf({ type }: ts.ParameterDeclaration): Interval | undefined {
    for (let node = type; node && ts.isTypeReferenceNode(node); ) {
      const alias = this.declarationsOf(node.typeName).find(ts.isTypeAliasDeclaration);
      const [low, high] = (node.typeArguments ?? []).map((argument) => this.literal(argument));
      if (alias?.name.text === 'Clamped' && low && high) return hull(low, high);
      node = alias?.type;
    }
    return undefined;
  }

  /** What `Object.assign(target, { … })` stores, or undefined for any other call or form. */
  assignedFields({ expression, arguments: operands }: ts.CallExpression): AssignedField[] | undefined {
    const [target, source] = operands;
    if (expression.getText() !== 'Object.assign' || operands.length !== 2) return undefined;
    if (!ts.isObjectLiteralExpression(source)) return undefined;
    const fields = source.properties.flatMap((property) => {
      const isPlain = ts.isPropertyAssignment(property) || ts.isShorthandPropertyAssignment(property);
      if (!isPlain || !ts.isIdentifier(property.name)) return [];
      const name = property.name.text;
      const declarations = this.checker.getTypeAtLocation(target).getProperty(name)?.declarations ?? [];
      const value = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      const limit = widest(declarations.map((declaration) => this.ofDeclaration(declaration)));
      return declarations.length > 0 ? [{ name, value, limit }] : [];
    });
    return fields.length === source.properties.length ? fields : undefined;
  }

  /** Also for the element that a checked run makes up to ask about `fill`. */
  private typeOf(target: ts.Expression): ts.Type {
    const owner = ts.isElementAccessExpression(target) ? this.checker.getTypeAtLocation(target.expression) : undefined;
    return owner?.getNumberIndexType() ?? this.checker.getTypeAtLocation(target);
  }

  private ofType(node: ts.TypeNode): Limit {
    if (node.kind === ts.SyntaxKind.UnknownKeyword) return 'identity';
    if (ts.isParenthesizedTypeNode(node)) return this.ofType(node.type);
    if (ts.isLiteralTypeNode(node)) return this.literal(node) ?? I32;
    if (ts.isUnionTypeNode(node)) return widest(node.types.map((part) => this.ofType(part)));
    if (!ts.isTypeReferenceNode(node)) return I32;
    const declaration = this.declarationsOf(node.typeName).find(isType);
    if (declaration && ts.isTypeParameterDeclaration(declaration)) return 'inferred';
    if (!declaration || !ts.isTypeAliasDeclaration(declaration)) return I32;
    if (declaration.name.text !== 'Int') return this.ofType(declaration.type);
    const [low, high] = (node.typeArguments ?? []).map((argument) => this.literal(argument));
    return low && high ? widest([low, high]) : I32;
  }

  private literal(node: ts.TypeNode): Interval | undefined {
    const type = this.checker.getTypeFromTypeNode(node);
    return type.isNumberLiteral() && Number.isInteger(type.value) ? spanning(type.value) : undefined;
  }

  /** One for each declaration, as a field of `Bat | Rat` has two. */
  private typeNodesOf(wrapped: ts.Expression): (ts.TypeNode | undefined)[] {
    const node = bare(wrapped);
    const key = ts.isElementAccessExpression(node) && keyOf(node);
    if (ts.isElementAccessExpression(node) && !key)
      return this.typeNodesOf(node.expression).map((type) => this.elementOf(type));
    return this.declarationsOf(key || node)
      .filter((each) => !isType(each))
      .flatMap((declaration) => {
        const type = writtenType(declaration);
        if (type) return [type];
        // `const row = this.rows[y]` and `for (const row of this.rows)` are arrays of what `rows` says.
        if (!ts.isVariableDeclaration(declaration) || !this.checker.isArrayType(this.checker.getTypeAtLocation(node)))
          return [undefined];
        const loop = declaration.parent.parent;
        if (ts.isForOfStatement(loop)) return this.typeNodesOf(loop.expression).map((each) => this.elementOf(each));
        const isConstant = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
        return isConstant && declaration.initializer ? this.typeNodesOf(declaration.initializer) : [undefined];
      });
  }

  private elementOf(node: ts.TypeNode | undefined): ts.TypeNode | undefined {
    if (node && ts.isArrayTypeNode(node)) return node.elementType;
    if (node && (ts.isParenthesizedTypeNode(node) || ts.isTypeOperatorNode(node))) return this.elementOf(node.type);
    if (!node || !ts.isTypeReferenceNode(node)) return undefined;
    const declaration = this.declarationsOf(node.typeName).find(ts.isTypeAliasDeclaration);
    if (declaration) return this.elementOf(declaration.type);
    return /^(Readonly)?Array$/.test(node.typeName.getText()) ? node.typeArguments?.[0] : undefined;
  }

  /** Where a name was declared, seen through imports. */
  declarationOf(use: ts.Node): ts.Declaration | undefined {
    const target = ts.isBinaryExpression(use) ? use.left : use;
    return this.declarationsOf(ts.isPropertyAccessExpression(target) ? target.name : target)[0];
  }

  private declarationsOf(name: ts.Node): readonly ts.Declaration[] {
    const symbol = this.checker.getSymbolAtLocation(name);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return target?.declarations ?? [];
  }
}

/** Covers them all. A range that no 32-bit type holds promises no more than a plain `number` does. */
function widest(limits: readonly Limit[]): Limit {
  if (limits.length === 1) return limits[0];
  if (limits.length === 0 || !limits.every((limit): limit is Interval => typeof limit === 'object' && limit !== I32))
    return I32;
  const range = limits.reduce(hull);
  if (fits(range, I32) || fits(range, U32)) return range;
  return range.low < 0 ? I32 : clamp(range, U32);
}

/** A name may mean both a type and a value. */
function isType(declaration: ts.Declaration): boolean {
  return ts.isTypeAliasDeclaration(declaration) || ts.isTypeParameterDeclaration(declaration);
}

/** The `'x'` of `ball['x']`. */
function keyOf({ argumentExpression }: ts.ElementAccessExpression): ts.StringLiteralLike | undefined {
  return ts.isStringLiteralLike(argumentExpression) ? argumentExpression : undefined;
}

/** The type after a declaration's colon or, as in `{ lives: 3 as u8 }`, after its value. */
function writtenType(declaration: ts.Node): ts.TypeNode | undefined {
  const { type, initializer } = declaration as { type?: ts.TypeNode; initializer?: ts.Expression };
  const isAsserted = initializer && ts.isAsExpression(initializer) && !ts.isConstTypeReference(initializer.type);
  return type ?? (isAsserted ? initializer.type : undefined);
}
