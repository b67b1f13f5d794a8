/** What scripts/game-catalogue.ts writes into the arcade as it is built. */
declare module 'virtual:catalogue' {
  type GameDefinition = import('../kit/game.ts').GameDefinition;

  export interface Entry extends Pick<GameDefinition, 'id' | 'kind' | 'title' | 'options'> {
    /** Its line in the launcher, with the icon as text. A game without one is offered nowhere. */
    readonly menu?: { readonly title: GameDefinition['title']; readonly art?: string };
    load(): Promise<{ default: GameDefinition }>;
  }

  export const CATALOGUE: readonly Entry[];
}
