// The first stage: finds a program's files, parses them and reports type errors.

import ts from 'typescript';
import { HOST } from '#host';
import { dirname, join, resolve, sep } from '#path';
import { isAssetFile } from './asset-files.ts';
import { CompileError } from './diagnostics.ts';
import { explainTypeError } from './type-errors.ts';

export const OWN_SOURCE = join(HOST.packageRoot, 'src');
export const KIT_INDEX = join(OWN_SOURCE, 'kit', 'index.ts');
/** TypeScript looks for its other declarations beside this file. */
export const DEFAULT_TYPES = join(HOST.typesFolder, 'lib.d.ts').replaceAll(sep, '/');

/** The package's modules that the compiler itself brings into every program, by their names without `.ts`. */
export const LIBRARY_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  [
    ...['functions', 'heap', 'intrinsics', 'lists', 'maps', 'math', 'number-text', 'quotients', 'text'].map(
      (name) => `compiler/library/${name}`,
    ),
    ...['drivers/native', 'kit/chance', 'kit/numbers', 'runtime/portable-random', 'runtime/set-up'],
  ].map((path) => [path.replace(/.*\//, ''), join(OWN_SOURCE, `${path}.ts`)]),
);

export const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts'],
  types: [],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  // For GAME.TS: TypeScript knows its extensions only in lower case.
  allowNonTsExtensions: true,
};

export type VirtualFiles = Readonly<Record<string, string>>;

const FOR_LIBRARIES = { languageVersion: ts.ScriptTarget.ES2022, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
/** The standard library is most of the text, and the same for every program. */
const parsedLibraries = new Map<string, ts.SourceFile | undefined>();

export function isOwnSource(file: string): boolean {
  return resolve(file).startsWith(OWN_SOURCE + sep);
}

/** Whose code a file is. The package's own has been tested, so it is trusted to stay inside its lists. */
export type Role = 'author' | 'game' | 'kit' | 'library';

export function roleOf(file: string): Role {
  if (!isOwnSource(file)) return 'author';
  const [folder] = resolve(file)
    .slice(OWN_SOURCE.length + 1)
    .split(sep);
  return folder === 'compiler' ? 'library' : folder === 'games' ? 'game' : 'kit';
}

export class Program {
  readonly checker: ts.TypeChecker;
  private readonly program: ts.Program;
  private readonly host: ts.CompilerHost;
  private readonly virtual: ReadonlyMap<string, string>;

  /** `others` are files that the entry need not import. */
  constructor(entry: string, files: VirtualFiles = {}, others: readonly string[] = []) {
    this.virtual = new Map(Object.entries(files).map(([file, text]) => [resolve(file), text]));
    this.host = createHost(this.virtual);
    this.host.resolveModuleNameLiterals = (names, importer) =>
      names.map(({ text }) => ({ resolvedModule: this.resolve(text, importer) }));
    this.program = ts.createProgram([entry, ...others], OPTIONS, this.host);
    this.checker = this.program.getTypeChecker();
  }

  /** The files with code in them. */
  get sources(): ts.SourceFile[] {
    return this.program.getSourceFiles().filter((source) => !source.isDeclarationFile);
  }

  source(file: string): ts.SourceFile | undefined {
    return this.program.getSourceFile(file);
  }

  /** The file that an import means, when it is TypeScript of this program. */
  importedSource(specifier: string, importer: string): ts.SourceFile | undefined {
    const found = this.resolve(specifier, importer);
    return this.sources.find((source) => found && source === this.source(found.resolvedFileName));
  }

  /** Throws the syntax and type errors of the author's files. The package's own files were checked before release. */
  checkTypes(isChecked: (source: ts.SourceFile) => boolean = () => true): void {
    const sources = this.sources.filter((source) => !isOwnSource(source.fileName) && isChecked(source));
    // After a file's first syntax error, the parser mostly reports its own confusion.
    const syntax = sources.flatMap((source) => this.program.getSyntacticDiagnostics(source).slice(0, 1));
    const found = syntax.length > 0 ? syntax : sources.flatMap((source) => this.program.getSemanticDiagnostics(source));
    const errors = found.flatMap((error) => explainTypeError(error, this.checker, this.source(KIT_INDEX)));
    if (errors.length > 0) throw new CompileError(errors);
  }

  private resolve(specifier: string, importer: string): ts.ResolvedModuleFull | undefined {
    // A game always gets the kit of the compiler that translates it, whichever version its project has installed.
    if (specifier === 'oledcade') return { resolvedFileName: KIT_INDEX, extension: ts.Extension.Ts };
    if (isAssetFile(specifier)) {
      const picture = resolve(dirname(importer), specifier);
      const isThere = HOST.fileExists(picture) || this.virtual.has(`${picture}.ts`);
      return isThere ? { resolvedFileName: `${picture}.ts`, extension: ts.Extension.Ts } : undefined;
    }
    const exact = resolve(dirname(importer), specifier);
    if (/\.m?ts$/i.test(specifier) && !/\.m?ts$/.test(specifier) && this.host.fileExists(exact)) {
      return { resolvedFileName: exact, extension: ts.Extension.Ts };
    }
    const isPackage = /^[\w@]/.test(specifier) && !/^\w:/.test(specifier);
    if (isPackage && isOwnSource(importer)) return undefined;
    return ts.resolveModuleName(specifier, importer, OPTIONS, this.host).resolvedModule;
  }
}

function createHost(virtual: ReadonlyMap<string, string>): ts.CompilerHost {
  const readFile = (file: string): string | undefined => virtual.get(resolve(file)) ?? HOST.readFile(file);
  const parse = (file: string, options: ts.ScriptTarget | ts.CreateSourceFileOptions): ts.SourceFile | undefined => {
    const asset = file.replace(/\.ts$/, '');
    const text = isAssetFile(asset) && !virtual.has(resolve(file)) ? HOST.assetModule(asset) : readFile(file);
    return text === undefined ? undefined : ts.createSourceFile(file, text, options);
  };
  return {
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    fileExists: (file) => virtual.has(resolve(file)) || HOST.fileExists(file),
    readFile,
    realpath: HOST.realPath,
    getSourceFile(file, options) {
      if (dirname(resolve(file)) !== resolve(HOST.typesFolder)) return parse(file, options);
      if (!parsedLibraries.has(file)) parsedLibraries.set(file, parse(file, FOR_LIBRARIES));
      return parsedLibraries.get(file);
    },
    getDefaultLibFileName: () => DEFAULT_TYPES,
    getCurrentDirectory: () => resolve('.'),
    getCanonicalFileName: (file) => (HOST.isCaseSensitive ? file : file.toLowerCase()),
    useCaseSensitiveFileNames: () => HOST.isCaseSensitive,
    getNewLine: () => '\n',
    writeFile() {},
  };
}
