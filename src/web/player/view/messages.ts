import type { Session } from '../../../runtime/session.ts';
import { button, element, setText } from '../../dom.ts';
import type { Driver } from '../run.ts';
import type { PlayerWords } from '../words.ts';

/** What the player says in words: notices for everyone, and the state of the game for screen readers. */
export class Messages {
  private readonly notice = element('div', { class: 'notice', role: 'alert' });
  private readonly status = element('p', { class: 'unseen', role: 'status' });
  readonly element = element('div', {}, this.notice, this.status);

  constructor(
    private readonly words: PlayerWords,
    private readonly onNotice: (notice: HTMLElement) => void,
  ) {}

  /** Shows a notice until it is dismissed or replaced. One that left by itself would move the cards under a finger. */
  notify(text: string): void {
    this.clear();
    const dismiss = button('×', () => this.clear(), { 'aria-label': this.words.dismiss });
    this.notice.append(element('p', {}, text), dismiss);
    this.onNotice(this.notice);
  }

  clear(): void {
    this.notice.replaceChildren();
  }

  announce(session: Session, driver: Driver): void {
    setText(this.status, driver === 'bot' ? this.words.demoBadge : this.describe(session));
  }

  private describe(session: Session): string {
    const { words } = this;
    const { outcome, score, inPlay } = session.context;
    if (session.machine.paused) return words.paused;
    const own = session.announcement();
    if (own) return own;
    if (outcome !== 'playing') return `${words[outcome]} ${words.score}: ${score}.`;
    return inPlay ? words.playing : '';
  }
}
