// Runs a program's modules in Node. Whatever they build is the snapshot that later stages read. Two things are added to
// each module's text on the way: a number in every function, so that a function value leads back to its source, and a
// last line that hands over the module's top-level names.
import { createRequire, SourceMap } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { UserError } from '../runtime/errors.ts';
import { CompileError, diagnosticAt, diagnosticIn } from './diagnostics.ts';
import { MESSAGES } from './messages.ts';
import { isOwnSource, type Program } from './program.ts';

export type FunctionNode = ts.FunctionLikeDeclaration & { readonly body: ts.ConciseBody };

type Scope = Readonly<Record<string, () => unknown>>;

interface LoadedModule {
  exports: Record<string, unknown>;
  scope: Scope;
  readonly sourceMap: string;
}

const FUNCTION_MARK = /oledcade function (\d+)/;

export class SetUp {
  private readonly modules = new Map<ts.SourceFile, LoadedModule>();
  private readonly functions: FunctionNode[] = [];

  constructor(private readonly program: Program) {}

  /** Runs a module and all that it imports, and returns its exports. */
  run(source: ts.SourceFile): Record<string, unknown> {
    try {
      return this.load(source);
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** What a name means at the top level of a module. */
  valueOf(source: ts.SourceFile, name: string): unknown {
    return this.modules.get(source)?.scope[name]?.();
  }

  /** Every module's top-level values. */
  *topLevel(): Iterable<{ source: ts.SourceFile; name: string; value: unknown }> {
    for (const [source, { scope }] of this.modules) {
      for (const [name, read] of Object.entries(scope)) yield { source, name, value: read() };
    }
  }

  /** The source of a function value. A built-in or a package's function has none. */
  sourceOf(value: unknown): FunctionNode | undefined {
    const mark = typeof value === 'function' ? FUNCTION_MARK.exec(value.toString()) : null;
    return mark ? this.functions[Number(mark[1])] : undefined;
  }

  private load(source: ts.SourceFile): Record<string, unknown> {
    const loaded = this.modules.get(source);
    if (loaded) return loaded.exports;
    const filename = source.fileName;
    if (filename.endsWith('.json')) return JSON.parse(source.text);
    const { code, map } = transformSync(this.marked(source), {
      loader: 'ts',
      format: 'cjs',
      target: 'node20',
      sourcemap: true,
      banner: '"use strict";',
      define: {
        'import.meta.url': JSON.stringify(pathToFileURL(filename).href),
        'import.meta.dirname': JSON.stringify(dirname(filename)),
      },
    });
    const module: LoadedModule = { exports: {}, scope: {}, sourceMap: map };
    this.modules.set(source, module);
    const require = (specifier: string): unknown => this.import(specifier, filename);
    compileFunction(code, ['module', 'require', 'oledcadeModule'], { filename })(module, require, module);
    return module.exports;
  }

  private import(specifier: string, importer: string): unknown {
    const source = this.program.importedSource(specifier, importer);
    return source ? this.load(source) : createRequire(importer)(specifier);
  }

  private marked(source: ts.SourceFile): string {
    const insertions: [position: number, text: string][] = [];
    const visit = (node: ts.Node): void => {
      const body = ts.isFunctionLike(node) && !ts.isConstructorDeclaration(node) && (node as FunctionNode).body;
      if (body) {
        const mark = `"oledcade function ${this.functions.push(node as FunctionNode) - 1}"`;
        if (ts.isBlock(body)) insertions.push([body.getStart() + 1, `${mark};`]);
        else insertions.push([body.getStart(), `(${mark},`], [body.end, ')']);
      }
      const waits = ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier);
      if (waits && !ts.findAncestor(node, ts.isFunctionLike)) {
        const message = MESSAGES.unsupported(
          '`await` at the top of a file',
          'Use a plain `import`, or a call that does not wait.',
        );
        throw new CompileError([diagnosticAt(node, message)]);
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
    insertions.sort(([a], [b]) => a - b);
    const pieces = insertions.map(
      ([end, text], index) => source.text.slice(insertions[index - 1]?.[0] ?? 0, end) + text,
    );
    const readers = source.statements.flatMap(declaredNames).map((name) => `${name}: () => ${name}`);
    return `${pieces.join('')}${source.text.slice(insertions.at(-1)?.[0] ?? 0)}\n;oledcadeModule.scope = { ${readers} };`;
  }

  /** Points at the innermost line of the author's code in an error's stack. */
  private explain(error: unknown): unknown {
    if (error instanceof CompileError) return error;
    if (!(error instanceof Error)) return new UserError(`The set-up code threw ${String(error)}.`);
    // The modules have their own copy of the class.
    if (error.name === 'UserError') return new UserError(error.message);
    for (const [, file, line, column] of (error.stack ?? '').matchAll(/^\s+at (?:.*? \()?(.+):(\d+):(\d+)\)?$/gm)) {
      const source = this.program.source(file);
      const module = source && this.modules.get(source);
      if (!source || !module || isOwnSource(file)) continue;
      const entry = new SourceMap(JSON.parse(module.sourceMap)).findEntry(Number(line) - 1, Number(column) - 1);
      if (!('originalLine' in entry)) continue;
      const lineStart = source.getLineStarts()[entry.originalLine];
      const start = lineStart + source.text.slice(lineStart).search(/\S/);
      const message = MESSAGES.setUpFailed(error.message.split('\n')[0]);
      return new CompileError([diagnosticIn(source, start, source.text.length, message)]);
    }
    return error;
  }
}

/** The values that a top-level statement declares or imports. */
function declaredNames(node: ts.Node): string[] {
  if (ts.canHaveModifiers(node) && ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Ambient)
    return [];
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => declaredNames(name));
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)) return node.elements.flatMap(declaredNames);
  if (ts.isImportDeclaration(node)) return node.importClause ? declaredNames(node.importClause) : [];
  if (ts.isTypeOnlyImportDeclaration(node)) return [];
  if (ts.isImportClause(node))
    return [node.name, node.namedBindings].flatMap((part) => (part ? declaredNames(part) : []));
  if (ts.isNamedImports(node)) return node.elements.flatMap(declaredNames);
  const isValue = ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node);
  const isBinding = ts.isBindingElement(node) || ts.isImportSpecifier(node) || ts.isNamespaceImport(node);
  return (isValue || isBinding) && node.name ? declaredNames(node.name) : [];
}
