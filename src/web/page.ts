import type { Language, Words } from '../kit/words.ts';
import type { Replay } from '../runtime/replay.ts';
import type { Route } from './route.ts';

/** What one page hands to the next, beside the address. */
export interface Arrival {
  /** Whether the launcher is the page before this one in the history. It outlasts a reload. */
  readonly isFromLauncher?: boolean;
  /** To be shown at once. */
  readonly replay?: Replay;
}

export interface PageContext extends Arrival {
  readonly route: Route;
  readonly language: Language;
  /** Aborts when the page is left. Give it to listeners, and destroy players on it. */
  readonly signal: AbortSignal;
  /** Changes the address without opening the page again. */
  replaceAddress(hash: string): void;
  /** Opens another address with an entry in the history, or this one anew. */
  go(hash: string, arrival?: Arrival): void;
}

/** Fills an empty element. What it throws is shown as a message in place of the page. */
export type OpenPage = (parent: HTMLElement, context: PageContext) => void | Promise<void>;

export interface Page {
  /** Its address is "#/name". */
  readonly name: string;
  readonly title: Words;
  /** For the link on a phone. */
  readonly shortTitle?: Words;
  /** True keeps it out of the links at the top. */
  readonly isUnlisted?: boolean;
  /** An `import()` here keeps the page's code out of the first load. */
  load(): Promise<{ openPage: OpenPage }>;
}
