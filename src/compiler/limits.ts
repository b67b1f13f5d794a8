// What a declaration promises about the numbers stored in it. The compiler relies on these promises and a checked run
// tests them, so both ask here. The type checker erases aliases such as `u8`, so this reads the type nodes.
import ts from 'typescript';
import { hull, I32, type Interval, spanning } from './intervals.ts';

/**
 * An interval, which is `I32` itself for a plain `number`. An 'inferred' place takes whatever fits 32 bits, signed or
 * not. An 'identity' is declared `unknown`, and can only be compared.
 */
export type Limit = Interval | 'inferred' | 'identity';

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
  ofTarget(target: ts.Expression): Limit {
    const type = this.typeNodeOf(target);
    if (type) return this.ofType(type);
    const owner = ts.isElementAccessExpression(target) && this.checker.getTypeAtLocation(target.expression);
    return owner && !this.checker.isArrayLikeType(owner) ? 'inferred' : I32;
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
      const declaration = this.checker.getTypeAtLocation(target).getProperty(name)?.declarations?.[0];
      const value = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      return declaration ? [{ name, value, limit: this.ofDeclaration(declaration) }] : [];
    });
    return fields.length === source.properties.length ? fields : undefined;
  }

  private ofType(node: ts.TypeNode): Limit {
    if (node.kind === ts.SyntaxKind.UnknownKeyword) return 'identity';
    if (ts.isParenthesizedTypeNode(node)) return this.ofType(node.type);
    if (ts.isLiteralTypeNode(node)) return this.literal(node) ?? I32;
    if (ts.isUnionTypeNode(node)) {
      const parts = node.types.map((part) => this.ofType(part));
      return parts.every((part): part is Interval => typeof part === 'object' && part !== I32)
        ? parts.reduce(hull)
        : I32;
    }
    if (!ts.isTypeReferenceNode(node)) return I32;
    const declaration = this.declarationOf(node.typeName);
    if (declaration && ts.isTypeParameterDeclaration(declaration)) return 'inferred';
    if (!declaration || !ts.isTypeAliasDeclaration(declaration)) return I32;
    if (declaration.name.text !== 'Int') return this.ofType(declaration.type);
    const [low, high] = (node.typeArguments ?? []).map((argument) => this.literal(argument));
    return low && high ? hull(low, high) : I32;
  }

  private literal(node: ts.TypeNode): Interval | undefined {
    const type = this.checker.getTypeFromTypeNode(node);
    return type.isNumberLiteral() ? spanning(type.value) : undefined;
  }

  private typeNodeOf(node: ts.Expression): ts.TypeNode | undefined {
    if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) return this.typeNodeOf(node.expression);
    if (ts.isElementAccessExpression(node)) return this.elementOf(this.typeNodeOf(node.expression));
    const declaration = this.declarationOf(node);
    return declaration && writtenType(declaration);
  }

  private elementOf(node: ts.TypeNode | undefined): ts.TypeNode | undefined {
    if (node && ts.isArrayTypeNode(node)) return node.elementType;
    if (!node || !ts.isTypeReferenceNode(node)) return undefined;
    const declaration = this.declarationOf(node.typeName);
    if (declaration && ts.isTypeAliasDeclaration(declaration)) return this.elementOf(declaration.type);
    return node.typeName.getText() === 'Array' ? node.typeArguments?.[0] : undefined;
  }

  /** Where a name was declared, seen through imports. */
  declarationOf(name: ts.Node): ts.Declaration | undefined {
    const symbol = this.checker.getSymbolAtLocation(name);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return target?.declarations?.[0];
  }
}

/** The type after a declaration's colon or, as in `{ lives: 3 as u8 }`, after its value. */
function writtenType(declaration: ts.Node): ts.TypeNode | undefined {
  const { type, initializer } = declaration as { type?: ts.TypeNode; initializer?: ts.Expression };
  const isAsserted = initializer && ts.isAsExpression(initializer) && !ts.isConstTypeReference(initializer.type);
  return type ?? (isAsserted ? initializer.type : undefined);
}
