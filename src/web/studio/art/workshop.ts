// The place of the open editor, over the code and beside the playing game. The editor is shown what the code says after
// every change, and writes through CodeMirror, so storing, playing and Undo are those of typing.
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { Desk } from '../desk.ts';
import { guardAgainstDoubleClicks } from './double-click.ts';
import { checkRoom, Panel, write } from './panel.ts';
import type { Insertion } from './source/insert.ts';
import { literalsIn } from './source/literals.ts';

const workshops = new WeakMap<Desk, Workshop>();

export function workshopOf(desk: Desk): Workshop {
  const workshop = workshops.get(desk) ?? new Workshop(desk);
  workshops.set(desk, workshop);
  return workshop;
}

class Workshop {
  /** The last is on show. A tile's editor lies on its map's. */
  private readonly open: Panel[] = [];

  private guideStep: number | undefined;

  constructor(private readonly desk: Desk) {
    this.guideStep = desk.project.state.guideStep;
    desk.project.listen(() => this.followProject());
    guardAgainstDoubleClicks(desk.visit.main, () => this.open.at(-1));
    desk.visit.signal.addEventListener('abort', () => this.closeAll());
  }

  /** Makes the changes, and opens the literal that then begins at `from`. Throws a UserError if they do not fit. */
  openAt(file: string, insertion: Insertion): void {
    checkRoom(this.desk, insertion.changes);
    this.closeAll();
    this.openOver(file, insertion);
  }

  openOver(file: string, { changes, from }: Insertion, frame?: number): void {
    const { desk, open } = this;
    const under = open.splice(0);
    desk.editor.open(file);
    for (const panel of under) panel.mapThrough(file, desk.editor.view.state.changes(changes));
    write(desk, changes);
    open.push(...under);
    const literal = literalsIn(desk.project.files).find((each) => each.source.name === file && each.from === from);
    if (literal) open.push(new Panel(desk, this, literal, { frame, isOverMap: under.length > 0 }));
    desk.showCode();
    this.showLast();
  }

  /** Back to the map, or to the code with the cursor at the literal. */
  close(): void {
    const panel = this.open.pop();
    panel?.close();
    if (!panel || this.showLast()) return;
    const { view } = this.desk.editor;
    const anchor = Math.min(panel.from, view.state.doc.length);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.focusOnCode();
  }

  focus(): void {
    this.open.at(-1)?.focus();
  }

  followEditor({ changes, docChanged, selectionSet }: ViewUpdate): void {
    const { file } = this.desk.editor;
    for (const panel of this.open) panel.mapThrough(file, changes);
    // The list of problems has led to some place in the code.
    const shown = this.open.at(-1);
    if (shown && (shown.file !== file || (selectionSet && !docChanged))) this.closeAll();
  }

  /** For when the code has something to show. The cursor stays where it is. */
  leave(): void {
    this.closeAll();
    this.focusOnCode();
  }

  /** A touch screen would answer with its keyboard. */
  private focusOnCode(): void {
    if (!matchMedia('(pointer: coarse)').matches) this.desk.editor.view.focus();
  }

  /** The guide's next step is about the code. */
  private followProject(): void {
    const { guideStep } = this.desk.project.state;
    if (guideStep === this.guideStep) this.show();
    else this.closeAll();
    this.guideStep = guideStep;
  }

  private showLast(): boolean {
    const panels = this.open.splice(0);
    const last = panels.at(-1);
    if (last && Object.hasOwn(this.desk.project.files, last.file)) this.desk.editor.open(last.file);
    this.open.push(...panels);
    this.desk.editor.cover = last;
    for (const { panel } of panels) panel.hidden = panel !== last?.panel;
    this.show();
    this.focus();
    return !!last;
  }

  private show(): void {
    const shown = this.open.at(-1);
    if (!shown || (shown.file === this.desk.editor.file && shown.show())) return;
    if (!shown.isUndoing) this.desk.notify(shown.words.gone);
    this.close();
  }

  private closeAll(): void {
    for (const panel of this.open.splice(0)) panel.close();
    this.desk.editor.cover = undefined;
  }
}
