// Rewrites TypeScript so that it tests, as it runs, each promise that the compiler relies on. checks.ts does the tests.

import ts from 'typescript';
import { basename, resolve } from '#path';
import { definedGameIn, forEachInPlay, isInsideOptionalChain } from '../rewriting/code-in-play.ts';
import { ArithmeticChecks } from './arithmetic.ts';
import { CHECKS, CheckedFile, quoted } from './checked-file.ts';
import type { Site, SiteTable } from './checks.ts';
import { isKitSource } from './kit-calls.ts';
import { checkNames } from './names.ts';
import { isStep } from './steps.ts';
import { StoreChecks } from './stores.ts';
import { checkUses } from './uses.ts';

/** The module from which instrumented code takes its `Checks`. */
export const CHECKS_MODULE = 'oledcade:checks';

/** A `SiteTable` that files are still being added to. */
export interface GrowingTable {
  readonly files: SiteTable['files'][number][];
  readonly sites: Site[];
}

/** Gives the file's new text, and adds its sites to the table. */
export function instrument(checker: ts.TypeChecker, source: ts.SourceFile, { files, sites }: GrowingTable): string {
  const path = resolve(source.fileName);
  const isKit = isKitSource(source);
  const index = files.push({ path, isKit, lines: source.text.split(/\r\n|[\n\r\u2028\u2029]/) }) - 1;
  const file = new CheckedFile(checker, source, isKit, index, sites);
  const stores = new StoreChecks(file);
  const arithmetic = new ArithmeticChecks(file);
  if (isKit && basename(path) === 'game.ts') file.check('watch', definedGameIn(source));
  // Each of these tells the later ones, and those of the node's children, what becomes of a value.
  forEachInPlay(source, (node) => {
    if (!isKit) trackStep(file, node);
    if (!isKit && !arithmetic.isMathCall(node)) trackCall(file, node);
    stores.add(node);
    if (!file.targets.has(node)) arithmetic.add(node);
    checkUses(file, node);
    checkNames(file, node);
  });
  return `${file.text}\nimport { checks as ${CHECKS} } from '${CHECKS_MODULE}';\n`;
}

/** Keeps note of where the author's code is, for coverage and for a fault that is raised elsewhere. */
function trackStep(file: CheckedFile, node: ts.Node): void {
  const { parent } = node;
  if (ts.isIterationStatement(node, false))
    file.text.wrap(node.statement, `{${CHECKS}.round(${file.site(node)});`, '}');
  if (!isStep(node)) return;
  const isBranch = !ts.isStatement(node) && !ts.isArrowFunction(parent);
  const note = `${CHECKS}.${isBranch ? 'branch' : 'at'}(${file.site(node)})`;
  if (!ts.isStatement(node)) file.text.wrap(node, `(${note},`, ')');
  else if (ts.isBlock(parent) || ts.isCaseOrDefaultClause(parent)) file.text.wrap(node, `${note};`);
  else file.text.wrap(node, `{${note};`, '}');
}

function trackCall(file: CheckedFile, node: ts.Node): void {
  if ((!ts.isCallExpression(node) && !ts.isNewExpression(node)) || isInsideOptionalChain(node)) return;
  // Fields are given their values after a `super()` that stands by itself.
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword) return;
  file.text.wrap(node, `${CHECKS}.leave(${CHECKS}.enter(${file.site(node, quoted(node.expression))}),`, ')');
}
