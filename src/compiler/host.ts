/** What the compiler needs of the place where it runs. */
export interface Host {
  /** Turns a module of TypeScript into CommonJS, and gives the source map. */
  transpile(typeScript: string, file: string): { readonly code: string; readonly map: string };
  /** Makes a function. Its lines appear in stack traces under the file's name. */
  evaluate(body: string, parameters: readonly string[], file: string): (...values: unknown[]) => unknown;
  /** Loads what is no TypeScript of the program, such as a package. */
  require(specifier: string, importer: string): unknown;
}
