// The level editor: "#/editor". With "?pack=CODE" it first adds the levels of a share link to the work.
import './editor.css';
import { decodeLink } from '../../levels/link.ts';
import { element, messageOf } from '../dom.ts';
import type { OpenPage, PageContext } from '../page.ts';
import { Messages } from '../player/view/messages.ts';
import { PLAYER_WORDS } from '../player/words.ts';
import { linkTo } from '../route.ts';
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

export const openPage: OpenPage = async (parent, context) => {
  const { route, language, signal, replaceAddress } = context;
  const editor = makeEditor(parent, context);
  const cards = [addCard, importCard, shareCard, unoCard].map((makeCard) => makeCard(editor));
  parent.className = 'editor';
  parent.dataset.drop = editor.words.drop;
  parent.prepend(drawingArea(parent, editor, signal), levelsCard(editor), element('div', { class: 'panel' }, ...cards));
  listenForImports(editor, parent, signal);
  const code = route.parameters.get('pack');
  if (code === null) return;
  // Otherwise a reload would add the levels again.
  replaceAddress(linkTo(route.name, route.parameters.has('lang') ? { lang: language } : {}));
  await importLevels(editor, () => decodeLink(code));
};

function makeEditor(parent: HTMLElement, { language, signal }: PageContext): Editor {
  const words = EDITOR_WORDS[language];
  const messages = new Messages(PLAYER_WORDS[language]);
  parent.append(messages.element);
  const work = openStoredWork(
    {
      setAside: (key, reason) => messages.notify(`${words.setAside} ${key}. ${reason}`),
      // Later than the notice of whatever made the change, which matters less.
      unwritable: () => setTimeout(() => messages.notify(words.unwritable)),
    },
    signal,
  );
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

function drawingArea(parent: HTMLElement, { work, words, language }: Editor, signal: AbortSignal): HTMLElement {
  const desk = new Desk(work);
  const board = new Board(desk, language);
  const play = (): void => {
    desk.finish();
    playTest(parent, work.level, language, signal);
  };
  listenToPointers(board, desk);
  listenToBoardKeys(board, desk, words);
  listenToShortcuts(board, desk, play, signal);
  const area = element(
    'section',
    { class: 'drawing' },
    toolbar(desk, board, words, play),
    element('div', { class: 'board-case' }, board.surface),
    board.verdict,
    element('p', { class: 'hint for-keys', id: 'editor-keys' }, words.keysHint),
    element('p', { class: 'hint for-touch' }, words.touchHint),
    board.narrator,
  );
  area.append(board.loupe);
  return area;
}
