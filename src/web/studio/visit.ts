import type { Language } from '../../kit/words.ts';
import type { Shelf } from './project/shelf.ts';
import type { StudioWords } from './words.ts';

/** What a page of the studio is given, for as long as its address is open. */
export interface Visit {
  /** The page's part of the header. */
  readonly bar: HTMLElement;
  readonly main: HTMLElement;
  readonly language: Language;
  readonly words: StudioWords;
  readonly shelf: Shelf;
  readonly signal: AbortSignal;
  /** Opens an address, anew if it is the open one, with something to say there. */
  go(address: string, notice?: string): void;
}
