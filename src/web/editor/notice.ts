// The editor's one notice. It is part of the page and has no timer, so it covers no button, and none slides under a finger.
import { element } from '../dom.ts';

export class Notice {
  private readonly element = element('div', { class: 'note', role: 'alert' });
  /** The card that the person is using, which is where they look. */
  private card: Element | null = null;

  constructor(
    private readonly page: HTMLElement,
    signal: AbortSignal,
  ) {
    const track = ({ type, target }: Event): void => {
      this.card = type === 'click' && target instanceof Element ? target.closest('.card') : null;
    };
    for (const type of ['click', 'paste', 'drop', 'keydown']) addEventListener(type, track, { capture: true, signal });
  }

  /** The next notice goes under the board. */
  leaveCard(): void {
    this.card = null;
  }

  show(text: string): void {
    this.element.textContent = text;
    if (this.card && this.page.contains(this.card)) this.card.append(this.element);
    else this.page.querySelector('.verdict')?.after(this.element);
    // Scrolling would bring Delete all under the finger that has just pressed Delete.
    if (!this.card?.matches('.levels')) this.element.scrollIntoView({ block: 'nearest' });
  }

  clear(): void {
    this.element.remove();
  }
}
