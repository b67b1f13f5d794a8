// The header's two ways to a board. What they do is loaded at the first click.
import { button, messageOf } from '../../dom.ts';
import { APP_WORDS } from '../../words.ts';
import type { Desk } from '../desk.ts';

type Action = 'downloadFirmware' | 'putOnBoard';

export function firmwareButton(desk: Desk): HTMLElement {
  return actionButton(desk, 'downloadFirmware', desk.visit.words.downloadFirmware);
}

export function boardButton(desk: Desk): HTMLElement {
  const made = actionButton(desk, 'putOnBoard', APP_WORDS[desk.visit.language].putOnBoard);
  made.className = 'primary';
  made.ariaHasPopup = 'dialog';
  return made;
}

function actionButton(desk: Desk, action: Action, label: string): HTMLElement {
  const made = button(label, async () => {
    if (made.ariaBusy) return;
    made.ariaBusy = 'true';
    const code = await import('./board-actions.ts').catch(() => undefined);
    if (code) await code[action](desk).catch((error) => desk.notify(messageOf(error)));
    else desk.notify(APP_WORDS[desk.visit.language].notFetched);
    made.ariaBusy = null;
  });
  // A build that is at hand is downloaded before the second half of a double click.
  made.addEventListener('click', (event) => event.detail > 1 && event.stopImmediatePropagation(), true);
  return made;
}
