// Levels from outside: chosen, dropped or pasted. Everything is read before anything is added.

import { checkLevelCount, cleanName, type Level, type Pack } from '../../games/maze/formats/level.ts';
import { decodeLink } from '../../games/maze/formats/link.ts';
import { UserError } from '../../kit/user-error.ts';
import { button, card, element, hint, messageOf } from '../dom.ts';
import { isSameLevel } from './drawing.ts';
import type { Editor } from './editor.ts';
import { readFile, readText } from './files.ts';
import { isBehindDialog, isTextField } from './keys.ts';

/** About 50 levels. A browser takes seconds to lay a long pack out in a field. */
const LONGEST_TEXT_IN_FIELD = 100_000;

function importLevels({ words, attempt, add, notify }: Editor, read: () => Promise<Pack>): Promise<void> {
  return attempt(async () => {
    const levels = await read();
    add(levels);
    notify(`${words.imported} ${levels.length}.`);
  }, words.importFailed);
}

/** For "Edit a copy", which may be pressed again: a level that is in the work already is not added twice. */
export function importCopy({ work, words, attempt, add, notify }: Editor, code: string): Promise<void> {
  return attempt(async () => {
    const levels = await decodeLink(code);
    const placeOf = (level: Level): number => work.pack.findIndex((own) => isSameLevel(own, level));
    const fresh = levels.filter((level) => placeOf(level) < 0);
    if (fresh.length > 0) add(fresh);
    else work.select(placeOf(levels[0]));
    const counts = { imported: fresh.length, alreadyHere: levels.length - fresh.length };
    const said = (['imported', 'alreadyHere'] as const).filter((name) => counts[name] > 0);
    notify(said.map((name) => `${words[name]} ${counts[name]}.`).join(' '));
  }, words.importFailed);
}

export function importCard(editor: Editor): HTMLElement {
  const { words } = editor;
  const picker = element('input', { type: 'file', multiple: true, hidden: true });
  picker.addEventListener('change', () => {
    const files = [...(picker.files ?? [])];
    // Otherwise choosing the same file again would be no change.
    picker.value = '';
    if (files.length > 0) void importLevels(editor, () => readFiles(files));
  });
  // A phone can paste only into a field.
  const text = element('textarea', {
    rows: 2,
    spellcheck: 'false',
    'aria-label': words.paste,
    placeholder: words.paste,
  });
  const readField = async (): Promise<Pack> => {
    const levels = await readText(text.value);
    text.value = '';
    return levels;
  };
  const buttons = element(
    'div',
    { class: 'buttons' },
    button(words.importText, () => importLevels(editor, readField)),
    button(words.chooseFile, () => picker.click()),
  );
  return card(words.import, text, buttons, picker, hint(words.importHint));
}

/** Takes what is dropped or pasted anywhere in the page. Short text that is pasted into a field stays there. */
export function listenForImports(editor: Editor, page: HTMLElement, signal: AbortSignal): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text/plain') ?? '';
    page.classList.remove('dropping');
    const staysInField = isTextField(event.target) && text.length <= LONGEST_TEXT_IN_FIELD;
    if (files.length === 0 && (text === '' || staysInField)) return;
    event.preventDefault();
    if (!isBehindDialog()) void importLevels(editor, () => (files.length > 0 ? readFiles(files) : readText(text)));
  };
  const onDragOver = (event: DragEvent): void => {
    event.preventDefault();
    page.classList.toggle('dropping', !isBehindDialog());
  };
  addEventListener('paste', (event) => take(event, event.clipboardData), { signal });
  addEventListener('drop', (event) => take(event, event.dataTransfer), { signal });
  addEventListener('dragover', onDragOver, { signal });
  addEventListener('dragleave', () => page.classList.remove('dropping'), { signal });
}

async function readFiles(files: readonly File[]): Promise<Pack> {
  const levels: Level[] = [];
  for (const file of files) {
    try {
      levels.push(...(await readFile(file)));
      checkLevelCount(levels.length);
    } catch (error) {
      throw new UserError(`${cleanName(file.name)}: ${messageOf(error)}`);
    }
  }
  return levels;
}
