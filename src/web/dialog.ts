import { button, element } from './dom.ts';

/** Shows a modal dialog, which leaves the page when it closes. Its look is in dialog.css. */
export function showDialog(
  parent: HTMLElement,
  words: { readonly heading: string; readonly close: string },
  ...children: Node[]
): HTMLDialogElement {
  const close = button('×', () => dialog.close(), { 'aria-label': words.close });
  const top = element('div', { class: 'top' }, element('h2', {}, words.heading), close);
  const dialog = element('dialog', { class: 'card', 'aria-label': words.heading, closedby: 'any' }, top, ...children);
  dialog.addEventListener('close', () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
