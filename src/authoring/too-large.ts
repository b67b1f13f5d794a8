// Finds the line of the author's that does most to make a game too big.
import ts from 'typescript';
import type { TooLarge } from '../boards/build.ts';
import type { FirmwarePlan } from '../boards/plan.ts';
import { type Diagnostic, diagnosticAt } from '../compiler/diagnostics.ts';
import { isOwnSource, Program } from '../compiler/program.ts';
import { createGame } from '../runtime/session.ts';

const FIXES = {
  RAM: 'Use shorter arrays and narrower types. A `TileMap` takes half a byte a cell, and a `const` takes no RAM.',
  flash: 'Use fewer or smaller sprites and tables, and put repeated code in one function.',
};

export function locateTooLarge({ summary, memory, users }: TooLarge, plan: FirmwarePlan): Diagnostic {
  const [file] = plan.files;
  const program = new Program(file);
  const game = program.source(file) as ts.SourceFile;
  const sources = program.sources.filter((source) => source === game || !isOwnSource(source.fileName));
  const declarations = sources.flatMap(declarationsIn);
  const suspects = memory === 'RAM' ? fieldsBySize(createGame(plan.setup, 0)) : users.map(({ name }) => name);
  const culprit = suspects.map((suspect) => bestMatch(declarations, suspect)).find(Boolean);
  const fallback = game.statements.find(ts.isExportAssignment) ?? game;
  const problem = culprit ? `${summary} The game's biggest part is \`${culprit.text}\`.` : summary;
  return diagnosticAt(culprit ?? fallback, { problem, fix: FIXES[memory] });
}

/** The names of fields, methods, functions and top-level constants. */
function declarationsIn(node: ts.Node): ts.Identifier[] {
  const isField =
    ts.isPropertyDeclaration(node) || (node.parent && ts.isParameterPropertyDeclaration(node, node.parent));
  const isCode = ts.isMethodDeclaration(node) || ts.isFunctionDeclaration(node);
  const name = (isField || isCode || ts.isVariableDeclaration(node)) && (node as ts.NamedDeclaration).name;
  if (name && ts.isIdentifier(name)) return [name];
  const found: ts.Identifier[] = [];
  ts.forEachChild(node, (child) => void found.push(...declarationsIn(child)));
  return found;
}

/** A name in the C is the author's, with others joined on by underscores, as in `Ship_draw` or `TITLE_lit`. */
function bestMatch(declarations: readonly ts.Identifier[], name: string): ts.Identifier | undefined {
  const matches = declarations.filter((declaration) => {
    const owner = declaration.parent.parent;
    if (name === declaration.text) return true;
    if (!ts.isClassLike(owner)) return name.startsWith(`${declaration.text}_`);
    return (
      name === `${owner.name?.text}_${declaration.text}` ||
      (name.startsWith('game_') && name.endsWith(`_${declaration.text}`))
    );
  });
  return matches.sort((a, b) => b.text.length - a.text.length)[0];
}

function fieldsBySize(game: object): string[] {
  const sizes = Object.entries(game).map(([name, value]) => ({ name, size: roughSize(value, new Set([game])) }));
  return sizes.sort((a, b) => b.size - a.size).map(({ name }) => name);
}

function roughSize(value: unknown, seen: Set<unknown>): number {
  if (!(value instanceof Object) || seen.has(value)) return 2;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return Object.values(value).reduce<number>((total, part) => total + roughSize(part, seen), 0);
}
