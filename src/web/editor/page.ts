// The level editor: "#/editor". With "?pack=CODE" it first adds the levels of a share link to the work.
import './editor.css';
import { decodeLink } from '../../games/maze/formats/link.ts';
import { element, messageOf, setText } from '../dom.ts';
import type { OpenPage, PageContext } from '../page.ts';
import { Messages } from '../player/view/messages.ts';
import { PLAYER_WORDS } from '../player/words.ts';
import { languageParameter, linkTo } from '../route.ts';
import { addCard } from './add-card.ts';
import { Board } from './board.ts';
import { Desk } from './desk.ts';
import type { Editor } from './editor.ts';
import { shareCard, unoCard } from './export-cards.ts';
import { importCard, importLevels, listenForImports } from './import-card.ts';
import { listenToBoardKeys, listenToShortcuts } from './keys.ts';
import { levelsCard } from './level-list.ts';
import { playTest } from './play-test.ts';
import { listenToPointers } from './pointer.ts';
import { openStoredWork } from './stored-work.ts';
import { toolbar } from './toolbar.ts';
import { EDITOR_WORDS } from './words.ts';
import type { Work } from './work.ts';

export const openPage: OpenPage = async (parent, context) => {
  const { route, signal, replaceAddress } = context;
  const { work, trouble } = openWork(context);
  const editor = makeEditor(parent, work, context);
  const cards = [addCard, importCard, shareCard, unoCard].map((makeCard) => makeCard(editor));
  parent.className = 'editor';
  parent.dataset.drop = editor.words.drop;
  parent.prepend(
    drawingArea(parent, editor, trouble, signal),
    levelsCard(editor),
    element('div', { class: 'panel' }, ...cards),
  );
  listenForImports(editor, parent, signal);
  const code = route.parameters.get('pack');
  if (code === null) return;
  // Otherwise a reload would add the levels again.
  replaceAddress(linkTo(route.name, languageParameter(route)));
  await importLevels(editor, () => decodeLink(code));
};

/** Trouble with storage stays under the board, where no later notice can cover it. */
function openWork({ language, signal }: PageContext): { work: Work; trouble: HTMLElement[] } {
  const words = EDITOR_WORDS[language];
  const [damaged, unsaved] = [0, 1].map(() => element('div', { class: 'trouble', role: 'alert' }));
  const setAside = (key: string, reason: string): void => setText(damaged, `${words.setAside} ${key}. ${reason}`);
  const written = (isSafe: boolean): void => setText(unsaved, isSafe ? '' : words.unwritable);
  return { work: openStoredWork({ setAside, written }, signal), trouble: [damaged, unsaved] };
}

function makeEditor(parent: HTMLElement, work: Work, { language, signal }: PageContext): Editor {
  const words = EDITOR_WORDS[language];
  const messages = new Messages(PLAYER_WORDS[language]);
  parent.append(messages.element);
  const showBoard = (): void => parent.querySelector('.drawing')?.scrollIntoView({ block: 'nearest' });
  return {
    work,
    language,
    words,
    showBoard,
    notify: (text, seconds) => messages.notify(text, seconds),
    add(levels) {
      // A file may finish reading after the page has been left, when this work is no longer the newest.
      signal.throwIfAborted();
      work.add(levels);
      showBoard();
    },
    async attempt(action, failure = '') {
      messages.clear();
      try {
        await action();
      } catch (error) {
        messages.notify(`${failure} ${messageOf(error)}`.trim());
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
  const play = (): void => {
    desk.finish();
    playTest(parent, work.level, language, signal);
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
