/**
 * What the compiler needs of the place where it runs. The `imports` of package.json make `#host` the one for Node or for
 * a browser, and `#path` its way with paths.
 */
export interface Host {
  /** The folder with this package's `src` in it. */
  readonly packageRoot: string;
  /** The folder of TypeScript's lib.*.d.ts files. */
  readonly typesFolder: string;
  readonly isCaseSensitive: boolean;
  fileExists(file: string): boolean;
  readFile(file: string): string | undefined;
  /** With links followed. */
  realPath(file: string): string;
  /** The TypeScript that stands for a picture or a map. */
  assetModule(file: string): string;
  /** Turns a module of TypeScript into CommonJS, and gives the source map. */
  transpile(typeScript: string, file: string): Transpiled;
  /** Makes a function. Its lines appear in stack traces under the file's name. */
  evaluate(body: string, parameters: readonly string[], file: string): (...values: unknown[]) => unknown;
  /** Loads what is no TypeScript of the program, such as a package. */
  require(specifier: string, importer: string): unknown;
}

export interface Transpiled {
  readonly code: string;
  readonly map: string;
}
