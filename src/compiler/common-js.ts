// A module as CommonJS, by TypeScript, for where there is no esbuild.
import ts from 'typescript';
import type { Transpiled } from './host.ts';

const TO_COMMON_JS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  sourceMap: true,
  removeComments: true,
};

/** A module's exports are in the order of their names, and TypeScript leaves them in that of the source. */
const SORT_EXPORTS = `module.exports = Object.defineProperty({}, '__esModule', { value: true });
for (const name of Object.keys(exports).sort())
  Object.defineProperty(module.exports, name, { enumerable: true, get: () => exports[name] });`;

export function toCommonJs(text: string, name: string): Transpiled {
  const { outputText, sourceMapText = '{}' } = ts.transpileModule(text, {
    compilerOptions: TO_COMMON_JS,
    transformers: { before: [() => withImportsFirst] },
  });
  const map = JSON.stringify({ ...JSON.parse(sourceMapText), sources: [name] });
  return { code: `"use strict";{${outputText.replace(/\/\/# sourceMappingURL=.*$/, '')}\n}${SORT_EXPORTS}`, map };
}

/** A module's imports run before its body wherever they stand, but `require` runs where it stands. */
function withImportsFirst(source: ts.SourceFile): ts.SourceFile {
  const isImport = (node: ts.Node): boolean =>
    ts.isImportDeclaration(node) || (ts.isExportDeclaration(node) && node.moduleSpecifier !== undefined);
  const { statements } = source;
  return ts.factory.updateSourceFile(source, [
    ...statements.filter(isImport),
    ...statements.filter((node) => !isImport(node)),
  ]);
}
