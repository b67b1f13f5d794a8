// The checks of `Int` types and of typed arrays, wherever a value goes into a place that has one.
import ts from 'typescript';
import { clamp, hull, I8, I16, I32, type Interval, U8, U16, U32 } from '../intervals.ts';
import { Limits, promisedRange } from '../limits.ts';
import { bare, type FunctionNode, isAssignment } from '../syntax.ts';
import { allowsAbsence, CHECKS, type CheckedFile, partsOf, quoted } from './checked-file.ts';
import { parameterOf } from './kit-calls.ts';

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

/** The methods that put their arguments into a list, and which of the arguments. */
const STORED_ARGUMENTS = new Map<string, [start: number, end?: number]>([
  ['push', [0]],
  ['unshift', [0]],
  ['splice', [2]],
  ['fill', [0, 1]],
]);

/** A recursive type has lists in lists without end. */
const DEEPEST_LIST = 4;

interface Place {
  readonly name: string;
  readonly type: ts.Type;
  readonly range: Interval | undefined;
  /** An expression that names the place, through which `Limits` can be asked about its items. */
  readonly path?: ts.Expression;
}

export class StoreChecks {
  private readonly limits: Limits;
  private readonly spelledOut = new Set<ts.Node>();

  constructor(private readonly file: CheckedFile) {
    this.limits = new Limits(file.checker);
  }

  add(node: ts.Node): void {
    if (this.file.targets.has(node)) return;
    if (ts.isFunctionLike(node) && (node as FunctionNode).body) this.checkEntry(node as FunctionNode);
    else if (ts.isReturnStatement(node) && node.expression) this.checkResult(node.expression);
    else if (isDeclaration(node) && node.initializer) this.store(node.initializer, this.placeOf(node));
    else if (ts.isForOfStatement(node)) this.checkLoop(node);
    else if (ts.isObjectLiteralExpression(node)) this.checkLiteral(node);
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.checkCall(node);
    else if (isAssignment(node)) this.checkAssignment(node, ts.isBinaryExpression(node) ? node.left : node.operand);
  }

  private checkEntry(owner: FunctionNode): void {
    const { file } = this;
    const tests = owner.parameters.flatMap((parameter) => {
      const range = promisedRange(this.limits.ofDeclaration(parameter));
      const name = parameter.name.getText();
      if (!range || !ts.isIdentifier(parameter.name) || name === 'this') return [];
      const site = file.site(parameter, `\`${name}\` of ${nameOf(owner)}`);
      const value = allowsAbsence(file.typeOf(parameter)) ? `${name}??${range.low}` : name;
      return [`${CHECKS}.argument(${value},${range.low},${range.high},${site})`];
    });
    if (ts.isBlock(owner.body)) {
      file.text.open(owner.body, tests.map((test) => `${test};`).join(''));
      return;
    }
    if (tests.length > 0) file.text.wrap(owner.body, `(${tests},`, ')');
    this.checkResult(owner.body);
  }

  private checkResult(value: ts.Expression): void {
    const owner = ts.findAncestor(value.parent, ts.isFunctionLike);
    if (!owner?.type) return;
    const type = this.file.checker.getTypeFromTypeNode(owner.type);
    this.store(value, {
      name: `The result of ${nameOf(owner)}`,
      type,
      range: promisedRange(this.limits.ofDeclaration(owner)),
    });
  }

  private checkLoop({ initializer, statement }: ts.ForOfStatement): void {
    if (!ts.isVariableDeclarationList(initializer)) {
      this.checkPattern(initializer);
      return;
    }
    const [variable] = initializer.declarations;
    const place = this.placeOf(variable);
    if (!place.range || !ts.isIdentifier(variable.name)) return;
    this.file.text.wrap(statement, `{${this.storeText(variable.name.text, variable, place, place.range)};`, '}');
  }

  /** An assignment gives the value that was offered, also where a typed array keeps only its low bits. */
  private checkAssignment(node: ts.Expression, target: ts.Expression): void {
    if (ts.isArrayLiteralExpression(target) || ts.isObjectLiteralExpression(target)) {
      this.checkPattern(target);
      return;
    }
    const place = this.placeAt(target);
    if (ts.isBinaryExpression(node) && /^(=|\?\?=|\|\|=|&&=)$/.test(node.operatorToken.getText())) {
      this.file.targets.add(bare(target));
      if (place.range) this.limit(node.right, place);
      else this.storeItems(node.right, place);
    }
    if (place.range) this.store(node, place, laterStepOf(node));
  }

  private checkPattern(node: ts.Node): void {
    this.file.targets.add(node);
    if (ts.isArrayLiteralExpression(node)) for (const element of node.elements) this.checkPattern(element);
    else if (ts.isObjectLiteralExpression(node)) for (const property of node.properties) this.checkPattern(property);
    else if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) this.checkPattern(node.expression);
    else if (ts.isPropertyAssignment(node)) this.checkPattern(node.initializer);
    else if (ts.isBinaryExpression(node)) this.checkPattern(node.left);
    else if (ts.isShorthandPropertyAssignment(node)) {
      const variable = this.file.checker.getShorthandAssignmentValueSymbol(node)?.valueDeclaration;
      if (variable && isDeclaration(variable)) this.checkTarget(node.name, this.placeOf(variable));
    } else if (ts.isExpression(node) && !ts.isOmittedExpression(node)) this.checkTarget(node, this.placeAt(node));
  }

  private checkTarget(target: ts.Expression, place: Place): void {
    this.file.targets.add(bare(target));
    if (!place.range) return;
    this.spellOutShorthand(target);
    const value = this.storeText('$value', target, place, place.range);
    this.file.text.wrap(target, `${CHECKS}.into($value=>`, ` =${value}).value`);
  }

  private checkCall(call: ts.CallExpression | ts.NewExpression): void {
    const operands = [...(call.arguments ?? [])];
    const callee = call.expression;
    if (callee.getText() === 'Object.assign' && operands.length > 1) {
      const type = this.file.typeOf(operands[0]);
      for (const source of operands.slice(1)) if (!ts.isSpreadElement(source)) this.checkFields(source, [type]);
      return;
    }
    const stored = ts.isPropertyAccessExpression(callee) && STORED_ARGUMENTS.get(callee.name.text);
    if (stored && this.file.isSequence(callee.expression)) {
      const list = this.placeAt(callee.expression);
      for (const item of operands.slice(...stored)) {
        if (ts.isSpreadElement(item)) this.storeItems(item.expression, list, true);
        else this.store(item, this.itemOf(list));
      }
      return;
    }
    for (const operand of operands) {
      const parameter = parameterOf(this.file.checker, operand);
      const place = parameter && this.placeOf(parameter);
      // The function tests a number itself, as it begins.
      if (place?.range) this.limit(operand, place, parameter?.initializer !== undefined);
      else if (place) this.storeItems(operand, place);
    }
  }

  /** A literal takes its types from where it goes, and from its own `{ lives: 3 as u8 }`. */
  private checkLiteral(literal: ts.ObjectLiteralExpression): void {
    const { checker } = this.file;
    const own = checker.getTypeAtLocation(literal);
    const wanted = partsOf(checker.getContextualType(literal) ?? own);
    const fitting = wanted.filter((type) => wanted.length === 1 || checker.isTypeAssignableTo(own, type));
    this.checkFields(literal, fitting.length > 0 ? fitting : wanted);
  }

  private checkFields(source: ts.Expression, types: readonly ts.Type[]): void {
    const { file } = this;
    const properties = ts.isObjectLiteralExpression(source) ? source.properties : undefined;
    for (const { name } of file.typeOf(source).getProperties()) {
      const place = this.fieldOf(types, name);
      const last = properties?.findLast((each) => ts.isSpreadAssignment(each) || each.name.getText() === name);
      if (!place) continue;
      if (last && ts.isPropertyAssignment(last)) this.store(last.initializer, place);
      else if (last && ts.isShorthandPropertyAssignment(last)) this.store(last.name, place);
      else if (place.range) {
        const { low, high } = place.range;
        file.check('storeField', source, JSON.stringify(name), low, high, file.site(last ?? source, place.name));
      }
    }
  }

  private store(value: ts.Expression, place: Place, step = 0): void {
    if (!place.range) {
      this.storeItems(value, place);
      return;
    }
    const { low, high } = place.range;
    this.limit(value, place);
    this.spellOutShorthand(value);
    this.file.check(storeCheckFor(place), value, low, high, this.file.site(value, place.name), step);
  }

  private storeText(value: string, node: ts.Node, place: Place, { low, high }: Interval): string {
    return `${CHECKS}.${storeCheckFor(place)}(${value},${low},${high},${this.file.site(node, place.name)})`;
  }

  private limit(value: ts.Expression, place: Place, hasDefault = false): void {
    this.file.limited.add(bare(value));
    if (!hasDefault && !allowsAbsence(place.type)) this.file.used.add(bare(value));
  }

  /** A list that is only passed on had its items tested as they went in. */
  private storeItems(value: ts.Expression, list: Place, isSpread = false): void {
    const node = bare(value);
    const isOld = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    if (this.file.isKit || (isOld && !isSpread)) return;
    let item = list;
    for (let depth = 0; depth < DEEPEST_LIST && !item.range && item.path; depth++) {
      if (!item.type.getNonNullableType().getNumberIndexType()) return;
      item = this.itemOf(item);
    }
    if (item === list || !item.range) return;
    const site = this.file.site(value, `An element of ${list.name}`);
    this.file.check('storeItems', value, item.range.low, item.range.high, site, Number(allowsAbsence(item.type)));
  }

  /** Makes `{ x }` into `{ x: x }`, so that the second can be wrapped. */
  private spellOutShorthand(value: ts.Expression): void {
    const { parent } = value;
    if (!ts.isShorthandPropertyAssignment(parent) || parent.name !== value || this.spelledOut.has(parent)) return;
    this.spelledOut.add(parent);
    this.file.text.wrap(parent, `${parent.name.text}:`);
  }

  private placeOf(declaration: ts.NamedDeclaration): Place {
    const { name = declaration } = declaration;
    const range = promisedRange(this.limits.ofDeclaration(declaration));
    const path = ts.isMemberName(name) ? (name as ts.Identifier) : undefined;
    return { name: quoted(name), type: this.file.typeOf(name), range, path };
  }

  private placeAt(target: ts.Expression): Place {
    const element = bare(target);
    const owner = ts.isElementAccessExpression(element) ? this.file.typeOf(element.expression) : undefined;
    return { name: quoted(target), type: this.file.typeOf(element), range: this.rangeAt(target, owner), path: target };
  }

  private itemOf(list: Place): Place {
    const owner = list.type.getNonNullableType();
    const path = list.path && ts.factory.createElementAccessExpression(list.path, 0);
    const range = path && this.rangeAt(path, owner);
    return { name: `An element of ${list.name}`, type: owner.getNumberIndexType() ?? owner, range, path };
  }

  private rangeAt(target: ts.Expression, owner: ts.Type | undefined): Interval | undefined {
    const range = promisedRange(this.limits.ofTarget(target));
    const kind = ELEMENT_RANGES.get(owner?.getSymbol()?.name ?? '');
    return kind ? clamp(range ?? kind, kind) : range;
  }

  /** What covers the field in each of the types that has it. */
  private fieldOf(types: readonly ts.Type[], name: string): Place | undefined {
    const symbols = types.flatMap((type) => type.getProperty(name) ?? []);
    const places = symbols.flatMap(({ declarations = [] }) => declarations.map((each) => this.placeOf(each)));
    const ranges = places.flatMap(({ range }) => range ?? []);
    if (places.length === 0) return undefined;
    const type = symbols.map((symbol) => this.file.checker.getTypeOfSymbol(symbol)).find(allowsAbsence);
    const range = ranges.length === places.length ? ranges.reduce(hull) : undefined;
    return {
      ...places[0],
      type: type ?? places[0].type,
      range,
      path: places.length === 1 ? places[0].path : undefined,
    };
  }
}

/** What `x++` or `x--` adds after it has given its value. */
export function laterStepOf(node: ts.Node): number {
  if (!ts.isPostfixUnaryExpression(node)) return 0;
  return node.operator === ts.SyntaxKind.PlusPlusToken ? 1 : -1;
}

function isDeclaration(
  node: ts.Node,
): node is ts.VariableDeclaration | ts.PropertyDeclaration | ts.ParameterDeclaration {
  return ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isParameter(node);
}

function storeCheckFor({ type }: Place): 'store' | 'storeOptional' {
  return allowsAbsence(type) ? 'storeOptional' : 'store';
}

function nameOf(owner: ts.SignatureDeclaration): string {
  const name = ts.getNameOfDeclaration(ts.isConstructorDeclaration(owner) ? owner.parent : owner);
  return name ? quoted(name) : 'this function';
}
