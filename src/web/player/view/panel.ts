import type { GameDefinition } from '../../../kit/game.ts';
import type { Language } from '../../../kit/words.ts';
import type { ChosenOptions } from '../../../runtime/options.ts';
import { element } from '../../dom.ts';
import type { Run } from '../run.ts';
import { PLAYER_WORDS } from '../words.ts';
import { controlsCard, optionsCard } from './game-cards.ts';
import type { Messages } from './messages.ts';
import { type ReplayActions, ReplayCard, type SettingsListener, settingsCard } from './tool-cards.ts';

export interface PanelActions extends ReplayActions, SettingsListener {
  chooseOptions(definition: GameDefinition, options: ChosenOptions): void;
  /** Hands the keys back to the game. */
  focusGame(): void;
}

/** The cards under the handheld. */
export class Panel {
  readonly element: HTMLElement;
  private readonly gameCards = element('div', { class: 'game-cards' });
  private readonly replays: ReplayCard;
  /** The game and options that the cards show. Making them anew for the same would take the focus from a field. */
  private shown: { definition: GameDefinition; options: string } | undefined;

  constructor(
    private readonly language: Language,
    messages: Messages,
    private readonly actions: PanelActions,
  ) {
    const words = PLAYER_WORDS[language];
    this.replays = new ReplayCard(words, actions);
    const settings = settingsCard(words, messages, actions);
    this.element = element('div', { class: 'panel' }, this.gameCards, settings, this.replays.element);
    this.returnFocusAfterUse();
  }

  show({ session: { setup, machine }, driver }: Run): void {
    const { definition, options } = setup.games[machine.place];
    const isLauncher = setup.games.length > 1 && machine.place === 0;
    this.replays.showDriver(driver);
    if (this.shown?.definition === definition && this.shown.options === JSON.stringify(options)) return;
    this.shown = { definition, options: JSON.stringify(options) };
    const choices = optionsCard(definition, options, this.language, (chosen) => {
      this.shown = { definition, options: JSON.stringify(chosen) };
      this.actions.chooseOptions(definition, chosen);
    });
    this.gameCards.replaceChildren(controlsCard(definition, this.language, !isLauncher), ...(choices ? [choices] : []));
  }

  /** After a click, Space and the arrows should play and not work the control again. Keyboard users keep their place. */
  private returnFocusAfterUse(): void {
    let isByPointer = false;
    this.element.addEventListener('pointerdown', () => {
      isByPointer = true;
    });
    this.element.addEventListener('keydown', () => {
      isByPointer = false;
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
