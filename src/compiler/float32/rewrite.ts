// Rewrites an author's TypeScript so that, in play, JavaScript's doubles give what a board's float32s do. It needs no types:
// each operation becomes a call of runtime.ts, which keeps a whole result and rounds any other. It uses no Node API.
import ts from 'typescript';
import { definedGameIn, forEachInPlay, isAccess } from '../rewriting/code-in-play.ts';
import { EditedText } from '../rewriting/edited-text.ts';
import { BIT_OPERATORS, divisionIn, MathCalls, ORDERINGS, operatorOf, ROUNDINGS } from '../rewriting/operators.ts';
import { type NewValue, spellOutUpdate } from '../rewriting/updates.ts';
import { type Assignment, bare, isAssignment } from '../syntax.ts';
import type { Float32 } from './runtime.ts';

const { SyntaxKind: Kind } = ts;

/** The module from which rewritten code takes `float32`. A bundler resolves it to runtime.ts. */
export const FLOAT32_MODULE = 'oledcade:float32';
const FLOAT32 = '$float32';
const IMPORT = `\nimport { float32 as ${FLOAT32} } from '${FLOAT32_MODULE}';\n`;

const OPERATIONS = new Map<string, keyof Float32>([
  ['+', 'add'],
  ['-', 'subtract'],
  ['*', 'multiply'],
  ['/', 'divide'],
  ['%', 'remainder'],
  ['**', 'power'],
]);
const COMPARISONS = [...ORDERINGS, '===', '!==', '==', '!='];
const CONVERTERS = /^(String|Number|(Number\.)?parseFloat)$/;
const WRITING_METHODS = ['toString', 'toFixed', 'join'];
const SEARCHING_METHODS = ['includes', 'indexOf', 'lastIndexOf'];
/** A key that set-up put into a `Map` or a `Set` is not rounded, so the one that looks for it must not be. */
const KEYED_METHODS = ['get', 'set', 'has', 'add', 'delete'];

/** For a file of the author's. No line moves. */
export function roundToFloat32(text: string): string {
  const source = parse(text);
  return `${new Rewriter(source).run()}${IMPORT}`;
}

/** For the kit's game.ts. It makes the games that ask for it, or all of them, round while they play. */
export function roundDefinedGames(text: string, which: 'asking' | 'all'): string {
  const source = parse(text);
  const edited = new EditedText(source);
  edited.pass(definedGameIn(source), `${FLOAT32}.${which === 'all' ? 'watch' : 'watchIfAsked'}`);
  return `${edited}${IMPORT}`;
}

function parse(text: string): ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile('module.ts', text, options, true);
}

class Rewriter {
  private readonly text: EditedText;
  private readonly mathCalls: MathCalls;
  /** The divisions that are rounded at once, each with the function of `Math` that does it. */
  private readonly quotients = new Map<ts.Node, string>();

  constructor(private readonly source: ts.SourceFile) {
    this.text = new EditedText(source);
    this.mathCalls = new MathCalls(source);
  }

  run(): string {
    forEachInPlay(this.source, (node) => this.rewrite(node));
    this.shadowBuiltIns(this.source);
    return this.text.toString();
  }

  private rewrite(node: ts.Node): void {
    if (ts.isBinaryExpression(node)) this.rewriteBinary(node);
    else if (isAssignment(node)) this.rewriteCount(node as ts.PrefixUnaryExpression);
    else if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.TildeToken)
      this.makeWhole(node.operand, 'trunc');
    else if (ts.isSwitchStatement(node) || ts.isCaseClause(node)) this.round(node.expression);
    else if (ts.isTemplateSpan(node) && !ts.isTaggedTemplateExpression(node.parent.parent))
      this.pass(node.expression, 'text');
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.rewriteCall(node);
  }

  private rewriteBinary(node: ts.BinaryExpression): void {
    const { left, operatorToken, right } = node;
    const operator = operatorOf(node);
    const operation = OPERATIONS.get(operator);
    const isBitwise = BIT_OPERATORS.includes(operator);
    const isUpdate = operator !== operatorToken.getText();
    if (isUpdate && operation) {
      this.spellOut(node, (old) => [`${FLOAT32}.${operation}(${old},`, ')']);
    } else if (isUpdate && isBitwise) {
      this.spellOut(node, (old) => [`${FLOAT32}.round(${old})${operator}(`, ')']);
      this.makeWhole(right, 'trunc');
    } else if (operation) {
      const rounding = this.quotients.get(node);
      this.text.wrap(node, `${FLOAT32}.${rounding ? 'quotient' : operation}(`, rounding ? `,'${rounding}')` : ')');
      this.text.replaceToken(operatorToken.getStart(), operatorToken.end, ',');
    } else if (isBitwise) {
      for (const operand of [left, right]) this.makeWhole(operand, 'trunc');
    } else if (COMPARISONS.includes(operator) && mayBeNumber(left) && mayBeNumber(right)) {
      for (const operand of [left, right]) this.round(operand);
    }
  }

  private rewriteCount(node: ts.PrefixUnaryExpression): void {
    const step = node.operator === Kind.PlusPlusToken ? 1 : -1;
    this.spellOut(node, (old) => [`${FLOAT32}.count(${old},${step}`, ')']);
  }

  /** Arguments are rounded for the sake of the kit and of built-in methods, which are not rewritten. */
  private rewriteCall(call: ts.CallExpression | ts.NewExpression): void {
    const callee = call.expression;
    const method = ts.isPropertyAccessExpression(callee) ? callee.name.text : '';
    const ofMath = ts.isCallExpression(call) ? this.mathCalls.nameOf(call) : '';
    if (ts.isCallExpression(call) && ts.isPropertyAccessExpression(callee)) {
      if (WRITING_METHODS.includes(method)) this.adaptReceiver(callee, 'writer');
      if (SEARCHING_METHODS.includes(method)) this.adaptReceiver(callee, 'searched');
    }
    if (KEYED_METHODS.includes(method)) return;
    for (const operand of call.arguments ?? []) {
      if (ts.isSpreadElement(operand)) this.pass(operand.expression, 'roundEach');
      else if (ROUNDINGS.includes(ofMath)) this.makeWhole(operand, ofMath);
      else this.round(operand);
    }
  }

  /** The call round `a?.b` ends its chain, so `a?.b.join()` becomes `writer(a?.b)?.join()`. */
  private adaptReceiver(callee: ts.PropertyAccessExpression, adapter: keyof Float32): void {
    if (callee.expression.kind === Kind.SuperKeyword) return;
    this.pass(callee.expression, adapter);
    const { pos } = callee.name;
    if (ts.isOptionalChain(callee) && !callee.questionDotToken) this.text.replaceToken(pos - 1, pos, '?.');
  }

  /** This is done in set-up code too, since play may call what `const { sin } = Math` took. */
  private shadowBuiltIns(node: ts.Node): void {
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (isShadowed(node)) this.pass(node, 'shadow');
    else ts.forEachChild(node, (child) => this.shadowBuiltIns(child));
  }

  private makeWhole(operand: ts.Expression, rounding: string): void {
    const division = divisionIn(operand);
    if (division) this.quotients.set(division, rounding);
    else this.round(operand);
  }

  private round(operand: ts.Expression): void {
    if (mayBeUnrounded(operand)) this.pass(operand, 'round');
  }

  private spellOut(node: Assignment, newValue: NewValue): void {
    spellOutUpdate(this.text, `${FLOAT32}.places`, node, newValue);
  }

  private pass(node: ts.Expression, helper: keyof Float32): void {
    this.text.pass(node, `${FLOAT32}.${helper}`);
  }
}

function isShadowed(node: ts.Node): node is ts.Expression {
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return false;
  const { parent } = node;
  const isKept = ts.isVariableDeclaration(parent) && parent.initializer === node;
  if (ts.isIdentifier(node) && node.text === 'Math') {
    if (ts.isPropertyAccessExpression(parent) && parent.name.text === 'random') return false;
    return isKept || (isAccess(parent) && parent.expression === node);
  }
  return (isKept || ts.isCallExpression(parent)) && CONVERTERS.test(node.getText());
}

function mayBeNumber(expression: ts.Expression): boolean {
  const node = bare(expression);
  const isText = ts.isStringLiteralLike(node) || ts.isTemplateExpression(node) || ts.isTypeOfExpression(node);
  const isObject = ts.isFunctionLike(node) || ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node);
  return !isText && !isObject && ![Kind.NullKeyword, Kind.TrueKeyword, Kind.FalseKeyword].includes(node.kind);
}

/** Arithmetic rounds its own result. */
function mayBeUnrounded(expression: ts.Expression): boolean {
  const node = bare(expression);
  if (ts.isNumericLiteral(node)) return !Number.isInteger(Number(node.text));
  if (!ts.isBinaryExpression(node)) return mayBeNumber(node);
  const operator = operatorOf(node);
  return !OPERATIONS.has(operator) && !BIT_OPERATORS.includes(operator) && !COMPARISONS.includes(operator);
}
