// The card with the levels that were deleted. It is there only while there are some.
import { button, card, element, hint } from '../dom.ts';
import { deletedFrom, type Entry, isSameDraft } from './draft.ts';
import type { Editor } from './editor.ts';
import { thumbnail } from './scene.ts';

export function deletedCard(editor: Editor): HTMLElement {
  const { work, words } = editor;
  const list = element('div', { class: 'level-list' });
  const forget = (): void => {
    work.forgetDeleted();
    leaveFor(editor, words.forgotten);
  };
  const buttons = element('div', { class: 'buttons' }, button(words.forget, forget));
  const made = card(words.deletedLevels, hint(words.restoreHint), list, buttons);
  let shown: Entry[] = [];
  const show = (): void => {
    const deleted = deletedFrom(work.draft);
    made.hidden = deleted.length === 0;
    if (isSameDraft(deleted, shown)) return;
    shown = deleted;
    list.replaceChildren(...byDeletion(deleted).map((entries) => restoreButton(editor, entries)));
  };
  work.onChange(show);
  show();
  return made;
}

function byDeletion(deleted: readonly Entry[]): Entry[][] {
  const groups: Entry[][] = [];
  for (const [index, entry] of deleted.entries()) {
    if (entry.deletedAt !== deleted[index - 1]?.deletedAt) groups.push([]);
    groups[groups.length - 1].push(entry);
  }
  return groups;
}

/** The button that was pressed is gone, so the keyboard's focus goes to the list of levels. */
function leaveFor({ showBoard, notify }: Editor, notice: string): void {
  document.querySelector<HTMLElement>('.levels [aria-selected="true"]')?.focus({ preventScroll: true });
  showBoard();
  notify(notice);
}

function restoreButton(editor: Editor, entries: readonly Entry[]): HTMLElement {
  const { work, words, attempt } = editor;
  const [{ level, deletedAt }] = entries;
  const caption = entries.length > 1 ? `${words.levels}: ${entries.length}` : level.name || words.level;
  const restore = (): void => {
    work.restore(deletedAt);
    leaveFor(editor, `${words.restored} ${entries.length}.`);
  };
  const label = `${words.restore}: ${caption}`;
  const made = button('', () => attempt(restore), { 'aria-label': label, title: label });
  made.append(thumbnail(level), element('span', {}, caption));
  return made;
}
