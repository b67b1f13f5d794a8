import type { Visit } from '../../visit.ts';
import type { Insertion } from '../source/insert.ts';
import type { Literal } from '../source/literals.ts';
import type { Change } from '../source/syntax.ts';
import type { ArtWords } from '../words.ts';

/** What an open editor is given. It keeps no copy of what it edits: it writes to the code, and is shown the result. */
export interface Session {
  readonly visit: Visit;
  readonly words: ArtWords;
  readonly panel: HTMLElement;
  /** Ends with the editor. */
  readonly signal: AbortSignal;
  readonly literal: Literal;
  /** Makes the changes as one step of Undo. If they are refused, the editor says why and the result is false. */
  write(make: () => readonly Change[]): boolean;
  /** Leaves for a tile's picture, in any file, with a way back. */
  visitTile(file: string, tile: Insertion, frame?: number): void;
}

export interface Editor<Content> {
  readonly element: HTMLElement;
  /** A line of help. */
  readonly hint: string;
  /** After every change to the code, whoever made it. */
  show(content: Content): void;
  focus(): void;
}
