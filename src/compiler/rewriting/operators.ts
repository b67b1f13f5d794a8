// What an expression does with numbers, as far as its syntax tells.
import ts from 'typescript';
import { bare, isAssignment } from '../syntax.ts';

export const BIT_OPERATORS = ['&', '|', '^', '<<', '>>', '>>>'];
export const ORDERINGS = ['<', '<=', '>', '>='];
/** The functions of `Math` that give a whole number. */
export const ROUNDINGS = ['floor', 'ceil', 'round', 'trunc'];

/** Of `a + b` and of `a += b` it is '+'. Of `a = b` it is empty. */
export function operatorOf(node: ts.BinaryExpression): string {
  const token = ts.tokenToString(node.operatorToken.kind) ?? '';
  return isAssignment(node) ? token.slice(0, -1) : token;
}

/** The `a / b` that an expression is, if it is one. */
export function divisionIn(expression: ts.Expression): ts.BinaryExpression | undefined {
  const node = bare(expression);
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.SlashToken ? node : undefined;
}

/** `(seed * 16807 + 11) % 2147483647`, as generators of random numbers are written. Its product may pass 32 bits. */
export interface GeneratorStep {
  readonly seed: ts.Expression;
  readonly factor: number;
  readonly added: number;
  readonly modulus: number;
}

const LEAST_FACTOR = 1000;

export function generatorStepIn(node: ts.BinaryExpression): GeneratorStep | undefined {
  const sidesOf = (part: ts.Expression, operator: string): ts.Expression[] | undefined => {
    const inner = bare(part);
    return ts.isBinaryExpression(inner) && inner.operatorToken.getText() === operator
      ? [inner.left, inner.right]
      : undefined;
  };
  const literalIn = (part: ts.Expression): number => {
    const [base, exponent] = sidesOf(part, '**') ?? [];
    return base
      ? literalIn(base) ** literalIn(exponent)
      : ts.isNumericLiteral(bare(part))
        ? Number(bare(part).getText().replaceAll('_', ''))
        : NaN;
  };
  const [sum, divisor] = sidesOf(node, '%') ?? [];
  const [product = sum, term] = (sum && sidesOf(sum, '+')) ?? [];
  const sides = product && sidesOf(product, '*');
  if (!sides) return undefined;
  const [seed, written] = Number.isNaN(literalIn(sides[0])) ? sides : sides.toReversed();
  const [factor, added, modulus] = [literalIn(written), term ? literalIn(term) : 0, literalIn(divisor)];
  const fit = [factor, added, modulus].every((each) => Number.isInteger(each) && each <= 2 ** 31);
  return fit && factor >= LEAST_FACTOR && modulus > 0 ? { seed, factor, added, modulus } : undefined;
}

/** Knows the calls of `Math`'s functions in a file, also after `const { floor } = Math` or `const down = Math.floor`. */
export class MathCalls {
  private readonly aliases = new Map<string, string>();

  constructor(source: ts.SourceFile) {
    const declarations = source.statements
      .filter(ts.isVariableStatement)
      .flatMap((each) => each.declarationList.declarations);
    for (const { name, initializer } of declarations) {
      const member = initializer && this.memberIn(initializer);
      if (member && ts.isIdentifier(name)) this.aliases.set(name.text, member);
      if (!initializer || !isMath(initializer) || !ts.isObjectBindingPattern(name)) continue;
      for (const each of name.elements)
        this.aliases.set(each.name.getText(), (each.propertyName ?? each.name).getText());
    }
  }

  /** Such as 'floor'. It is empty for any other call. */
  nameOf(call: ts.CallExpression): string {
    return this.memberIn(call.expression) ?? '';
  }

  private memberIn(node: ts.Expression): string | undefined {
    if (ts.isIdentifier(node)) return this.aliases.get(node.text);
    return ts.isPropertyAccessExpression(node) && isMath(node.expression) ? node.name.text : undefined;
  }
}

function isMath(node: ts.Expression): boolean {
  return ts.isIdentifier(node) && node.text === 'Math';
}
