// The level in the real game, over the editor. It begins past the title, and changes no save.

import type { Level } from '../../games/maze/formats/level.ts';
import { TEXT } from '../../games/maze/text.ts';
import type { Language } from '../../kit/words.ts';
import type { GameSetup, Session } from '../../runtime/session.ts';
import { bareSelect, button, element } from '../dom.ts';
import { mazeWith } from '../maze-pack.ts';
import { mountPlayer } from '../player/index.ts';
import { EDITOR_WORDS } from './words.ts';
import type { Work } from './work.ts';

/** More than the title and the level's card last. */
const MAX_OPENING_TICKS = 600;

const IN_HISTORY = 'play-test';

let mode = 'classic';

/**
 * Gives the function that begins a play-test. Each is an entry in the browser's history, at the editor's own address, so
 * Back returns to the drawing, and Forward and a reload play again.
 */
export function playTests(parent: HTMLElement, work: Work, language: Language, signal: AbortSignal): () => void {
  let dialog: HTMLDialogElement | undefined;
  let isGoingBack = false;
  let isWanted = false;
  const open = (): void => {
    dialog ??= playTest(parent, work.level, language, signal, () => {
      dialog = undefined;
      isGoingBack = history.state === IN_HISTORY;
      if (isGoingBack) history.back();
    });
  };
  const begin = (): void => {
    // The last one's entry must be gone before another is made.
    isWanted = isGoingBack || dialog?.open === false;
    if (isWanted || dialog) return;
    history.pushState(IN_HISTORY, '');
    open();
  };
  const followHistory = (): void => {
    isGoingBack = false;
    if (signal.aborted) return;
    if (history.state === IN_HISTORY) open();
    else if (isWanted) begin();
    else dialog?.close();
  };
  addEventListener('popstate', followHistory, { signal });
  // The rest of the editor must be in the page first.
  queueMicrotask(followHistory);
  return begin;
}

function playTest(
  parent: HTMLElement,
  level: Level,
  language: Language,
  signal: AbortSignal,
  onClose: () => void,
): HTMLDialogElement {
  const words = EDITOR_WORDS[language];
  const definition = mazeWith([level]);
  const games = (): GameSetup[] => [{ definition, options: { mode } }];
  const dialog = element('dialog', { class: 'play-test', 'aria-label': words.play });
  let isOpening = true;
  const onTick = ({ context }: Session): void => {
    if (isOpening && context.inPlay) player.pause();
    // End has taken the game back to its title.
    if (!isOpening && !context.inPlay && context.outcome === 'playing') dialog.close();
  };
  const begin = (): void => {
    isOpening = true;
    player.restart(games());
    player.step(MAX_OPENING_TICKS);
    isOpening = false;
    player.resume();
    player.focus();
  };
  const modes = { classic: TEXT[language].classic, marble: TEXT[language].marble };
  const modeField = bareSelect(words.mode, modes, mode);
  modeField.addEventListener('change', () => {
    mode = modeField.value;
    begin();
  });
  const back = button(words.back, () => dialog.close());
  dialog.append(element('div', { class: 'play-bar' }, back, button(words.again, begin), modeField));
  parent.append(dialog);
  dialog.showModal();
  const player = mountPlayer(dialog, {
    games: games(),
    language,
    saves: false,
    panel: 'settings',
    onTick,
    onRestart: begin,
  });
  const end = (): void => {
    player.destroy();
    dialog.remove();
    signal.removeEventListener('abort', end);
  };
  dialog.addEventListener('keydown', ({ key }) => key === 'Escape' && dialog.close());
  dialog.addEventListener('close', end);
  dialog.addEventListener('close', onClose, { signal });
  signal.addEventListener('abort', end);
  begin();
  return dialog;
}
