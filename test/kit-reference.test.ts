// Holds docs/kit.md and the doc comments to what the package exports.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { KIT_INDEX, Program } from '../src/compiler/program.ts';

const program = new Program(KIT_INDEX);
const { checker } = program;
const exported = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.source(KIT_INDEX)))
  .map((symbol) => checker.getAliasedSymbol(symbol));

function isPublic({ declarations: [declaration] }: ts.Symbol): boolean {
  const isPrivate = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !isPrivate && !commentOn(declaration).includes('@internal');
}

function commentOn(declaration: ts.Node): string {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return node.getFullText().slice(0, node.getLeadingTriviaWidth());
}

const API = exported.flatMap((symbol) => {
  const hasMembers = symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
  const members = hasMembers ? checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isPublic) : [];
  return [
    { title: symbol.name, symbol },
    ...members.map((each) => ({ title: `${symbol.name}.${each.name}`, symbol: each })),
  ];
});
const titlesOf = (entries: typeof API) => entries.map(({ title }) => title);

test('the reference names every export and every public member', () => {
  const page = readFileSync(new URL('../docs/kit.md', import.meta.url), 'utf8');
  const names = new Set(page.match(/```.*?```|`.*?`/gs).flatMap((code) => code.match(/\w+/g) ?? []));
  expect(titlesOf(API)).toEqual(expect.arrayContaining(['defineGame', 'Screen.fillRect', 'PixelGameDefinition.bot']));
  expect(titlesOf(API.filter(({ symbol }) => !names.has(symbol.name)))).toEqual([]);
});

test('each of them has a doc comment', () => {
  expect(titlesOf(API.filter(({ symbol }) => !commentOn(symbol.declarations[0]).includes('/**')))).toEqual([]);
});
