// The level in the real game, over the editor. It begins past the title, and changes no save.

import type { Level } from '../../games/maze/formats/level.ts';
import { TEXT } from '../../games/maze/text.ts';
import type { Language } from '../../kit/words.ts';
import type { GameSetup, Session } from '../../runtime/session.ts';
import { bareSelect, button, element } from '../dom.ts';
import { mazeWith } from '../maze-pack.ts';
import { mountPlayer } from '../player/index.ts';
import { EDITOR_WORDS } from './words.ts';

/** More than the title and the level's card last. */
const MAX_OPENING_TICKS = 600;

let mode = 'classic';

export function playTest(parent: HTMLElement, level: Level, language: Language, signal: AbortSignal): void {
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
  const player = mountPlayer(dialog, { games: games(), language, saves: false, panel: false, onTick });
  const end = (): void => {
    player.destroy();
    dialog.remove();
    signal.removeEventListener('abort', end);
  };
  dialog.addEventListener('keydown', ({ key }) => key === 'Escape' && dialog.close());
  dialog.addEventListener('close', end);
  signal.addEventListener('abort', end);
  begin();
}
