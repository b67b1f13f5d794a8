// "Put it on my board", for the studio, the arcade and the level editor. They load it when it is asked for.
import './on-board.css';
import type { Language } from '../../kit/words.ts';
import { showDialog } from '../dialog.ts';
import { element, hint, switchField } from '../dom.ts';
import { APP_WORDS } from '../words.ts';
import { Actions, type ActionsHost } from './actions.ts';
import type { Builds, Firmware } from './builds.ts';
import { type Choice, lastChoice, orderOf, rememberChoice } from './choice.ts';
import { boardField, cureFields, type Form, partFields } from './fields.ts';
import type { Order } from './protocol.ts';
import type { Source } from './source.ts';
import { WiringView } from './wiring-view.ts';
import { BOARD_WORDS, type BoardWords } from './words.ts';

const TEST_CARD = 'test-card';

export interface Place {
  readonly parent: HTMLElement;
  readonly language: Language;
  /** Aborts when the page is left. */
  readonly signal: AbortSignal;
}

/** Resolves when the dialog has closed. */
export function openBoardDialog(place: Place, source: Source): Promise<void> {
  if (place.signal.aborted) return Promise.resolve();
  const { signal } = new BoardDialog(place, source);
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
}

class BoardDialog implements Form, ActionsHost {
  readonly words: BoardWords;
  readonly builds: Builds;
  readonly signal: AbortSignal;
  choice = lastChoice();
  isTestCard = false;
  private isWriting = false;
  private readonly dialog: HTMLDialogElement;
  private readonly questions = element('fieldset', { class: 'questions' });
  private readonly cures = element('details', { class: 'cures' });
  private readonly testCard: HTMLElement;
  private readonly wiring: WiringView;
  private readonly actions: Actions;

  constructor(
    private readonly place: Place,
    private readonly source: Source,
  ) {
    const words = BOARD_WORDS[place.language];
    const lifetime = new AbortController();
    this.words = words;
    this.builds = source.builds;
    this.signal = lifetime.signal;
    this.wiring = new WiringView(this);
    this.actions = new Actions(this);
    this.testCard = switchField(words.testCard, false, ({ checked }) => this.showTestCard(checked));
    this.cures.append(element('summary', {}, words.cures), this.testCard, hint(words.testCardHint), cureFields(this));
    const asked = element(
      'div',
      {},
      boardField(this),
      source.fields?.(() => this.follow()),
      partFields(this),
    );
    this.questions.append(asked, this.wiring.element, this.cures);
    const body = element('div', { class: 'body' }, this.questions);
    const names = { heading: APP_WORDS[place.language].putOnBoard, close: words.close };
    this.dialog = showDialog(place.parent, names, body, this.actions.element);
    this.dialog.classList.add('on-board');
    this.dialog.addEventListener('close', () => lifetime.abort());
    place.signal.addEventListener('abort', () => lifetime.abort(), { signal: this.signal });
    this.guard();
    this.onState('idle');
    this.follow();
  }

  get sensor(): Form['sensor'] {
    return this.choice.sensor ?? (this.source.prefersTilt ? 'bmx055' : 'none');
  }

  choose(change: Partial<Choice>): void {
    this.choice = { ...this.choice, ...change };
    rememberChoice(this.choice);
    this.follow();
  }

  order(): Order {
    const content = this.isTestCard ? { games: [{ id: TEST_CARD }] } : this.source.content();
    return orderOf(this.choice, content, this.place.language);
  }

  fileName(): string {
    return this.isTestCard ? TEST_CARD : this.source.fileName();
  }

  caution(): string | undefined {
    return this.isTestCard ? undefined : this.source.caution?.();
  }

  onState(state: 'idle' | 'acting' | 'writing'): void {
    this.isWriting = state === 'writing';
    this.questions.disabled = state !== 'idle';
    // A click beside the dialog never closes it: the second of a double click would.
    this.dialog.setAttribute('closedby', this.isWriting ? 'none' : 'closerequest');
    this.dialog.querySelector('.top button')?.toggleAttribute('disabled', this.isWriting);
  }

  showTestCard(isOn: boolean): void {
    const box = this.testCard.querySelector('input') as HTMLInputElement;
    this.isTestCard = box.checked = isOn;
    this.cures.open = true;
    box.focus();
    if (isOn) this.cures.scrollIntoView({ block: 'nearest' });
    this.follow();
  }

  async play(firmware: Firmware): Promise<void> {
    const { dialog, sensor } = this;
    const { mountVirtualBoard } = await import('./virtual-board.ts').catch(() => {
      throw new Error(APP_WORDS[this.place.language].notFetched);
    });
    if (this.signal.aborted) return;
    const [playing, opener] = [new AbortController(), document.activeElement];
    const onBack = (): void => {
      playing.abort();
      dialog.classList.remove('playing');
      if (opener instanceof HTMLElement) opener.focus();
    };
    this.signal.addEventListener('abort', () => playing.abort(), { signal: playing.signal });
    const hasSensor = sensor !== 'none' && firmware.order.board !== 'arduboy';
    dialog.classList.add('playing');
    mountVirtualBoard(dialog, firmware, { sensor: hasSensor ? sensor : undefined, signal: playing.signal, onBack });
  }

  private follow(): void {
    this.dialog.dataset.board = this.choice.board;
    this.dialog.dataset.sensor = this.sensor;
    this.wiring.show();
    void this.actions.prepare();
  }

  private guard(): void {
    const { dialog, signal } = this;
    let hasBeenClicked = false;
    // A double click is one press, also when its first half opened the dialog.
    const ignoreSecondClick = (event: MouseEvent): void => {
      if (event.detail > 1 && (!hasBeenClicked || event.target instanceof HTMLButtonElement)) {
        event.preventDefault();
        event.stopPropagation();
      } else hasBeenClicked = true;
    };
    dialog.addEventListener('click', ignoreSecondClick, true);
    // The page behind has a game, or an editor, that listens to the whole window.
    dialog.addEventListener('keydown', (event) => event.stopPropagation());
    dialog.addEventListener('cancel', (event) => this.isWriting && event.preventDefault());
    addEventListener('beforeunload', (event) => this.isWriting && event.preventDefault(), { signal });
  }
}
