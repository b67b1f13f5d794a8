// Rewrites TypeScript so that it tests, as it runs, each promise that the compiler relies on. checks.ts does the tests.
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { ANY_32_BITS, clamp, I8, I16, I32, type Interval, U8, U16, U32 } from '../intervals.ts';
import { type Limit, Limits } from '../limits.ts';
import { KIT_INDEX, type Program } from '../program.ts';
import { bare, isAssignment } from '../syntax.ts';
import type { Site, SiteTable } from './checks.ts';
import { divisorOf, exactPartsOf, hasProduct, isChain, leavesOf } from './operations.ts';
import { WrappedText } from './wrapped-text.ts';

/** The module from which instrumented code takes its `Checks`. */
const CHECKS_MODULE = 'oledcade:checks';
const CHECKS = '$checks';
const KIT_FOLDER = dirname(KIT_INDEX);

const ELEMENT_RANGES = new Map(
  Object.entries({
    Uint8Array: U8,
    Uint8ClampedArray: U8,
    Int8Array: I8,
    Uint16Array: U16,
    Int16Array: I16,
    Uint32Array: U32,
    Int32Array: I32,
  }),
);

export interface Instrumented {
  /** The new text of each file, by its absolute path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly table: SiteTable;
}

export function instrument(program: Program, sources: readonly ts.SourceFile[]): Instrumented {
  const sites: Site[] = [];
  const texts = new Map<string, string>();
  const files = sources.map((source, index) => {
    const path = resolve(source.fileName);
    const isKit = dirname(path) === KIT_FOLDER;
    texts.set(path, new Instrumenter(program.checker, source, isKit, index, sites).run());
    return { path, isKit, lines: source.text.split(/\r\n|[\n\r\u2028\u2029]/) };
  });
  return { texts, table: { files, sites } };
}

class Instrumenter {
  private readonly text: WrappedText;
  private readonly limits: Limits;

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly source: ts.SourceFile,
    private readonly isKit: boolean,
    private readonly fileIndex: number,
    private readonly sites: Site[],
  ) {
    this.text = new WrappedText(source);
    this.limits = new Limits(checker);
  }

  run(): string {
    this.visit(this.source, undefined);
    return `${this.text}\nimport { checks as ${CHECKS} } from '${CHECKS_MODULE}';\n`;
  }

  /** `owner` is the function whose body holds the node. Outside one, and in a constructor, all is set-up. */
  private visit(node: ts.Node, owner: ts.FunctionLikeDeclaration | undefined): void {
    if (ts.isTypeNode(node) || ts.isEnumDeclaration(node) || ts.isConstructorDeclaration(node)) return;
    if (owner) {
      if (!this.isKit) this.track(node);
      this.checkStore(node, owner);
      this.checkArithmetic(node);
      this.checkElement(node);
    }
    if (ts.isArrayBindingPattern(node)) this.checkPattern(node);
    const inner = ts.isFunctionLike(node) ? (node as ts.FunctionLikeDeclaration) : undefined;
    if (inner?.body) this.checkEntry(inner, inner.body);
    ts.forEachChild(node, (child) => this.visit(child, child === inner?.body ? inner : owner));
  }

  /** Keeps note of where the author's code is, for a fault that is raised elsewhere. */
  private track(node: ts.Node): void {
    const isListed = ts.isBlock(node.parent) || ts.isCaseOrDefaultClause(node.parent);
    if (isListed && ts.isStatement(node)) this.text.wrap(node, `${CHECKS}.at(${this.site(node)});`);
    // A for-of loop ends by itself.
    if (ts.isWhileStatement(node) || ts.isDoStatement(node) || ts.isForStatement(node)) {
      this.text.wrap(node.statement, `{${CHECKS}.round(${this.site(node)});`, '}');
    }
    if (ts.isCallExpression(node) && !(ts.isOptionalChain(node) && ts.isOptionalChain(node.parent))) {
      this.text.wrap(node, `${CHECKS}.leave(${CHECKS}.enter(${this.site(node)}),`, ')');
    }
  }

  private checkEntry(owner: ts.FunctionLikeDeclaration, body: ts.ConciseBody): void {
    const tests = owner.parameters.flatMap((parameter) => {
      const range = rangeOf(this.limits.ofDeclaration(parameter));
      const name = parameter.name.getText();
      if (!range || !ts.isIdentifier(parameter.name) || name === 'this' || !this.mayBeNumber(parameter)) return [];
      const site = this.site(parameter, `\`${name}\` of ${nameOf(owner)}`);
      return [`${CHECKS}.argument(${name},${range.low},${range.high},${site})`];
    });
    if (ts.isBlock(body)) {
      this.text.open(body, tests.map((test) => `${test};`).join(''));
      return;
    }
    if (tests.length > 0) this.text.wrap(body, `(${tests},`, ')');
    this.checkResult(body, owner);
  }

  private checkResult(value: ts.Expression, owner: ts.FunctionLikeDeclaration): void {
    const definesGame =
      owner.name?.getText() === 'defineGame' && resolve(this.source.fileName) === join(KIT_FOLDER, 'game.ts');
    if (definesGame) this.call('watch', value);
    else this.store(value, this.limits.ofDeclaration(owner), `The result of ${nameOf(owner)}`);
  }

  private checkStore(node: ts.Node, owner: ts.FunctionLikeDeclaration): void {
    if (ts.isReturnStatement(node) && node.expression) {
      this.checkResult(node.expression, owner);
    } else if (ts.isVariableDeclaration(node) && node.initializer) {
      this.store(node.initializer, this.limits.ofDeclaration(node), quoted(node.name));
    } else if (ts.isForOfStatement(node) && ts.isVariableDeclarationList(node.initializer)) {
      const [variable] = node.initializer.declarations;
      const range = rangeOf(this.limits.ofDeclaration(variable));
      if (!range || !ts.isIdentifier(variable.name) || !this.mayBeNumber(variable)) return;
      const site = this.site(variable, quoted(variable.name));
      this.text.wrap(
        node.statement,
        `{${CHECKS}.store(${variable.name.text},${range.low},${range.high},${site});`,
        '}',
      );
    } else if (ts.isCallExpression(node)) {
      for (const { name, value, limit } of this.limits.assignedFields(node) ?? []) {
        if (ts.isShorthandPropertyAssignment(value.parent)) this.text.wrap(value.parent, `${name}:`);
        this.store(value, limit, `\`${name}\``);
      }
    } else if (isAssignment(node)) {
      // An assignment gives the value that was offered, also where a typed array keeps only its low bits.
      const target = ts.isBinaryExpression(node) ? node.left : node.operand;
      this.store(node, this.limitOfTarget(target), quoted(target), laterStepOf(node));
    }
  }

  private checkArithmetic(node: ts.Node): void {
    const divisor = divisorOf(node);
    if (divisor) this.call('divisor', divisor, this.site(node));
    if (ts.isBinaryExpression(node) && hasProduct(node)) this.call('exact', node, this.site(node));
    for (const part of exactPartsOf(node)) this.checkWhole(part);
  }

  private checkWhole(chain: ts.Expression): void {
    if (!isChain(chain) || !this.mayBeNumber(chain)) return;
    this.text.wrap(chain, `${CHECKS}.whole(${CHECKS}.begin(),`, `,${this.site(chain)})`);
    for (const leaf of leavesOf(chain)) this.call('leaf', leaf);
  }

  private checkElement(node: ts.Node): void {
    if (ts.isOptionalChain(node) || (ts.isNewExpression(node.parent) && node.parent.expression === node)) return;
    if (ts.isElementAccessExpression(node)) this.checkIndex(node, node.expression, node.argumentExpression);
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return;
    const { expression: items, name } = node.expression;
    const [first] = node.arguments;
    if (!first || ts.isSpreadElement(first)) return;
    if (name.text === 'charCodeAt') this.checkIndex(node, items, first);
    if (name.text === 'fill' && this.isSequence(items)) {
      this.store(
        first,
        this.limitOfTarget(ts.factory.createElementAccessExpression(items, 0)),
        `An element of ${quoted(items)}`,
      );
    }
  }

  /** A default runs just when the array is too short, wherever the pattern stands. */
  private checkPattern({ elements, parent }: ts.ArrayBindingPattern): void {
    const owner = ts.findAncestor(parent, ts.isFunctionLike) as ts.FunctionLikeDeclaration | undefined;
    const last = elements.findLastIndex(
      (each) => ts.isBindingElement(each) && !each.initializer && !each.dotDotDotToken,
    );
    if (last < 0 || !owner?.body) return;
    this.text.wrap(
      elements[last],
      '',
      `=${CHECKS}.missing(${last},${this.site(elements[last], quoted(elements[last]))})`,
    );
  }

  private checkIndex(node: ts.Node, items: ts.Expression, index: ts.Expression): void {
    if (!this.isSequence(items) || !this.mayBeNumber(index)) return;
    this.call('hold', items);
    this.call('index', index, this.site(node, quoted(items)));
  }

  private store(value: ts.Expression, limit: Limit, name: string, step = 0): void {
    const range = rangeOf(limit);
    if (range && this.mayBeNumber(value))
      this.call('store', value, range.low, range.high, this.site(value, name), step);
    if (limit === 'inferred') this.checkWhole(value);
  }

  private limitOfTarget(target: ts.Expression): Limit {
    const limit = this.limits.ofTarget(target);
    const element = bare(target);
    if (!ts.isElementAccessExpression(element)) return limit;
    const kind = ELEMENT_RANGES.get(this.typeOf(element.expression).getSymbol()?.name ?? '');
    // An annotation that says only `Uint32Array` must not narrow its elements to a `number`.
    return kind ? clamp(limit === I32 ? kind : (rangeOf(limit) ?? kind), kind) : limit;
  }

  private call(check: string, node: ts.Expression, ...details: number[]): void {
    const hasComma = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken;
    const rest = details.map((detail) => `,${detail}`).join('');
    this.text.wrap(node, `${CHECKS}.${check}(${hasComma ? '(' : ''}`, `${hasComma ? ')' : ''}${rest})`);
  }

  private typeOf(node: ts.Node): ts.Type {
    const type = this.checker.getTypeAtLocation(node);
    return this.checker.getBaseConstraintOfType(type) ?? type;
  }

  private mayBeNumber(node: ts.Node): boolean {
    const flags = ts.TypeFlags.NumberLike | ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.TypeParameter;
    const type = this.typeOf(node);
    return (type.isUnion() ? type.types : [type]).some((part) => part.flags & flags);
  }

  /** An array, a typed array or a string. */
  private isSequence(node: ts.Expression): boolean {
    const type = this.checker.getApparentType(this.typeOf(node));
    return type.getNumberIndexType() !== undefined && type.getProperty('length') !== undefined;
  }

  private site(node: ts.Node, name = ''): number {
    const start = node.getStart();
    const { line, character } = this.source.getLineAndCharacterOfPosition(start);
    const length = Math.min(node.end, this.source.getLineEndOfPosition(start)) - start;
    return this.sites.push([this.fileIndex, line + 1, character + 1, length, name]) - 1;
  }
}

function rangeOf(limit: Limit): Interval | undefined {
  if (limit === 'identity') return undefined;
  return limit === 'inferred' ? ANY_32_BITS : limit;
}

/** What `x++` or `x--` adds after it has given its value. */
function laterStepOf(node: ts.Node): number {
  if (!ts.isPostfixUnaryExpression(node)) return 0;
  return node.operator === ts.SyntaxKind.PlusPlusToken ? 1 : -1;
}

function quoted(node: ts.Node): string {
  return `\`${node.getText().replace(/\s+/g, ' ')}\``;
}

function nameOf(owner: ts.FunctionLikeDeclaration): string {
  const name = ts.getNameOfDeclaration(owner);
  return name ? quoted(name) : 'this function';
}
