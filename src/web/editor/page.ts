// The level editor: "#/editor". With "?pack=CODE" it first adds the levels of a share link to the work.
import './editor.css';
import { element, messageOf, setText } from '../dom.ts';
import type { OpenPage, PageContext } from '../page.ts';
import { preferencesNow } from '../preferences.ts';
import { linkTo } from '../route.ts';
import { addCard } from './add-card.ts';
import { Board } from './board.ts';
import { boardCard } from './board-card.ts';
import { deletedCard } from './deleted-card.ts';
import { Desk } from './desk.ts';
import type { Editor } from './editor.ts';
import { shareCard } from './export-cards.ts';
import { importCard, importCopy, listenForImports } from './import-card.ts';
import { listenToBoardKeys, listenToShortcuts } from './keys.ts';
import { levelsCard } from './level-list.ts';
import { Notice } from './notice.ts';
import { playTests } from './play-test.ts';
import { listenToPointers } from './pointer.ts';
import { openStoredWork } from './stored-work.ts';
import { toolbar } from './toolbar.ts';
import { EDITOR_WORDS } from './words.ts';
import type { Work } from './work.ts';

export const openPage: OpenPage = async (parent, context) => {
  const { route, signal, replaceAddress } = context;
  const { work, trouble } = openWork(context);
  const editor = makeEditor(parent, work, context);
  const cards = [deletedCard, addCard, importCard, shareCard].map((makeCard) => makeCard(editor));
  parent.className = 'editor';
  parent.dataset.drop = editor.words.drop;
  parent.prepend(
    drawingArea(parent, editor, trouble, signal),
    levelsCard(editor),
    element('div', { class: 'panel' }, ...cards, boardCard(editor, parent, signal)),
  );
  listenForImports(editor, parent, signal);
  ignoreRepeatedPresses(parent);
  const code = route.parameters.get('pack');
  if (code === null) return;
  // Otherwise a reload would add the levels again.
  replaceAddress(linkTo(route.name, preferencesNow()));
  await importCopy(editor, code);
};

/** A double click, or a held key, is one press. By the second click another button may be under the pointer. */
function ignoreRepeatedPresses(page: HTMLElement): void {
  const isGuarded = ({ target }: Event): boolean =>
    target instanceof Element && target.closest('.card button:not([data-repeats])') !== null;
  page.addEventListener('click', (event) => event.detail > 1 && isGuarded(event) && event.stopPropagation(), true);
  page.addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && isGuarded(event)) event.preventDefault();
  });
}

/** Trouble with storage stays under the board, where no later notice replaces it. */
function openWork({ language, signal }: PageContext): { work: Work; trouble: HTMLElement[] } {
  const words = EDITOR_WORDS[language];
  const [damaged, unsaved] = [0, 1].map(() => element('div', { class: 'note', role: 'alert' }));
  const work = openStoredWork(({ setAside, kept }) => {
    if (setAside) setText(damaged, `${words.setAside} ${setAside.key}. ${messageOf(setAside.error)}`);
    setText(unsaved, { all: '', pack: words.crowded, none: words.unwritable }[kept]);
  }, signal);
  return { work, trouble: [damaged, unsaved] };
}

function makeEditor(parent: HTMLElement, work: Work, { language, signal }: PageContext): Editor {
  const words = EDITOR_WORDS[language];
  const notice = new Notice(parent, signal);
  work.onChange((hasDraftChanged) => hasDraftChanged && notice.clear());
  work.onBlocked(() => notice.show(words.blocked));
  const showBoard = (): void => {
    notice.leaveCard();
    parent.querySelector('.drawing')?.scrollIntoView({ block: 'nearest' });
  };
  return {
    work,
    language,
    words,
    showBoard,
    notify: (text) => notice.show(text),
    add(levels) {
      // A file may finish reading after the page has been left, when nothing would store the work.
      signal.throwIfAborted();
      work.add(levels);
      showBoard();
    },
    async attempt(action, failure = '') {
      notice.clear();
      try {
        await action();
      } catch (error) {
        notice.show(`${failure} ${messageOf(error)}`.trim());
      }
    },
  };
}

function drawingArea(
  parent: HTMLElement,
  { work, words, language }: Editor,
  trouble: HTMLElement[],
  signal: AbortSignal,
): HTMLElement {
  const desk = new Desk(work);
  const board = new Board(desk, language);
  const playTest = playTests(parent, work, language, signal);
  const play = (): void => {
    desk.finish();
    playTest();
  };
  listenToPointers(board, desk);
  listenToBoardKeys(board, desk, words);
  listenToShortcuts(board, desk, play, signal);
  return element(
    'section',
    { class: 'drawing' },
    toolbar(desk, board, words, play),
    element('div', { class: 'board-case' }, board.surface),
    board.verdict,
    ...trouble,
    element('p', { class: 'hint for-keys', id: 'editor-keys' }, words.keysHint),
    element('p', { class: 'hint for-touch' }, words.touchHint),
    board.narrator,
    board.loupe,
  );
}
