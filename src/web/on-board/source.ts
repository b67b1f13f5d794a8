import type { Builds } from './builds.ts';
import type { Content } from './protocol.ts';

/** What a page puts on a board. */
export interface Source {
  readonly builds: Builds;
  /** Whether the wiring shows a tilt sensor before the user has chosen one. */
  readonly prefersTilt?: boolean;
  /** As it is now. Throws a UserError when there is nothing to build. */
  content(): Content;
  /** What is known to go wrong in play, though the content builds. */
  caution?(): string | undefined;
  /** For a download, without the extension. */
  fileName(): string;
  /** Makes the page's own fields, which call back when they have changed the content. */
  fields?(onChange: () => void): HTMLElement;
}
