// The game's files as tabs over the editor, and the dialog that adds, renames, deletes and brings back a file.
import { button, element, hint, messageOf } from '../../dom.ts';
import { iconButton, toolButton } from '../art/editors/controls.ts';
import type { Desk } from '../desk.ts';
import { MAIN_FILE } from '../project/project.ts';
import { openDialog, refusalLine, row } from './dialog.ts';

export class FileTabs {
  readonly element: HTMLElement;
  private readonly tabs = element('div', { class: 'tabs' });
  private names: string[] = [];
  private current = MAIN_FILE;

  constructor(
    private readonly desk: Desk,
    tools: readonly HTMLElement[],
  ) {
    const { editor } = desk;
    const { words } = desk.visit;
    this.element = element(
      'div',
      { class: 'files' },
      this.tabs,
      element(
        'div',
        { class: 'code-tools' },
        toolButton('files', words.files, () => openFilesDialog(desk), { 'aria-haspopup': 'dialog' }),
        ...tools,
        iconButton('undo', words.undo, () => editor.undo()),
        iconButton('redo', words.redo, () => editor.redo()),
      ),
    );
  }

  show(): void {
    const { project, editor } = this.desk;
    const names = [...new Set([MAIN_FILE, ...Object.keys(project.files)])];
    if (names.join() !== this.names.join())
      this.tabs.replaceChildren(...names.map((name) => button(name, () => editor.open(name))));
    this.names = names;
    for (const tab of this.tabs.children) tab.ariaCurrent = tab.textContent === editor.file ? 'true' : null;
    if (editor.file !== this.current) this.tabs.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
    this.current = editor.file;
  }
}

function openFilesDialog({ visit, project, editor }: Desk): void {
  const { words } = visit;
  const list = element('ul');
  const refusal = refusalLine();
  const attempt = (work: () => void): void => {
    try {
      work();
      refusal.replaceChildren();
      show();
      if (!dialog.contains(document.activeElement)) newName.focus();
    } catch (error) {
      refusal.replaceChildren(messageOf(error));
    }
  };
  const fileRow = (name: string): HTMLElement => {
    const field = element('input', {
      type: 'text',
      value: name,
      'aria-label': words.nameOf(name),
      spellcheck: 'false',
    });
    const rename = (): void => {
      const to = withExtension(field.value);
      const isOpen = editor.file === name;
      project.renameFile(name, to);
      if (isOpen) editor.open(to);
    };
    // Leaving the field must first give the focus to its next owner.
    field.addEventListener('change', () => setTimeout(attempt, 0, rename));
    const remove = (): void => attempt(() => project.removeFile(name));
    return row(field, button(words.delete, remove, { 'aria-label': `${words.delete}: ${name}` }));
  };
  const removedRow = ({ name }: { name: string }, index: number): HTMLElement => {
    const restore = (): void => attempt(() => project.restoreFile(index));
    return row(element('s', {}, name), button(words.restore, restore, { 'aria-label': `${words.restore}: ${name}` }));
  };
  const show = (): void => {
    const others = Object.keys(project.files).filter((name) => name !== MAIN_FILE);
    list.replaceChildren(...others.map(fileRow), ...project.state.removed.map(removedRow));
  };

  const newName = element('input', {
    type: 'text',
    placeholder: 'art.ts',
    'aria-label': words.newFile,
    autocapitalize: 'off',
    spellcheck: 'false',
    autofocus: true,
    required: true,
  });
  const form = element('form', { class: 'row' }, element('div', {}, newName), element('button', {}, words.addFile));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(() => {
      const name = withExtension(newName.value);
      project.addFile(name, name.endsWith('.json') ? '{}\n' : '');
      dialog.close();
      editor.open(name);
      editor.view.focus();
    });
  });
  show();
  const dialog = openDialog(visit, words.files, form, refusal, list, hint(words.filesHint));
}

function withExtension(typed: string): string {
  const name = typed.trim();
  return /\.\w+$/.test(name) ? name : `${name}.ts`;
}
