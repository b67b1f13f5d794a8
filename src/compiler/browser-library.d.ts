/** What scripts/browser-library.ts writes into a script that has the compiler in it. */
declare module 'oledcade:library' {
  /** The package's portable sources and TypeScript's declarations, by their paths in a browser. */
  export const LIBRARY: Readonly<Record<string, string>>;
}
