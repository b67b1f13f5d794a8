// "Put it on my board" in the arcade and the level editor. All that it opens is loaded at the first click.
import type { Language } from '../kit/words.ts';
import { button } from './dom.ts';
import { APP_WORDS } from './words.ts';

/** `load` gives the function that shows the dialog until it closes. */
export function boardButton(
  language: Language,
  load: () => Promise<() => Promise<void>>,
  notify: (text: string) => void,
): HTMLElement {
  const words = APP_WORDS[language];
  let isOpen = false;
  const onClick = async (): Promise<void> => {
    if (isOpen) return;
    isOpen = true;
    const open = await load().catch(() => undefined);
    if (open) await open();
    else notify(words.notFetched);
    isOpen = false;
  };
  return button(words.putOnBoard, onClick, { class: 'primary', 'aria-haspopup': 'dialog' });
}
