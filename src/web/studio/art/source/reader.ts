// Follows a game's constants, imports and small functions to see which text reaches the kit's makers. It reads syntax
// trees and runs none of the game's code. The work is bounded, so a game can be as tangled as it likes.
import { callKit } from './kit-calls.ts';
import { definitionOf, exportsOf, fieldsOf, filesMeantBy, keyOf } from './names.ts';
import { decode, isClosed } from './strings.ts';
import { ancestorOf, childrenOf, descendantsOf, indexOf, isWithin, itemsOf, type Node, type Source } from './syntax.ts';
import { either, joined, joinedList, numberIn, optionsOf, type Scope, sum, type Use, type Value } from './values.ts';

export const KIT = 'oledcade';
const MOST_STEPS = 300_000;
const DEEPEST = 600;
const FUNCTIONS = /^(ArrowFunction|FunctionExpression|FunctionDeclaration)$/;

export function usesIn(sources: readonly Source[]): Use[] {
  const reader = new Reader(sources);
  for (const source of sources) reader.readCalls(reader.scopeOf(source));
  return reader.uses;
}

class Reader {
  readonly uses: Use[] = [];
  private readonly scopes = new Map<string, Scope>();
  private readonly entered = new Set<string>();
  private steps = 0;
  private depth = 0;

  constructor(sources: readonly Source[]) {
    for (const source of sources)
      this.scopes.set(source.name, { source, node: source.top, given: [], known: new Map() });
  }

  scopeOf({ name }: Source): Scope {
    return this.scopes.get(name) as Scope;
  }

  readCalls(scope: Scope): void {
    for (const call of descendantsOf(scope.node, 'CallExpression')) this.read(call, scope);
  }

  private read(node: Node | null | undefined, scope: Scope): Value {
    if (!node || this.steps++ > MOST_STEPS || this.depth > DEEPEST) return undefined;
    const key = keyOf(node);
    if (scope.known.has(key)) return scope.known.get(key);
    // A constant that depends on itself is unknown.
    scope.known.set(key, undefined);
    this.depth++;
    const value = /(Pattern|Definition)$/.test(node.name) ? this.bound(node, scope) : this.valueOf(node, scope);
    this.depth--;
    scope.known.set(key, value);
    return value;
  }

  private valueOf(node: Node, scope: Scope): Value {
    const { source } = scope;
    const place = { source, node };
    const parts = itemsOf(node);
    const read = (part: Node | null | undefined): Value => this.read(part, scope);
    if (FUNCTIONS.test(node.name)) return { kind: 'function', node, scope };
    switch (node.name) {
      case 'String':
      case 'TemplateString': {
        const holes = node.getChildren('Interpolation');
        if (holes.length > 0) return joined(holes.map((hole) => read(childrenOf(hole)[1])));
        if (!isClosed(source, node)) return undefined;
        return { kind: 'text', ...place, text: decode(source, node).text, strings: [node] };
      }
      case 'TaggedTemplateExpression':
        return source.textOf(parts[0]) === 'String.raw' ? read(parts[1]) : undefined;
      case 'Number':
        return { kind: 'number', number: Number(source.textOf(node).replaceAll('_', '')), place };
      case 'VariableName':
        return this.named(source.textOf(node), node, scope);
      case 'this':
      case 'ClassDeclaration': {
        const body = node.name === 'this' ? ancestorOf(node, 'ClassBody') : node.getChild('ClassBody');
        return body ? { kind: 'class', body, scope } : undefined;
      }
      case 'ParenthesizedExpression':
        return read(parts[0]);
      case 'PostfixExpression':
        return parts[1]?.name === 'LogicOp' ? read(parts[0]) : undefined;
      case 'ConditionalExpression':
        return either([read(parts[2]), read(parts[4])]);
      case 'BinaryExpression':
        if (/^(as|satisfies)$/.test(parts[1]?.name)) return read(parts[0]);
        return parts[1] && source.textOf(parts[1]) === '+'
          ? sum(read(parts[0]), read(parts[2]), node, source)
          : undefined;
      case 'ArrayExpression': {
        const items = this.listed(node, scope);
        return items && { kind: 'list', items, place: node.getChild('Spread') ? undefined : place };
      }
      case 'ObjectExpression': {
        const entries = parts.map((part) => this.entriesOf(part, scope));
        return {
          kind: 'fields',
          fields: new Map(entries.flat()),
          isOpen: entries.some(({ length }) => length === 0),
          place,
        };
      }
      case 'MemberExpression':
        return this.member(read(parts[0]), this.keyIn(parts.at(-1), scope));
      case 'CallExpression':
        return this.called(node, scope);
      default:
        return undefined;
    }
  }

  private listed(node: Node | null, scope: Scope): Value[] | undefined {
    const parts = itemsOf(node);
    const lists: (readonly Value[])[] = [];
    for (let index = 0; index < parts.length; index++) {
      const isSpread = parts[index].name === 'Spread';
      const value = this.read(parts[isSpread ? ++index : index], scope);
      const items = isSpread ? value?.kind === 'list' && value.items : [value];
      if (!items) return undefined;
      this.steps += items.length;
      lists.push(items);
    }
    return lists.flat();
  }

  private entriesOf(property: Node, scope: Scope): [string, Value][] {
    const parts = itemsOf(property);
    if (parts[0]?.name === 'Spread') {
      const spread = this.read(parts[1], scope);
      this.steps += spread?.kind === 'fields' ? spread.fields.size : 0;
      return spread?.kind === 'fields' ? [...spread.fields] : [];
    }
    const key = this.keyIn(parts[0], scope);
    if (key === undefined) return [];
    return [[key, parts.length === 1 ? this.named(key, property, scope) : this.read(parts.at(-1), scope)]];
  }

  private keyIn(node: Node | undefined, scope: Scope): string | undefined {
    if (node?.name.includes('Property')) return scope.source.textOf(node);
    const key = this.read(node, scope);
    return key?.kind === 'text' ? key.text : numberIn(key)?.toString();
  }

  /** Without a key it may be any member. */
  private member(whole: Value, key: string | undefined): Value {
    if (whole?.kind === 'either') return this.anyOf(whole.options.map((option) => this.member(option, key)));
    if (whole?.kind === 'list') return key === undefined ? this.anyOf(whole.items) : whole.items[Number(key)];
    if (whole?.kind === 'fields')
      return key === undefined ? this.anyOf([...whole.fields.values()]) : whole.fields.get(key);
    if (key === undefined) return undefined;
    if (whole?.kind === 'class') {
      const { body, scope } = whole;
      return this.read(fieldsOf(scope.source, body).get(key), scope);
    }
    if (whole?.kind === 'module') return this.exported(whole.source, key, new Set());
    return whole?.kind === 'kit' && !whole.name ? { kind: 'kit', name: key } : undefined;
  }

  private anyOf(values: readonly Value[]): Value {
    this.steps += values.length;
    return either(values);
  }

  private named(name: string, at: Node, scope: Scope): Value {
    const definition = definitionOf(scope.source, name, at);
    if (!definition) return undefined;
    let home = scope;
    while (home.parent && !isWithin(definition, home.node)) home = home.parent;
    const value = this.read(definition, home);
    const isShared = value?.kind === 'number' && definition.parent?.name !== 'ParamList';
    return isShared ? { kind: 'number', number: value.number } : value;
  }

  /** What a definition or a pattern is given. */
  private bound(node: Node, scope: Scope): Value {
    const parent = node.parent as Node;
    const siblings = childrenOf(parent).filter(({ name }) => name !== 'TypeAnnotation');
    const index = siblings.findIndex(({ from }) => from === node.from);
    const initial = siblings[index + 1]?.name === 'Equals' ? siblings[index + 2] : undefined;
    if (siblings[index - 1]?.name === 'Spread') return undefined;
    switch (parent.name) {
      case 'VariableDeclaration':
      case 'PropertyDeclaration':
        return this.read(initial, scope);
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
        return this.read(parent, scope);
      case 'ArrayPattern':
        return this.member(this.read(parent, scope), String(indexOf(node)));
      case 'PatternProperty': {
        const key = index === 0 ? scope.source.textOf(node) : this.keyIn(siblings[0], scope);
        return this.member(this.read(parent.parent, scope), key);
      }
      case 'ForOfSpec':
        return this.member(this.read(siblings.at(-2), scope), undefined);
      case 'ParamList':
        if (keyOf(parent.parent as Node) !== keyOf(scope.node)) return undefined;
        return indexOf(node) < scope.given.length ? scope.given[indexOf(node)] : this.read(initial, scope);
      case 'ImportGroup': {
        const name = siblings[index - 1].name === 'as' ? siblings[index - 2] : node;
        return this.member(this.moduleOf(parent.parent as Node, scope.source), scope.source.textOf(name));
      }
      case 'ImportDeclaration': {
        const module = this.moduleOf(parent, scope.source);
        return siblings[index - 1].name === 'as' ? module : this.member(module, 'default');
      }
      default:
        return undefined;
    }
  }

  private moduleOf(declaration: Node, source: Source): Value {
    const string = declaration.getChild('String');
    const specifier = string ? decode(source, string).text : '';
    if (specifier === KIT) return { kind: 'kit' };
    const [scope] = filesMeantBy(specifier, source.name).flatMap((name) => this.scopes.get(name) ?? []);
    return scope && { kind: 'module', source: scope.source };
  }

  private exported(source: Source, name: string, seen: Set<string>): Value {
    if (seen.has(`${source.name} ${name}`)) return undefined;
    seen.add(`${source.name} ${name}`);
    const scope = this.scopeOf(source);
    for (const { declaration, inner } of exportsOf(source, name)) {
      if (typeof inner !== 'string') return this.read(inner, scope);
      if (!declaration.getChild('from')) return this.named(inner, source.top, scope);
      const module = this.moduleOf(declaration, source);
      const value = module?.kind === 'module' ? this.exported(module.source, inner, seen) : this.member(module, inner);
      if (value) return value;
    }
    return undefined;
  }

  private called(call: Node, scope: Scope): Value {
    const callee = call.firstChild as Node;
    const method = callee.name === 'MemberExpression' ? scope.source.textOf(callee.lastChild as Node) : '';
    const owner = method ? this.read(callee.firstChild, scope) : undefined;
    const given = (): Value[] => this.listed(call.getChild('ArgList'), scope) ?? [undefined];
    if (owner?.kind === 'text' && /^trim/.test(method)) return owner;
    if (owner?.kind === 'list' && method === 'join') return joinedList(owner.items, given()[0], owner.place?.node);
    if (owner?.kind === 'list' && /^(map|flatMap|forEach)$/.test(method)) {
      const items = owner.items.map((item) => this.apply(given()[0], [item], call, scope));
      return method === 'map' ? { kind: 'list', items } : undefined;
    }
    const target = this.read(callee, scope);
    return target && this.apply(target, given(), call, scope);
  }

  private apply(target: Value, given: readonly Value[], call: Node, { source }: Scope): Value {
    if (target?.kind === 'kit' && target.name) {
      const { name } = target;
      const ways = given.length === 0 ? [[]] : optionsOf(given[0]).map((first) => [first, ...given.slice(1)]);
      this.steps += ways.length;
      const results = ways.map((way) => callKit(name, way, { source, node: call }, this.uses));
      return results.length === 1 ? results[0] : either(results);
    }
    if (target?.kind !== 'function' || given.every((value) => !value)) return undefined;
    const key = `${target.scope.source.name} ${keyOf(target.node)}`;
    if (this.entered.has(key) || this.steps > MOST_STEPS) return undefined;
    this.entered.add(key);
    const inner = { source: target.scope.source, node: target.node, parent: target.scope, given, known: new Map() };
    this.steps += (target.node.to - target.node.from) / 100;
    this.readCalls(inner);
    const body = target.node.lastChild as Node;
    const returns = descendantsOf(body, 'ReturnStatement').map((statement) => childrenOf(statement)[1]);
    const result = this.read(body.name !== 'Block' ? body : returns.length === 1 ? returns[0] : undefined, inner);
    this.entered.delete(key);
    return result;
  }
}
