// The checks of arithmetic: no operand is `undefined`, no result is NaN, and whole numbers fit 32 bits.
import ts from 'typescript';
import {
  BIT_OPERATORS,
  divisionIn,
  generatorStepIn,
  MathCalls,
  ORDERINGS,
  operatorOf,
  ROUNDINGS,
} from '../rewriting/operators.ts';
import { spellOutUpdate } from '../rewriting/updates.ts';
import { bare, isAssignment } from '../syntax.ts';
import { CHECKS, type CheckedFile, quoted } from './checked-file.ts';
import type { Checks } from './checks.ts';
import { kitParameterOf } from './kit-calls.ts';
import { laterStepOf } from './stores.ts';

const { SyntaxKind: Kind } = ts;

const CHAINED = ['+', '-', '*'];
const NUMBER_READERS = /^(Number|(Number\.)?parse(Int|Float))$/;

export class ArithmeticChecks {
  private readonly mathCalls: MathCalls;
  /** The operations that have their checks from the one round them. */
  private readonly done = new Set<ts.Node>();

  constructor(private readonly file: CheckedFile) {
    this.mathCalls = new MathCalls(file.source);
  }

  add(node: ts.Node): void {
    if (this.done.has(node)) return;
    if (ts.isCallExpression(node)) this.checkCall(node);
    else if (ts.isBinaryExpression(node) && isAssignment(node)) this.checkUpdate(node);
    else if (isAssignment(node)) this.checkCount(node as ts.PrefixUnaryExpression);
    else if (this.linksOf(node).length > 0) this.checkChain(node as ts.Expression, this.file.limited.has(node));
    else if (ts.isBinaryExpression(node)) this.checkOperation(node);
    else if (isNotANumber(node)) this.file.check('number', node, this.file.site(node));
    else if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.TildeToken) this.checkBits(node.operand);
  }

  isMathCall(node: ts.Node): boolean {
    return ts.isCallExpression(node) && this.mathCalls.nameOf(node) !== '';
  }

  private checkOperation(node: ts.BinaryExpression): void {
    const { file } = this;
    const operator = operatorOf(node);
    const operands = [node.left, node.right];
    if (BIT_OPERATORS.includes(operator)) for (const operand of operands) this.checkBits(operand);
    if (operator === '**') this.checkPower(node, operands);
    if (operator === '%') file.check('divisor', node.right, file.site(node));
    if (generatorStepIn(node)) this.checkChain(bare(node.left), true);
    if (operator !== '%' && operator !== '/' && !ORDERINGS.includes(operator)) return;
    if (!file.isKit && !ORDERINGS.includes(operator)) file.check('number', node, file.site(node));
    for (const operand of operands) file.use(operand);
  }

  private checkCall(node: ts.CallExpression): void {
    const { file } = this;
    const name = this.mathCalls.nameOf(node);
    if (!name && !NUMBER_READERS.test(node.expression.getText())) return;
    const operands = node.arguments.filter((each) => !ts.isSpreadElement(each));
    file.check('number', node, file.site(node));
    if (name === 'pow' && operands.length === 2) this.checkPower(node, operands);
    else if (name === 'imul') for (const operand of operands) this.checkBits(operand);
    else if (ROUNDINGS.includes(name) && operands.length === 1) this.checkRounding(node, operands[0]);
    else if (name) for (const operand of operands) file.use(operand);
  }

  /** A board takes the nearest 32-bit number, and the kit clamps that as it would the true one. */
  private checkRounding(call: ts.CallExpression, operand: ts.Expression): void {
    const { file } = this;
    if (this.checkQuotient(operand)) return;
    const isClamped = file.isKit || (kitParameterOf(file.checker, call) && !file.limited.has(call));
    if (!isClamped) file.check('rounded', operand, file.site(call));
    file.use(operand);
  }

  /** The division stays bare, which is how the rounding to float32 knows to keep it exact. */
  private checkQuotient(operand: ts.Expression): boolean {
    const { file } = this;
    const division = divisionIn(operand);
    if (!division || !file.mayBeNumber(division)) return false;
    this.done.add(division);
    file.check('dividend', division.left);
    file.check('quotient', division.right, file.site(division));
    file.use(division.left);
    file.use(division.right);
    return true;
  }

  private checkBits(operand: ts.Expression): void {
    const { file } = this;
    const node = bare(operand);
    if (this.checkQuotient(node)) return;
    if (this.linksOf(node).length > 0) this.checkChain(node, true);
    else if (!file.isKit && !isConstant(node)) file.check('bits', operand, file.namedSite(operand));
    file.used.add(node);
  }

  private checkPower(node: ts.Expression, operands: readonly ts.Expression[]): void {
    if (operands.every(isConstant) || !this.file.mayBeNumber(node)) return;
    this.file.check('power', node, this.file.site(node));
    for (const operand of operands) this.checkLeaf(operand);
  }

  /** A chain may wrap when only its low bits are needed, and when an `Int` type is going to test it. */
  private checkChain(root: ts.Expression, mayWrap: boolean): void {
    const { file } = this;
    const isChecked = !(mayWrap && file.isKit);
    const visit = (wrapped: ts.Expression): void => {
      const node = bare(wrapped);
      const links = this.linksOf(node);
      if (links.length > 0) this.done.add(node);
      if (isChecked && links.length === 0) this.checkLeaf(wrapped);
      if (isChecked && links.length === 2) file.check('link', node, file.site(node));
      links.forEach(visit);
    };
    if (isChecked) file.check(mayWrap ? 'wrapping' : 'whole', root, file.site(root));
    visit(root);
  }

  private checkLeaf(operand: ts.Expression): void {
    this.file.used.add(bare(operand));
    this.file.check('leaf', operand, this.file.namedSite(operand));
  }

  /** The operands of a `+`, `-`, `*` or sign of numbers. Any other expression is a leaf of its chain, and has none. */
  private linksOf(node: ts.Node): ts.Expression[] {
    if (ts.isBinaryExpression(node)) {
      const isLink = CHAINED.includes(node.operatorToken.getText()) && this.file.mayBeNumber(node);
      return isLink ? [node.left, node.right] : [];
    }
    if (!ts.isPrefixUnaryExpression(node) || isConstant(node)) return [];
    const isSign = node.operator === Kind.MinusToken || node.operator === Kind.PlusToken;
    return isSign && this.file.mayBeNumber(node) ? [node.operand] : [];
  }

  private checkCount(node: ts.PrefixUnaryExpression): void {
    const { file } = this;
    file.used.add(bare(node.operand));
    if (file.limited.has(node) || !file.mayBeNumber(node)) return;
    file.check('counted', node, file.site(node, quoted(node.operand)), laterStepOf(node));
  }

  /** `x += y` gets the checks of `x = x + y`. With an `Int` type, the check of the store sees to most of that. */
  private checkUpdate(node: ts.BinaryExpression): void {
    const { file } = this;
    const operator = operatorOf(node);
    const isBitwise = BIT_OPERATORS.includes(operator);
    if (operator === '+' && !file.mayBeNumber(node) && !file.isKit) {
      file.used.add(bare(node.left));
      this.spellOut(node, 'shown');
      file.show(node.right);
    }
    if (!(isBitwise || [...CHAINED, '**', '/', '%'].includes(operator)) || !file.mayBeNumber(node)) return;
    file.used.add(bare(node.left));
    const isSpelledOut = !file.limited.has(node) && !file.isKit;
    const isDivision = operator === '/' || operator === '%';
    if (isSpelledOut) {
      if (isBitwise) this.spellOut(node, 'bits');
      else if (isDivision) this.spellOut(node, 'present', 'number');
      else if (operator === '**') this.spellOut(node, 'leaf', 'power');
      else this.spellOut(node, 'leaf', 'link', 'whole');
    }
    if (operator === '%') file.check('divisor', node.right, file.site(node));
    if (isBitwise) this.checkBits(node.right);
    else if (isSpelledOut && !isDivision) this.checkLeaf(node.right);
    else file.use(node.right);
    if (file.limited.has(node) && CHAINED.includes(operator)) file.limited.add(bare(node.right));
  }

  private spellOut(node: ts.BinaryExpression, ofOld: keyof Checks, ...ofResult: (keyof Checks)[]): void {
    const { file } = this;
    const opening = ofResult.map((check) => `${CHECKS}.${check}(`).toReversed();
    const closing = `,${file.site(node)})`.repeat(ofResult.length);
    spellOutUpdate(file.text, `${CHECKS}.places`, node, (old) => [
      `${opening.join('')}${CHECKS}.${ofOld}(${old},${file.namedSite(node.left)})${operatorOf(node)}(`,
      `)${closing}`,
    ]);
  }
}

function isConstant(expression: ts.Expression): boolean {
  const node = bare(expression);
  return ts.isNumericLiteral(ts.isPrefixUnaryExpression(node) ? node.operand : node);
}

function isNotANumber(node: ts.Node): node is ts.Expression {
  if (ts.isPropertyAccessExpression(node)) return node.name.text === 'NaN';
  return ts.isIdentifier(node) && node.text === 'NaN' && (node.parent as ts.NamedDeclaration).name !== node;
}
