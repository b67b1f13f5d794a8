// CodeMirror on the files of the open game. Each file keeps its own cursor and its own Undo.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, redo, undo } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, type ChangeSpec, EditorState, type Extension, type Text, Transaction } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { Place, Problem } from '../../dev/protocol.ts';
import { element } from '../../dom.ts';
import type { OpenProject } from '../project/open-project.ts';
import { type Files, FOLDER, MAIN_FILE, MOST_CHARACTERS, sizeOf, tooLarge } from '../project/project.ts';
import type { StudioWords } from '../words.ts';
import { assistance } from './assistance.ts';
import { difference } from './difference.ts';
import { THEME } from './theme.ts';

/** A problem, and whether it keeps the game from playing. */
export interface Mark extends Problem {
  readonly severity: 'error' | 'warning';
}

export interface EditorOptions {
  readonly words: StudioWords;
  /** Added to each file's state. What they dispatch is stored, played and undone as typing is. */
  readonly extensions: Extension;
  onOpen(file: string): void;
  onRefusal(error: Error): void;
  /** Ctrl+Enter. */
  onPlay(): void;
}

/** Marks a change that the game's files have already. */
const FOLLOWED = Annotation.define<boolean>();

export class CodeEditor {
  readonly element = element('div', { class: 'code' });
  readonly view: EditorView;
  file = MAIN_FILE;
  /** What lies over the code, and takes the focus in its place. */
  cover: { focus(): void } | undefined;
  private readonly others = new Map<string, EditorState>();
  private marked: { readonly files: Files; readonly marks: readonly Mark[] } = { files: {}, marks: [] };

  constructor(
    private readonly project: OpenProject,
    private readonly options: EditorOptions,
  ) {
    this.view = new EditorView({ parent: this.element, state: this.stateOf(this.file) });
    project.listen(() => this.followProject());
  }

  open(file: string): void {
    if (file === this.file) return;
    this.others.set(this.file, this.view.state);
    this.file = file;
    this.view.setState(this.others.get(file) ?? this.stateOf(file));
    this.followProject();
    this.view.dispatch({ scrollIntoView: true });
    this.showMarks();
    this.options.onOpen(file);
  }

  goTo(place: Place): void {
    const file = place.file.slice(FOLDER.length);
    if (!Object.hasOwn(this.project.files, file)) return;
    this.open(file);
    const { from } = rangeOf(place, this.view.state.doc);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    this.view.focus();
  }

  /** Changes the open file to this text, as one step of Undo, and shows where. */
  replaceText(text: string): void {
    const changes = difference(this.view.state.doc.toString(), text);
    const anchor = text.lastIndexOf('\n', changes.from + changes.insert.length - 1) + 1;
    this.view.dispatch({ changes, selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }

  focus(): void {
    (this.cover ?? this.view).focus();
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Underlines problems that were found in these files. */
  mark(files: Files, marks: readonly Mark[]): void {
    this.marked = { files, marks };
    this.showMarks();
  }

  private showMarks(): void {
    const { state } = this.view;
    const { files, marks } = this.marked;
    // Until the next findings come, CodeMirror moves the old ones along with the text.
    if (files[this.file] !== this.project.files[this.file]) return;
    const diagnostics = marks.flatMap(({ place, problem, fix, severity }): Diagnostic[] => {
      if (place?.file !== FOLDER + this.file) return [];
      return [{ ...rangeOf(place, state.doc), severity, message: `${problem}\n${fix}`.trim() }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Another tab may have changed the file, or it may be gone. */
  private followProject(): void {
    const text = this.project.files[this.file];
    const shown = this.view.state.doc.toString();
    if (text === undefined) this.open(MAIN_FILE);
    else if (text !== shown) {
      const changes: ChangeSpec = difference(shown, text);
      this.view.dispatch({
        changes,
        filter: false,
        annotations: [FOLLOWED.of(true), Transaction.addToHistory.of(false)],
      });
    }
  }

  private stateOf(file: string): EditorState {
    const { project, options } = this;
    const play = (): boolean => {
      options.onPlay();
      return true;
    };
    return EditorState.create({
      doc: project.files[file],
      extensions: [
        keymap.of([
          { key: 'Mod-Enter', run: play },
          // It is stored already, and the browser would offer to save the page.
          { key: 'Mod-s', run: () => true },
          { key: 'Tab', run: acceptCompletion },
        ]),
        assistance((state, position) => ({
          files: { ...project.files, [file]: state.doc.toString() },
          file,
          position,
        })),
        options.extensions,
        [lineNumbers(), lintGutter(), highlightActiveLine(), drawSelection(), THEME],
        [typescriptLanguage, history(), indentOnInput(), bracketMatching(), closeBrackets()],
        keymap.of([closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap, indentWithTab].flat()),
        // What is typed at the edge has its next lines, and room for its suggestions.
        EditorView.scrollMargins.of(() => ({ bottom: 40 })),
        EditorState.tabSize.of(2),
        EditorState.phrases.of(options.words.editorPhrases),
        EditorView.contentAttributes.of({ 'aria-label': options.words.codeOf(file) }),
        EditorState.changeFilter.of((transaction) => this.hasRoomFor(transaction)),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isFollowed = transactions.some((transaction) => transaction.annotation(FOLLOWED));
          if (docChanged && !isFollowed) project.setText(file, state.doc.toString());
        }),
      ],
    });
  }

  private hasRoomFor({ changes }: Transaction): boolean {
    const growth = changes.newLength - changes.length;
    if (growth <= 0 || sizeOf(this.project.files) + growth <= MOST_CHARACTERS) return true;
    this.options.onRefusal(tooLarge());
    return false;
  }
}

function rangeOf({ line, column, length }: Place, doc: Text): { from: number; to: number } {
  const { from: start, to: end } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const from = Math.min(start + Math.max(column - 1, 0), end);
  return { from, to: Math.min(from + length, end) };
}
