// What scripts/studio writes into the studio's scripts as it builds them.

declare module 'studio:page' {
  /** The addresses of the files that are fetched when they are needed. */
  export const ASSETS: Readonly<Record<'stage' | 'tools' | 'standalone' | 'reference', string>>;
  /** The starter comes first. */
  export const EXAMPLES: readonly import('./examples.ts').Example[];
  /** The starter as the tools would build it, so that it plays before they have come. */
  export const STARTER_BUILD: import('./sandbox/protocol.ts').GameBuild;
  /** The files of `oledcade new` that lie round a game's own. */
  export const TEMPLATE: Readonly<Record<string, string>>;
}

declare module 'studio:stage' {
  export const STYLE: string;
  /** A function's body, which returns a new `CheckedKit`. */
  export const CHECKED_KIT: string;
}
