// The foot of the dialog says one thing at a time: how the build or the upload is going, or why it has stopped.
import type { Progress } from '../../uploader/bootloader.ts';
import { element } from '../dom.ts';
import type { BoardWords } from './words.ts';

/** Writing a page takes longer than reading it back. */
const WRITING_SHARE = 0.6;

export class Status {
  private readonly said = element('div', { class: 'said', role: 'status' });
  private readonly trouble = element('div', { class: 'said bad', role: 'alert' });
  private readonly bar = element('progress', { hidden: true });
  readonly element = element('div', {}, this.said, this.trouble, this.bar);

  constructor(private readonly words: BoardWords) {}

  say(text: string, ...more: (Node | false)[]): void {
    this.said.replaceChildren(element('p', {}, text), ...more.filter((node) => node !== false));
    this.trouble.replaceChildren();
    this.bar.hidden = true;
  }

  /** Without a fraction, the bar only shows that something goes on. */
  working(text: string, fraction?: number): void {
    // A live region would repeat itself for every page.
    if (this.said.textContent !== text) this.say(text);
    this.bar.hidden = false;
    this.bar.ariaLabel = text;
    if (fraction === undefined) this.bar.removeAttribute('value');
    else this.bar.value = fraction;
  }

  progress(progress: Exclude<Progress, { stage: 'waiting' }>): void {
    const { words } = this;
    if (progress.stage === 'connecting') this.working(words.connecting);
    else if (progress.stage === 'writing') this.working(words.writing, progress.fraction * WRITING_SHARE);
    else this.working(words.checking, WRITING_SHARE + progress.fraction * (1 - WRITING_SHARE));
  }

  fail(...lines: (HTMLElement | string)[]): void {
    this.said.replaceChildren();
    this.trouble.replaceChildren(...lines.map((line) => (typeof line === 'string' ? element('p', {}, line) : line)));
    this.bar.hidden = true;
  }
}
