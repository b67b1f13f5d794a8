// Where a name is defined, and which file an import means.
import { dirname, join } from 'pathe';
import { childrenOf, itemsOf, type Node, type Source } from './syntax.ts';

/** What stands between a definition and the block or function that it belongs to. */
const HOLDERS =
  /^((Variable|Export|Import)Declaration|ImportGroup|(Array|Object)Pattern|PatternProperty|ParamList|For\w*Spec)$/;

const tables = new WeakMap<Source, Map<string, Map<string, Node>>>();

export function definitionOf(source: Source, name: string, from: Node | null): Node | undefined {
  for (let around = from; around; around = around.parent) {
    const definition = definitionsIn(source, around).get(name);
    if (definition) return definition;
  }
  return undefined;
}

function definitionsIn(source: Source, around: Node): Map<string, Node> {
  const ofSource = tables.get(source) ?? new Map<string, Map<string, Node>>();
  tables.set(source, ofSource);
  const key = keyOf(around);
  const table = ofSource.get(key) ?? new Map(definedIn(around).map((node) => [source.textOf(node), node]));
  ofSource.set(key, table);
  return table;
}

export function definedIn(node: Node): Node[] {
  return childrenOf(node).flatMap((child) => {
    if (child.name === 'VariableDefinition') return [child];
    if (/^(Function|Class)Declaration$/.test(child.name)) return child.getChildren('VariableDefinition');
    return HOLDERS.test(child.name) ? definedIn(child) : [];
  });
}

export function fieldsOf(source: Source, classBody: Node): Map<string, Node> {
  const fields = classBody
    .getChildren('PropertyDeclaration')
    .flatMap((field) => childrenOf(field).filter(({ name }) => name.endsWith('PropertyDefinition')));
  return new Map(fields.map((node) => [source.textOf(node), node]));
}

/** The statements that may export a name, each with the name that it has there, or with the default's expression. */
export function exportsOf(source: Source, name: string): { declaration: Node; inner: string | Node }[] {
  return source.top.getChildren('ExportDeclaration').flatMap((declaration) => {
    const inner = exportedBy(declaration, source, name);
    return inner ? [{ declaration, inner }] : [];
  });
}

function exportedBy(declaration: Node, source: Source, name: string): string | Node | false {
  const [, first, second] = childrenOf(declaration);
  if (first?.name === 'default') return name === 'default' && second;
  if (first?.name === 'Star') return second?.name === 'from' && name;
  if (first?.name !== 'ExportGroup') return definedIn(declaration).some((node) => source.textOf(node) === name) && name;
  const words = itemsOf(first).map((part) => source.textOf(part));
  const index = words.findIndex((word, at) => word === name && words[at + 1] !== 'as');
  return index >= 0 && (words[index - 1] === 'as' ? words[index - 2] : name);
}

/** Tells a file's nodes apart. */
export function keyOf({ name, from, to }: Node): string {
  return `${name} ${from} ${to}`;
}

/** The names that an import may stand for, in the order in which TypeScript tries them. */
export function filesMeantBy(specifier: string, importer: string): string[] {
  const stem = join(dirname(importer), specifier).replace(/\.[jt]s$/, '');
  return specifier.startsWith('.') ? [`${stem}.ts`, join(stem, 'index.ts')] : [];
}

/** The variable, pattern or property that an expression is part of the value of. */
export function ownerOf(node: Node): Node | undefined {
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    if (!/^(VariableDeclaration|Property|PropertyDeclaration|FunctionDeclaration)$/.test(parent.name)) continue;
    const names = childrenOf(parent).filter(
      ({ name, to }) => /Definition$|Pattern$|^String$/.test(name) && to <= inner.from,
    );
    if (names.length > 0) return names.at(-1);
  }
  return undefined;
}
