// The manual's pages on the kit and the subset, in a drawer that leaves the code in reach.
import { button, element, hint, messageOf } from '../../dom.ts';
import { toolButton } from '../art/editors/controls.ts';
import { fetchAsset } from '../assets.ts';
import type { Desk } from '../desk.ts';

export function referenceButton(desk: Desk): HTMLElement {
  const { words, main } = desk.visit;
  const text = element('article', { lang: 'en', tabindex: 0 });
  const close = button('×', () => show(false), { 'aria-label': words.close });
  const top = element('div', { class: 'top' }, element('h2', {}, words.reference), close);
  const note = words.referenceNote !== '' && hint(words.referenceNote);
  const drawer = element('aside', { class: 'card reference', 'aria-label': words.reference }, top, note, text);
  const opener = toolButton('book', words.reference, () => show(!drawer.isConnected), { 'aria-expanded': 'false' });
  let scrolled = 0;

  async function show(isOpen: boolean): Promise<void> {
    opener.ariaExpanded = String(isOpen);
    if (!isOpen) {
      scrolled = text.scrollTop;
      drawer.remove();
      opener.focus();
      return;
    }
    desk.showCode();
    main.append(drawer);
    text.focus();
    try {
      // The build makes this from the project's own manual.
      text.innerHTML = await (await fetchAsset('reference')).text();
      text.scrollTop = scrolled;
    } catch (error) {
      text.replaceChildren(messageOf(error));
    }
  }

  drawer.addEventListener('keydown', ({ key }) => key === 'Escape' && show(false));
  // The address belongs to the game.
  text.addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    if (!link) return;
    event.preventDefault();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
  return opener;
}
