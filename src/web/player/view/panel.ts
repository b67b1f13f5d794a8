import type { GameDefinition } from '../../../kit/game.ts';
import type { Language } from '../../../kit/words.ts';
import type { ChosenOptions } from '../../../runtime/options.ts';
import { element } from '../../dom.ts';
import type { Driver } from '../run.ts';
import { PLAYER_WORDS } from '../words.ts';
import { controlsCard, optionsCard, showOptions } from './game-cards.ts';
import type { Messages } from './messages.ts';
import { type ReplayActions, ReplayCard, type SettingsListener, settingsCard } from './tool-cards.ts';

export interface PanelActions extends ReplayActions, SettingsListener {
  chooseOptions(definition: GameDefinition, options: ChosenOptions): void;
  /** Hands the keys back to the game. */
  focusGame(): void;
}

/** What the cards tell of. */
export interface PanelState {
  readonly definition: GameDefinition;
  readonly options: ChosenOptions;
  readonly driver: Driver;
  readonly isLauncher: boolean;
  readonly canSave: boolean;
}

/** The cards under the handheld. */
export class Panel {
  readonly element: HTMLElement;
  private readonly gameCards = element('div', { class: 'game-cards' });
  private readonly replays: ReplayCard;
  private shown: PanelState | undefined;

  constructor(
    private readonly language: Language,
    messages: Messages,
    private readonly actions: PanelActions,
    isSettingsOnly: boolean,
  ) {
    const words = PLAYER_WORDS[language];
    this.replays = new ReplayCard(words, actions);
    const settings = settingsCard(words, messages, actions, () => this.showKeys());
    const cards = isSettingsOnly ? [settings] : [this.gameCards, settings, this.replays.element];
    this.element = element('div', { class: 'panel' }, ...cards);
    this.returnFocusAfterUse();
  }

  show(state: PanelState): void {
    const { definition, options, isLauncher } = state;
    const before = this.shown;
    this.shown = state;
    this.replays.show(state.driver, state.canSave);
    if (before?.definition !== definition) {
      const choices = optionsCard(definition, this.language, (change) => this.choose(definition, change));
      this.gameCards.replaceChildren(controlsCard(definition, this.language, !isLauncher), choices ?? '');
    } else if (before.options === options) return;
    showOptions(this.gameCards, options);
  }

  private showKeys(): void {
    if (!this.shown) return;
    this.gameCards.firstChild?.replaceWith(controlsCard(this.shown.definition, this.language, !this.shown.isLauncher));
  }

  /** Whether or not the change is taken, the fields then show what is in force. */
  private choose(definition: GameDefinition, change: ChosenOptions): void {
    this.actions.chooseOptions(definition, { ...this.shown?.options, ...change });
    showOptions(this.gameCards, this.shown?.options ?? {});
  }

  /** After a click, Space and the arrows should play and not work the control again. Keyboard users keep their place. */
  private returnFocusAfterUse(): void {
    let isByPointer = false;
    this.element.addEventListener('pointerdown', () => {
      isByPointer = true;
    });
    this.element.addEventListener('keydown', (event) => {
      isByPointer = false;
      if (event.key !== 'Enter' || (event.target as HTMLInputElement).type !== 'number') return;
      // Leaving the field enters its value.
      event.preventDefault();
      this.actions.focusGame();
    });
    const giveBack = (): void => {
      if (isByPointer) this.actions.focusGame();
    };
    this.element.addEventListener('change', giveBack);
    this.element.addEventListener('click', ({ target }) => {
      if (target instanceof HTMLButtonElement) giveBack();
    });
  }
}
