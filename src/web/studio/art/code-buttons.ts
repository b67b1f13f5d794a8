// The buttons in the code, one at each sprite, map and tune, and the key that opens the one at the cursor.
import type { Extension } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import { button, messageOf } from '../../dom.ts';
import type { Desk } from '../desk.ts';
import { iconOf } from './editors/controls.ts';
import { openGallery } from './gallery.ts';
import { titleOf } from './panel.ts';
import { thumbnailOf } from './pictures.ts';
import { type Literal, literalsIn } from './source/literals.ts';
import { ART_WORDS } from './words.ts';
import { workshopOf } from './workshop.ts';

/** The pause in typing after which the buttons are brought up to date. Until then they move with the text. */
const QUIET_MILLISECONDS = 200;

export function artInCode(desk: Desk): Extension {
  return [
    ViewPlugin.define((view) => new Buttons(desk, view), { decorations: ({ decorations }) => decorations }),
    EditorView.updateListener.of((update) => workshopOf(desk).followEditor(update)),
    keymap.of([{ key: 'Mod-e', run: () => openAtCursor(desk) }]),
  ];
}

function literalsOfFile({ project, editor }: Desk): Literal[] {
  return literalsIn(project.files).filter(({ source }) => source.name === editor.file);
}

/** The literal round the cursor, or one on its line, or else the list of them all. */
function openAtCursor(desk: Desk): boolean {
  const { file, view } = desk.editor;
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const literals = literalsOfFile(desk);
  const found =
    literals.findLast(({ from, to }) => from <= head && head <= to) ??
    literals.find(({ from, to }) => from <= line.to && to >= line.from);
  if (found) workshopOf(desk).openAt(file, { changes: [], from: found.from });
  else openGallery(desk);
  return true;
}

class Buttons {
  decorations: DecorationSet = Decoration.none;
  private timer: ReturnType<typeof setTimeout>;

  constructor(
    private readonly desk: Desk,
    private readonly view: EditorView,
  ) {
    this.timer = setTimeout(() => this.find());
  }

  update({ docChanged, changes }: ViewUpdate): void {
    if (!docChanged) return;
    this.decorations = this.decorations.map(changes);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.find(), QUIET_MILLISECONDS);
  }

  destroy(): void {
    clearTimeout(this.timer);
  }

  private find(): void {
    const widgets = literalsOfFile(this.desk).map((literal) =>
      Decoration.widget({ widget: new Button(this.desk, literal), side: 1 }).range(literal.from),
    );
    this.decorations = Decoration.set(widgets);
    this.view.dispatch();
  }
}

class Button extends WidgetType {
  constructor(
    private readonly desk: Desk,
    private readonly literal: Literal,
  ) {
    super();
  }

  /** A button that is kept is found anew by its place, so only its look must be right. */
  override updateDOM(made: HTMLElement): boolean {
    const { content } = this.literal;
    const words = ART_WORDS[this.desk.visit.language];
    made.ariaLabel = words.edit(titleOf(this.literal, words));
    made.title = content instanceof Error ? messageOf(content) : `${made.ariaLabel} (Ctrl+E)`;
    made.classList.toggle('locked', content instanceof Error);
    made.replaceChildren(thumbnailOf(content) ?? iconOf('unknown'));
    return true;
  }

  /** Tab indents here, so the keyboard's way in is Ctrl+E. */
  toDOM(view: EditorView): HTMLElement {
    const { desk } = this;
    const open = (): void => {
      const position = view.posAtDOM(made);
      const literal = literalsOfFile(desk).find(({ to }) => to > position);
      if (literal) workshopOf(desk).openAt(desk.editor.file, { changes: [], from: literal.from });
    };
    const made = button('', open, { class: 'art-button', tabindex: -1 });
    // A tap would put the cursor in the code, and so call up a phone's keyboard.
    made.addEventListener('mousedown', (event) => event.preventDefault());
    this.updateDOM(made);
    return made;
  }
}
