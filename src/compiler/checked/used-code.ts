// Which of a game's code input could ever reach. It goes by names alone, so it errs towards too much.
import ts from 'typescript';

/** The kit calls these. */
const CALLED_BY_KIT = ['start', 'update', 'draw'];
/** These parts of a definition never reach a board. */
const FOR_HOSTS = ['bot', 'announce', 'tapTicks', 'waitsForAnyKey'];

/** All but what is for hosts, and the functions, classes and methods that none of the rest names. */
export function usedNodes(sources: readonly ts.SourceFile[]): Set<ts.Node> {
  const used = new Set<ts.Node>();
  const mentioned = new Set(CALLED_BY_KIT);
  const waiting = new Map<string, ts.Node[]>();
  const due: ts.Node[] = [...sources];
  const mention = (name: string): void => {
    mentioned.add(name);
    due.push(...(waiting.get(name) ?? []));
    waiting.delete(name);
  };
  const visit = (node: ts.Node): void => {
    if (isForHosts(node) || (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node))) return;
    if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return;
    const name = nameThatCalls(node);
    if (name !== undefined && !mentioned.has(name)) {
      waiting.set(name, [...(waiting.get(name) ?? []), node]);
      return;
    }
    used.add(node);
    if (ts.isMemberName(node) || ts.isStringLiteral(node)) mention(node.text);
    ts.forEachChild(node, visit);
  };
  for (const node of due) visit(node);
  return used;
}

function isForHosts(node: ts.Node): boolean {
  if (!ts.isObjectLiteralElement(node) || !ts.isObjectLiteralExpression(node.parent)) return false;
  const isDefinition = node.parent.properties.some(({ name }) => name?.getText() === 'create');
  return isDefinition && FOR_HOSTS.includes(node.name?.getText() ?? '');
}

/** Of a declaration that does nothing until other code names it. */
function nameThatCalls(node: ts.Node): string | undefined {
  const isFunction = ts.isVariableDeclaration(node) && node.initializer && ts.isFunctionLike(node.initializer);
  const isMethod = (ts.isMethodDeclaration(node) || ts.isAccessor(node)) && ts.isClassLike(node.parent);
  const isDeclared = ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node);
  const isPassedOn = ts.isImportSpecifier(node) || ts.isExportSpecifier(node);
  if (!isFunction && !isMethod && !isDeclared && !isPassedOn) return undefined;
  const { name } = node as ts.NamedDeclaration;
  const isDefault = ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Default;
  return name && ts.isMemberName(name) && !isDefault && name.text !== 'default' ? name.text : undefined;
}
