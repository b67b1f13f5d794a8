import type { CodeEditor } from './code/code-editor.ts';
import type { OpenProject } from './project/open-project.ts';
import type { Runner } from './runner.ts';
import type { Visit } from './visit.ts';

/** What a tool of the workspace works with. */
export interface Desk {
  readonly visit: Visit;
  readonly project: OpenProject;
  readonly editor: CodeEditor;
  readonly runner: Runner;
  /** Shows a line of text until it is closed. */
  notify(text: string): void;
  /** A phone shows the code or the game. */
  showCode(): void;
  /** Opens the list of the game's pictures and tunes. */
  showGallery(): void;
}
