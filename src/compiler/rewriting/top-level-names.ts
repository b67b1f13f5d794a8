import ts from 'typescript';

export interface TopLevelName {
  readonly name: string;
  readonly isConstant: boolean;
}

/** The variables and classes that a module declares outside its functions. */
export function topLevelNames(typeScript: string): TopLevelName[] {
  const source = ts.createSourceFile('module.ts', typeScript, ts.ScriptTarget.Latest, true);
  return source.statements.flatMap((statement) => {
    const modifiers = ts.canHaveModifiers(statement) ? ts.getModifiers(statement) : undefined;
    if (modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword)) return [];
    if (ts.isClassDeclaration(statement))
      return statement.name ? [{ name: statement.name.text, isConstant: true }] : [];
    if (!ts.isVariableStatement(statement)) return [];
    const { declarations, flags } = statement.declarationList;
    const isConstant = (flags & ts.NodeFlags.Constant) !== 0;
    return declarations.flatMap(({ name }) => namesIn(name)).map((name) => ({ name, isConstant }));
  });
}

function namesIn(binding: ts.BindingName): string[] {
  if (ts.isIdentifier(binding)) return [binding.text];
  return binding.elements.flatMap((element) => (ts.isBindingElement(element) ? namesIn(element.name) : []));
}
