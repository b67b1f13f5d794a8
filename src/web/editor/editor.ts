import type { Pack } from '../../games/maze/formats/level.ts';
import type { Language } from '../../kit/words.ts';
import type { EditorWords } from './words.ts';
import type { Work } from './work.ts';

/** What the editor's cards share. */
export interface Editor {
  readonly work: Work;
  readonly language: Language;
  readonly words: EditorWords;
  /** Shows a notice until the work changes or something else is tried. */
  notify(text: string): void;
  /** Does something that may be refused, and shows the reason after `failure`. */
  attempt(action: () => void | Promise<void>, failure?: string): Promise<void>;
  /** Scrolls the page to the board. */
  showBoard(): void;
  /** Adds levels to the work and brings the board into view. */
  add(levels: Pack): void;
}
