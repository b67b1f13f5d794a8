import { showDialog } from '../../dialog.ts';
import { element } from '../../dom.ts';
import type { Visit } from '../visit.ts';

/** Shows a modal dialog, which leaves the page when it closes. */
export function openDialog({ main, words }: Visit, heading: string, ...children: Node[]): HTMLDialogElement {
  return showDialog(main, { heading, close: words.close }, ...children);
}

/** Where a dialog says why something could not be done. */
export function refusalLine(): HTMLElement {
  return element('p', { class: 'refusal', role: 'alert' });
}

/** A line with a name at its left and buttons at its right. */
export function row(label: Node, ...buttons: (Node | false)[]): HTMLElement {
  return element('li', { class: 'row' }, element('div', {}, label), ...buttons);
}
